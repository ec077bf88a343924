// The WebSocket. It reconnects by itself, and notices when the network is holding messages up.

import { load, randomName, store } from "./storage.js";

const SILENCE_MS = 5000; // The daemon speaks at least every two seconds.
const RETRY_MS = [250, 500, 1000];
const KNOCK_MS = 1000;
const UNPAIRED = 4401;

/** @typedef {Partial<PanelParts> & { done?: Done }} News */

export class Link {
  /** @type {"connecting" | "live" | "lost" | "unpaired"} */
  state = "connecting";
  /** The daemon's own, if it closed the socket. */
  reason = "";
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #failures = 0;
  /** The least that this clock has been ahead of the socket's, which is when nothing was late. */
  #ahead = Infinity;
  #browser = load("localStorage", "browser", randomName());

  /**
   * @param {(news: News, late: number) => void} onNews Also gets the seconds for which the message
   *   was held up: Infinity for the first on a socket.
   * @param {() => void} onState
   */
  constructor(onNews, onState) {
    this.onNews = onNews;
    this.onState = onState;
    store("localStorage", "browser", this.#browser);
  }

  open() {
    this.#drop();
    const url = new URL(`api/live?browser=${this.#browser}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.#socket = new WebSocket(url);
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = (event) => this.#lose(event.code, event.reason);
    this.#expectNews();
  }

  /** @param {Message} message */
  send(message) {
    if (this.#ahead < Infinity) this.#socket?.send(JSON.stringify(message));
  }

  /** @param {News & { at: number }} message */
  #receive({ at, ...news }) {
    const first = this.#ahead === Infinity;
    const ahead = Date.now() / 1000 - at;
    this.#ahead = Math.min(this.#ahead + 0.002, ahead); // Two clocks drift a little.
    this.#failures = 0;
    this.#expectNews();
    if (first) {
      this.state = "live";
      this.onState();
    }
    this.onNews(news, first ? Infinity : ahead - this.#ahead);
  }

  // A phone that has slept or left the network is never told that its socket is dead.
  #expectNews() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose(), SILENCE_MS);
  }

  // An unpaired page keeps trying too, since another tab may pair this browser.
  #lose(code = 0, reason = "") {
    this.#drop();
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    this.#timer = setTimeout(() => this.#knock(), wait);
    if (this.state !== "unpaired") this.state = code === UNPAIRED ? "unpaired" : "lost";
    this.reason = reason;
    this.onState();
  }

  // Firefox waits up to a minute after several WebSockets have failed, so the next one is opened only
  // once the box has answered a plain request. A slow answer must not hold up the next request.
  async #knock() {
    this.#timer = setTimeout(() => this.#knock(), KNOCK_MS);
    const options = { method: "HEAD", signal: AbortSignal.timeout(SILENCE_MS) };
    const answer = await fetch("icon.svg", { ...options, cache: "no-store" }).catch(() => null);
    if (answer?.ok && !this.#socket) this.open();
  }

  #drop() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#ahead = Infinity;
  }
}
