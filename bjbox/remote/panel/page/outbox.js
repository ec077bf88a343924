// Every message is numbered, and kept until the daemon answers it. After a new connection or a
// reload all are sent again, and the daemon knows by their numbers which it has already obeyed.

import { load, randomName, store } from "./storage.js";

const MAX_BYTES = 8192;
export const SLOW_MS = 700;

/** @typedef {{ message: Message, label: string, at: number }} Entry */
/** @typedef {{ label: string, reason: string, lasting: boolean }} Refusal */

export class Outbox {
  /** @type {Entry[]} */
  waiting = load("sessionStorage", "waiting", []);
  /** @type {Refusal[]} */
  refusals = load("sessionStorage", "refusals", []);
  /** What was entered for a real shoe that someone replaced before it arrived. @type {Entry[]} */
  tooLate = load("sessionStorage", "too late", []);
  /** New at each load: a duplicated tab inherits the stored entries, and must not reuse a number. */
  #sender = randomName();
  #last = 0;
  /** @type {Map<Entry, (done: Done) => void>} */
  #askers = new Map();

  /** @param {(message: Message) => void} transmit */
  constructor(transmit) {
    this.transmit = transmit;
  }

  /** @param {Message} fields @param {string} label @returns {Promise<Done>} */
  add(fields, label) {
    const numbered = { sender: this.#sender, n: ++this.#last };
    const entry = { message: { ...fields, ...numbered }, label, at: Date.now() };
    this.refusals = this.refusals.filter((refusal) => refusal.lasting);
    if (new Blob([JSON.stringify(entry.message)]).size >= MAX_BYTES) {
      this.refuse(label, "That is too long");
      return Promise.resolve({ ...numbered, error: "too long" });
    }
    this.waiting.push(entry);
    this.#save();
    this.transmit(entry.message);
    return new Promise((resolve) => this.#askers.set(entry, resolve));
  }

  sendAgain() {
    for (const entry of this.waiting) this.transmit(entry.message);
  }

  /** @param {Done} done */
  answer(done) {
    const entry = this.waiting.find(
      ({ message }) => message.sender === done.sender && message.n === done.n,
    );
    if (!entry) return;
    this.waiting = this.waiting.filter((other) => other !== entry);
    // The next tap clears a refusal only if it came at once, and cost the count no card.
    const missed = Date.now() - entry.at > SLOW_MS || this.waiting.length > 0;
    if (done.code === "earlier_shoe") this.tooLate.push(entry);
    // A claim that waits for a host is no failure, and the page shows it in its own way.
    else if (done.error && done.code !== "needs_a_yes")
      this.refuse(entry.label, done.sentence ?? done.error, missed || entry.message.do === "card");
    this.#save();
    this.#askers.get(entry)?.(done);
    this.#askers.delete(entry);
  }

  /** @param {string} label @param {string} reason */
  refuse(label, reason, lasting = false) {
    this.refusals = [...this.refusals.filter((old) => old.lasting), { label, reason, lasting }];
    this.#save();
  }

  dismiss() {
    this.refusals = [];
    this.#save();
  }

  takeTooLate() {
    const entries = this.tooLate.splice(0);
    this.#save();
    return entries;
  }

  #save() {
    store("sessionStorage", "too late", this.tooLate);
    store("sessionStorage", "waiting", this.waiting);
    store("sessionStorage", "refusals", this.refusals);
  }
}
