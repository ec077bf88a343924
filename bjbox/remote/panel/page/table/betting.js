// Between rounds of Play: chips and a bet, or a way back into the game.

import { h } from "../dom.js";
import {
  actsFor,
  box,
  isLegal,
  move,
  mustWait,
  playerOf,
  redraw,
  refuse,
  seatedPeople,
  send,
  setting,
} from "../state.js";
import { buyInForm } from "../views/players.js";
import { button, form, moveButton, select, typedNumber } from "../widgets.js";
import { betOn, money, readNumber } from "../words.js";
import { passOverButton, waitingFor } from "./absent.js";
import { chipColour } from "./felt.js";

const CHIPS = [1, 5, 25, 100, 500];
const MAIN = { class: "main" };
/** @type {Record<string, string>} */
const NEEDS_MONEY = {
  "no bank": "Buy in to play",
  broke: "Broke: buy in again",
  ceiling: "Past the ceiling: cash out and buy in",
};

/** The bet being made up, which belongs to one player and one round. Until then the last stands.
 * @type {{ for: string, typed: string | null, hands?: number }} */
let draft = { for: "", typed: null };
/** Whom a shared screen has chosen to bet for. @type {number | null} */
let chosen = null;

/** @param {number | null | undefined} player */
export const draftBet = (player) =>
  draft.for === `${player} ${box.status.position}` ? Number(draft.typed) : null;

/** @param {string} result */
export function betting(result) {
  const own = seatedPeople().filter((each) => actsFor(each.player));
  const bettor = playerOf(box.me.player) ?? own.find((it) => it.player === chosen) ?? nextOf(own);
  if (!bettor) {
    const everyone = h("div.call", h("h2", "Everyone has a phone"), h("p", waitingFor()));
    return [everyone, h("div.actions", passOverButton())];
  }
  const { player, name, state, seat } = bettor;
  const owing = seatedPeople().filter(owesABet);
  /** @param {string} title @param {Child} [aside] @param {Child} [more] */
  const call = (title, aside, more) =>
    h("div.call", h("h2", title), h("p", aside), more, picker(bettor, own));
  if (!seat) {
    const join = button("Join again", () => send({ do: "join", who: name }, "Join"), MAIN);
    return [call("You have left the table"), h("div.actions", join)];
  }
  if (state && state in NEEDS_MONEY) {
    return [call(NEEDS_MONEY[state]), buyInForm(bettor, () => (chosen = null))];
  }
  if (state === "sitting out") {
    const back = () => send({ do: "sit_out", player, out: false }, "Sit in");
    const watch =
      owing.length === 0 && isLegal("deal") && moveButton("Watch a round", { do: "deal" });
    return [call("Sitting out", result), h("div.actions", watch, button("Sit in", back, MAIN))];
  }
  if (state === "ready") {
    const deal = owing.length === 0 && moveButton("Deal", { do: "deal" }, MAIN);
    const takeBack = moveButton("Take back", { do: "take_back", player });
    // The second place is kept while it is empty, so that nothing appears where Take back was.
    return [
      call(
        bettor.bet ? `${betOn(bettor.hands, bettor.bet)} bet` : "Watching this round",
        waitingFor(),
      ),
      h("div.actions", takeBack, deal || passOverButton() || h("span.vacant")),
    ];
  }
  const same = !box.me.player && owing.length > 1 && owing.every((each) => each.bet);
  const again = same && isLegal("deal") && moveButton("Same bets", { do: "deal" });
  const company = !box.me.player && seatedPeople().length > 1;
  const title = result || (company ? "Bet" : "Place your bet");
  return [call(title, null, again), betForm(bettor, owing.length === 1)];
}

/** @param {ShownPlayer} person */
const owesABet = ({ state }) => state === "betting" || state === "no bank";

/** @param {ShownPlayer[]} people @returns {ShownPlayer | undefined} */
const nextOf = (people) =>
  people.find(owesABet) ?? people.find((each) => each.state === "ready") ?? people[0];

/** On a shared screen, whose bet this is. @param {ShownPlayer} bettor @param {ShownPlayer[]} own */
function picker(bettor, own) {
  if (box.me.player || seatedPeople().length < 2) return null;
  /** @type {[number | null, string][]} */
  const options = own.map((each) => [each.player, each.name]);
  return select(options, bettor.player, (who) => (chosen = who), { "aria-label": "Bet for" });
}

/** @param {ShownPlayer} bettor @param {boolean} deals It is the last bet that the round waits for. */
function betForm(bettor, deals) {
  const { player, bet, bank } = bettor;
  const owner = `${player} ${box.status.position}`;
  if (draft.for !== owner) draft = { for: owner, typed: null };
  const least = Number(setting("table.min_bet") ?? 1);
  const purse = Math.floor((bank ?? 0) + Number(setting("table.credit") ?? 0));
  const hands = Math.min(draft.hands ?? bettor.hands, bettor.most_hands);
  const most = Math.min(purse / hands, Number(setting("table.max_bet") ?? purse));
  const typed = draft.typed ?? (bet && bet >= least && bet <= most ? String(bet) : "");
  const chips = CHIPS.map((worth) => {
    const sum = (readNumber(typed) || 0) + worth;
    const attributes = { class: ["chip", chipColour(worth)], "aria-label": `Add ${money(worth)}` };
    return button(worth, () => (draft.typed = String(sum)), {
      ...attributes,
      off: sum > most,
      repeats: true,
    });
  });
  const place = () => {
    const text = draft.typed ?? typed;
    if (!text.trim()) return refuse("Bet", "Tap a chip, or type an amount");
    const amount = mustWait() ? null : typedNumber(text, "Bet");
    if (amount === null) return;
    chosen = null;
    move({ do: "bet", player, amount, hands }, `Bet ${money(amount)}`);
  };
  const twoHands =
    bettor.most_hands > 1 &&
    button("Two hands", () => (draft.hands = 3 - hands), { "aria-pressed": hands > 1 });
  const sitOut =
    box.status.players.some((each) => !each.player) &&
    moveButton("Sit this one out", { do: "bet", player, amount: 0 });
  return form(
    place,
    { class: "betting" },
    h("div.row.extras", twoHands, sitOut),
    h("div.chips", chips),
    h(
      "div.row",
      button("Clear", () => (draft.typed = "")),
      h("input.amount", {
        value: typed,
        oninput: (/** @type {{ target: HTMLInputElement }} */ event) => {
          draft.typed = event.target.value;
          redraw();
        },
        "aria-label": "Bet",
        placeholder: money(least),
        inputmode: "numeric",
        autocomplete: "off",
      }),
      h(
        "button.main",
        { "aria-keyshortcuts": "Enter", "aria-disabled": mustWait() },
        deals ? "Deal" : "Bet",
      ),
    ),
  );
}
