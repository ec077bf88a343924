// The course: its stages and pass marks, the student's strategy, and picking cells to drill.

import { h } from "../dom.js";
import { box, maySet, send, setting } from "../state.js";
import { chartToPickFrom } from "../views/chart.js";
import { settingRows } from "../views/settings.js";
import { button, closeDialog, form, note, openDialog, sheet } from "../widgets.js";
import { plural } from "../words.js";
import { startDrill } from "./drills.js";
import { bareFelt } from "./felt.js";

const STRATEGY = ["count", "indices", "decks_to", "rounding", "unit", "ramp"];
const ALL_INDICES =
  "Your strategy has every index. Stage 7 teaches the famous ones, and its drill then adds the rest. " +
  "To learn and be tested on fewer, set Indices to 18 under My strategy.";

/** The cells that are picked. They are kept, so that the same ones can be drilled again.
 * @type {Set<string>} */
const picked = new Set();

const nextStage = () => box.status.course.find((stage) => stage.state === "next");

const goOn = () => send({ do: "continue", mode: "trainer" }, "Continue");

/** @param {boolean} off */
export function course(off) {
  const { course: stages, student } = box.status;
  const needed = stages.filter((stage) => stage.state !== "not needed");
  const passed = needed.filter((stage) => stage.state === "passed");
  const next = nextStage();
  const label = next ? "Continue" : "Test again";
  const rows = stages.map((stage, place) => {
    const sign = h("i", { "aria-hidden": true }, stage.state === "passed" ? "✓" : place + 1);
    const words = [sign, h("b", stage.title), h("span.note", standing(stage))];
    const state = { class: stage.state === "passed" && "passed", "aria-current": stage === next };
    return h(
      "li",
      button(words, () => startDrill(student, stage.drill), { ...state, off }),
    );
  });
  return sheet(
    "The course",
    `${passed.length} of ${needed.length} passed`,
    h(
      "div.row.wrapping",
      button(label, goOn, { class: "main", keys: "Enter", off }),
      button("My strategy", myStrategy),
    ),
    h("ol.stages", rows),
    setting("advisor.indices") === "all" && note(ALL_INDICES),
  );
}

/** @param {ShownStage} stage */
function standing(stage) {
  if (stage.state === "not needed") return "Your strategy does not need it";
  const mark = stage.state === "passed" ? "Passed" : `Needs ${passMark(stage)}`;
  return [mark, marksSoFar(stage)].filter(Boolean).join(". ");
}

/** @param {ShownStage} stage */
function passMark({ drill, pass_answers: answers, pass_percent: percent, pass_seconds: seconds }) {
  const of = answers ? ` of ${plural(answers, drill === "counting" ? "run" : "answer")}` : "";
  return `${percent}%${of}, ${seconds}\u00a0s ${drill === "counting" ? "a deck" : "each"}`;
}

/** @param {ShownStage} stage */
const marksSoFar = ({ asked, right, seconds }) =>
  asked ? `Lately ${right} of ${asked}, ${seconds}\u00a0s` : "";

/** Under a drill's title: how near its stage is to a pass. @param {ShownDrill} drill */
export function stageMarks({ name, in_course: inCourse }) {
  const stage = box.status.course.find((each) => each.drill === name);
  if (!stage || !inCourse || stage.state === "not needed") return null;
  if (stage.state !== "passed") return h("div.marks", note(standing(stage)));
  const next = nextStage();
  const onward = next && button(`Next: ${next.title}`, goOn, { class: "main" });
  return h("div.marks", note("✓ Stage passed"), onward);
}

/** @param {string} name */
export function stagePassed(name) {
  const title = box.status.course.find((stage) => stage.name === name)?.title;
  return {
    felt: bareFelt(h("p.prompt", "✓"), h("p.lead", title)),
    controls: [h("div.call.right", h("h2", "Stage passed")), h("div.actions")],
  };
}

function myStrategy() {
  openDialog("My strategy", () => [
    note("The drills, the test and the planner go by this, for everyone on this box."),
    settingRows(STRATEGY.map((name) => `advisor.${name}`)),
    ownIndices(),
    note("Hints, the advisor and the coach go by your indices when these two say Indices."),
    settingRows(["advisor.play", "trainer.grade_by"]),
  ]);
}

function ownIndices() {
  const name = `indices.${setting("advisor.count")}`;
  /** @param {Record<string, string>} typed */
  const save = ({ text }) => send({ do: "set", values: { [name]: text } }, "Your indices");
  const saved = String(setting(name) ?? "");
  const many = saved ? saved.split("\n").length : 0;
  const unused = many > 0 && setting("advisor.indices") !== "own";
  const example = "insurance 3\n16 v T stand 0\n12 v 2 stand 3";
  // The text is the field's default, so that an update from the box does not undo any typing.
  const field = {
    id: "own-indices",
    name: "text",
    rows: 6,
    placeholder: example,
    spellcheck: "false",
  };
  return form(
    save,
    { class: "own-indices", key: name + saved },
    h("label", { for: field.id }, "Your own indices, one to a line"),
    h("textarea", { ...field, disabled: !maySet(), autocapitalize: "off" }, saved),
    note(`${many} saved for this count.`, unused && " To play by these alone, set Indices to own."),
    h("button.main", { disabled: !maySet() }, "Save indices"),
  );
}

export function pickCells() {
  const drill = () => {
    closeDialog();
    startDrill(box.me.player ?? box.status.student, "flash", { cells: [...picked] });
  };
  openDialog("Tap the cells to drill", () => [
    box.chart ? chartToPickFrom(box.chart, picked) : note("Working the chart out…"),
    h(
      "div.row.pinned",
      button("Clear", () => picked.clear(), { off: picked.size === 0 }),
      button(`Drill ${plural(picked.size, "cell")}`, drill, {
        class: "main",
        off: picked.size === 0,
      }),
    ),
  ]);
}
