// The WebSocket. It reconnects by itself, and a key is sent at once or never.

const SILENCE_MS = 5000; // The daemon speaks at least every two seconds.
const RETRY_MS = [250, 500, 1000, 2000];
const UNPAIRED = 4401;

export class Link {
  #socket = null;
  #timer;
  #failures = 0;
  #clockOffset = null;

  /** onState gets "live", "lost" or "unpaired", and the daemon's reason if it gave one. */
  constructor(onMessage, onState) {
    this.onMessage = onMessage;
    this.onState = onState;
  }

  open() {
    this.#drop();
    const url = new URL("api/live", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.#socket = new WebSocket(url);
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = (event) => this.#lose(event);
    this.#expectNews();
  }

  /** The key carries the time, so that the daemon can drop one that the network held up. */
  press(key) {
    if (this.#clockOffset === null) return;
    this.#socket.send(JSON.stringify({ key, at: seconds() + this.#clockOffset }));
  }

  #receive({ at, ...parts }) {
    const first = this.#clockOffset === null;
    this.#clockOffset = at - seconds();
    this.#failures = 0;
    this.#expectNews();
    this.onMessage(parts);
    if (first) this.onState("live");
  }

  // A phone that has slept or left the network is never told that its socket is dead.
  #expectNews() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose({}), SILENCE_MS);
  }

  #lose({ code, reason }) {
    this.#drop();
    if (code === UNPAIRED) return this.onState("unpaired");
    const wait = RETRY_MS[this.#failures++] ?? RETRY_MS.at(-1);
    this.#timer = setTimeout(() => this.open(), wait);
    this.onState("lost", reason);
  }

  #drop() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = this.#clockOffset = null;
  }
}

function seconds() {
  return performance.now() / 1000;
}
