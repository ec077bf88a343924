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
  return h("div.row.toggles.wagers", spot(MAIN_BET, "Main"), sides);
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

/** @param {ShownSideBet[]} sides */
const netOf = (sides) => sides.reduce((sum, { net }) => sum + (net ?? 0), 0);

/** For the felt, which has room for one tag.
 * @param {ShownHand} hand @returns {import("./felt.js").Label | null} */
export function sideTag({ sides }) {
  if (sides.length === 0) return null;
  const [net, paid] = [netOf(sides), sides[0].net !== null];
  const staked = sides.reduce((sum, { stake }) => sum + stake, 0);
  const winning = paid ? net > 0 : sides.some(({ line }) => line);
  const words = `${sides[1] ? "Sides" : sides[0].short} ${paid ? money(net, "+") : money(staked)}`;
  return {
    words,
    kind: winning ? "on-the-side win" : net < 0 ? "on-the-side lose" : "on-the-side",
  };
}

/** "21+3 +$25 (Flush)" for each kind of side bet on these hands. @param {ShownHand[]} hands */
export function sideResults(hands) {
  const placed = hands.flatMap(({ sides }) => sides);
  const results = [...new Set(placed.map(({ short }) => short))].map((short) => {
    const own = placed.filter((side) => side.short === short);
    const lines = own.flatMap(({ line }) => line ?? []).join(", ");
    return `${short} ${money(netOf(own), "+")}${lines && ` (${lines})`}`;
  });
  return asText(results.join(", "));
}

/** For the record. @param {ShownRecord} record */
export function sideBetTotals({ side_bets: totals }) {
  const rows = totals.map(({ title, bets, net }) => [title, bets, money(net, "+")]);
  const table = listing(["Bet", "Placed", "Net"], rows);
  return rows.length > 0 && sheet("Side bets", "part of the net", table);
}
