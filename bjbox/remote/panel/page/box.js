// The box's own displays: the LCD, the LEDs and the four digits.

import { byId, fill, html, onChange, svg } from "./dom.js";
import { asText, capital } from "./words.js";

const LEDS = ["win", "lose", "push", "player", "dealer"];
const TOAST_MS = 4000;

const across = (y) => `M4 ${y}l2-2h10l2 2-2 2h-10z`;
const down = (x, y) => `M${x} ${y}l2 2v10l-2 2-2-2v-10z`;
const POINT = "M23 35a2 2 0 1 0 4 0a2 2 0 1 0-4 0";
// Segments a to g, then the point: the order of the bits that the daemon sends.
const SEGMENTS = [
  across(3), down(19, 4), down(19, 20), across(35), down(3, 20), down(3, 4), across(19), POINT,
];

export function drawBox(status, segments) {
  drawLcd(status.lcd);
  drawLeds(status.leds);
  drawDigits(segments, status.digits);
  drawFaults(status.faults);
}

let toastTimer;

export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId("toast")), TOAST_MS);
}

const drawLcd = onChange((rows) => {
  const lcd = byId("lcd");
  lcd.style.setProperty("--columns", rows[0].length);
  lcd.setAttribute("aria-label", `Display: ${rows.map((row) => row.trim()).join(" / ")}`);
  const cells = (row) => [...row].map((character) => html("span", {}, asText(character)));
  fill(lcd, rows.map((row) => html("div", {}, cells(row))));
});

const drawLeds = onChange((lit) => {
  const led = (name, on) =>
    html(
      "li",
      { class: on ? `${name} lit` : name },
      capital(name),
      html("span", { class: "unseen" }, on ? " on" : " off"),
    );
  fill(byId("leds"), LEDS.map((name) => led(name, lit.includes(name))));
});

const drawDigits = onChange((codes, text) => {
  const digit = (code, place) =>
    svg(
      "g",
      { transform: `translate(${4 + 28 * place}) skewX(-5)` },
      SEGMENTS.map((d, bit) => svg("path", { d, class: (code >> bit) & 1 ? "lit" : null })),
    );
  byId("digits").setAttribute("aria-label", `Digits: ${text.trim() || "blank"}`);
  fill(byId("digits"), svg("svg", { viewBox: "0 0 114 38" }, codes.map(digit)));
});

const drawFaults = onChange((faults) => {
  const line = ([part, fault]) => html("li", {}, html("b", {}, `Fault in ${part}: `), fault);
  fill(byId("faults"), Object.entries(faults).map(line));
});
