// The planner: a question, the plan with its plots, and earlier plans beside it.

import { h } from "../dom.js";
import { box, maySet, send, setting } from "../state.js";
import { button, form, labelled, listing, note, select, sheet, typedNumber } from "../widgets.js";
import { capital, counts, inCurrency, money, percent, signed } from "../words.js";
import { plot } from "./plot.js";

/** Each number's label, and the setting or the words that stand in when it is left empty. */
const NUMBERS = {
  bankroll: ["Bankroll", "advisor.bankroll"],
  spread: ["Spread, 1 to", "8"],
  unit: ["Unit", "advisor.unit"],
  risk: ["Or risk of ruin, %", "any"],
  cut_card: ["Cut card at, %", "table.cut_card"],
  others: ["Other players", "0"],
  sit_out: ["Sit out at or below", "never"],
  rounds_per_hour: ["Rounds an hour", "100"],
  top: ["Only the top indices", "all"],
};
/** @type {[string, string][]} */
const PLAYS = [
  ["indices", "Indices"],
  ["basic", "The chart"],
  ["exact", "Exact play"],
];
const HOURS = 500;
/** Counts rarer than this would stretch the plots, and say little. */
const RARE = 0.004;

/** @type {{ count: Value | null, play: string }} */
const method = { count: null, play: "indices" };
/** @type {string | null} */
let chosen = null;

export function plannerView() {
  const { plans } = box;
  if (!plans || !box.form || !box.settings) return null;
  const plan = plans.made.find((each) => each.id === chosen) ?? plans.made.at(-1);
  const empty = sheet(
    "Your plan",
    null,
    note(
      "What to bet with this bankroll in this game, what that wins, and how likely it is to go broke.",
    ),
  );
  return h(
    "div.page.planner",
    question(plans.progress, plans.failure),
    h(
      "div.stack",
      plan ? result(plan) : empty,
      plan && plans.made.length > 1 && comparison(plans.made, plan),
    ),
  );
}

/** @param {number | null} progress @param {string | null} failure */
function question(progress, failure) {
  const options = box.form?.fields.find((field) => field.name === "advisor.count")?.options ?? [];
  const numbers = Object.entries(NUMBERS).map(([name, [label, usual]]) => {
    const inputmode = name === "sit_out" ? "text" : "decimal";
    const placeholder = String(setting(usual) ?? usual);
    return labelled(label, h("input", { name, placeholder, inputmode, autocomplete: "off" }));
  });
  const working = progress !== null && [
    h("progress", { value: progress, "aria-label": "Planning" }),
    button("Stop", () => send({ do: "stop_plan" }, "Stop")),
  ];
  return sheet(
    "Plan your bets",
    null,
    note(capital(box.settings?.house_rules.join(" · ") ?? "")),
    form(
      ask,
      { class: "stack" },
      h(
        "div.fields",
        labelled(
          "Count",
          select(options, method.count ?? setting("advisor.count"), (to) => (method.count = to)),
        ),
        labelled(
          "Play by",
          select(PLAYS, method.play, (to) => (method.play = to)),
        ),
        numbers,
        labelled(
          "Or judge this ramp",
          h("input", { name: "ramp", placeholder: "1 2 4 6 8", autocomplete: "off" }),
        ),
      ),
      h("div.row", working || h("button.main", "Make the plan")),
      failure && h("p.refusal", { role: "alert" }, capital(failure)),
    ),
  );
}

/** @param {Record<string, string>} typed */
function ask(typed) {
  const given = Object.entries(NUMBERS).filter(([name]) => typed[name].trim());
  const numbers = given.map(([name, [label]]) => {
    const text = name === "spread" ? typed[name].replace(/^\s*1\s*(-|:|to)/, "") : typed[name];
    return [name, typedNumber(text, label, name !== "risk")];
  });
  if (numbers.some(([, number]) => number === null)) return;
  chosen = null;
  send(
    { do: "plan", ...method, ...Object.fromEntries(numbers), ramp: typed.ramp.trim() || null },
    "Plan",
  );
}

/** @param {Plan} plan */
function result(plan) {
  const steps = plan.ramp.map(([when, bet]) =>
    h("li", h("span", counts(when)), h("b", bet ? money(bet) : "Sit out")),
  );
  const use = plan.in_use
    ? h("p.up", "✓ The advisor and the trainer bet by this plan")
    : maySet() &&
      button("Use this plan", () => send({ do: "use_plan", id: plan.id }, "Use this plan"), {
        class: "main",
      });
  const figures = plan.figures.map(([name, text]) =>
    h("div", h("dt", inCurrency(name)), h("dd", inCurrency(text))),
  );
  const rows = plan.counts.map((row) => [signed(row.count), ...row.text, row.units]);
  const table = listing([plan.by, "Met", "Edge", "Variance", "Units"], rows);
  /** @param {Element} element */
  const mounted = (element) => element.scrollIntoView({ block: "nearest" });
  return [
    sheet(
      plan.title,
      null,
      h(
        "p.summary",
        { key: plan.id, class: plan.verdict === "wins" ? "up" : "down", mounted },
        inCurrency(plan.summary),
      ),
      note(`Bets by ${plan.by.toLowerCase()}`),
      h("ol.steps", steps),
      h("div.row", use),
      h("dl.pairs", figures),
      note(capital(plan.game.join(" · "))),
    ),
    h("div.columns", plots(plan)),
    h("details.sheet", h("summary", "Each count"), scrolling("Each count", table)),
  ];
}

/** @param {string} label @param {Child} table */
const scrolling = (label, table) =>
  h("div.scrolling", { tabindex: 0, role: "group", "aria-label": label }, table);

/** @param {Plan} plan */
function plots({ counts: all, by, bankroll, win_per_hour: win, deviation_per_hour: swing }) {
  const common = all.filter((row) => row.frequency >= RARE).map((row) => row.count);
  const rows = all.filter(
    ({ count }) => count >= Math.min(...common) && count <= Math.max(...common),
  );
  const every = Math.ceil(rows.length / 8);
  const ticks = rows.map(({ count }) => (count % every ? "" : signed(count)));
  /** @param {number} errors @returns {Point[]} */
  const edge = (errors) => rows.map((row) => [row.count, row.edge + errors * row.error]);
  /** @param {number} deviations @returns {Point[]} */
  const bank = (deviations) =>
    Array.from({ length: 51 }, (_, step) => {
      const hours = HOURS * (step / 50) ** 2;
      return [hours, bankroll + win * hours + deviations * swing * Math.sqrt(hours)];
    });
  /** @param {Point[][]} lines @returns {[number, number]} */
  const range = (...lines) => {
    const values = lines.flat().map(([, value]) => value);
    return [Math.min(...values), Math.max(...values)];
  };
  /** @type {Point[]} */
  const bets = rows.map((row) => [row.count, row.bet]);
  /** @type {Point[]} */
  const met = rows.map((row) => [row.count, row.frequency]);
  /** @param {number} amount */
  const whole = (amount) => money(Math.round(amount));
  const byCount = `by ${by.toLowerCase()}`;
  /** @param {string} title @param {string} aside @param {Omit<import("./plot.js").Plot, "label">} shown */
  const titled = (title, aside, shown) =>
    sheet(title, aside, plot({ label: `${title}, ${aside}`, ...shown }));
  return [
    titled("Edge", byCount, {
      line: edge(0),
      band: [edge(1), edge(-1)],
      range: range(edge(1), edge(-1)),
      format: percent,
      ticks,
    }),
    titled("Bet", byCount, { bars: bets, range: range(bets, [[0, 0]]), format: whole, ticks }),
    titled("Rounds dealt", byCount, {
      bars: met,
      range: range(met, [[0, 0]]),
      format: (part) => `${Math.round(100 * part)}%`,
      ticks,
    }),
    titled("Bankroll", "two times in three, within the band", {
      line: bank(0),
      band: [bank(1), bank(-1)],
      range: range(bank(1), bank(-1)),
      base: bankroll,
      format: whole,
      ticks: ["0", `${HOURS / 2}`, `${HOURS} hours`],
    }),
  ];
}

/** @param {Plan[]} plans @param {Plan} shown */
function comparison(plans, shown) {
  const picks = plans.map((plan) =>
    button(plan === shown ? "Shown" : "Show", () => (chosen = plan.id), { off: plan === shown }),
  );
  // The last figure's label names the bankroll, which may differ from plan to plan.
  const rows = shown.figures.map(([name], place) => [
    inCurrency(name).replace(/^Risk.*/, "Risk of ruin"),
    ...plans.map((plan) => inCurrency(plan.figures[place][1])),
  ]);
  const banks = ["Bankroll", ...plans.map((plan) => money(plan.bankroll))];
  const table = listing(
    ["Plan", ...plans.map((plan) => plan.title)],
    [banks, ...rows, ["In full", ...picks]],
  );
  return sheet("Side by side", "the latest plans", scrolling("Side by side", table));
}
