// The page's frame: the bar, the notices and the view that the address names.

import { keepAwake } from "./awake.js";
import { h, render } from "./dom.js";
import { SLOW_MS } from "./outbox.js";
import { speech } from "./speech.js";
import { box, follow, hooks, link, lookAtKeypad, open, outbox, redraw, send } from "./state.js";
import { callToTheTable } from "./table/absent.js";
import { replayIfMissed } from "./table/counting.js";
import { tooLate } from "./table/entering.js";
import { tableView, televisionView } from "./table/table.js";
import { noticeChanges, pressByKey } from "./taps.js";
import { boxView } from "./views/box.js";
import { chartView } from "./views/chart.js";
import { claimsToAnswer, reminder } from "./views/identity.js";
import { typeOnKeypad } from "./views/keypad.js";
import { forgetSpentLink, pairingView } from "./views/pairing.js";
import { plannerView } from "./views/planner.js";
import { playersView } from "./views/players.js";
import { recordPlayer, recordView } from "./views/record.js";
import { settingsView } from "./views/settings.js";
import {
  button,
  closeDialog,
  dialogIsOpen,
  dialogTopics,
  drawDialog,
  openDialog,
  refusals,
  select,
} from "./widgets.js";

/** @type {[Mode, string][]} */
const MODES = [
  ["play", "Play"],
  ["quick", "Quick"],
  ["advisor", "Advisor"],
  ["trainer", "Trainer"],
  ["lesson", "Learn"],
];
/** Each view's title, what draws it, and the parts that it needs besides the usual ones.
 * @type {Record<string, [string, () => Child, string[]]>} */
const VIEWS = {
  table: ["Table", tableView, ["form", "settings"]],
  chart: ["Chart", chartView, ["settings"]],
  record: ["Record", recordView, ["history", "form"]],
  players: ["Players", playersView, ["settings", "browsers"]],
  planner: ["Planner", plannerView, ["form", "settings", "plans"]],
  settings: ["Settings", settingsView, ["form", "settings"]],
  tv: ["Television", televisionView, ["form"]],
  box: ["Keypad", boxView, []],
};
/** @type {Record<string, string>} */
const ICONS = {
  table:
    "M9 4h9a1 1 0 0 1 1 1v13a1 1 0 0 1-1 1H9a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1zM8 7 3 8.5 6.5 20l3-1",
  chart: "M4 4h16v16H4zM4 9.3h16M4 14.7h16M9.3 4v16M14.7 4v16",
  record: "M4 4v16h16M7 15l4-5 3 3 6-7",
  more: "M4 6h16M4 12h16M4 18h16",
};

/** @type {Record<string, string>} */
const FAULTS = {
  saving: "The game is not being saved",
  storage: "Trouble with the saved game",
  solver: "There is no advice",
  lcd: "Fault in the display",
  leds: "Fault in the lights",
  usb_pad: "Fault in the USB pad",
};

const FIELDS = "input, select, textarea";

const viewName = () => Object.keys(VIEWS).find((name) => location.hash === `#${name}`) ?? "table";

function draw() {
  const name = viewName();
  const shown = link.state !== "unpaired" && box.status;
  const [title, view, topics] = VIEWS[name];
  lookAtKeypad(name === "box");
  if (shown) forgetSpentLink();
  if (shown) follow([...topics, ...dialogTopics()], recordPlayer() || 1);
  else if (dialogIsOpen()) closeDialog();
  keepAwake(Boolean(shown) && ["table", "tv", "box"].includes(name));
  document.body.dataset.link = link.state;
  const content = shown ? view() : link.state === "unpaired" && pairingView();
  render(/** @type {Element} */ (document.getElementById("app")), [
    h(
      "header",
      h("h1", h("img", { src: "icon.svg", alt: "" }), h("span", "bjbox")),
      shown && bar(),
    ),
    h("div.notices", connection(), !dialogIsOpen() && refusals(), shown && notices(name)),
    h("main", { key: shown ? name : "pairing", "aria-label": title, tabindex: 0 }, content),
    h("p.unseen", { id: "spoken", role: "status" }, shown && speech(name === "box")),
  ]);
  drawDialog();
  noticeChanges();
}

function bar() {
  /** @param {Mode} to */
  const switchTo = (to) => {
    if (viewName() === "box") return send({ do: "switch", to }, "Mode");
    open(to);
    if (viewName() !== "tv") location.hash = "table";
  };
  const names = Object.keys(VIEWS);
  const others = names.filter((name) => !ICONS[name]);
  const more = () => openDialog("More", () => h("div.menu", others.map(tab)));
  const inMore = { class: "more", "aria-current": others.includes(viewName()) };
  return [
    select(MODES, box.status.mode, switchTo, { "aria-label": "Mode" }),
    h(
      "nav",
      { "aria-label": "Views" },
      names.map(tab),
      button([icon("more"), "More"], more, inMore),
    ),
  ];
}

/** @param {string} name */
function tab(name) {
  const current = name === viewName() && "page";
  const attributes = { href: `#${name}`, "aria-current": current, onclick: closeDialog };
  return h("a", { ...attributes, class: !ICONS[name] && "other" }, icon(name), VIEWS[name][0]);
}

/** @param {string} name */
function icon(name) {
  const picture = { viewBox: "0 0 24 24", "aria-hidden": true };
  return ICONS[name] && h("svg", picture, h("path", { d: ICONS[name] }));
}

function connection() {
  const waiting = outbox.waiting;
  const slow = waiting.length > 0 && Date.now() - waiting[0].at > SLOW_MS;
  const lost = link.state === "lost" && `Disconnected${link.reason && `: ${link.reason}`}. `;
  const unsent = `Waiting to send: ${waiting.map((entry) => entry.label).join(", ")}`;
  const words = [lost, waiting.length > 0 ? unsent : "Trying again…"];
  return h("div", { role: "status" }, (lost || slow) && h("p.notice.waiting", words));
}

/** @param {string} view */
const notices = (view) => [
  faults(),
  setAside(),
  view !== "tv" && [tooLate(), claimsToAnswer(), reminder(view), callToTheTable(view)],
];

function faults() {
  const lines = Object.entries(box.status.faults).map(([part, fault]) =>
    h("li", h("b", `${FAULTS[part] ?? `Fault in the ${part.replaceAll("_", " ")}`}: `), fault),
  );
  return lines.length > 0 && h("div.notice.refused", h("ul", { tabindex: 0 }, lines));
}

/** The notice about a plan or a ramp that the user has read and closed. */
let closed = "";

function setAside() {
  const why = box.status.set_aside ?? "";
  if (why !== closed) closed = "";
  const close = () => {
    closed = why;
    redraw();
  };
  const dismiss = button("×", close, { "aria-label": "Dismiss" });
  const text = h("ul", { tabindex: 0 }, h("li", why));
  return why !== closed && h("div.notice.refused", { role: "status" }, text, dismiss);
}

/** A key presses the button that claims it, and a digit goes to the amount that is asked for.
 * @param {KeyboardEvent} event */
function shortcut(event) {
  const focused = /** @type {Element} */ (event.target);
  const forFocused = event.key === "Enter" && focused.matches("button, a, summary");
  // Some layouts need AltGr or Option for #, and AltGr may be reported as Ctrl and Alt.
  const modified = event.metaKey || ((event.ctrlKey || event.altKey) && event.key !== "#");
  if (!box.status || forFocused || modified || focused.matches(FIELDS)) return;
  if (viewName() === "box" && !dialogIsOpen()) return typeOnKeypad(event);
  const within = dialogIsOpen() ? "dialog" : "main";
  const claimant = [...document.querySelectorAll(`${within} [aria-keyshortcuts]`)].find((each) =>
    each
      .getAttribute("aria-keyshortcuts")
      ?.toUpperCase()
      .split(" ")
      .includes(event.key.toUpperCase()),
  );
  const amount = document.querySelector(`${within} input.amount`);
  if (claimant instanceof HTMLElement) {
    event.preventDefault();
    if (!event.repeat) pressByKey(claimant, event.key);
  } else if (amount instanceof HTMLInputElement && /^\d$/.test(event.key)) {
    amount.focus();
    amount.select();
  }
}

hooks.draw = draw;
hooks.heard = replayIfMissed;
addEventListener("keydown", shortcut);
addEventListener("hashchange", redraw);
// Beside container units, WebKit can keep the old size's media rules until some style changes.
addEventListener("resize", () => document.body.style.setProperty("--width", `${innerWidth}`));
addEventListener("online", () => link.open());
document.addEventListener("visibilitychange", () => document.hidden || link.open());
addEventListener("beforeunload", (event) => outbox.waiting.length > 0 && event.preventDefault());
link.open();
