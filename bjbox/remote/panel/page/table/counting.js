// The drills in which cards are counted: a run on the screen, a real deck and a real table.

import { h } from "../dom.js";
import { box, isLegal, move, mustWait, setting } from "../state.js";
import { load, store } from "../storage.js";
import { settingRows } from "../views/settings.js";
import { button, confirmFirst, moveButton, openDialog, say } from "../widgets.js";
import { signed } from "../words.js";
import { enter, rankPad, strip } from "./entering.js";
import { bareFelt, looseCards } from "./felt.js";
import { tagTable } from "./tags.js";

const PAUSED_SECONDS = 0.4;

/** The position of the run that this page started, and how many of its cards were on show here. */
let run = load("sessionStorage", "run", { position: -1, shown: 0, length: 0 });

/** Nobody can count cards that a stall, a cut or sleep kept from them, so the run starts again.
 * @param {number} late Seconds for which this status was held up. */
export function replayIfMissed(late) {
  const { drill, position } = box.status;
  if (position !== run.position || !isLegal("replay") || document.hidden) return;
  if (run.shown > run.length) return;
  const [shown, length] = drill?.progress ?? [run.length + 1, run.length];
  const stalled = late > Math.max(PAUSED_SECONDS, (drill?.pace ?? 0) / 2);
  if (stalled || shown > run.shown + 1) begin("replay", "Start again");
  else remember({ position, shown, length });
}

/** @param {string} command @param {string} label */
async function begin(command, label) {
  remember({ ...run, position: -1 });
  const { error } = await move({ do: command }, label);
  const { position, drill } = box.status;
  if (error) return;
  remember({
    position,
    shown: 0,
    length: drill?.progress?.[1] ?? Number(setting("trainer.cards")),
  });
  replayIfMissed(0); // The answer itself may have been held up.
}

/** @param {typeof run} latest */
function remember(latest) {
  run = latest;
  store("sessionStorage", "run", run);
}

/** @param {string} label */
const next = (label) => moveButton(label, { do: "next" }, { class: "main", keys: "Enter" });

/** @param {ShownDrill} drill */
export function countDown({ stage, cards, progress, starts_at: from, pace, tags }) {
  const start = `${box.status.count}, from ${signed(from ?? 0)}`;
  if (stage === "ready") {
    const names = ["trainer.cards", "trainer.pace", "trainer.pairs", "trainer.speed_up"];
    const options = () => openDialog("Counting", () => settingRows(names));
    const go = () => begin("next", "Start");
    const length = `${setting("trainer.cards") ?? "Some"} cards, ${pace} s each`;
    return {
      felt: bareFelt(tagTable(tags), h("p.lead", length)),
      controls: [
        say("Ready?", start),
        h(
          "div.actions",
          !box.me.guest && button("Options", options),
          button("Start", go, { class: "main", keys: "Enter", off: mustWait() }),
        ),
      ],
    };
  }
  const [done, all] = progress ?? [0, 1];
  const again = button("Start again", () => begin("replay", "Start again"), { off: mustWait() });
  // The cards step from side to side, so that two alike are not taken for one.
  const stepping = h("div.stepping", { "--side": done % 2 ? -1 : 1 }, looseCards(cards, done));
  return {
    felt: bareFelt(done ? stepping : h("p.lead", "Get ready…")),
    controls: [
      say("Keep the count", start),
      h("progress", { max: all, value: done, "aria-label": "Cards shown" }),
      h("div.row", again),
    ],
  };
}

/** @param {ShownDrill} drill */
export function realDeck({ stage, cards, seconds }) {
  const clock = h("p.prompt", { role: "timer" }, `${seconds ?? 0} s`);
  if (stage === "ready") {
    const how = h("p.lead", "Set a few cards aside, face down. Then count the rest from 0.");
    return { felt: bareFelt(how), controls: [say("Ready?"), h("div.actions", next("Start"))] };
  }
  if (stage === "counting") {
    const cancel = moveButton("Cancel", { do: "undo" });
    return {
      felt: bareFelt(clock),
      controls: [say("Count"), h("div.actions", cancel, next("Stop"))],
    };
  }
  if (stage === "marked") {
    return { felt: bareFelt(clock), controls: [say("Right!"), h("div.actions", next("Again"))] };
  }
  const lead = h("p.lead", "Turn over the cards that you set aside, and enter them.");
  return {
    felt: bareFelt(cards.length > 0 ? looseCards(cards) : lead),
    controls: cardEntry(cards, "Check"),
  };
}

/** @param {ShownDrill} drill */
export function realTable({ cards, starts_at: from }) {
  const lead = h(
    "p.lead",
    "Enter each card as it is dealt.",
    h("br"),
    `${box.status.count} starts at ${signed(from ?? 0)}.`,
  );
  const start = () => enter({ do: "new_shoe" }, "New shoe");
  const ask = () => confirmFirst("New shoe?", "The count starts again.", "New shoe", start);
  return { felt: bareFelt(lead), controls: cardEntry(cards, "Ask me", button("New shoe", ask)) };
}

/** @param {string[]} cards @param {string} onward @param {Child} [more] */
function cardEntry(cards, onward, more) {
  const go = () => enter({ do: "next" }, onward);
  return [
    strip(cards.map((card, id) => ({ id, card, place: null, key: null }))),
    rankPad((card, label) => enter({ do: "card", card }, label)),
    h("div.row", more, button(onward, go, { class: "main", keys: "Enter", off: !isLegal("next") })),
  ];
}
