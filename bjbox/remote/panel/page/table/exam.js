// The test: Play's own felt and controls at a private table, and then the report.

import { h } from "../dom.js";
import { box, open, send } from "../state.js";
import { button, confirmFirst, figure, note, openDialog, sheet } from "../widgets.js";
import { capital, counts, face, money, plural, share, signed, suit } from "../words.js";
import { mistakeInWords } from "./correction.js";
import { startDrill } from "./drills.js";
import { play } from "./play.js";
import { namedTray, tray } from "./tray.js";

const quit = () => send({ do: "quit", mode: "trainer" }, "Quit");

/** @param {ShownDrill} drill @param {boolean} own */
export function exam({ seats, progress, tray: discards, starts_at: from }, own) {
  const { status } = box;
  // Play's views seat whoever is in the status, and here those are the test's players.
  box.status = { ...status, players: seats };
  const table = play(false);
  box.status = status;
  const [shoe, shoes] = progress ?? [];
  const isNew = discards?.cards === 0 && status.betting;
  const words = isNew ? `New shoe: count from ${signed(from ?? 0)}` : "";
  const larger = () =>
    openDialog("The discard tray", () => {
      const now = box.status.drill?.tray;
      return now && namedTray(now);
    });
  const end = () => confirmFirst("End the test?", "You get a report, but no pass.", "End it", quit);
  const top = h(
    "div.drill.exam",
    discards && button(tray(discards), larger, { class: "small-tray" }),
    h("h2", `Shoe ${shoe} of ${shoes}`),
    h("p", words),
    own ? button("End", end, { keys: "Escape" }) : button("Back", () => open("trainer")),
  );
  return { ...table, top, look: "test" };
}

/** @param {ShownReport} report @param {boolean} own */
export function report(report, own) {
  const { passed, finished, rounds, asked, right, seconds, errors, win_per_100: win } = report;
  const { student, course } = box.status;
  const mark = course.find((stage) => stage.drill === "test");
  const figures = [
    ["Right", `${right} of ${asked} (${share(right, asked)})`],
    ["Time for an answer", `${seconds} s`],
    ["Your strategy, played perfectly", win === null ? "Working it out…" : money(win, "+")],
    ["Your errors", money(-report.cost_per_100)],
  ].map(figure);
  const onward = own
    ? [button("Again", () => startDrill(student, "test")), button("Done", quit, { class: "main" })]
    : button("Back", () => open("trainer"));
  const verdict = passed ? "✓ Passed" : finished ? "Not passed" : "Not finished";
  return h(
    "div.page.report",
    sheet(
      h("b", { class: passed ? "passed" : "cost" }, verdict),
      plural(rounds, "round"),
      h("dl.pairs", figures.slice(0, 2)),
      note(`A pass takes ${mark?.pass_percent}% right, at ${mark?.pass_seconds} s or less.`),
      h("h3", "For each 100 rounds"),
      h("dl.pairs", figures.slice(2)),
      h("div.row", onward),
    ),
    errors.length > 0 &&
      sheet(plural(errors.length, "error"), "in order", h("ol.mistakes", errors.map(error))),
  );
}

/** @param {Slip} slip */
function error(slip) {
  const { kind, asked, cards, upcard } = slip;
  /** @param {string[]} some */
  const named = (some) => some.map((card) => face(card) + suit(card)).join(" ");
  const hand = upcard && `${named(cards)} v ${named([upcard])}`;
  const where = [
    `Round ${slip.round}`,
    slip.count.startsWith("TC") && counts(slip.count),
    `RC${signed(slip.running_count).replace(/^0/, " 0")}`,
    `${slip.decks_left.toFixed(1)} decks left`,
    kind === "count" && `after ${named(cards)}`,
  ];
  return h(
    "li",
    h("b", hand || capital(asked)),
    h("span.cost", kind !== "count" && money(slip.cost)),
    h("span", mistakeInWords(slip), slip.index && ` · ${counts(slip.index)}`),
    h("span.note", where.filter(Boolean).join(" · ")),
  );
}
