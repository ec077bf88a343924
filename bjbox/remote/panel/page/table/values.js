// What each action is worth: on its button, or as a bar.

import { h } from "../dom.js";
import { button } from "../widgets.js";
import { actionName, percent } from "../words.js";

/** The plays in the order of their buttons, each with its key. @type {Record<string, string>} */
export const PLAYS = { hit: "H", stand: "S", double: "D", split: "P", surrender: "R" };
/** @type {Record<string, string>} */
const INSURANCE = { insure: "Y", decline: "N" };

/**
 * Every play always has its button, in the same place, and those that are not legal are dimmed.
 * With `alsoTaken`, a dimmed one takes a tap all the same.
 * @param {string[]} legal
 * @param {(action: string) => unknown} choose
 * @param {{ values?: Values, advice?: unknown, played?: string | null, off?: boolean,
 *   repeating?: string, alsoTaken?: boolean }} shown
 */
export function actionButtons(legal, choose, shown) {
  const { values = {}, advice, played, off, repeating, alsoTaken } = shown;
  /** @param {[string, string]} entry */
  const actionButton = ([action, keys]) =>
    button(
      [h("b", actionName(action)), " ", action in values && h("small", percent(values[action]))],
      () => choose(action),
      {
        class: [
          action,
          action === advice && "advised",
          action === played && "played",
          !legal.includes(action) && "illegal",
        ],
        "aria-current": action === advice,
        "data-means": action,
        keys,
        off: off || !(legal.includes(action) || alsoTaken),
        repeats: action === repeating,
      },
    );
  return [
    legal.includes("insure") &&
      h("div.actions.insurance", Object.entries(INSURANCE).map(actionButton)),
    h("div.actions.plays", Object.entries(PLAYS).map(actionButton)),
  ];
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
