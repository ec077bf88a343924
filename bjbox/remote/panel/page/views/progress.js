// Progress: a drill's accuracy and speed day by day, the best times, and the tests taken.

import { h } from "../dom.js";
import { drillTitle } from "../table/drills.js";
import { labelled, listing, note, select, sheet } from "../widgets.js";
import { money } from "../words.js";
import { plot } from "./plot.js";

const TESTS = 10;
const BY_THE_DECK = ["counting", "real deck"];

let chosen = "";

/** @param {ShownRecord} record */
export const progress = (record) =>
  record.days.length > 0 && h("div.columns", byDay(record), tests(record.days));

/** @param {ShownDay} day */
const dayName = ({ day, date }) =>
  date
    ? new Date(`${date}T12:00`).toLocaleDateString("en-US", { month: "short", day: "numeric" })
    : `Day ${day}`;

/** @param {ShownRecord} record */
function byDay({ days, best_decks: best }) {
  const drills = [...new Set(days.flatMap((day) => Object.keys(day.drills)))];
  if (drills.length === 0) return null;
  const drill = drills.includes(chosen) ? chosen : drills[0];
  const practised = days.filter((day) => day.drills[drill]);
  /** @type {[string, string][]} */
  const options = drills.map((name) => [name, drillTitle(name)]);
  /** @param {string} title @param {string} unit @param {(it: ShownPractice) => number | null} of */
  const bars = (title, unit, of) => {
    const values = practised.map((day) => of(day.drills[drill]));
    const each = practised.map((day, at) => `${dayName(day)} ${values[at] ?? "no "}${unit}`);
    const ends = [...new Set([practised[0], practised[practised.length - 1]])];
    return [
      h("h3", title, " ", h("b", `${values.at(-1) ?? "–"}${unit}`)),
      plot({
        label: each.join(", "),
        bars: values.map((value, at) => [at, value ?? 0]),
        range: [0, unit === "%" ? 100 : Math.ceil(Math.max(...values.map(Number)))],
        format: (value) => `${value}${unit}`,
        ticks: practised.length > 5 ? [ends.map(dayName).join(" to ")] : practised.map(dayName),
      }),
    ];
  };
  const per = BY_THE_DECK.includes(drill) ? "a deck" : "an answer";
  return sheet(
    "Day by day",
    null,
    labelled(
      "Drill",
      select(options, drill, (name) => (chosen = name)),
    ),
    bars("Right", "%", (it) => Math.floor((100 * it.right) / it.asked)),
    bars(`Time for ${per}`, " s", (it) => it.seconds),
    Object.entries(best).map(([name, seconds]) =>
      note(`Best in ${drillTitle(name)}: a deck counted in ${seconds} s`),
    ),
  );
}

/** @param {ShownDay[]} days */
function tests(days) {
  const rows = days.flatMap((day) =>
    day.tests.map((test) => [
      dayName(day),
      test.passed ? "✓ Passed" : test.finished ? "Failed" : "Given up",
      `${test.asked - test.right} in ${test.asked}`,
      money(test.cost_per_100),
    ]),
  );
  const table = listing(["Day", "Result", "Errors", "Cost in 100"], rows.reverse().slice(0, TESTS));
  return sheet("Tests", "newest first", rows.length > 0 ? table : note("None has been taken yet."));
}
