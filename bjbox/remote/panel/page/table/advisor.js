// The advisor: the table as it is being entered, the advice, and a button for each rank.
//
// The cards, the plays and the tools that a round needs keep their places, and all of them take a tap
// while the page is behind the box. So a real table can be entered through a stall of any length.

import { h } from "../dom.js";
import { box, isBehind, isLegal, legalActions, setting, unanswered } from "../state.js";
import { settingRows } from "../views/settings.js";
import { button, confirmFirst, openDialog } from "../widgets.js";
import { actionName, betOn, capital, face, signed } from "../words.js";
import { enter, fixACard, fromSheet, mayEnter, placeName, rankPad, strip } from "./entering.js";
import { felt, numberSplits } from "./felt.js";
import { shoe } from "./shoe.js";
import { shuffleQuestion } from "./shuffle.js";
import { actionButtons, PLAYS } from "./values.js";

const SETTINGS = ["advisor.seats", "advisor.mine", "advisor.face_down"];
const TOOLS_IN_VIEW = 3;

export function advisor() {
  const { dealer, advisor: table } = box.status;
  if (!table) return { page: null };
  const more = button("Options", () => openDialog("The advisor", options));
  return {
    felt: felt({ name: "Dealer", hand: dealer, next: table.next === "dealer" }, places(table)),
    controls: [
      !isBehind() && question(table),
      h("div.advising", call(table), plays()),
      strip(table.keyed),
      rankPad((card, label) => enter({ do: "card", card }, label)),
      h("div.row.tools", tools(table).slice(0, TOOLS_IN_VIEW), more),
    ],
  };
}

/** @param {ShownAdvisor} table @returns {import("./felt.js").Place[]} */
function places({ seats, mine, next, stage }) {
  const { hands } = box.status;
  const dealing = seats > 0 && ["between", "deal"].includes(stage);
  const numbers = dealing ? Array.from({ length: seats }, (_, seat) => seat + 1) : [];
  const all = [...new Set([...numbers, ...hands.map((hand) => hand.seat ?? 1)])].sort();
  const each = (all.length > 0 ? all : [1]).flatMap((seat) => {
    const held = hands.filter((hand) => hand.seat === seat);
    return (held.length > 0 ? held : [null]).map((hand) => ({
      name: placeName(String(seat)),
      hand,
      mine: seats === 0 || mine.includes(seat),
      // Once the round is over, the next card belongs to none of the hands on show.
      next: stage !== "over" && next === (hand?.place ?? String(seat)),
    }));
  });
  return numberSplits(each);
}

/** @param {ShownAdvisor} table */
function call({ next, net, between_rounds: between, parked, seats }) {
  const { advice, insure, played, bet, bet_hands: hands } = box.status;
  if (isBehind()) return h("div.call", h("p", "No advice until the box answers. Go on entering."));
  const insurance =
    insure !== null &&
    h("strong", { class: insure && "take" }, insure ? "Take insurance" : "No insurance");
  if (advice) {
    const instead = played && `You chose ${actionName(played).toLowerCase()}`;
    return h("div.call.advice", h("h2", actionName(advice)), h("p", instead), insurance);
  }
  const where = parked
    ? "Parked: cards go to no hand."
    : next !== "table"
      ? `Next card: ${placeName(next)}`
      : seats || !between
        ? "Enter each card as it is dealt."
        : "Enter each card. Tap My hand before your two and the upcard.";
  if (!between || bet === null) return h("div.call", h("p", where), insurance);
  const won = net ? `${signed(net)} bet${Math.abs(net) === 1 ? "" : "s"}` : "was even";
  const result = net !== null && `Last round ${won}. `;
  return h(
    "div.call.advice",
    h("h2", bet ? `Bet ${betOn(hands, bet)}` : "Sit out"),
    h("p", result, where),
  );
}

function plays() {
  const { values, advice, played, position } = box.status;
  const blind = isBehind() || unanswered().length > 0;
  /** Behind cards that are still on their way, a play is meant for whatever they lead to.
   * @param {string} action */
  const choose = (action) =>
    enter({ do: "choose", action, position: blind ? undefined : position }, actionName(action));
  const known = [...legalActions(), ...Object.keys(values)];
  const legal = Object.keys(PLAYS).filter((action) => isBehind() || known.includes(action));
  const shown = { values, advice, played, repeating: "stand", alsoTaken: blind };
  return actionButtons(legal, choose, shown);
}

/** @param {ShownAdvisor} table */
function question(table) {
  if (table.shuffle) return shuffleQuestion(table.shuffle);
  const prompts = [dealersBlackjack(table), ...insurance(table)].filter(Boolean);
  if (prompts.length > 0) return h("div.row.tools", prompts);
  const waits = h("p", "The new rules wait for a new shoe.");
  return table.new_rules && h("div.call.asks", waits, newShoe());
}

/** On offer from the deal until the first play, if the dealer peeks. @param {ShownAdvisor} table */
function dealersBlackjack({ stage, seats, keyed, parked }) {
  const { dealer, hands, rules } = box.status;
  const card = { A: "T", T: "A" }[dealer?.cards.join() ?? ""];
  const untouched = hands.every((it) => it.cards.length + it.face_down === 2 && !it.split);
  const played = (keyed.at(-1)?.key ?? "") in PLAYS;
  if (!(card && rules?.dealer_peeks && stage === "play" && untouched) || played) return null;
  const label = face(card);
  const reveal = () => {
    if (seats && parked) enter({ do: "park" }, "Resume");
    enter(seats ? { do: "dealers_turn" } : { do: "choose", action: "stand" }, "Blackjack");
    enter({ do: "card", card }, label);
  };
  // Whoever does not know that this enters the hole card will enter it again, and spoil the count.
  return button(`Dealer’s blackjack (adds the ${label})`, reveal);
}

/** The box takes it that its advice was followed, so only the other answer needs a button.
 * @param {ShownAdvisor} table */
function insurance({ insured }, always = false) {
  const [action, label] = insured ? ["decline", "I did not insure"] : ["insure", "I insured"];
  if (!(legalActions().includes("insure") || always)) return [];
  return [button(label, () => fromSheet({ do: "choose", action }, label))];
}

/** Those that are wanted most often come first. @param {ShownAdvisor} table */
function tools({ parked, same_upcard: sameUpcard, seats }) {
  const away = seats ? "Burn cards" : "Park hand";
  const park = isBehind() ? `${away.split(" ")[0]} or resume` : parked ? "Resume" : away;
  const hidden = setting("advisor.face_down") ? { turn_up: "Turn up" } : {};
  const labels = seats
    ? {
        empty_seat: "Empty seat",
        dealers_turn: "Dealer’s turn",
        ...(parked ? { park } : hidden),
        end_round: "End round",
        face_down: "Face down",
        turn_up: "Turn up",
        park,
      }
    : {
        my_hand: sameUpcard && !isBehind() ? "Same upcard" : "My hand",
        park,
        ...(isLegal("upcard") && { upcard: "Upcard next" }),
        were_mine: "Forgot My hand",
        upcard: "Upcard next",
        retype: "Retype my hand",
      };
  return Object.entries(labels).map(([command, label]) =>
    button(label, () => fromSheet({ do: command }, label), {
      ...(command === "my_hand" && { class: !box.status.advice && "main", keys: "#" }),
      ...(!isLegal(command) && !isBehind() && { class: "illegal" }),
      "data-means": command,
      off: !mayEnter(command),
    }),
  );
}

function options() {
  const table = box.status.advisor;
  if (!table) return null;
  // A page that is behind cannot know what the box assumed, so it offers both answers.
  const answers = isBehind() && table.seats ? [true, false] : [table.insured];
  const insuring = answers.map((insured) => insurance({ ...table, insured }, answers.length > 1));
  const all = button("All cards", fixACard, { off: table.keyed.length === 0 });
  return [
    h("div.choices", tools(table).slice(TOOLS_IN_VIEW), insuring, all, newShoe()),
    shoe(),
    settingRows(SETTINGS),
    h("p.note", capital(box.status.house_rules.join(" · "))),
  ];
}

function newShoe() {
  const start = () => enter({ do: "new_shoe" }, "New shoe");
  const ask = () => confirmFirst("New shoe?", "The count starts again.", "New shoe", start);
  return button("New shoe", ask);
}
