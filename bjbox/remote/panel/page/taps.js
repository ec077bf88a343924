// A tap means what the person saw. Every tap, on any control of the page, passes through here first.
//
// For half a second after a tap, a second one is ignored if it lands on the same control, or on one
// that has since appeared there or changed its meaning. The half second starts again whenever that
// happens. A control with `data-repeats` may be tapped again at once: cards, chips and digits.

const SLIP_MS = 500;
/** How far a finger may drift between the two halves of a double tap, in pixels. */
const DRIFT = 24;
const CONTROLS = "button, a, input, select, textarea, summary, label, dialog";

/** @typedef {{ x: number, y: number, key?: string }} Spot */
/** @typedef {{ meaning: string, edges: DOMRect }} Seen */

/** The latest tap that was taken, and every control that was on show just before it.
 * @type {Spot & Seen & { at: number, under: string, others: Seen[] } | null} */
let last = null;
/** What the finger that is down has landed on. It is null if that tap is being ignored.
 * @type {string | null} */
let pressed = null;
/** The keyboard's key that is pressing a control. @type {string | undefined} */
let key;
/** A click on a label makes the browser click its field too, and that is no second tap.
 * @type {Element | null} */
let labelled = null;

/** Call this after each drawing. */
export function noticeChanges() {
  if (!last) return;
  const under = meaningOf(controlOf(document.elementFromPoint(last.x, last.y)));
  if (under !== last.under) Object.assign(last, { under, at: performance.now() });
}

/** On a keyboard, "the same place" is the same key. @param {HTMLElement} control
 * @param {string} name */
export function pressByKey(control, name) {
  key = name;
  control.click();
  key = undefined;
}

/** @param {EventTarget | null} target */
const controlOf = (target) => (target instanceof Element ? target.closest(CONTROLS) : null);

/** `data-means` stands in for a label that can change while the meaning does not.
 * @param {Element | null} control */
function meaningOf(control) {
  if (!control) return "";
  const sheet = control.closest("dialog")?.querySelector("h2")?.textContent;
  const field = control instanceof HTMLLabelElement ? (control.control ?? control) : control;
  const names = ["data-means", "aria-label", "id", "name"].map((name) => field.getAttribute(name));
  return `${sheet}: ${names.find(Boolean) ?? field.textContent}`;
}

/** @param {DOMRect} edges @param {Spot} spot */
const covers = ({ left, right, top, bottom }, { x, y }) =>
  x >= left && x <= right && y >= top && y <= bottom;

/** @param {Element} control @param {Spot} spot */
function isSlip(control, spot) {
  if (!last || performance.now() - last.at >= SLIP_MS || spot.key !== last.key) return false;
  const meaning = meaningOf(control);
  const field = control instanceof HTMLLabelElement ? control.control : control;
  const repeats = field?.matches("[data-repeats], textarea, input:not([type=checkbox])");
  if (spot.key) return meaning !== last.meaning || !(repeats || spot.key === "Backspace");
  const wasHere = last.others.some((it) => it.meaning === meaning && covers(it.edges, spot));
  const there = covers(last.edges, spot) || Math.hypot(spot.x - last.x, spot.y - last.y) <= DRIFT;
  return there && (meaning === last.meaning ? !repeats : !wasHere);
}

/** Whether the tap is taken. @param {Element} control @param {Spot} spot */
function takes(control, spot) {
  if (isSlip(control, spot)) return false;
  if (control.matches("[aria-disabled=true]")) return true; // It does nothing, so it starts nothing.
  /** @param {Element} each @returns {Seen} */
  const seen = (each) => ({ meaning: meaningOf(each), edges: each.getBoundingClientRect() });
  const within = document.querySelector("dialog[open]") ?? document;
  const others = [...within.querySelectorAll(CONTROLS)].map(seen);
  last = { ...spot, ...seen(control), at: performance.now(), under: meaningOf(control), others };
  return true;
}

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** @param {PointerEvent} event */
function onPointerDown(event) {
  const control = controlOf(event.target);
  const taken = !control || takes(control, { x: event.clientX, y: event.clientY });
  pressed = taken ? meaningOf(control) : null;
  if (!taken) event.stopPropagation();
}

/** A keyboard and a screen reader send a click with no pointer before it.
 * @param {MouseEvent} event */
function onClick(event) {
  const [control, passedOn] = [controlOf(event.target), labelled];
  labelled = null;
  if (!control || control === passedOn) return;
  const { left, top, width, height } = control.getBoundingClientRect();
  const middle = { x: left + width / 2, y: top + height / 2, key };
  if (event.detail ? pressed !== meaningOf(control) : !takes(control, middle)) return ignore(event);
  if (last) last.at = performance.now();
  if (control instanceof HTMLLabelElement) labelled = control.control;
}

document.addEventListener("pointerdown", onPointerDown, true);
document.addEventListener("mousedown", (event) => pressed === null && ignore(event), true);
document.addEventListener("click", onClick, true);
// The finger was scrolling the page.
document.addEventListener("pointercancel", () => (last = null), true);
