// A player's record: the bankroll, accuracy, weak hands, drills and recent mistakes.

import { h } from "../dom.js";
import { box } from "../state.js";
import { answerInWords, costInWords } from "../table/correction.js";
import { drillTitle, startDrill } from "../table/drills.js";
import { sideBetTotals } from "../table/sides.js";
import { finishes } from "../table/tournament.js";
import { button, labelled, listing, note, select, sheet } from "../widgets.js";
import { capital, counts, face, money, plural, share } from "../words.js";
import { chartOf } from "./chart.js";
import { plot } from "./plot.js";
import { progress } from "./progress.js";

const RECENT = 20;
const EVERYONE = 0;
/** @type {Record<string, string>} */
const SOURCES = { play: "Play", coach: "The coach’s count", bets: "Bets in Play" };
/** The least share that each grade takes. @type {[number, string, string][]} */
const GRADES = [
  [1, "perfect", "always right"],
  [0.75, "good", "75% or more"],
  [0.5, "fair", "50% or more"],
  [0, "poor", "under 50%"],
];

/** @type {number | null} */
let chosen = null;

export const recordPlayer = () => chosen ?? box.me.player ?? box.status.student;

export function recordView() {
  const who = recordPlayer();
  /** @type {[number, string][]} */
  const people = box.status.players.flatMap((each) =>
    each.player ? [[each.player, each.name]] : [],
  );
  const picker = select([...people, [EVERYONE, "Everyone"]], who, (player) => (chosen = player));
  const own = box.history?.player === who ? box.history : null;
  const lines = who === EVERYONE ? box.record : own;
  return h(
    "div.page",
    labelled("Record of", picker),
    h(
      "div.columns",
      lines && [bankroll(lines.net), own?.in_test ? keptBack() : accuracy(lines.right)],
      own && [!own.in_test && weakest(own), drills(own), sideBetTotals(own), finishes(own)],
    ),
    own && progress(own),
    own && [heatChart(own), mistakes(own)],
  );
}

const keptBack = () =>
  sheet("Accuracy", null, note("This and the weakest hands are hidden until the test ends."));

/** @param {string} source */
const sourceName = (source) => SOURCES[source] ?? drillTitle(source);

/** @param {Point[]} points */
function bankroll(points) {
  const [rounds, won] = points[points.length - 1];
  if (rounds === 0)
    return sheet("Bankroll", null, note("Finish a round of Play to start this line."));
  const amounts = points.map(([, amount]) => amount);
  /** @param {number} amount */
  const format = (amount) => money(amount, "+");
  return sheet(
    ["Net ", h("b", format(won))],
    `over ${plural(rounds, "round")}`,
    plot({
      label: `A line that ends at ${format(won)}`,
      line: points,
      range: [Math.min(...amounts), Math.max(...amounts)],
      format,
      ticks: ["0", plural(rounds, "round")],
    }),
  );
}

/** @param {Point[]} points */
function accuracy(points) {
  const [asked, right] = points[points.length - 1];
  if (asked === 0) return sheet("Accuracy", null, note("Play or train to start this line."));
  // A moving share shows learning, which an average of everything hides.
  const stride = points[1][0];
  const back = Math.max(8, Math.ceil(RECENT / stride));
  /** @type {Point[]} */
  const shares = points.slice(1).map(([askedThen, rightThen], place) => {
    const [askedBefore, rightBefore] = points[Math.max(0, place + 1 - back)];
    return [askedThen, (100 * (rightThen - rightBefore)) / (askedThen - askedBefore)];
  });
  const low = Math.min(50, Math.floor(Math.min(...shares.map(([, each]) => each)) / 10) * 10);
  return sheet(
    ["Accuracy ", h("b", share(right, asked))],
    `of ${plural(asked, "answer")}`,
    plot({
      label: `A line that ends at ${share(shares[shares.length - 1][1], 100)}`,
      line: [[0, shares[0][1]], ...shares],
      range: [low, 100],
      format: (value) => `${value}%`,
      ticks: ["", `Moving average of ${back * stride}`],
    }),
  );
}

/** @param {ShownRecord} record */
function weakest({ weakest, player }) {
  if (weakest.length === 0)
    return sheet("Weakest hands", null, note("No hand needs practice so far."));
  const rows = weakest.map((hand) => [
    hand.count ? `${capital(hand.name)} · ${counts(hand.count)}` : capital(hand.name),
    hand.asked,
    hand.cost_in_bets.toFixed(2),
    hand.cost ? money(hand.cost) : "–",
  ]);
  const allowed = box.me.player ? box.me.player === player : !box.me.guest;
  const drill = button("Drill these", () => startDrill(player, "flash", { pack: "weakest" }), {
    class: "main",
  });
  const table = listing(["Hand", "Missed", "Bets lost", "In Play"], rows);
  return sheet("Weakest hands", "by what they cost", table, allowed && h("div.row", drill));
}

/** @param {ShownRecord} record */
function drills({ drills }) {
  const rows = drills.map(({ name, asked, right }) => [
    sourceName(name),
    asked,
    share(right, asked),
  ]);
  const table = listing(["Where", "Asked", "Right"], rows);
  return sheet(
    "Drills and Play",
    null,
    rows.length > 0 ? table : note("Nothing has been asked yet."),
  );
}

/** @param {ShownRecord} record */
function heatChart({ cells }) {
  if (!box.chart || Object.keys(cells).length === 0) return null;
  const chart = chartOf(box.chart, (row, column) => {
    const [asked, right] = cells[`${row.hands[0]} v ${"23456789TA"[column]}`] ?? [0, 0];
    const grade = GRADES.find(([least]) => right / asked >= least)?.[1];
    const words = asked ? `${right} of ${asked} right` : "not met yet";
    const mark = asked > 0 && (right === asked ? "✓" : Math.floor((100 * right) / asked));
    return h("td", { class: grade ?? "unmet", "aria-label": words, title: words }, mark);
  });
  const legend = GRADES.map(([, grade, words]) =>
    h("li", h("b", { class: grade }, "\u00a0"), words),
  );
  return sheet("Accuracy by hand", "percent right", chart, h("ul.legend", legend));
}

/** The very cards are named, since three of them may be played otherwise than their total.
 * @param {ShownAnswer} mistake */
function askedInWords({ asked, hand }) {
  const cards = hand.map((rank) => face("A23456789T"[rank - 1])).join(",");
  const against = asked.slice(asked.indexOf(" v "));
  return asked.includes(" v ") ? cards + against : capital(asked);
}

/** @param {ShownRecord} record */
function mistakes({ mistakes }) {
  const lines = mistakes.map((each) => {
    const left = each.decks_left && `${plural(each.decks_left, "deck")} left`;
    const where = [sourceName(each.source), counts(each.count), left].filter(Boolean).join(" · ");
    const right = each.right === null ? "" : `; right was ${answerInWords(each, "right")}`;
    return h(
      "li",
      h("b", askedInWords(each)),
      h("span.cost", costInWords(each)),
      h("span", `Answered ${answerInWords(each, "given")}${right}`),
      h("span.note", where),
    );
  });
  return lines.length > 0 && sheet("Recent mistakes", "newest first", h("ol.mistakes", lines));
}
