// The basic strategy chart: whole with the present hand marked, one row of it, or by accuracy.

import { h } from "../dom.js";
import { box } from "../state.js";
import { pickCells } from "../table/course.js";
import { button, note, sheet } from "../widgets.js";
import { capital } from "../words.js";

const UPCARDS = [..."23456789TA"];
/** @type {Record<string, string>} */
const PLAYS = { H: "hit", S: "stand", D: "double", P: "split", R: "surrender" };

/** @typedef {{ hands: string[], plays: string[] }} Row */
/** @typedef {(row: Row, column: number) => Child} Cell */

export function chartView() {
  const { chart, status } = box;
  const rules = note(capital(status.house_rules.join(" · ")));
  if (!chart)
    return h("div.page", sheet("Basic strategy", null, note("Working the chart out…"), rules));
  const size = status.hands.find((hand) => hand.turn)?.cards.length ?? 2;
  const marked = locate(chart, status.cell ?? "", size);
  const tables = sections(chart).map(([title, rows]) =>
    tableOf(title, title === "Hard" ? foldEnds(rows) : rows, playCell(marked, true), marked),
  );
  const drill = h("div.row", button("Pick cells to drill", pickCells));
  const card = [h("div.tables", tables), legend(chart), drill];
  const folded = h("details", h("summary", "Show the chart, which has the drill’s answers"), card);
  const coming = box.settings?.house_rules ?? status.house_rules;
  const changed =
    String(coming) !== String(status.house_rules) &&
    h(
      "p.awaited",
      "The rules have changed. This chart is for the old ones, which last until the next shoe.",
    );
  return h("div.page", sheet("Basic strategy", null, changed, status.drill ? folded : card, rules));
}

/** The row that a cell such as "16 v T" is in. @param {string} cell @param {number} size */
export function chartRow(cell, size) {
  const { chart } = box;
  if (!chart) return null;
  const marked = locate(chart, cell, size);
  const row = sections(chart)
    .flatMap(([, rows]) => rows)
    .find((each) => each.hands.includes(marked[0]));
  return row && tableOf("Chart", [row], playCell(marked, false), marked);
}

/** The chart's three parts with other cells. @param {Chart} chart @param {Cell} cell */
export const chartOf = (chart, cell) =>
  h(
    "div.tables",
    sections(chart)
      .slice(0, 3)
      .map(([title, rows]) => tableOf(title, rows, cell, [])),
  );

/** The chart with a switch in each cell. @param {Chart} chart @param {Set<string>} chosen */
export const chartToPickFrom = (chart, chosen) =>
  chartOf(chart, ({ hands: [hand], plays }, column) => {
    const [cell, play] = [`${hand} v ${UPCARDS[column]}`, plays[column]];
    const flip = () => chosen.delete(cell) || chosen.add(cell);
    const state = { "aria-label": cell, "aria-pressed": String(chosen.has(cell)), repeats: true };
    // Nobody is asked how to play 21.
    const asks = !["21", "A,T"].includes(hand);
    return h("td.pick", { class: PLAYS[play[0]] }, asks ? button(play, flip, state) : play);
  });

/** @param {Chart} chart @returns {[string, Row[]][]} */
function sections({ hard, soft, pairs, by_cards: byCards }) {
  /** @param {Record<string, string[]>} part @param {(key: string) => string} name */
  const rows = (part, name) =>
    Object.entries(part).map(([key, plays]) => ({ hands: [name(key)], plays }));
  /** @type {[string, Row[]][]} */
  const all = [
    ["Hard", rows(hard, String)],
    ["Soft", rows(soft, (points) => `A,${points === "21" ? "T" : Number(points) - 11}`)],
    ["Pairs", rows(pairs, (card) => `${card},${card}`)],
    ["Charlie", rows(byCards ?? {}, String)],
  ];
  return all.filter(([, each]) => each.length > 0);
}

/** The row's name and the upcard. Near a Charlie, the number of cards picks the row.
 * @param {Chart} chart @param {string} cell @param {number} size */
function locate(chart, cell, size) {
  const [hand, upcard] = cell.split(" v ");
  const special = `${hand} (${size} cards)`;
  return [chart.by_cards?.[special] ? special : hand, upcard];
}

/** Like a printed card, it gives the equal rows at each end one line. @param {Row[]} rows */
function foldEnds(rows) {
  /** @param {Row} end */
  const differsFrom = (end) => (/** @type {Row} */ row) => String(row.plays) !== String(end.plays);
  const first = rows.findIndex(differsFrom(rows[0]));
  const last = rows.findLastIndex(differsFrom(rows[rows.length - 1])) + 1;
  /** @param {Row[]} equal */
  const fold = (equal) => ({ hands: equal.flatMap((row) => row.hands), plays: equal[0].plays });
  return [fold(rows.slice(0, first)), ...rows.slice(first, last), fold(rows.slice(last))];
}

/** @param {string[]} marked @param {boolean} reveal @returns {Cell} */
function playCell([hand, upcard], reveal) {
  return (row, column) => {
    const play = row.plays[column];
    const here = row.hands.includes(hand) && UPCARDS[column] === upcard;
    /** @param {Element} cell */
    const mounted = (cell) => reveal && cell.scrollIntoView({ block: "center" });
    const mark = here && { key: "marked", "aria-current": true, mounted };
    return h("td", { class: PLAYS[play[0]], "aria-label": inWords(play), ...mark }, play);
  };
}

/** @param {string} title @param {Row[]} rows @param {Cell} cell @param {string[]} marked */
function tableOf(title, rows, cell, [hand, upcard]) {
  const here = rows.find((row) => row.hands.includes(hand));
  /** @param {string} scope @param {string} text @param {unknown} [at] */
  const header = (scope, text, at) => h("th", { scope, class: Boolean(at) && "at" }, text);
  const lines = rows.map((row) => {
    const name = row.hands.length > 1 ? `${row.hands[0]}–${row.hands.at(-1)}` : row.hands[0];
    const cells = row.plays.map((_, column) => cell(row, column));
    return h("tr", header("row", name, row === here), cells);
  });
  const upcards = UPCARDS.map((card) => header("col", card, here && card === upcard));
  const long = rows.some((row) => row.hands[0].includes("("));
  return h(
    "table.chart",
    { class: long && "by-cards", "aria-label": `${title}, by the dealer's upcard` },
    h("thead", h("tr", header("col", title), upcards)),
    h("tbody", lines),
  );
}

/** @param {string} play */
const inWords = (play) => [...play.toUpperCase()].map((letter) => PLAYS[letter]).join(", else ");

/** @param {Chart} chart */
function legend(chart) {
  const used = new Set(sections(chart).flatMap(([, rows]) => rows.flatMap((row) => row.plays)));
  /** @param {string} play */
  const order = (play) => Object.keys(PLAYS).indexOf(play[0]);
  const entries = [...used]
    .sort((a, b) => order(a) - order(b))
    .map((play) => h("li", h("b", { class: PLAYS[play[0]] }, play), inWords(play)));
  const caveat = h("li", "For a full shoe, so the advice may differ.");
  return h("ul.legend", { "aria-label": "Legend" }, entries, caveat);
}
