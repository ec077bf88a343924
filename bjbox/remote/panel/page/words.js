// Numbers and cards, written for the eye and for a screen reader.

const FACES = { A: "ace", T: "ten", J: "jack", Q: "queen", K: "king" };
const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
const GLYPHS = { S: "♠", H: "♥", D: "♦", C: "♣" };

export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

export const plural = (many, thing) => `${grouped(many)} ${thing}${many === 1 ? "" : "s"}`;

export function signed(number, places) {
  const size = places === undefined ? String(Math.abs(number)) : Math.abs(number).toFixed(places);
  return (Number(size) === 0 ? "" : number < 0 ? "−" : "+") + size;
}

export const percent = (fraction, places = 1) => `${signed(100 * fraction, places)}%`;

export function dollars(amount, plus = "") {
  const sign = amount < 0 ? "−" : amount > 0 ? plus : "";
  return `${sign}$${grouped(Math.abs(amount), Number.isInteger(amount) ? 0 : 2)}`;
}

export const face = (card) => (card[0] === "T" ? "10" : card[0]);

export const suit = (card) => asText(GLYPHS[card[1]] ?? "");

/** Phones draw a suit as an emoji unless they are told not to. */
export const asText = (text) => text.replace(/[♠♥♦♣]/g, "$&\uFE0E");

export const cardName = (card) =>
  (FACES[card[0]] ?? card[0]) + (card[1] ? ` of ${SUITS[card[1]]}` : "");

export const total = (hand) => (hand.soft && hand.total < 21 ? "soft " : "") + hand.total;

function grouped(number, places = 0) {
  return number.toLocaleString("en-US", { minimumFractionDigits: places });
}
