// What the page knows, and how it asks for a change. It holds no rule of the game.

import { Link } from "./link.js";
import { Outbox, SLOW_MS } from "./outbox.js";
import { load, store } from "./storage.js";

/** Nobody can have seen new cards, and chosen a play, sooner than this. */
const REACTION_MS = 350;
/** An answer that comes sooner than this is not worth a flicker. */
const STALE_MS = 150;
const NO_ADVICE = { advice: null, values: {}, insure: null, bet: null, edge: null, cell: null };

/** No view is drawn until the first message has filled this. */
export const box = /** @type {PanelParts} */ ({});
/** Set by main.js. */
export const hooks = { draw() {}, heard: (/** @type {number} */ _late) => {} };
export const link = new Link(receive, () => {
  if (link.state === "live") {
    sendOpen();
    link.send(following);
    outbox.sendAgain();
  }
  redraw();
});
export const outbox = new Outbox((message) => link.send(message));

/** @type {Message} */
let following = { do: "follow" };
/** What this page has chosen to look at. Until it is used, it follows the keypad.
 * @type {{ to?: Mode, player?: number | null }} */
let chosen = load("sessionStorage", "open", {});
/** What the daemon was last told to show. The Keypad view follows the keypad, whatever is chosen. */
let opened = chosen;
/** News that came before the daemon had seen `open`, and so may be of some other activity.
 * @type {Partial<PanelParts> | null} */
let early = null;
/** The seconds for which that was held up. */
let wasLate = 0;
/** The status as it came. `box.status` is the same, less any advice that is out of date.
 * @type {BoxStatus | undefined} */
let latest;
let opens = 0;
let pausing = 0;
let drawing = false;

export function redraw() {
  if (drawing) return;
  drawing = true;
  queueMicrotask(() => {
    drawing = false;
    if (latest) box.status = isBehind() ? { ...latest, ...NO_ADVICE } : latest;
    hooks.draw();
  });
}

/** Ask for the parts that a view needs. @param {string[]} topics */
export function follow(topics, player = 1) {
  const wanted = { do: "follow", topics, player };
  if (JSON.stringify(wanted) !== JSON.stringify(following)) link.send(wanted);
  following = wanted;
}

/** Look at a mode, and move nobody else. In the trainer, `player` says whose drill.
 * @param {Mode} to @param {number | null} [player] */
export function open(to, player) {
  chosen = { to, player };
  store("sessionStorage", "open", chosen);
  lookAtKeypad(false);
}

/** @param {boolean} wanted */
export function lookAtKeypad(wanted) {
  const before = JSON.stringify(opened);
  opened = wanted ? {} : chosen;
  if (JSON.stringify(opened) !== before) sendOpen();
}

function sendOpen() {
  early ??= {};
  link.send({ do: "open", ...opened, sender: "open", n: ++opens });
}

/** Send what holds however late it arrives. `label` names it while it waits, or if it is refused.
 * @param {Message} message @param {string} label */
export function send(message, label) {
  // Someone is using this page, so from now on the keypad must not take it elsewhere.
  if (!chosen.to && opened === chosen) open(box.status.mode);
  noteWhoIsPlayed(message);
  for (const wait of [STALE_MS, SLOW_MS]) setTimeout(redraw, wait + 20);
  redraw();
  return outbox.add(message, label);
}

/** Whether anything has been tapped or chosen on this page. */
export const hasBeenUsed = () => Boolean(chosen.to);

/** The player whom this browser last bet or practised as, before it said who it is. */
export const lastPlayedAs = () => playerOf(load("localStorage", "played as", 0));

/** @param {Message} message */
function noteWhoIsPlayed(message) {
  const player = message.do === "start" ? (chosen.player ?? box.status.student) : message.player;
  if (box.me.alone && ["buy_in", "bet", "start"].includes(message.do ?? ""))
    store("localStorage", "played as", player);
}

/** Send a bet, a play or an answer, which holds only for the position on show.
 * @param {Message} message @param {string} label */
export function move(message, label) {
  return send({ position: box.status.position, ...message, mode: box.status.mode }, label);
}

/** No move is taken while one is on its way, or before new cards can have been seen. */
export const mustWait = () =>
  pausing !== 0 || outbox.waiting.some(({ message }) => message.position !== undefined);

/** The cards and plays that the box has yet to answer. */
export const unanswered = () => outbox.waiting.filter(({ message }) => message.mode);

/** The table may have moved on from what this page is showing. */
export const isBehind = () =>
  link.state !== "live" || unanswered().some(({ at }) => Date.now() - at > STALE_MS);

/** Turn something down without asking the box. @param {string} label @param {string} reason */
export function refuse(label, reason) {
  outbox.refuse(label, reason);
  redraw();
}

/** @param {string} command @param {number | null} [player] */
export const isLegal = (command, player) =>
  box.status.legal.some((each) => each.do === command && (!player || each.player === player));

export const legalActions = () => box.status.legal.flatMap((each) => each.action ?? []);

/** @param {number | null | undefined} id */
export const playerOf = (id) => box.status.players.find((each) => id && each.player === id);

/** @param {number | null} player */
export const hasPhone = (player) => box.me.held.includes(player ?? 0);

/** @param {number | null} player */
export const isGone = (player) => hasPhone(player) && !box.me.connected.includes(player ?? 0);

/** In a lesson, a drill or any other mode but Play. @param {number | null} player */
export const isElsewhere = (player) => box.me.elsewhere.includes(player ?? 0);

/** Whether this browser bets, plays and answers for the player. @param {number | null} player */
export function actsFor(player) {
  const { me } = box;
  return me.player ? me.player === player : (me.shared || !me.guest) && !hasPhone(player);
}

export const seatedPeople = () => box.status.players.filter((each) => each.player && each.seat);

/** @param {string} name */
export const setting = (name) => box.settings?.values[name];

export const maySet = () => !box.me.guest && !setting("table.locked");

/** @param {import("./link.js").News} news @param {number} late */
function receive({ done, ...parts }, late) {
  wasLate = early ? Math.max(late, wasLate) : 0;
  if (early) {
    Object.assign(early, parts);
    if (done?.sender !== "open" || done.n !== opens) return done && outbox.answer(done);
    [parts, early] = [early, null];
  }
  if (parts.status && box.status && parts.status.position !== box.status.position) pause();
  Object.assign(box, parts);
  latest = parts.status ?? latest;
  if (done) outbox.answer(done);
  if (parts.status) hooks.heard(Math.max(late, wasLate));
  if (done || Object.keys(parts).length > 0) redraw();
}

function pause() {
  clearTimeout(pausing);
  pausing = setTimeout(() => {
    pausing = 0;
    redraw();
  }, REACTION_MS);
}
