// The keypad, for fingers, a mouse, a keyboard and a screen reader.

import { byId, fill, html } from "./dom.js";

const GRID = [..."123A456B789C*0#D"];
const HOLD = "~";
const HOLD_MS = 700;
const SPOKEN = { "*": "star", "#": "hash" };
const BUTTONS = { H: "hit button", S: "stand button", R: "reset" };
const ALIASES = { ENTER: "A", BACKSPACE: "C", M: "~#" };
// The row fills from the right, steadiest first, so that a button seldom moves under a finger.
const EXTRAS = new Set(["~#", "~D", "R", ...GRID.map((key) => HOLD + key), "H", "S"]);

export class Keypad {
  #send;
  #buttons = new Map();
  #labels = {};
  #enabled = false;
  #down = null;

  constructor(send) {
    this.#send = send;
    fill(byId("keypad"), GRID.map((key) => this.#button(key)));
    fill(byId("extras"), [...EXTRAS].reverse().map((key) => this.#button(key)));
    addEventListener("keydown", (event) => this.#type(event));
    addEventListener("keyup", (event) => this.#release(event.code));
    addEventListener("blur", () => this.#forget());
    this.label({});
    this.enable(false);
  }

  enable(enabled) {
    this.#enabled = enabled;
    this.#forget();
    for (const button of this.#buttons.values()) button.setAttribute("aria-disabled", !enabled);
  }

  label(labels) {
    this.#labels = labels;
    for (const key of GRID) {
      const button = this.#buttons.get(key);
      this.#name(key, labels[key]);
      button.classList.toggle("idle", !(key in labels));
      button.classList.toggle("holdable", HOLD + key in labels);
    }
    // A screen reader cannot hold a key, so each hold is a button too. Nothing is offered twice.
    const offered = new Set([undefined, ...GRID.map((key) => labels[key])]);
    for (const key of EXTRAS) {
      this.#buttons.get(key).hidden = offered.has(labels[key]);
      offered.add(labels[key]);
      this.#name(key, labels[key]);
    }
  }

  #name(key, label = "") {
    const button = this.#buttons.get(key);
    const spoken = legend(key).replace(/[*#]/, (sign) => SPOKEN[sign]);
    const name = label ? `${spoken}: ${label}` : spoken;
    if (button.getAttribute("aria-label") === name) return;
    button.setAttribute("aria-label", name);
    button.lastChild.textContent = label;
  }

  #button(key) {
    const parts = [html("b", {}, legend(key)), html("span", {})];
    const button = html("button", { type: "button", "data-key": key }, parts);
    let touched = false;
    button.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      touched = true;
      button.setPointerCapture(event.pointerId);
      this.#contact(key, event.pointerId);
    });
    button.addEventListener("pointerup", (event) => this.#release(event.pointerId));
    button.addEventListener("pointercancel", () => this.#forget());
    // Enter, Space and some screen readers send a click with no pointer before it.
    button.addEventListener("click", (event) => {
      if (this.#enabled && !(touched && event.detail)) this.#send(key);
      touched = false;
    });
    // No focus from a mouse, so that Enter is still A; no menu from a long touch.
    for (const type of ["mousedown", "contextmenu"]) {
      button.addEventListener(type, (event) => event.preventDefault());
    }
    this.#buttons.set(key, button);
    return button;
  }

  #type(event) {
    const typed = event.key?.toUpperCase();
    const key = ALIASES[typed] ?? typed;
    // Some layouts need AltGr or Option for #, and AltGr may be reported as Ctrl and Alt.
    const shortcut = event.metaKey || ((event.ctrlKey || event.altKey) && key !== "#");
    const forButton = typed === "ENTER" && event.target.matches("button");
    if (!this.#enabled || shortcut || forButton || !this.#buttons.has(key)) return;
    event.preventDefault();
    if (!event.repeat) this.#contact(key, event.code);
  }

  /** As on the box: a key that can be held acts on release, and any other on contact. */
  #contact(key, by) {
    if (!this.#enabled) return;
    this.#release(this.#down?.by); // Rolling on to another key makes the first a tap.
    const waiting = HOLD + key in this.#labels;
    this.#down = { key, by, waiting };
    this.#buttons.get(key).classList.add("down");
    if (waiting) this.#down.timer = setTimeout(() => this.#hold(), HOLD_MS);
    else this.#send(key);
  }

  #hold() {
    this.#down.waiting = false;
    this.#send(HOLD + this.#down.key);
  }

  #release(by) {
    if (!this.#down || this.#down.by !== by) return;
    if (this.#down.waiting) this.#send(this.#down.key);
    this.#forget();
  }

  #forget() {
    clearTimeout(this.#down?.timer);
    this.#buttons.get(this.#down?.key)?.classList.remove("down");
    this.#down = null;
  }
}

function legend(key) {
  return BUTTONS[key] ?? key.replace(HOLD, "hold ");
}
