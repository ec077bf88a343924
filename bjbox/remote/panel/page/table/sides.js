// Side bets: a spot for each beside the main bet, and what they pay.

import { h } from "../dom.js";
import { box } from "../state.js";
import { button, listing, note, openDialog, sheet } from "../widgets.js";
import { asText, money, percent, readNumber } from "../words.js";

export const MAIN_BET = "main";

/**
 * The spot that is `chosen` takes the next chips.
 * @param {Record<string, string>} typed What is on each spot.
 * @param {string} chosen @param {(name: string) => unknown} choose
 */
export function spots(typed, chosen, choose) {
  const offered = box.status.side_bets;
  if (offered.length === 0) return null;
  /** @param {string} name @param {string} title @param {Child} [edge] */
  const spot = (name, title, edge) =>
    button(
      [h("b", title), " ", h("span", money(readNumber(typed[name]) || 0)), " ", h("small", edge)],
      () => choose(name),
      { "aria-pressed": name === chosen },
    );
  const sides = offered.map((it) => spot(it.name, it.short, it.edge !== null && percent(it.edge)));
  return h("div.row.extras.spots", spot(MAIN_BET, "Main"), sides);
}

export const paysButton = () =>
  box.status.side_bets.length > 0 &&
  button("What they pay", () => openDialog("Side bets", payTables));

function payTables() {
  return box.status.side_bets.map(({ title, on, pays, edge }) => [
    h("h3", title),
    note(`A bet on ${on}. `, edge !== null && worth(edge)),
    listing(
      ["Cards", "Pays"],
      pays.map(([cards, odds]) => [asText(cards), `${odds} to 1`]),
    ),
  ]);
}

/** @param {number} edge */
function worth(edge) {
  const amount = money(Math.round(1e4 * Math.abs(edge)) / 100);
  return `With the cards left, it ${edge < 0 ? "loses" : "wins"} ${amount} in every ${money(100)}.`;
}

/** For the felt. @param {ShownHand} hand */
export const sideTags = ({ sides }) =>
  sides.map(({ short, stake, line, net }) =>
    h(
      "span.outcome",
      { class: line ? "win" : net !== null && "lose", title: line },
      `${short} ${net === null ? money(stake) : money(net, "+")}`,
    ),
  );

/** "21+3: Flush" for each side bet that these hands have won. @param {ShownHand[]} hands */
export const sidesWon = (hands) =>
  hands
    .flatMap(({ sides }) => sides.filter(({ line }) => line))
    .map(({ short, line }) => asText(`${short}: ${line}`))
    .join(", ");

/** For the record. @param {ShownRecord} record */
export function sideBetTotals({ side_bets: totals }) {
  const rows = totals.map(({ title, bets, net }) => [title, bets, money(net, "+")]);
  const table = listing(["Bet", "Placed", "Net"], rows);
  return rows.length > 0 && sheet("Side bets", "part of the net", table);
}
