// Learn to play: the lesson's words under the felt, and the one button that goes on.

import { h } from "../dom.js";
import { box, isLegal, legalActions, move, mustWait, open } from "../state.js";
import { button, moveButton } from "../widgets.js";
import { actionName, inCurrency } from "../words.js";
import { bareFelt, felt, numberSplits } from "./felt.js";
import { actionButtons } from "./values.js";

export const learnButton = () => button("Learn to play", () => open("lesson"));

export function lesson() {
  const { lesson: now, hands, dealer } = box.status;
  if (!now) return { page: null };
  const sentences = now.says.map((sentence) => h("span", `${inCurrency(sentence)} `));
  const words = h("p.teaching", { "aria-live": "polite" }, sentences);
  const places = numberSplits(
    hands.map((hand) => ({ name: "You", hand, mine: true, bank: now.chips })),
  );
  const progress = now.finished ? "" : `Hand ${now.hand} of ${now.hands}`;
  return {
    top: h(
      "div.drill",
      h("h2", now.title),
      h("p", progress),
      button("Leave", () => leave("quit")),
    ),
    felt: dealer ? felt({ name: "Dealer", hand: dealer }, places) : bareFelt(words),
    controls: [dealer && words, now.wanted ? plays(now.wanted) : h("div.actions", onward(now))],
  };
}

/** @param {string} command */
async function leave(command) {
  await move({ do: command }, "Leave");
  open("play");
}

/** @param {string} wanted */
function plays(wanted) {
  /** @param {string} action */
  const choose = (action) => move({ do: "choose", action }, actionName(action));
  return actionButtons(legalActions(), choose, { advice: wanted, off: mustWait() });
}

/** @param {ShownTeaching} now */
function onward({ finished }) {
  const main = { class: "main", keys: "Enter", off: mustWait() || !isLegal("next") };
  if (finished) return button("Go and play", () => leave("next"), main);
  return moveButton(box.status.dealer ? "Next" : "Deal", { do: "next" }, main);
}
