// The cards left, by rank or else by group.

import { h } from "../dom.js";
import { box } from "../state.js";
import { sheet } from "../widgets.js";
import { capital, cardName, face, plural } from "../words.js";

/** Of each thirteen cards of a new shoe. Every bar then starts out the same height.
 * @type {Record<string, number>} */
const SHARES = { T: 4, low: 5, zero: 3, high: 5 };

export function shoe() {
  const { unseen, cards_seen: seen, count, advisor } = box.status;
  /** @type {[string, number][]} */
  const kinds = unseen
    ? unseen.map((many, rank) => ["A23456789T"[rank], many])
    : Object.entries(advisor?.groups ?? {});
  if (kinds.length === 0) return null;
  const left = Math.round(kinds.reduce((sum, [, many]) => sum + many, 0));
  const full = left + (seen ?? 0);
  const columns = kinds.map(([kind, many]) =>
    h(
      "li",
      {
        "aria-label": `${unseen ? cardName(kind) : kind}: ${Math.round(many)} left`,
        "--left": (13 * many) / (SHARES[kind] ?? 1) / full,
      },
      h("b", { "aria-hidden": true }, Math.round(many)),
      h("span.bar"),
      h("span", { "aria-hidden": true }, unseen ? face(kind) : capital(kind)),
    ),
  );
  const bars = h("ol.shoe", { "--average": left / full }, columns);
  return sheet(`${plural(left, "card")} left`, `${count} · dashes mark the average`, bars);
}
