// The hands as cards, and the figures under them.

import { byId, fill, html, onChange, revealInPane } from "./dom.js";
import { capital, cardName, dollars, face, percent, signed, suit, total } from "./words.js";

export function drawTable(status) {
  drawFelt(status.dealer, status.hands);
  drawFigures(figures(status));
}

let onTable = new Set();

const drawFelt = onChange((dealer, hands) => {
  const before = onTable;
  onTable = new Set();
  const isNew = (place) => onTable.add(place) && !before.has(place);
  const felt = byId("felt");
  felt.classList.toggle("crowded", hands.length > 1);
  if (!dealer && hands.length === 0) {
    fill(felt, html("p", { class: "empty" }, "No hand on the table"));
    return;
  }
  const players = hands.map((hand) => handOf(hand, nameOf(hand, hands), isNew));
  fill(felt, dealer && handOf(dealer, "Dealer", isNew), html("div", { class: "seats" }, players));
  revealInPane(felt.querySelector("[aria-current]"), "nearest");
});

function nameOf(hand, hands) {
  const own = hands.filter((other) => other.seat === hand.seat);
  const alone = own.length === hands.length && hand.seat === 1;
  if (own.length === 1) return alone ? "You" : `P${hand.seat}`;
  return alone ? `Hand ${own.indexOf(hand) + 1}` : `P${hand.seat}${"abcd"[own.indexOf(hand)]}`;
}

function handOf(hand, name, isNew) {
  const cards = hand.cards.map((card, place) => cardOf(card, isNew(`${name} ${place} ${card}`)));
  const blank = (kind, label) => html("li", { class: `card ${kind}`, "aria-label": label });
  if (hand.face_down) cards.push(blank("back", "face down"));
  if (cards.length === 0) cards.push(blank("gap", "no card yet"));
  return html(
    "div",
    { class: "hand", role: "group", "aria-label": name, "aria-current": hand.turn },
    html("h2", {}, name, " ", hand.cards.length > 1 && html("b", {}, total(hand))),
    html("ul", { "--cards": cards.length }, cards),
    html(
      "p",
      {},
      hand.stake && html("span", { class: "stake" }, dollars(hand.stake)),
      hand.outcome && html("span", { class: `outcome ${hand.outcome}` }, capital(hand.outcome)),
    ),
  );
}

function cardOf(card, dealt) {
  const kinds = ["card", /[HD]$/.test(card) && "red", dealt && "dealt"].filter(Boolean);
  const hidden = { "aria-hidden": true };
  return html(
    "li",
    { class: kinds.join(" "), "aria-label": cardName(card) },
    html("b", hidden, face(card), html("small", {}, suit(card))),
    // The advisor knows no suits.
    html("i", { ...hidden, class: card[1] ? null : "plain" }, suit(card) || face(card)),
  );
}

function figures(status) {
  const { banks, running_count: running, true_count: trueCount, unseen } = status;
  const shown = (value, format) => (value === null ? null : format(value));
  const bank = (amount, seat) => [banks.length > 1 ? `Bank P${seat + 1}` : "Bank", dollars(amount)];
  // Rounded down, as on the LCD: +1.96 must not read as +2.0.
  const tenths = (count) => signed(Math.floor(count * 10 + 1e-7) / 10, 1);
  const decks = (counts) => (counts.reduce((sum, many) => sum + many) / 52).toFixed(1);
  const counted = [
    ["Running", shown(running, signed)],
    ["True count", shown(trueCount, tenths)],
    ["Decks left", shown(unseen, decks)],
  ];
  const advised = [
    ["Edge", shown(status.edge, (edge) => percent(edge, 2))],
    ["Next bet", shown(status.bet, dollars)],
  ];
  return [...banks.map(bank), ...counted, ...(status.mode === "advisor" ? advised : [])];
}

const drawFigures = onChange((pairs) => {
  const amount = (value) => html("dd", { class: value ? null : "none" }, value ?? "–");
  const figure = ([name, value]) => html("div", {}, html("dt", {}, name), amount(value));
  byId("figures").classList.toggle("waiting", pairs.every(([, value]) => value === null));
  fill(byId("figures"), pairs.map(figure));
});
