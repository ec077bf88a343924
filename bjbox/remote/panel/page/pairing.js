// The form that trades a code for a pairing. The daemon keeps that in a cookie.

import { byId } from "./dom.js";
import { capital } from "./words.js";

const ASK_AGAIN_MS = 20000;

/** Shows the form in place of the panel, and resolves once the box has let this browser in. */
export async function askToPair() {
  const form = byId("pairing").querySelector("form");
  showForm(true);
  byId("code").focus();
  // The box's menu shows a code only while some browser is waiting for one.
  const ask = () => post("api/code", {});
  const asking = setInterval(ask, ASK_AGAIN_MS);
  ask();
  await new Promise((paired) => {
    form.onsubmit = async (event) => {
      event.preventDefault();
      const { error } = await post("api/pair", Object.fromEntries(new FormData(form)));
      byId("refusal").textContent = error ? `${capital(error)}.` : "";
      if (!error) return paired();
      byId("code").select();
      ask();
    };
  });
  clearInterval(asking);
  form.reset();
  showForm(false);
}

function showForm(shown) {
  byId("pairing").hidden = !shown;
  byId("panel").hidden = shown;
}

async function post(path, body) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) });
    return await response.json();
  } catch {
    return { error: "the box does not answer; check that it is on" };
  }
}
