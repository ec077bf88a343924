// What each action is worth: on its button, or as a bar.

import { h } from "../dom.js";
import { button } from "../widgets.js";
import { actionName, percent } from "../words.js";

/** In the order of their buttons, each with its key. @type {Record<string, string>} */
const KEYS = {
  hit: "H",
  stand: "S",
  double: "D",
  split: "P",
  surrender: "R",
  insure: "Y",
  decline: "N",
};

/**
 * @param {string[]} actions
 * @param {(action: string) => unknown} choose
 * @param {{ values?: Values, advice?: unknown, played?: string | null, off?: boolean }} shown
 */
export function actionButtons(actions, choose, { values = {}, advice, played, off }) {
  const offered = Object.keys(KEYS).filter((action) => actions.includes(action));
  const each = offered.map((action) =>
    button(
      [h("b", actionName(action)), " ", action in values && h("small", percent(values[action]))],
      () => choose(action),
      {
        key: action,
        class: [action, action === advice && "advised", action === played && "played"],
        "aria-current": action === advice,
        keys: KEYS[action],
        off,
      },
    ),
  );
  return h("div.actions", { "--actions": offered.length }, each);
}

/** @param {Values} values @param {unknown} advice @param {unknown} [given] */
export function valueBars(values, advice, given) {
  const ranked = Object.entries(values).sort(([, a], [, b]) => b - a);
  // At least half a bet across, so that a small difference looks small.
  const low = Math.min(-0.25, ...Object.values(values));
  const high = Math.max(0.25, ...Object.values(values));
  const bars = ranked.map(([action, value]) =>
    h(
      "li",
      {
        "aria-current": action === advice,
        "--zero": -low / (high - low),
        "--size": Math.abs(value) / (high - low),
      },
      h("span", actionName(action), action === advice && " ✓", action === given && " ✗"),
      h("span.bar", { class: value < 0 && "losing" }),
      h("b", percent(value)),
    ),
  );
  return h("ol.values", { "aria-label": "Each action's value" }, bars);
}
