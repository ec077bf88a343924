// Trading a code for a pairing, which the daemon keeps in a cookie, and inviting others.

import { h } from "../dom.js";
import { box, link, playerOf, redraw, send } from "../state.js";
import { button, confirmFirst, form, labelled, note, openDialog, sheet } from "../widgets.js";
import { capital } from "../words.js";

const ASK_AGAIN_MS = 20000;
const QUIET_ZONE = 4;
const FATES = {
  used: "A browser has paired. Each needs a code of its own.",
  replaced: "Someone has made a newer code, so this one no longer works.",
  expired: "That code has run out.",
  cancelled: "That code no longer works.",
};

let refusal = "";
let askedAt = -Infinity;

/** A scanned QR code leads here with the code in the fragment. It stays there until it is used, so
 * that a scanner's own browser can hand the address on to the usual one. */
const scannedCode = () => location.hash.match(/^#(\d{6})$/)?.[1];

/** A browser that is paired already leaves the code for whoever it was meant for. */
export function forgetSpentLink() {
  if (scannedCode()) history.replaceState(null, "", location.pathname);
}

export function pairingView() {
  // The box's menu shows a code only while some browser is waiting for one.
  if (Date.now() - askedAt > ASK_AGAIN_MS) {
    askedAt = Date.now();
    post("api/code", {});
  }
  const code = {
    name: "code",
    inputmode: "numeric",
    autocomplete: "one-time-code",
    required: true,
  };
  const name = { name: "name", placeholder: deviceName(), maxlength: 40, autocomplete: "off" };
  const scanned = scannedCode();
  const field = { ...code, key: scanned, placeholder: "000 000", maxlength: 20 };
  /** @param {HTMLInputElement} input */
  const mounted = (input) => Object.assign(input, { value: scanned ?? "" });
  const ways = [
    note("Only browsers that are let in can see the game or play. To get a code:"),
    h(
      "ul",
      h("li", "hold ", h("kbd", "#"), " on the box’s keypad,"),
      h("li", "tap Invite under Players on a paired phone, or"),
      h("li", "run ", h("kbd", "bjbox pair"), " in the box’s shell."),
    ),
  ];
  const usual = "If this opened inside a scanner app, open it in your usual browser first.";
  return form(
    pair,
    { class: "sheet pairing" },
    h("h2", "Pair this browser"),
    h("div.stack", scanned && !refusal ? note(`The code works once. ${usual}`) : ways),
    labelled("Code", h("input.code", { ...field, mounted })),
    labelled("A name for this browser (optional)", h("input", name)),
    h("p.refusal", { role: "alert" }, refusal),
    h("button.main", "Pair"),
  );
}

export function browsers() {
  const { me } = box;
  if (!me.paired) {
    const how = ["To let phones join, start the box with ", h("kbd", "--listen 0.0.0.0"), "."];
    return sheet("Phones", null, note(how));
  }
  const rows = (me.guest ? [] : (box.browsers ?? [])).map((phone) => {
    const { id, guest, connected } = phone;
    const name = playerOf(phone.player)?.name ?? (phone.shared ? "Shared screen" : phone.name);
    const allow = () => send({ do: "allow", id, host: guest }, name);
    const revoke = () => send({ do: "revoke", id }, `Unpair ${name}`);
    const ask = () => confirmFirst(`Unpair ${name}?`, "It will need a new code.", "Unpair", revoke);
    const where = id === me.id ? "this phone" : connected ? "connected" : "not connected";
    const device = name !== phone.name && phone.name;
    const about = [device, guest ? "Guest" : "Host", where].filter(Boolean).join(" · ");
    const changes = [button(guest ? "Make host" : "Make guest", allow), button("Unpair", ask)];
    return h("li", h("div", h("b", name), note(about)), id !== me.id && changes);
  });
  return sheet(
    "Phones",
    null,
    note("A guest can take a seat and train, but not change settings, wipe banks or shut down."),
    rows.length > 0 && h("ul.people", rows),
    h("div.row", button("Invite", invite, { class: "main" })),
  );
}

async function invite() {
  const { invitation } = await send({ do: "pair" }, "Invite");
  if (!invitation) return;
  openDialog("Scan to join", () => {
    const fate = box.me.codes[invitation.id] ?? "cancelled";
    const another = h("div.row", button("New code", invite, { class: fate !== "good" && "main" }));
    if (fate !== "good") return [note(FATES[fate]), another];
    return h(
      "div.invitation",
      qrCode(invitation.qr),
      note(`Or open ${invitation.url} and type`),
      h("p.code", invitation.code),
      note("It works once, within two minutes."),
      another,
    );
  });
}

/** @param {string[]} rows "1" is a dark square. */
function qrCode(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  return h(
    "svg",
    { viewBox, role: "img", "aria-label": "QR code" },
    h("path", { d: squares.join("") }),
  );
}

/** @param {Record<string, string>} typed */
async function pair({ code, name }) {
  const { error } = await post("api/pair", { code, name: name || deviceName() });
  refusal = error ? `${capital(error)}.` : "";
  askedAt = -Infinity;
  if (error) redraw();
  else link.open();
}

const deviceName = () =>
  navigator.userAgent.match(/iPhone|iPad|Android|Windows|Mac|Linux(?!.*Android)/)?.[0] ??
  "A browser";

/** @param {string} path @param {object} body @returns {Promise<{ error?: string }>} */
async function post(path, body) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) });
    return await response.json();
  } catch {
    return { error: "the box does not answer; check that it is on" };
  }
}
