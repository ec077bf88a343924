// The advised play, and each action's value as a bar.

import { byId, fill, heading, html, note, onChange } from "./dom.js";
import { capital, percent } from "./words.js";

const INVITATIONS = {
  play: "Press # for a hint and each action’s value.",
  advisor: "Press #, then your two cards and the dealer’s upcard.",
};

export function drawAdvice(status) {
  // A hint is for a hand in play; the advisor wants a new hand once the last is over.
  const inHand = status.hands.some((hand) => hand.turn);
  const invitation = inHand === (status.mode === "play") ? INVITATIONS[status.mode] : null;
  draw(status.advice, status.values, status.insure, invitation);
}

export const insuranceWords = (insure) => (insure ? "Take insurance" : "No insurance");

const draw = onChange((advice, values, insure, invitation) => {
  const section = byId("advice");
  section.classList.toggle("waiting", !advice);
  if (!advice) {
    fill(section, heading("Advice"), note(invitation ?? "Nothing to advise on just now."));
    return;
  }
  const ranked = Object.entries(values).sort(([, a], [, b]) => b - a);
  // At least half a bet across, so that a small difference looks small.
  const low = Math.min(-0.25, ...Object.values(values));
  const high = Math.max(0.25, ...Object.values(values));
  const bar = ([action, value]) =>
    html(
      "li",
      {
        "aria-current": action === advice,
        "--zero": -low / (high - low),
        "--size": Math.abs(value) / (high - low),
      },
      html("span", {}, capital(action)),
      html("span", { class: value < 0 ? "bar losing" : "bar" }),
      html("b", {}, percent(value)),
    );
  fill(
    section,
    html(
      "div",
      { class: "heading" },
      html("h2", { class: "call" }, capital(advice)),
      insure !== null && html("strong", { class: insure ? "take" : null }, insuranceWords(insure)),
      ranked.length > 0 && html("p", {}, "Value per bet"),
    ),
    html("ol", {}, ranked.map(bar)),
  );
});
