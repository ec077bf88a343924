// The planner: three questions, an answer in a sentence, and the rest one tap away.

import { h } from "../dom.js";
import { box, maySet, send, setting } from "../state.js";
import {
  button,
  figure,
  form,
  labelled,
  listing,
  note,
  select,
  sheet,
  typedNumber,
} from "../widgets.js";
import { betOn, capital, counts, inCurrency, money, percent, signed } from "../words.js";
import { plot } from "./plot.js";

const USUAL_HOURS = 4;
/** Each number's label, and the setting or the words that stand in when it is left empty. */
const FIRST_NUMBERS = {
  bankroll: ["Bankroll", "advisor.bankroll"],
  unit: ["Smallest bet", "advisor.unit"],
  hours: ["Hours of play", String(USUAL_HOURS)],
};
const MORE_NUMBERS = {
  goal: ["Goal to win", "none"],
  spread: ["Spread, 1 to", "8"],
  risk: ["Risk of ruin, %", "any"],
  sit_out: ["Sit out at or below", "never"],
  cut_card: ["Cut card at, %", "table.cut_card"],
  others: ["Other players", "0"],
  rounds_per_hour: ["Rounds an hour", "100"],
  top: ["Only the top indices", "as set"],
};
const FRACTIONS = ["hours", "risk"];
/** @type {[Value, string][]} */
const PLAYS = [
  ["indices", "Indices"],
  ["basic", "The chart"],
  ["exact", "Exact play"],
];
/** @type {[Value, string][]} */
const HANDS = [
  [1, "One"],
  [2, "One or two"],
];
/** How far the bankroll's plot runs for a plan that has no trip. */
const LONG_RUN_HOURS = 500;
/** Counts rarer than this would stretch the plots, and say little. */
const RARE = 0.004;

/** What has been picked from the lists. The box's settings stand in for the rest.
 * @type {Record<string, Value>} */
const picked = { play: "indices", hands: 1 };
/** What has been typed, so that it is still there after a look at another view.
 * @type {Record<string, string>} */
const kept = {};
/** @param {{ target: HTMLInputElement }} event */
const keep = ({ target }) => Object.assign(kept, { [target.name]: target.value });
/** @type {string | null} */
let chosen = null;

export function plannerView() {
  const { plans } = box;
  if (!plans || !box.form || !box.settings) return null;
  const plan = plans.made.find((each) => each.id === chosen) ?? plans.made.at(-1);
  const empty = sheet(
    "Your plan",
    null,
    note("What to bet, how likely you are to end ahead, and how likely to lose it all."),
  );
  return h(
    "div.page.planner",
    question(plans),
    h(
      "div.stack",
      plan ? answer(plan) : empty,
      plan && plans.made.length > 1 && comparison(plans, plan),
      plan && workings(plan),
    ),
  );
}

/** @param {ShownPlans} plans */
function question({ progress, failure }) {
  const working = progress !== null && [
    h("progress", { value: progress, "aria-label": "Planning" }),
    button("Stop", () => send({ do: "stop_plan" }, "Stop")),
  ];
  const ramp = h("input", {
    name: "ramp",
    value: kept.ramp,
    placeholder: "1 2 4 2x6",
    autocomplete: "off",
  });
  const more = h(
    "div.fields",
    numberFields(MORE_NUMBERS),
    list("hands", "Hands", HANDS),
    list("count", "Count"),
    list("play", "Play by", PLAYS),
    list("decks_to", "Judge decks to"),
    list("rounding", "Round the count"),
    labelled("Or judge this ramp", ramp),
  );
  const rules = note(capital(box.settings?.house_rules.join(" · ") ?? ""));
  return sheet(
    "Plan your bets",
    null,
    form(
      ask,
      { class: "stack", oninput: keep },
      h("div.fields.first", numberFields(FIRST_NUMBERS)),
      h("details", h("summary", "More options"), h("div.stack", more, rules)),
      h("div.row", working || h("button.main", "Make the plan")),
      failure && h("p.refusal", { role: "alert" }, capital(failure)),
    ),
  );
}

/** @param {Record<string, string[]>} numbers */
const numberFields = (numbers) =>
  Object.entries(numbers).map(([name, [label, usual]]) => {
    const inputmode = name === "sit_out" ? "text" : "decimal";
    const placeholder = String(setting(usual) ?? usual);
    return labelled(
      label,
      h("input", { name, value: kept[name], placeholder, inputmode, autocomplete: "off" }),
    );
  });

/** With no `options`, they are those of the advisor's setting of that name.
 * @param {string} name @param {string} label @param {[Value, string][]} [options] */
function list(name, label, options) {
  const dotted = `advisor.${name}`;
  const all = options ?? box.form?.fields.find((field) => field.name === dotted)?.options ?? [];
  return labelled(
    label,
    select(all, picked[name] ?? setting(dotted), (to) => (picked[name] = to)),
  );
}

/** @param {Record<string, string>} typed */
function ask(typed) {
  const fields = Object.entries({ ...FIRST_NUMBERS, ...MORE_NUMBERS });
  const numbers = fields
    .filter(([name]) => typed[name].trim())
    .map(([name, [label]]) => {
      const text = name === "spread" ? typed[name].replace(/^\s*1\s*(-|:|to)/, "") : typed[name];
      return [name, typedNumber(text, label, !FRACTIONS.includes(name))];
    });
  if (numbers.some(([, number]) => number === null)) return;
  chosen = null;
  const ramp = typed.ramp.trim().replaceAll(box.status.currency, "$") || null;
  // A ramp says for itself how many hands it plays.
  const asked = { hours: USUAL_HOURS, ...picked, ...Object.fromEntries(numbers), ramp };
  send({ do: "plan", ...asked, hands: ramp ? null : picked.hands }, "Plan");
}

/** @param {ShownPlan} plan */
function answer(plan) {
  const steps = plan.ramp.map(([when, hands, each]) =>
    h("li", h("span", counts(when)), h("b", betOn(hands, each))),
  );
  const use = plan.in_use
    ? h("p.up", "✓ The advisor and the trainer bet by this plan")
    : maySet() &&
      button("Use this plan", () => send({ do: "use_plan", id: plan.id }, "Use this plan"), {
        class: "main",
      });
  /** @param {Element} element */
  const mounted = (element) => element.scrollIntoView({ block: "nearest" });
  const summary = h(
    "div.summary",
    { key: plan.id, mounted },
    h("p", inCurrency(plan.answer)),
    h("p", { class: plan.verdict === "wins" ? "up" : "down" }, inCurrency(plan.remarks)),
  );
  return sheet(
    "Your plan",
    plan.title,
    summary,
    note(`Bets by ${plan.by.toLowerCase()}`),
    h("ol.steps", steps),
    h("div.row", use),
  );
}

/** @param {ShownPlan} plan */
function workings(plan) {
  const figures = plan.figures.map(([name, text]) => figure([inCurrency(name), inCurrency(text)]));
  const rows = plan.count_table.map(([when, ...cells]) => [counts(when), ...cells]);
  const table = listing([plan.by, "Met", "Edge", "Variance", "Units"], rows);
  const game = note(capital(plan.game.join(" · ")));
  return [
    bankrollPlot(plan),
    h("details.sheet", h("summary", "All the figures"), h("dl.pairs", figures), game),
    h(
      "details.sheet",
      h("summary", "Each count"),
      h("div.stack", h("div.columns", countPlots(plan)), scrolling("Each count", table)),
    ),
  ];
}

/** @param {string} label @param {Child} table */
const scrolling = (label, table) =>
  h("div.scrolling", { tabindex: 0, role: "group", "aria-label": label }, table);

/** @param {Point[][]} lines @returns {[number, number]} */
function range(...lines) {
  const values = lines.flat().map(([, value]) => value);
  return [Math.min(...values), Math.max(...values)];
}

/** @param {number} amount */
const whole = (amount) => money(Math.round(amount));

/** @param {string} title @param {string} aside @param {Omit<import("./plot.js").Plot, "label">} shown */
const titled = (title, aside, shown) =>
  sheet(title, aside, plot({ label: `${title}, ${aside}`, ...shown }));

/** @param {ShownPlan} plan */
function bankrollPlot({ bankroll, hours: trip, win_per_hour: win, deviation_per_hour: swing }) {
  const last = trip ?? LONG_RUN_HOURS;
  /** @param {number} deviations @returns {Point[]} */
  const bank = (deviations) =>
    Array.from({ length: 51 }, (_, step) => {
      const hours = last * (step / 50) ** 2;
      return [hours, Math.max(bankroll + win * hours + deviations * swing * Math.sqrt(hours), 0)];
    });
  return titled("Your bankroll", "within the band two times in three", {
    line: bank(0),
    band: [bank(1), bank(-1)],
    range: range(bank(1), bank(-1)),
    base: bankroll,
    format: whole,
    ticks: ["0", `${last / 2}`, last === 1 ? "1 hour" : `${last} hours`],
  });
}

/** @param {ShownPlan} plan */
function countPlots({ counts: all, by }) {
  const common = all.filter((row) => row.frequency >= RARE).map((row) => row.count);
  const rows = all.filter(
    ({ count }) => count >= Math.min(...common) && count <= Math.max(...common),
  );
  const every = Math.ceil(rows.length / 8);
  const ticks = rows.map(({ count }) => (count % every ? "" : signed(count)));
  /** @param {number} errors @returns {Point[]} */
  const edge = (errors) => rows.map((row) => [row.count, row.edge + errors * row.error]);
  /** @type {Point[]} */
  const bets = rows.map((row) => [row.count, row.bet * row.hands]);
  /** @type {Point[]} */
  const met = rows.map((row) => [row.count, row.frequency]);
  const byCount = `by ${by.toLowerCase()}`;
  return [
    titled("Edge", byCount, {
      line: edge(0),
      band: [edge(1), edge(-1)],
      range: range(edge(1), edge(-1)),
      format: percent,
      ticks,
    }),
    titled("Total bet", byCount, {
      bars: bets,
      range: range(bets, [[0, 0]]),
      format: whole,
      ticks,
    }),
    titled("Rounds dealt", byCount, {
      bars: met,
      range: range(met, [[0, 0]]),
      format: (part) => `${Math.round(100 * part)}%`,
      ticks,
    }),
  ];
}

/** @param {ShownPlans} plans @param {ShownPlan} shown */
function comparison({ made, asked, results }, shown) {
  const picks = made.map((plan) =>
    button(plan === shown ? "Shown" : "Show", () => (chosen = plan.id), { off: plan === shown }),
  );
  /** @param {Record<string, string[]>} lines @param {string} tag */
  const rows = (lines, tag) =>
    Object.entries(lines).map(([label, cells]) => [
      inCurrency(label),
      ...cells.map((cell) => h(tag, inCurrency(cell))),
    ]);
  const table = listing(
    ["Plan", ...made.map((_, place) => String(place + 1))],
    [...rows(asked, "b.asked"), ...rows(results, "span"), ["In full", ...picks]],
  );
  return h(
    "div.compared",
    sheet("Side by side", "only what differs", scrolling("Side by side", table)),
  );
}
