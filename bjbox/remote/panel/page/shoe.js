// The cards left, by rank.

import { byId, fill, heading, html, note, onChange } from "./dom.js";
import { cardName, face, plural } from "./words.js";

const RANKS = [..."A23456789T"];
// Of each thirteen cards of a new shoe. Every bar then starts out the same height.
const SHARES = [1, 1, 1, 1, 1, 1, 1, 1, 1, 4];

export function drawShoe(status) {
  draw(status.unseen, status.cards_seen, status.count);
}

const draw = onChange((unseen, seen, count) => {
  byId("shoe").classList.toggle("waiting", !unseen);
  if (!unseen) {
    fill(byId("shoe"), heading("Cards left"), note("Not shown on this screen."));
    return;
  }
  const left = Math.round(unseen.reduce((sum, many) => sum + many));
  const full = (left + seen) / 13;
  const column = (many, rank) =>
    html(
      "li",
      {
        "aria-label": `${cardName(RANKS[rank])}: ${Math.round(many)} left`,
        "--left": many / SHARES[rank] / full,
      },
      html("b", { "aria-hidden": true }, String(Math.round(many))),
      html("span", { class: "bar" }),
      html("span", { "aria-hidden": true }, face(RANKS[rank])),
    );
  const aside = [count, "dashes mark the average"].filter(Boolean).join(" · ");
  fill(
    byId("shoe"),
    heading(`${plural(left, "card")} left`, aside),
    html("ol", { "--average": left / (left + seen) }, unseen.map(column)),
  );
});
