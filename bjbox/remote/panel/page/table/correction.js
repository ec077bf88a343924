// A number that is asked for, and the correction of any wrong answer.

import { h } from "../dom.js";
import { box, move, mustWait } from "../state.js";
import { chartRow } from "../views/chart.js";
import { button, figure, moveButton, note } from "../widgets.js";
import { actionName, betOn, capital, counts, inCurrency, money, signed } from "../words.js";
import { valueBars } from "./values.js";

let entry = { position: -1, typed: "" };

/** @param {ShownAnswer | Slip} mistake @param {"given" | "right"} which */
export function answerInWords(mistake, which) {
  const answer = mistake[which];
  if (answer === null) return "hidden";
  if (typeof answer === "string") return actionName(answer);
  if (mistake.asked === "bet") return betOn(mistake[`${which}_hands`], answer);
  return /count$|tag/.test(mistake.asked) ? signed(answer) : `${answer}`;
}

/** @param {ShownAnswer | Slip} mistake */
export const mistakeInWords = (mistake) =>
  `${answerInWords(mistake, "right")}, not ${answerInWords(mistake, "given")}`;

/** @param {ShownAnswer} mistake */
export function costInWords({ cost, cost_in_bets: bets, taken_back: takenBack }) {
  if (takenBack) return "Taken back";
  if (cost) return money(cost);
  if (bets && bets < 0.0005) return "under 0.1% of a bet";
  return bets ? `${(100 * bets).toFixed(1)}% of a bet` : "";
}

/** @param {ShownAnswer} answer */
export const workingInWords = ({ working }) => inCurrency(counts(working));

/** @param {ShownAnswer} mistake */
export function verdict(mistake) {
  const cost = costInWords(mistake);
  const detail = [workingInWords(mistake), cost && `costs ${cost}`].filter(Boolean).join(" · ");
  return h("div.call.wrong", h("h2", mistakeInWords(mistake)), h("p", detail));
}

/** @param {ShownAnswer} mistake */
export const correction = (mistake) => [
  verdict(mistake),
  Object.keys(mistake.values).length > 0 && valueBars(mistake.values, mistake.right, mistake.given),
  chartRow(mistake.asked, mistake.hand.length),
  h("div.row", moveButton("Next", { do: "next" }, { class: "main", keys: "Enter" })),
];

/** What a question is to be worked out from. @param {ShownQuestion} question */
export function givens({ running_count: running, decks_left: decks, true_count, unit, ramp }) {
  const pairs = [
    ["Running count", running !== null && signed(running)],
    ["Decks left", decks !== null && String(Number(decks.toFixed(2)))],
    ["True count", true_count !== null && signed(true_count)],
    ["Unit", unit !== null && money(unit)],
  ].filter(([, value]) => value);
  const steps = ramp.map((step) => h("li", inCurrency(counts(step)).replace(/^[TR]C/, "$& ")));
  return [
    h("dl.givens", pairs.map(figure)),
    steps.length > 0 && h("ul.ramp", { "aria-label": "The ramp" }, steps),
  ];
}

/** A phone's own number keyboard may have no minus, and would cover the table.
 * @param {ShownQuestion} question @param {Child} [beside] */
export function numberPad(question, beside) {
  if (entry.position !== box.status.position) entry = { position: box.status.position, typed: "" };
  const number = /\d/.test(entry.typed) ? Number(entry.typed) : null;
  /** @param {string} label @param {string} keys @param {(typed: string) => string} change */
  const key = (label, keys, change, name = label) => {
    const press = () => Object.assign(entry, { typed: change(entry.typed).slice(0, 6) });
    return button(label, press, { keys, "aria-label": name, repeats: /\d|←/.test(label) });
  };
  const answer = () => move({ do: "answer", number }, `Answer ${entry.typed}`);
  const asked = question.asked === "bet" ? "Next bet" : capital(question.asked);
  return [
    h(
      "div.asking",
      h("div", h("h2", `${asked}?`), note(question.standard)),
      h("output", { "aria-label": "Your answer" }, entry.typed.replace("-", "−")),
      beside,
    ),
    h(
      "div.pad",
      [..."1234567890"].map((digit) => key(digit, digit, (typed) => typed + digit)),
      key("±", "-", (typed) => (typed[0] === "-" ? typed.slice(1) : `-${typed}`), "Minus"),
      key(".", ". ,", (typed) => (typed.includes(".") ? typed : `${typed}.`), "Point"),
      key("←", "Backspace", (typed) => typed.slice(0, -1), "Delete"),
      button("OK", answer, {
        class: "main wide",
        keys: "Enter",
        off: number === null || mustWait(),
      }),
    ),
  ];
}
