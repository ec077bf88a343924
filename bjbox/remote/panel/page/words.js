// Numbers and cards, written for the eye and for a screen reader, and read as people type them.

import { box } from "./state.js";

/** @type {Record<string, string>} */
const FACES = { A: "ace", T: "ten", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
const GROUPS = { L: "low", Z: "zero", H: "high" };
/** @type {Record<string, string>} */
const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
/** @type {Record<string, string>} */
const GLYPHS = { S: "♠", H: "♥", D: "♦", C: "♣" };

/** @param {string} word */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @param {number} many @param {string} thing */
export const plural = (many, thing) => `${grouped(many)} ${thing}${many === 1 ? "" : "s"}`;

/** @param {number} number @param {number} [places] */
export function signed(number, places) {
  const size = places === undefined ? String(Math.abs(number)) : Math.abs(number).toFixed(places);
  return (Number(size) === 0 ? "" : number < 0 ? "−" : "+") + size;
}

/** @param {number} fraction */
export const percent = (fraction, places = 1) => `${signed(100 * fraction, places)}%`;

/** Rounded down, so that 100% means no mistake at all. @param {number} right @param {number} of */
export const share = (right, of) => `${Math.floor((100 * right) / of)}%`;

/** @param {number} amount */
export function money(amount, plus = "") {
  const sign = amount < 0 ? "−" : amount > 0 ? plus : "";
  return sign + box.status.currency + grouped(Math.abs(amount), Number.isInteger(amount) ? 0 : 2);
}

/** @param {number} hands @param {number} each Nothing is sitting out. */
export const betOn = (hands, each) =>
  each ? (hands > 1 ? `${hands} × ` : "") + money(each) : "Sit out";

/** The planner words its figures in dollars. @param {string} text */
export const inCurrency = (text) => text.split("$").join(box.status.currency);

/** @param {string} card */
export const face = (card) => (card[0] === "T" ? "10" : card[0]);

/** @param {string} card */
export const suit = (card) => asText(GLYPHS[card[1]] ?? "");

/** Phones draw a suit as an emoji unless they are told not to. @param {string} text */
export const asText = (text) => text.replace(/[♠♥♦♣]/g, "$&\uFE0E");

/** @param {string} card */
export const cardName = (card) =>
  GROUPS[card] ?? (FACES[card[0]] ?? card[0]) + (card[1] ? ` of ${SUITS[card[1]]}` : "");

/** @param {ShownHand} hand */
export const total = (hand) => (hand.soft && hand.total < 21 ? "soft " : "") + hand.total;

/** @param {string} action */
export function actionName(action) {
  if (action === "decline") return box.status.even_money ? "No thanks" : "No insurance";
  return action === "insure" && box.status.even_money ? "Even money" : capital(action);
}

/** A ramp's counts, such as ">=+5". @param {string} text */
export const counts = (text) =>
  text.replace("<=", "≤").replace(">=", "≥").replace("..", " to ").replaceAll("-", "−");

/** Reads "$1,000", "−2" or "2,5". NaN for all else, "10.000" included: it could mean two things.
 * @param {string} text */
export function readNumber(text) {
  const bare = text
    .replace(box.status.currency, "")
    .replace(/[$%\s]/g, "")
    .replace(/[−–]/, "-")
    .replace(/,(?=\d{3}(,|$))/g, "")
    .replace(",", ".");
  const plain = /^[+-]?(\d+\.?\d*|\.\d+)$/.test(bare) && !/^[1-9]\d{0,2}\.\d{3}$/.test(bare);
  return plain ? Number(bare) : Number.NaN;
}

/** @param {number} number */
function grouped(number, places = 0) {
  return number.toLocaleString("en-US", { minimumFractionDigits: places });
}
