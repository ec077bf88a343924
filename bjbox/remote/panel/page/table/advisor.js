// The advisor: the table as it is being keyed, the advice, and a button for each rank.

import { h } from "../dom.js";
import { box, isLegal, legalActions, outbox } from "../state.js";
import { settingRows } from "../views/settings.js";
import { button, closeDialog, confirmFirst, openDialog } from "../widgets.js";
import { actionName, capital, plural, signed } from "../words.js";
import { felt, numberSplits } from "./felt.js";
import { key, placeName, rankPad, strip } from "./keying.js";
import { shoe } from "./shoe.js";
import { actionButtons } from "./values.js";

const TOOLS_IN_VIEW = 2;
const SETTINGS = ["advisor.seats", "advisor.mine", "advisor.face_down"];

export function advisor() {
  const { dealer, advisor: table } = box.status;
  if (!table) return { page: null };
  const tools = legalTools(table);
  const more = button("Options", () => openDialog("The advisor", options));
  return {
    felt: felt({ name: "Dealer", hand: dealer, next: table.next === "dealer" }, places(table)),
    controls: [
      h("div.advising", question(table) ?? [call(table), plays()]),
      strip(table.keyed),
      rankPad((card, label) => key({ do: "card", card }, label)),
      h("div.row.tools", tools.slice(0, TOOLS_IN_VIEW), more),
    ],
  };
}

/** @param {Advisor} table @returns {import("./felt.js").Place[]} */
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
      next: next === (hand?.place ?? String(seat)),
    }));
  });
  return numberSplits(each);
}

/** @param {Advisor} table */
function call({ next, net, stage, parked }) {
  const { advice, insure, played } = box.status;
  const insurance =
    insure !== null &&
    h("strong", { class: insure && "take" }, insure ? "Take insurance" : "No insurance");
  if (advice) {
    const instead = played && `You keyed ${actionName(played).toLowerCase()}`;
    return h("div.call.advice", h("h2", actionName(advice)), h("p", instead), insurance);
  }
  if (stage === "over" && net !== null) {
    const result = net ? `${signed(net)} bet${Math.abs(net) === 1 ? "" : "s"}` : "Even";
    return h("div.call", h("h2", result), h("p", "Key the next round"));
  }
  const where = next === "table" ? "Key each card as it is dealt" : `Next card: ${placeName(next)}`;
  return h("div.call", h("p", parked ? "Parked: cards go to no hand" : where), insurance);
}

function plays() {
  const { values, advice, played } = box.status;
  /** @param {string} action */
  const choose = (action) => {
    // Behind cards that are still on their way, it is meant for whatever they lead to.
    const position = outbox.waiting.length === 0 ? box.status.position : undefined;
    key({ do: "choose", action, position }, actionName(action));
  };
  const insurance = ["insure", "decline"];
  const actions = [...legalActions(), ...Object.keys(values)].filter((a) => !insurance.includes(a));
  return actionButtons(actions, choose, { values, advice, played });
}

/** It takes the advice's place only while there is none. @param {Advisor} table */
function question({ shuffle, new_rules: newRules }) {
  if (shuffle) {
    const yes = () => key({ do: "shuffled", after: shuffle.after }, "Shuffled");
    const no = () => key({ do: "not_shuffled" }, "Not shuffled");
    const keep = shuffle.cards ? `Yes, keep ${plural(shuffle.cards, "card")}` : "Yes, new shoe";
    const asking = [
      h("div.call.asks", h("p", `${shuffle.reason}. Was it shuffled?`)),
      h("div.row", button("No", no), button(keep, yes, { class: "main" })),
    ];
    return box.status.advice
      ? [asking, call(/** @type {Advisor} */ (box.status.advisor)), plays()]
      : asking;
  }
  if (!newRules || box.status.advice || legalActions().length > 0) return null;
  return [h("div.call.asks", h("p", "The new rules wait for a new shoe")), h("div.row", newShoe())];
}

/** The likeliest first. @param {Advisor} table */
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
    were_mine: "Those were mine",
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
  const insurance = legalActions().filter((action) => ["insure", "decline"].includes(action));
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
