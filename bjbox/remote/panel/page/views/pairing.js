// Trading a code for a pairing, which the daemon keeps in a cookie, and inviting others.

import { h } from "../dom.js";
import { box, link, playerOf, redraw, send } from "../state.js";
import { button, confirmFirst, form, labelled, note, openDialog, sheet } from "../widgets.js";
import { capital } from "../words.js";

const ASK_AGAIN_MS = 20000;
const QUIET_ZONE = 4;

let refusal = "";
let askedAt = -Infinity;

/** A scanned QR code leads here with the code in the fragment. */
export async function pairFromLink() {
  const [, code] = location.hash.match(/^#(\d{6})$/) ?? [];
  if (!code) return;
  history.replaceState(null, "", location.pathname);
  // A browser that is paired already leaves the code for whoever it was meant for.
  const known = await fetch("api/status").catch(() => null);
  if (!known?.ok) await pair({ code, name: "" });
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
  return form(
    pair,
    { class: "sheet pairing" },
    h("h2", "Pair this browser"),
    note("Only browsers that are let in can see the game or play. To get a code:"),
    h(
      "ul",
      h("li", "hold ", h("kbd", "#"), " on the box’s keypad,"),
      h("li", "tap Invite under Players on a paired phone, or"),
      h("li", "run ", h("kbd", "bjbox pair"), " in the box’s shell."),
    ),
    labelled("Code", h("input.code", { ...code, placeholder: "000 000", maxlength: 20 })),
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
  const [until, paired] = [Date.now() + 1000 * invitation.seconds, box.browsers?.length];
  setTimeout(redraw, 1000 * invitation.seconds + 20);
  openDialog("Scan to join", () => {
    const used = box.browsers?.length !== paired;
    const another = h("div.row", button("New code", invite, { class: used && "main" }));
    if (used) return [note("A browser has paired. Each needs a code of its own."), another];
    if (Date.now() > until) return [note("That code has run out."), another];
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
