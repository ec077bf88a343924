// Whom the table is waiting for, and the button that goes on without them.

import { h } from "../dom.js";
import {
  actsFor,
  box,
  hasPhone,
  isElsewhere,
  isGone,
  isLegal,
  open,
  playerOf,
  seatedPeople,
  send,
} from "../state.js";
import { button, moveButton } from "../widgets.js";
import { money } from "../words.js";

/** "Waiting for Bob (gone)", or "" if it is nobody else that the table waits for. */
export function waitingFor(ownToo = false) {
  const names = seatedPeople()
    .filter((each) => each.awaited && (ownToo || !actsFor(each.player)))
    .map(({ player, name }) => {
      if (isGone(player)) return `${name} (gone)`;
      if (isElsewhere(player)) return `${name} (busy)`;
      return hasPhone(player) || ownToo ? name : `${name} (no phone)`;
    });
  return names.length > 0 ? `Waiting for ${names.join(", ")}` : "";
}

export function passOverButton() {
  const late = box.status.players.find(({ player }) => player && isLegal("pass_over", player));
  if (!late) return null;
  const least = box.status.tournament?.limits[0];
  const unbet = least ? `Bet ${money(least)} for ${late.name}` : `Sit ${late.name} out`;
  const label = late.state === "playing" ? `Stand for ${late.name}` : unbet;
  return moveButton(label, { do: "pass_over", player: late.player }, { class: "main" });
}

/** For a player who is holding up the others, and cannot see that. @param {string} view */
export function callToTheTable(view) {
  const { player } = box.me;
  const there = box.status.mode === "play" && ["table", "box"].includes(view);
  if (there || !playerOf(player)?.awaited || seatedPeople().length < 2) return null;
  const go = () => {
    open("play");
    location.hash = "table";
  };
  const sitOut = () => send({ do: "sit_out", player, out: true }, "Sit out");
  return h(
    "div.notice.asking",
    { role: "status" },
    h("p", "The table is waiting for you."),
    isLegal("sit_out", player) && button("Sit out", sitOut),
    button("Play", go),
  );
}
