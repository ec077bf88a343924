// Between rounds of Play: chips and a bet, or a way back into the game.

import { h } from "../dom.js";
import { actsFor, box, isLegal, mustWait, playerOf, seatedPeople, send } from "../state.js";
import { buyInForm } from "../views/players.js";
import { button, moveButton, select } from "../widgets.js";
import { betOn, money } from "../words.js";
import { passOverButton, waitingFor } from "./absent.js";
import { learnButton } from "./lesson.js";
import { betForm } from "./stakes.js";

const MAIN = { class: "main" };
/** @type {Record<string, string>} */
const NEEDS_MONEY = {
  "no bank": "Buy in to play",
  broke: "Broke: buy in again",
  ceiling: "Past the ceiling: cash out and buy in",
};

/** Whom a shared screen has chosen to bet for. @type {number | null} */
let chosen = null;

/** @param {string} result @param {string} [detail] */
export function betting(result, detail) {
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
  if (box.status.tournament && state !== "betting" && state !== "ready") {
    const waits = state === "waiting" && (result || "Your bet comes later");
    const standing =
      waits || (seat ? `${box.me.player ? "You are" : `${name} is`} out` : "Watching");
    const deal = owing.length === 0 && isLegal("deal") && moveButton("Deal", { do: "deal" }, MAIN);
    return [call(standing, waitingFor()), h("div.actions", deal || passOverButton())];
  }
  if (!seat) {
    const join = button("Join again", () => send({ do: "join", who: name }, "Join"), MAIN);
    return [call("You have left the table"), h("div.actions", join)];
  }
  if (state && state in NEEDS_MONEY) {
    return [
      call(NEEDS_MONEY[state], null, state === "no bank" && learnButton()),
      buyInForm(bettor, () => (chosen = null)),
    ];
  }
  if (state === "sitting out") {
    const back = () => send({ do: "sit_out", player, out: false }, "Sit in");
    const watch =
      owing.length === 0 && isLegal("deal") && moveButton("Watch a round", { do: "deal" });
    return [call("Sitting out", result), h("div.actions", watch, button("Sit in", back, MAIN))];
  }
  if (state === "ready") {
    const deal = owing.length === 0 && moveButton("Deal", { do: "deal" }, MAIN);
    const takeBack = moveButton(
      "Take back",
      { do: "take_back", player },
      { off: mustWait() || !isLegal("take_back", player) },
    );
    // The second place is kept while it is empty, so that nothing appears where Take back was.
    return [
      call(placedBet(bettor), waitingFor()),
      h("div.actions", takeBack, deal || passOverButton() || h("span.vacant")),
    ];
  }
  const same =
    !box.me.player && !box.status.tournament && owing.length > 1 && owing.every((each) => each.bet);
  const again = same && isLegal("deal") && moveButton("Same bets", { do: "deal" });
  const company = !box.me.player && seatedPeople().length > 1;
  const title = result || (company ? "Bet" : "Place your bet");
  return [call(title, detail, again), betForm(bettor, owing.length === 1, () => (chosen = null))];
}

/** @param {ShownPlayer} bettor */
function placedBet({ bet, hands, sides }) {
  if (!bet) return "Watching this round";
  const beside = hands * Object.values(sides).reduce((sum, stake) => sum + stake, 0);
  return `${betOn(hands, bet)}${beside ? ` + ${money(beside)}` : ""} bet`;
}

/** @param {ShownPlayer} person */
const owesABet = ({ state }) => ["betting", "no bank", "waiting"].includes(state ?? "");

/** @param {ShownPlayer[]} people @returns {ShownPlayer | undefined} */
const nextOf = (people) =>
  people.find((each) => owesABet(each) && each.state !== "waiting") ??
  people.find((each) => each.state === "ready") ??
  people[0];

/** On a shared screen, whose bet this is. @param {ShownPlayer} bettor @param {ShownPlayer[]} own */
function picker(bettor, own) {
  if (box.me.player || seatedPeople().length < 2) return null;
  /** @type {[number | null, string][]} */
  const options = own.map((each) => [each.player, each.name]);
  return select(options, bettor.player, (who) => (chosen = who), { "aria-label": "Bet for" });
}
