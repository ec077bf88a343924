// The felt: the dealer, and a place for each hand. Every place sizes its own cards to fit.

import { h } from "../dom.js";
import { box } from "../state.js";
import { capital, cardName, face, money, suit, total } from "../words.js";
import { sideTag } from "./sides.js";

/**
 * @typedef {object} Place
 * @property {string} name
 * @property {ShownHand | null} [hand]
 * @property {boolean} [mine] On a small screen it is drawn larger than the others.
 * @property {boolean} [next] The next card that is entered goes here.
 * @property {number | null} [bank]
 * @property {number | null} [bet] For the next round.
 * @property {boolean} [gone] The player's phone is not connected.
 * @property {boolean} [button] In a tournament, this place bets first and plays first.
 * @property {string} [state] Shown instead of cards.
 */

/** A tag under a hand. Where there is little room, `amount` stands in for `words`.
 * @typedef {{ kind: string, words: string, amount?: string }} Label */

const MOST_LARGE = 3;

/** @param {Place} dealer @param {Place[]} places */
export function felt(dealer, places) {
  const own = places.filter((place) => places.length <= 2 || place.mine);
  // More than this would leave the dealer no room beside them, so only the hand in turn is large.
  const mine = own.length <= MOST_LARGE ? own : own.filter((place) => place.hand?.turn);
  const others = places.filter((place) => !mine.includes(place));
  /** @param {string} name @param {Place[]} members */
  const group = (name, members) =>
    members.length > 0 &&
    h(
      `div.${name}`,
      { "--columns": narrowColumns(members.length), "--members": members.length },
      members.map((place) => placeOf(place, places.indexOf(place), places.length)),
    );
  const pays = box.status.house_rules.find((rule) => rule.startsWith("blackjack pays"));
  const kinds = [others.length > 0 && "crowded", mine.length === 0 && "shared"];
  const rows = Math.ceil(others.length / narrowColumns(others.length));
  const sizes = { "--mine": mine.length, "--rows": rows };
  return h(
    "section.felt",
    { "aria-label": "The table" },
    h(
      "div.layout",
      { class: kinds, ...sizes, "--seats": columns(places.length, 9) },
      h("div.dealer", placeOf(dealer, 0, 1)),
      h("p.printed", { "aria-hidden": true }, pays),
      h("div.seats", group("others", others), group("mine", mine)),
    ),
  );
}

/** The felt with something other than a round on it. @param {Child[]} children */
export const bareFelt = (...children) =>
  h("section.felt", { "aria-label": "The table" }, h("div.bare", children));

/** Cards that are nobody's hand. `key` tells them from equal cards just before.
 * @param {string[]} cards @param {unknown} [key] */
export const looseCards = (cards, key) => h("div.place", { key }, fan(cards.map(cardOf), cards));

/** Names that tell a player's hands apart. @param {Place[]} places @returns {Place[]} */
export function numberSplits(places) {
  return places.map((place) => {
    const { seat, player } = place.hand ?? {};
    const own = places.filter(
      ({ hand }) => hand && (player ? hand.player === player : hand.seat === seat),
    );
    const nth = own.indexOf(place);
    if (own.length < 2) return place;
    return {
      ...place,
      name: `${place.name} ${"abcdefgh"[nth]}`,
      ...(nth > 0 && { bank: null, button: false }),
    };
  });
}

/** As few rows as will do, evenly filled. @param {number} many @param {number} most */
const columns = (many, most) => Math.ceil(many / Math.ceil(many / most)) || 1;

/** @param {number} many */
const narrowColumns = (many) => columns(many, many > 8 ? 5 : 4);

/** @param {Place} place @param {number} order @param {number} many */
function placeOf({ name, hand, next, bank, bet, state, gone, button }, order, many) {
  const cards = (hand?.cards ?? []).map(cardOf);
  /** @param {string} kind @param {string} label */
  const blank = (kind, label) => h("li.card", { class: kind, "aria-label": label });
  for (let down = 0; down < (hand?.face_down ?? 0); down++) cards.push(blank("back", "face down"));
  if (next) cards.push(blank("gap next", "the next card"));
  const waiting = bet ? chip(bet) : state ? h("p.state", capital(state)) : null;
  if (cards.length === 0 && !waiting) cards.push(blank("gap", "no card yet"));
  const sum =
    hand &&
    hand.cards.length > 1 &&
    h("b.total", total(hand).startsWith("soft") && h("small", "soft "), hand.total);
  // Beside my other hands, one with more cards needs more width, and the one in turn gets extra.
  const share = (1 + Math.max(2, cards.length)) * (hand?.turn ? 1.3 : 1);
  // Seats sit on an arc, as at a real table.
  const lift = many > 2 && many <= 9 ? ((2 * order) / (many - 1) - 1) ** 2 : 0;
  const labels = hand ? labelsOf(hand, bet) : [];
  // The cards leave room for the rows that these need. A tag's padding is as wide as two letters.
  const letters = labels.map(({ words, amount = "" }) => words + amount).join("  ").length;
  const marker = button && h("i.marker", { role: "img", "aria-label": "Bets first" }, "B");
  return h(
    "div.place",
    { "--order": order, "--lift": lift, "--share": share, "--letters": letters },
    h(
      "div.hand",
      { role: "group", "aria-label": name, "aria-current": hand?.turn, class: gone && "gone" },
      h("p.who", h("span", name), typeof bank === "number" && h("b", money(bank))),
      gone && h("p.away", "Gone"),
      cards.length > 0
        ? h("div.held", fan(cards, hand?.cards ?? []), sum, marker)
        : h("div.spot", waiting, marker),
      h("p.tags", labels.map(tagOf)),
    ),
  );
}

/** Real cards are entered without suits, and then show their ranks larger.
 * @param {Child[]} drawn @param {string[]} cards */
const fan = (drawn, cards) =>
  h("ul.cards", { "--cards": drawn.length, class: cards[0]?.length === 1 && "plain" }, drawn);

/** Once the next bet is down, it takes the old stake's place.
 * @param {ShownHand} hand @param {number | null} [bet] @returns {Label[]} */
function labelsOf(hand, bet) {
  const { stake, insurance, remark, net } = hand;
  const outcome = hand.outcome ?? (remark === "blackjack" ? remark : null);
  const tone = net ? (net > 0 ? "win" : "lose") : net === 0 ? "push" : outcome;
  // A lost hand that insurance has paid for must say that it came to nothing.
  const amount = net !== null && (net !== 0 || outcome !== "push") ? ` ${money(net, "+")}` : "";
  const staked = stake ? { kind: "stake", words: money(stake) } : null;
  return [
    sideTag(hand),
    bet ? { kind: "stake bet", words: `Next ${money(bet)}` } : staked,
    insurance ? { kind: "insured", words: `Ins. ${money(insurance)}` } : null,
    outcome ? { kind: `outcome ${tone}`, words: capital(outcome), amount } : null,
  ].filter((label) => label !== null);
}

/** @param {Label} label */
const tagOf = ({ kind, words, amount }) =>
  h("span", { class: kind }, h("span", { class: amount && "what" }, words), amount);

/** @param {number} amount */
export const chipColour = (amount) => `chip-${[500, 100, 25, 5].find((at) => amount >= at) ?? 1}`;

/** @param {number} amount */
const chip = (amount) => h("span.chip", { class: chipColour(amount) }, money(amount));

/** @param {string} card @param {number} place */
function cardOf(card, place) {
  const hidden = { "aria-hidden": true };
  return h(
    "li.card.dealt",
    { key: `${place} ${card}`, class: /.[HD]$/.test(card) && "red", "aria-label": cardName(card) },
    h("b", hidden, face(card), h("small", suit(card))),
    h("i", hidden, suit(card)),
  );
}
