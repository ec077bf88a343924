// Whom the table is waiting for, and the button that goes on without them.

import { actsFor, box, hasPhone, isGone, isLegal, seatedPeople } from "../state.js";
import { moveButton } from "../widgets.js";

/** "Waiting for Bob (gone)", or "" if it is nobody else that the table waits for. */
export function waitingFor(ownToo = false) {
  const names = seatedPeople()
    .filter((each) => each.awaited && (ownToo || !actsFor(each.player)))
    .map(({ player, name }) => {
      if (isGone(player)) return `${name} (gone)`;
      return hasPhone(player) || ownToo ? name : `${name} (no phone)`;
    });
  return names.length > 0 ? `Waiting for ${names.join(", ")}` : "";
}

export function passOverButton() {
  const late = box.status.players.find(({ player }) => player && isLegal("pass_over", player));
  if (!late) return null;
  const unbet = box.status.tournament ? `Least bet for ${late.name}` : `Sit ${late.name} out`;
  const label = late.state === "playing" ? `Stand for ${late.name}` : unbet;
  return moveButton(label, { do: "pass_over", player: late.player }, { class: "main" });
}
