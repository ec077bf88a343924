// The box's keypad, for fingers, a mouse, a keyboard and a screen reader.

import { h } from "../dom.js";
import { box, isLegal, redraw, refuse, send } from "../state.js";

const GRID = [..."123A456B789C*0#D"];
const HOLD = "~";
const HOLD_MS = 700;
/** @type {Record<string, string>} */
const BUTTONS = { H: "hit button", S: "stand button", R: "reset" };
/** @type {Record<string, string>} */
const ALIASES = { ENTER: "A", BACKSPACE: "C", M: "~#" };
/** These mean whichever key has this label. @type {Record<string, string>} */
const SIGNS = { "-": "Minus", ".": "Half", ",": "Half" };
// The row fills from the right, steadiest first, so that a button seldom moves under a finger.
const EXTRAS = [...new Set(["~#", "~D", "R", ...GRID.map((key) => HOLD + key), "H", "S"])];

/** @type {{ key: string, by: unknown, waiting: boolean, timer: number } | null} */
let down = null;
let touched = false;
/** A sign was typed that has no key here, so the digits after it would give another number. */
let skipDigits = false;

export function keypad() {
  const labels = box.status.keys;
  // A screen reader cannot hold a key, so each hold is a button too. Nothing is offered twice.
  const offered = new Set([undefined, ...GRID.map((key) => labels[key])]);
  const extras = EXTRAS.filter((key) => !offered.has(labels[key]) && offered.add(labels[key]));
  return [
    h(
      "div.extras",
      { role: "group", "aria-label": "Held keys and buttons" },
      extras.reverse().map(keyOf),
    ),
    h("div.keypad", { role: "group", "aria-label": "Keypad" }, GRID.map(keyOf)),
  ];
}

/** @param {KeyboardEvent} event */
export function typeOnKeypad(event) {
  const typed = event.key.toUpperCase();
  const labelled = Object.entries(box.status.keys).find(([, label]) => label === SIGNS[typed]);
  const key = labelled?.[0] ?? ALIASES[typed] ?? typed;
  if (typed in SIGNS && !labelled) {
    skipDigits = true;
    refuse(`Key ${typed}`, "The box takes no such sign here, so the digits after it were left out");
  }
  if (!GRID.includes(key) && !EXTRAS.includes(key)) return;
  event.preventDefault();
  skipDigits &&= /\d/.test(key);
  if (!event.repeat && !skipDigits) contact(key, event.code);
}

/** @param {string} key */
function keyOf(key) {
  const labels = box.status.keys;
  const legend = BUTTONS[key] ?? key.replace(HOLD, "hold ");
  /** @param {Event} event */
  const ignore = (event) => event.preventDefault();
  const handlers = {
    /** @param {PointerEvent} event */
    onpointerdown(event) {
      touched = event.button === 0;
      if (touched) contact(key, event.pointerId);
    },
    // Enter, Space and some screen readers send a click with no pointer before it.
    /** @param {MouseEvent} event */
    onclick(event) {
      if (!(touched && event.detail)) press(key);
      touched = false;
    },
    // No focus from a mouse, so that Enter is still A; no menu from a long touch.
    onmousedown: ignore,
    oncontextmenu: ignore,
  };
  const kinds = [
    !(key in labels) && "idle",
    HOLD + key in labels && "holdable",
    down?.key === key && "pressed",
  ];
  const name = labels[key] ? `${legend}: ${labels[key]}` : legend;
  // A digit in a menu picks an item, and then its label, which is its meaning, changes.
  const standing = labels[key] === "Stand" && isLegal("card");
  const repeats = { "data-repeats": /\d/.test(key) || standing };
  return h(
    "button",
    { key, type: "button", class: kinds, "aria-label": name, ...repeats, ...handlers },
    h("b", legend),
    labels[key] && [" ", h("span", labels[key])],
  );
}

/** Real cards count however late they come. Any other key is for the position on show.
 * @param {string} key */
function press(key) {
  const { mode, position } = box.status;
  send(isLegal("card") ? { key, mode } : { key, position }, `Key ${key.replace(HOLD, "hold ")}`);
}

/** As on the box: a key that can be held acts on release, and any other on contact.
 * @param {string} key @param {unknown} by */
function contact(key, by) {
  release(down?.by); // Rolling on to another key makes the first a tap.
  const waiting = HOLD + key in box.status.keys;
  const hold = () => {
    if (down) down.waiting = false;
    press(HOLD + key);
  };
  down = { key, by, waiting, timer: waiting ? setTimeout(hold, HOLD_MS) : 0 };
  if (!waiting) press(key);
  redraw();
}

/** @param {unknown} by */
function release(by) {
  if (!down || down.by !== by) return;
  if (down.waiting) press(down.key);
  forget();
}

function forget() {
  if (!down) return;
  clearTimeout(down.timer);
  down = null;
  redraw();
}

addEventListener("keyup", (event) => release(event.code));
addEventListener("pointerup", (event) => release(event.pointerId));
addEventListener("pointercancel", forget);
addEventListener("blur", forget);
