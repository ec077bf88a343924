// The basic strategy chart, with the present hand marked.

import { byId, fill, heading, html, note, onChange, revealInPane } from "./dom.js";
import { plural } from "./words.js";

const UPCARDS = [..."23456789TA"];
const PLAYS = { H: "hit", S: "stand", D: "double", P: "split", R: "surrender" };

export function drawChart(status, chart) {
  draw(chart, status.rules, status.cell, status.mode === "trainer");
}

export function revealMark() {
  revealInPane(byId("chart").querySelector("td[aria-current]"), "center");
}

const draw = onChange((chart, rules, cell, training) => {
  const title = heading("Basic strategy", rules && rulesInWords(rules));
  if (!chart) {
    const why = rules ? "Working the chart out…" : "Not shown on this screen.";
    fill(byId("chart"), title, note(why));
    return;
  }
  const marked = cell?.split(" v ") ?? [];
  const rows = (part, name) =>
    Object.entries(part).map(([key, plays]) => ({ hands: [name(key)], plays }));
  const tables = [
    tableOf("Hard", foldEnds(rows(chart.hard, String)), marked),
    tableOf("Soft", rows(chart.soft, (points) => `A,${points - 11}`), marked),
    tableOf("Pairs", rows(chart.pairs, (card) => `${card},${card}`), marked),
  ];
  const card = [html("div", { class: "tables" }, tables), legend(chart)];
  const summary = html("summary", {}, "Show the chart, which has the trainer’s answers");
  fill(byId("chart"), title, training ? html("details", {}, summary, card) : card);
  revealMark();
});

/** Like a printed card, it gives the equal rows at each end one line. */
function foldEnds(rows) {
  const differsFrom = (end) => (row) => String(row.plays) !== String(end.plays);
  const first = rows.findIndex(differsFrom(rows[0]));
  const last = rows.findLastIndex(differsFrom(rows.at(-1))) + 1;
  const fold = (equal) => ({ hands: equal.flatMap((row) => row.hands), plays: equal[0].plays });
  return [fold(rows.slice(0, first)), ...rows.slice(first, last), fold(rows.slice(last))];
}

function tableOf(title, rows, [hand, upcard]) {
  const here = rows.find((row) => row.hands.includes(hand));
  const header = (scope, text, marked) => html("th", { scope, class: marked ? "at" : null }, text);
  const cell = (row) => (play, column) =>
    html(
      "td",
      {
        class: PLAYS[play[0]],
        "aria-label": inWords(play),
        "aria-current": row === here && UPCARDS[column] === upcard,
      },
      play,
    );
  const line = (row) => {
    const name = row.hands.length > 1 ? `${row.hands[0]}–${row.hands.at(-1)}` : row.hands[0];
    return html("tr", {}, header("row", name, row === here), row.plays.map(cell(row)));
  };
  const upcards = UPCARDS.map((card) => header("col", card, here && card === upcard));
  return html(
    "table",
    { "aria-label": `${title}, by the dealer's upcard` },
    html("thead", {}, html("tr", {}, header("col", title), upcards)),
    html("tbody", {}, rows.map(line)),
  );
}

function inWords(play) {
  return [...play.toUpperCase()].map((letter) => PLAYS[letter]).join(", else ");
}

function legend(chart) {
  const used = new Set(Object.values(chart).flatMap(Object.values).flat());
  const entry = (play) => html("li", {}, html("b", { class: PLAYS[play[0]] }, play), inWords(play));
  const order = (play) => Object.keys(PLAYS).indexOf(play[0]);
  return html(
    "ul",
    { class: "legend", "aria-label": "Legend" },
    [...used].sort((a, b) => order(a) - order(b)).map(entry),
    html("li", {}, "For a full shoe, so the advice may differ."),
  );
}

function rulesInWords(rules) {
  return [
    plural(rules.decks, "deck"),
    `dealer ${rules.hit_soft_17 ? "hits" : "stands on"} soft 17`,
    rules.double !== "any" && `double on ${rules.double}`,
    `${rules.double_after_split ? "" : "no "}double after split`,
    rules.resplit_aces && "resplit aces",
    rules.surrender && "surrender",
    !rules.dealer_peeks && "no hole card",
    `pays ${rules.blackjack_pays}`,
  ].filter(Boolean).join(" · ");
}
