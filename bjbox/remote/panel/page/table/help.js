// Help in Play that comes only when it is asked for: what a choice means, the count and the values.

import { h } from "../dom.js";
import { box } from "../state.js";
import { load, store } from "../storage.js";
import { button, openDialog } from "../widgets.js";
import { actionName, inCurrency } from "../words.js";

const roomy = matchMedia("(min-width: 64em) and (min-height: 600px)");
let asked = load("localStorage", "shows the count", false);

/** On a phone in Play, the count and the values would only puzzle someone who did not want them. */
export const hidesFigures = () => box.status.mode === "play" && !roomy.matches && !asked;

export function figuresButton() {
  const toggle = () => {
    asked = !asked;
    store("localStorage", "shows the count", asked);
  };
  const label = asked ? "Hide" : "Show the count and values";
  return box.status.mode === "play" && !roomy.matches && button(label, toggle);
}

export function meaningsButton() {
  const meanings = () =>
    Object.entries(box.status.meanings).map(([action, meaning]) =>
      h("p", h("b", `${actionName(action)}: `), inCurrency(meaning)),
    );
  const show = () => openDialog("Your choices", meanings);
  return button("?", show, { "aria-label": "What the choices mean", keys: "?" });
}
