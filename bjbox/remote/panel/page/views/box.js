// A picture of the box itself: the LCD, the LEDs, the four digits and the keypad.

import { h } from "../dom.js";
import { box } from "../state.js";
import { asText, capital } from "../words.js";
import { keypad } from "./keypad.js";

const LEDS = ["win", "lose", "push", "player", "dealer"];

/** @param {number} y */
const across = (y) => `M4 ${y}l2-2h10l2 2-2 2h-10z`;
/** @param {number} x @param {number} y */
const down = (x, y) => `M${x} ${y}l2 2v10l-2 2-2-2v-10z`;
const POINT = "M23 35a2 2 0 1 0 4 0a2 2 0 1 0-4 0";
// Segments a to g, then the point: the order of the bits that the daemon sends.
const SEGMENTS = [
  across(3),
  down(19, 4),
  down(19, 20),
  across(35),
  down(3, 20),
  down(3, 4),
  across(19),
  POINT,
];

export function boxView() {
  const { lcd, leds, digits } = box.status;
  const face = h("div.face", display(lcd), lights(leds), segments(box.segments, digits));
  const [enter, backspace, m] = ["Enter", "Backspace", "M"].map((key) => h("kbd", key));
  const typing = h("p.typing", "Type any key, or keep it down to hold it.", h("br"), [
    enter,
    " is A, ",
    backspace,
    " is C, ",
    m,
    " is the menu.",
  ]);
  return h("section.box", { "aria-label": "The box" }, face, keypad(), typing);
}

/** @param {string[]} rows */
function display(rows) {
  const label = `Display: ${rows.map((row) => row.trim()).join(" / ")}`;
  const cells = rows.map((row) =>
    h(
      "div",
      [...row].map((letter) => h("span", asText(letter))),
    ),
  );
  return h("div.lcd", { role: "img", "aria-label": label, "--columns": rows[0].length }, cells);
}

/** @param {string[]} lit */
function lights(lit) {
  const each = LEDS.map((name) => {
    const on = lit.includes(name);
    return h(
      "li",
      { class: [name, on && "lit"] },
      capital(name),
      h("span.unseen", on ? " on" : " off"),
    );
  });
  return h("ul.leds", { "aria-label": "Lights" }, each);
}

/** @param {number[]} codes @param {string} text */
function segments(codes, text) {
  const each = codes.map((code, place) =>
    h(
      "g",
      { transform: `translate(${4 + 28 * place}) skewX(-5)` },
      SEGMENTS.map((d, bit) => h("path", { d, class: (code >> bit) & 1 ? "lit" : null })),
    ),
  );
  const label = `Digits: ${text.trim() || "blank"}`;
  return h(
    "div.digits",
    { role: "img", "aria-label": label },
    h("svg", { viewBox: "0 0 114 38" }, each),
  );
}
