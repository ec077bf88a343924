// Between rounds of Play: chips and a bet, or a way back into the game.

import { h } from "../dom.js";
import {
  box,
  isLegal,
  move,
  mustWait,
  playerOf,
  refuse,
  seatedPeople,
  send,
  setting,
} from "../state.js";
import { buyInForm, chooseSeat } from "../views/players.js";
import { button, form, moveButton, select, typedNumber } from "../widgets.js";
import { money } from "../words.js";
import { chipColour } from "./felt.js";

const CHIPS = [1, 5, 25, 100, 500];
/** @type {Record<string, string>} */
const NEEDS_MONEY = {
  "no bank": "Buy in to play",
  broke: "Broke: buy in again",
  ceiling: "Past the ceiling: cash out and buy in",
};

/** The bet being made up, which belongs to one player and one round. Until then the last stands.
 * @type {{ for: string, typed: string | null }} */
let draft = { for: "", typed: null };
/** Whom a browser with no seat has chosen to bet for. @type {number | null} */
let chosen = null;

/** @param {number | null | undefined} player */
export const draftBet = (player) =>
  draft.for === `${player} ${box.status.position}` ? Number(draft.typed) : null;

/** @param {string} result */
export function betting(result) {
  const bettor = playerOf(box.me.player ?? chosen) ?? nextToBet();
  const { player, name, state, seat } = bettor;
  const owing = seatedPeople().filter((each) => ["betting", "no bank"].includes(each.state ?? ""));
  /** @param {string} title @param {Child} [aside] @param {Child} [more] */
  const call = (title, aside, more) =>
    h("div.call", h("h2", title), h("p", aside), more, picker(bettor));
  if (!box.me.player && !chosen && hasPhone(bettor) && seatedPeople().every(hasPhone)) {
    const sit = button("Take a seat", chooseSeat, { class: "main" });
    const instead = button(`Bet for ${name}`, () => (chosen = player));
    return [h("div.call", h("h2", "You are watching")), h("div.actions", instead, sit)];
  }
  if (!seat) {
    const join = () => send({ do: "join", who: name }, "Join");
    return [call("You have left the table"), h("div.actions", button("Join again", join))];
  }
  if (state && state in NEEDS_MONEY) {
    return [call(NEEDS_MONEY[state]), buyInForm(bettor, () => (chosen = null))];
  }
  if (state === "sitting out") {
    const back = () => send({ do: "sit_out", player, out: false }, "Sit in");
    return [call("Sitting out"), h("div.actions", button("Sit in", back, { class: "main" }))];
  }
  if (state === "ready") {
    const deal = owing.length === 0 && moveButton("Deal", { do: "deal" }, { class: "main" });
    const waiting = owing.length > 0 && `Waiting for ${owing.map(awaited).join(", ")}`;
    const takeBack = moveButton("Take back", { do: "take_back", player });
    const absent = !box.me.guest && owing.find((each) => !hasPhone(each));
    const without =
      absent &&
      button(`Sit ${absent.name} out`, () =>
        send({ do: "sit_out", player: absent.player }, "Sit out"),
      );
    return [
      call(`${money(bettor.bet ?? 0)} bet`, waiting),
      h("div.actions", takeBack, deal || without),
    ];
  }
  const same = !box.me.player && owing.length > 1 && owing.every((each) => each.bet);
  const again = same && isLegal("deal") && moveButton("Same bets", { do: "deal" });
  const company = !box.me.player && seatedPeople().length > 1;
  const title = result || (company ? "Bet" : "Place your bet");
  return [call(title, null, again), betForm(bettor, owing.length === 1)];
}

/** @param {ShownPlayer} person */
const hasPhone = ({ player }) => box.me.held.includes(player ?? 0);

/** @param {ShownPlayer} person */
const awaited = (person) => (hasPhone(person) ? person.name : `${person.name} on the keypad`);

/** Those with no phone of their own come first. */
function nextToBet() {
  const people = seatedPeople();
  const owing = people.filter((each) => ["betting", "no bank"].includes(each.state ?? ""));
  const phoneless = owing.find((each) => !hasPhone(each));
  return phoneless ?? owing[0] ?? people.find((each) => each.state === "ready") ?? people[0];
}

/** @param {ShownPlayer} bettor */
function picker(bettor) {
  /** @type {[number | null, string][]} */
  const options = seatedPeople().map((each) => [each.player, each.name]);
  if (box.me.player || options.length < 2) return null;
  /** @param {number | null} who */
  const choose = (who) => {
    chosen = who;
    if (!who) chooseSeat();
  };
  return select([...options, [null, "Take a seat…"]], bettor.player, choose, {
    "aria-label": "Bet for",
  });
}

/** @param {ShownPlayer} bettor @param {boolean} deals It is the last bet that the round waits for. */
function betForm({ player, bet, bank }, deals) {
  const owner = `${player} ${box.status.position}`;
  if (draft.for !== owner) draft = { for: owner, typed: null };
  const least = Number(setting("table.min_bet") ?? 1);
  const purse = Math.floor((bank ?? 0) + Number(setting("table.credit") ?? 0));
  const most = Math.min(purse, Number(setting("table.max_bet") ?? purse));
  const typed = draft.typed ?? (bet && bet >= least && bet <= most ? String(bet) : "");
  const chips = CHIPS.map((worth) => {
    const sum = (Number(draft.typed) || 0) + worth;
    const attributes = { class: ["chip", chipColour(worth)], "aria-label": `Add ${money(worth)}` };
    return button(worth, () => (draft.typed = String(sum)), { ...attributes, off: sum > most });
  });
  const place = () => {
    const text = draft.typed ?? typed;
    if (!text.trim()) return refuse("Bet", "Tap a chip, or type an amount");
    const amount = mustWait() ? null : typedNumber(text, "Bet");
    if (amount === null) return;
    chosen = null;
    move({ do: "bet", player, amount }, `Bet ${money(amount)}`);
  };
  return form(
    place,
    { class: "betting" },
    h("div.chips", chips),
    h(
      "div.row",
      button("Clear", () => (draft.typed = "")),
      h("input.amount", {
        value: typed,
        oninput: (/** @type {{ target: HTMLInputElement }} */ event) => {
          draft.typed = event.target.value;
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
