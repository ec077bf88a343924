// The small things that every view is made of.

import { h, render } from "./dom.js";
import { move, mustWait, outbox, redraw, refuse } from "./state.js";
import { capital, readNumber } from "./words.js";

/** @typedef {import("./dom.js").Attributes} Attributes */

/**
 * `keys` are the keyboard's keys that press it. One that is `off` keeps the focus, unlike a
 * disabled one. One that `repeats` may be tapped twice in quick succession; see taps.js.
 * @param {Child} label @param {() => unknown} act @param {Attributes} [more]
 */
export function button(label, act, { keys, off, repeats, ...attributes } = {}) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    // After a tap or a click, Enter should still mean the view's own main button.
    if (event.detail && event.currentTarget instanceof HTMLElement) event.currentTarget.blur();
    if (!off) act();
    redraw();
  };
  const aria = { "aria-keyshortcuts": keys, "aria-disabled": Boolean(off) };
  return h(
    "button",
    { type: "button", onclick, ...aria, "data-repeats": repeats, ...attributes },
    label,
  );
}

/** @param {string} label @param {Message} message @param {Attributes} [more] */
export const moveButton = (label, message, more) =>
  button(label, () => move(message, label), { off: mustWait(), ...more });

/** @param {Child} title @param {Child} [aside] */
export const heading = (title, aside) => h("div.heading", h("h2", title), aside && h("p", aside));

/** @param {Child[]} text */
export const note = (...text) => h("p.note", text);

/** @param {Child} title @param {Child} aside @param {Child[]} children */
export const sheet = (title, aside, ...children) =>
  h("section.sheet", heading(title, aside), children);

/** @template T @param {[T, string][]} options @param {unknown} chosen
 * @param {(value: T) => unknown} choose @param {Attributes} [attributes] */
export function select(options, chosen, choose, attributes) {
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target }) => {
    choose(options[target.selectedIndex][0]);
    redraw();
  };
  const items = options.map(([value, words]) => h("option", { value: String(value) }, words));
  return h("select", { value: String(chosen), onchange, ...attributes }, items);
}

/** @param {Child} label @param {Child} control */
export const labelled = (label, control) => h("label.labelled", h("span", label), control);

/** @param {(typed: Record<string, string>, form: HTMLFormElement) => unknown} submit
 * @param {Attributes} attributes @param {Child[]} children */
export function form(submit, attributes, ...children) {
  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const fields = [...new FormData(event.target)].map(([name, text]) => [name, String(text)]);
    submit(Object.fromEntries(fields), event.target);
    redraw();
  };
  return h("form", { onsubmit, ...attributes }, children);
}

/** The number that was typed, or null once the typist has been told what is wrong.
 * @param {string} text @param {string} label */
export function typedNumber(text, label, whole = true) {
  const number = readNumber(text);
  if (whole ? Number.isInteger(number) : !Number.isNaN(number)) return number;
  refuse(label, `Type a ${whole ? "whole number, such as 1000" : "number, such as 2.5"}`);
  return null;
}

/** @param {string[]} heads @param {Child[][]} rows The first cell of each names it. */
export const listing = (heads, rows) =>
  h(
    "table.listing",
    h(
      "thead",
      h(
        "tr",
        heads.map((head) => h("th", { scope: "col" }, head)),
      ),
    ),
    h(
      "tbody",
      rows.map(([name, ...cells]) =>
        h(
          "tr",
          h("th", { scope: "row" }, name),
          cells.map((cell) => h("td", cell)),
        ),
      ),
    ),
  );

export function refusals() {
  const lines = outbox.refusals.map(({ label, reason }) =>
    h("li", h("b", `${label}: `), capital(reason)),
  );
  const dismiss = button("×", () => outbox.dismiss(), { "aria-label": "Dismiss" });
  const list = h("ul", { tabindex: 0 }, lines);
  return h("div", { role: "alert" }, lines.length > 0 && h("div.notice.refused", list, dismiss));
}

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("dialog"));
/** @type {{ title: string, content: () => Child, topics: string[] } | null} */
let opened = null;

/** Lay something over the view. It is drawn afresh with each update, as a view is.
 * @param {string} title @param {() => Child} content @param {string[]} topics The parts it needs. */
export function openDialog(title, content, topics = []) {
  opened = { title, content, topics };
  if (!history.state?.sheet) history.pushState({ sheet: true }, "");
  onSheetEntry = true;
  redraw();
}

export function closeDialog() {
  opened = null;
  redraw();
}

export const dialogIsOpen = () => opened !== null;

export const dialogTopics = () => opened?.topics ?? [];

// A sheet has an entry in the browser's history, so that Back closes it and stays in the view. The
// entry outlasts a sheet that is closed in another way, and Back then passes over it.
let onSheetEntry = false;
let hash = location.hash;
addEventListener("popstate", () => {
  if (onSheetEntry && !opened && hash === location.hash) history.back();
  [onSheetEntry, hash] = [Boolean(history.state?.sheet), location.hash];
  closeDialog();
});

export function drawDialog() {
  const close = button("×", closeDialog, { "aria-label": "Close", class: "close" });
  const top = opened && h("div.heading", h("h2", { id: "dialog-title" }, opened.title), close);
  render(dialog, opened && h("div", { key: opened.title }, top, refusals(), opened.content()));
  if (opened && !dialog.open) dialog.showModal();
  if (!opened && dialog.open) dialog.close();
}

dialog.onclose = () => dialog.open || closeDialog();
dialog.addEventListener("click", (event) => event.target === dialog && closeDialog());

/** @param {string} question @param {string} detail @param {string} yes @param {() => unknown} act */
export function confirmFirst(question, detail, yes, act) {
  const agree = () => {
    closeDialog();
    act();
  };
  openDialog(question, () => [
    note(detail),
    h("div.row", button("Cancel", closeDialog), button(yes, agree, { class: "main" })),
  ]);
}

/** One entry of a `dl`. @param {Child[]} pair A name and its value. */
export const figure = ([name, value]) => h("div", h("dt", name), h("dd", value));

/** The line above the controls. @param {string} title @param {string} [detail] */
export const say = (title, detail) => h("div.call", h("h2", title), h("p", detail));
