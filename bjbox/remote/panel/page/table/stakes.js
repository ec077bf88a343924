// Making up a bet from chips: its amount, a second hand, and any side bets.

import { h } from "../dom.js";
import { box, move, mustWait, redraw, refuse, setting } from "../state.js";
import { button, form, moveButton, typedNumber } from "../widgets.js";
import { money, readNumber } from "../words.js";
import { chipColour } from "./felt.js";
import { MAIN_BET, paysButton, spots } from "./sides.js";

const CHIPS = [1, 5, 25, 100, 500];

/** The bet being made up, which belongs to one player and one round. Whatever has not been changed
 * stays as in the last bet. `spot` is the bet that takes the next chips.
 * @type {{ for: string, spot: string, typed: Record<string, string>, hands?: number }} */
let draft = { for: "", spot: MAIN_BET, typed: {} };

/** @param {number | null | undefined} player */
export const draftBet = (player) =>
  draft.for === `${player} ${box.status.position}` ? Number(draft.typed[MAIN_BET]) : null;

/** @param {ShownPlayer} bettor @param {boolean} deals It is the last bet that the round waits for.
 * @param {() => unknown} placed */
export function betForm(bettor, deals, placed) {
  const owner = `${bettor.player} ${box.status.position}`;
  if (draft.for !== owner) draft = { for: owner, spot: MAIN_BET, typed: {} };
  const hands = Math.min(draft.hands ?? bettor.hands, bettor.most_hands);
  const typed = amounts(bettor);
  const spot = draft.spot in typed ? draft.spot : MAIN_BET;
  /** @param {string} text */
  const put = (text) => Object.assign(draft.typed, { [spot]: text });
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = ({ target }) => {
    put(target.value);
    redraw();
  };
  const field = {
    value: typed[spot],
    oninput,
    "aria-label": spot === MAIN_BET ? "Bet" : "Side bet",
    placeholder: money(spot === MAIN_BET ? limits()[0] : 0),
    inputmode: "numeric",
    autocomplete: "off",
  };
  const submit = { "aria-keyshortcuts": "Enter", "aria-disabled": mustWait() };
  return form(
    () => place(bettor, hands) && placed(),
    { class: "betting" },
    extras(bettor, hands),
    spots(typed, spot, (name) => (draft.spot = name)),
    h("div.chips", chips(readNumber(typed[spot]) || 0, room(bettor, hands, spot), put)),
    h(
      "div.row",
      button("Clear", () => put("")),
      h("input.amount", field),
      h("button.main", submit, deals ? "Deal" : "Bet"),
    ),
  );
}

const limits = () =>
  box.status.tournament?.limits ?? [
    Number(setting("table.min_bet") ?? 1),
    Number(setting("table.max_bet") ?? Number.POSITIVE_INFINITY),
  ];

/** What is on each spot, as text. @param {ShownPlayer} bettor @returns {Record<string, string>} */
function amounts({ bet, sides, can_repeat: canRepeat }) {
  /** @type {Record<string, number | null>} */
  const last = canRepeat ? { ...sides, [MAIN_BET]: bet } : {};
  const names = [MAIN_BET, ...box.status.side_bets.map(({ name }) => name)];
  return Object.fromEntries(names.map((it) => [it, draft.typed[it] ?? String(last[it] || "")]));
}

/** The most that can go on this spot. @param {ShownPlayer} bettor @param {number} hands
 * @param {string} spot */
function room(bettor, hands, spot) {
  const purse = bettor.chips ?? (bettor.bank ?? 0) + Number(setting("table.credit") ?? 0);
  const others = Object.entries(amounts(bettor)).filter(([name]) => name !== spot);
  const staked = others.reduce((sum, [, text]) => sum + (readNumber(text) || 0), 0);
  return Math.min(purse / hands - staked, limits()[1]);
}

/** @param {number} now @param {number} most @param {(text: string) => unknown} put */
const chips = (now, most, put) =>
  CHIPS.map((worth) =>
    button(worth, () => put(String(now + worth)), {
      class: ["chip", chipColour(worth)],
      "aria-label": `Add ${money(worth)}`,
      off: now + worth > most,
      repeats: true,
    }),
  );

/** @param {ShownPlayer} bettor @param {number} hands */
function extras({ player, most_hands: most }, hands) {
  const computers = !box.status.tournament && box.status.players.some((each) => !each.player);
  return h(
    "div.row.toggles",
    most > 1 && button("Two hands", () => (draft.hands = 3 - hands), { "aria-pressed": hands > 1 }),
    computers && moveButton("Sit out", { do: "bet", player, amount: 0 }),
    paysButton(),
  );
}

/** Returns whether the bet was sent. @param {ShownPlayer} bettor @param {number} hands */
function place(bettor, hands) {
  const { [MAIN_BET]: main, ...others } = amounts(bettor);
  if (!main.trim()) refuse("Bet", "Tap a chip, or type an amount");
  const amount = mustWait() || !main.trim() ? null : typedNumber(main, "Bet");
  if (amount === null) return false;
  const stakes = Object.entries(others).map(([name, text]) => [
    name,
    text.trim() ? typedNumber(text, "Side bet") : 0,
  ]);
  if (stakes.some(([, stake]) => stake === null)) return false;
  const sides = Object.fromEntries(stakes);
  move({ do: "bet", player: bettor.player, amount, hands, sides }, `Bet ${money(amount)}`);
  return true;
}
