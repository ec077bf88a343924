// The advisor: the table as it is being keyed, the advice, and a button for each rank.

import { h } from "../dom.js";
import { box, isLegal, legalActions, outbox } from "../state.js";
import { settingRows } from "../views/settings.js";
import { button, closeDialog, confirmFirst, openDialog } from "../widgets.js";
import { actionName, capital, money, plural, signed } from "../words.js";
import { felt, numberSplits } from "./felt.js";
import { key, placeName, rankPad, strip } from "./keying.js";
import { shoe } from "./shoe.js";
import { actionButtons } from "./values.js";

const TOOLS_IN_VIEW = 2;
const INSURANCE = ["insure", "decline"];
const SETTINGS = ["advisor.seats", "advisor.mine", "advisor.face_down"];

export function advisor() {
  const { dealer, advisor: table } = box.status;
  if (!table) return { page: null };
  const tools = legalTools(table);
  const more = button("Options", () => openDialog("The advisor", options));
  return {
    felt: felt({ name: "Dealer", hand: dealer, next: table.next === "dealer" }, places(table)),
    controls: [
      question(table),
      h("div.advising", call(table), plays()),
      strip(table.keyed),
      rankPad((card, label) => key({ do: "card", card }, label)),
      h("div.row.tools", tools.slice(0, TOOLS_IN_VIEW), more),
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
function call({ next, net, stage, parked, seats }) {
  const { advice, insure, played, bet } = box.status;
  const insurance =
    insure !== null &&
    h("strong", { class: insure && "take" }, insure ? "Take insurance" : "No insurance");
  if (advice) {
    const instead = played && `You chose ${actionName(played).toLowerCase()}`;
    return h("div.call.advice", h("h2", actionName(advice)), h("p", instead), insurance);
  }
  const between = box.status.hands.length === 0 || stage === "over";
  const where = parked
    ? "Parked: cards go to no hand."
    : next !== "table"
      ? `Next card: ${placeName(next)}`
      : seats || !between
        ? "Enter each card as it is dealt."
        : "Enter each card. Tap My hand before your two and the upcard.";
  if (!between || bet === null) return h("div.call", h("p", where), insurance);
  const result = net !== null && `Last round ${signed(net)} bet${Math.abs(net) === 1 ? "" : "s"}. `;
  return h(
    "div.call.advice",
    h("h2", bet ? `Bet ${money(bet)}` : "Sit out"),
    h("p", result, where),
  );
}

function plays() {
  const { values, advice, played } = box.status;
  /** @param {string} action */
  const choose = (action) => {
    // Behind cards that are still on their way, it is meant for whatever they lead to.
    const position = outbox.waiting.length === 0 ? box.status.position : undefined;
    key({ do: "choose", action, position }, actionName(action));
  };
  const actions = [...legalActions(), ...Object.keys(values)].filter((a) => !INSURANCE.includes(a));
  return actionButtons(actions, choose, { values, advice, played, repeating: "stand" });
}

/** It holds up neither the advice nor the cards. @param {ShownAdvisor} table */
function question({ shuffle, new_rules: newRules }) {
  if (!shuffle) {
    return newRules && h("div.call.asks", h("p", "The new rules wait for a new shoe."), newShoe());
  }
  const yes = () => key({ do: "shuffled", after: shuffle.after }, "Shuffled");
  const no = () => key({ do: "not_shuffled" }, "Not shuffled");
  const when = shuffle.cards ? `${plural(shuffle.cards, "card")} ago` : "just now";
  const asked = h("p", `${shuffle.reason}. Shuffled ${when}?`);
  return h("div.call.asks", asked, button("No", no), button("Yes", yes, { class: "main" }));
}

/** The likeliest first. @param {ShownAdvisor} table */
function legalTools({ parked, same_upcard: sameUpcard, seats }) {
  const park = parked ? "Resume" : seats ? "Burn cards" : "Park hand";
  const labels = {
    ...(parked ? { park } : {}),
    my_hand: sameUpcard ? "Same upcard" : "My hand",
    upcard: "Upcard next",
    empty_seat: "Empty seat",
    turn_up: "Turn up",
    dealers_turn: "Dealer’s turn",
    face_down: "Face down",
    end_round: "End round",
    were_mine: "Were mine",
    park,
    retype: "Retype my hand",
  };
  const legal = Object.entries(labels).filter(([command]) => isLegal(command));
  return legal.map(([command, label]) => {
    const attributes =
      command === "my_hand" ? { class: !box.status.advice && "main", keys: "#" } : {};
    return button(label, () => fromDialog({ do: command }, label), attributes);
  });
}

function options() {
  const table = box.status.advisor;
  const insurance = legalActions().filter((action) => INSURANCE.includes(action));
  const instead = insurance.map((action) => {
    const label = action === "insure" ? "I insured" : "I did not insure";
    return button(label, () => fromDialog({ do: "choose", action }, label));
  });
  const rules = h("p.note", capital(box.status.house_rules.join(" · ")));
  return [
    h("div.choices", table && legalTools(table), instead, newShoe()),
    shoe(),
    settingRows(SETTINGS),
    rules,
  ];
}

/** @param {Message} message @param {string} label */
function fromDialog(message, label) {
  closeDialog();
  key(message, label);
}

function newShoe() {
  const start = () => key({ do: "new_shoe" }, "New shoe");
  const ask = () => confirmFirst("New shoe?", "The count starts again.", "New shoe", start);
  return button("New shoe", ask);
}
