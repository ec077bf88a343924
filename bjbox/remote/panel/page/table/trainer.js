// The drills: their menu, and each one on the felt.

import { h } from "../dom.js";
import {
  actsFor,
  box,
  isLegal,
  legalActions,
  move,
  mustWait,
  open,
  playerOf,
  send,
  setting,
} from "../state.js";
import { load, store } from "../storage.js";
import { askWho } from "../views/identity.js";
import { settingRows } from "../views/settings.js";
import {
  button,
  confirmFirst,
  labelled,
  moveButton,
  note,
  openDialog,
  select,
} from "../widgets.js";
import { actionName, capital, counts, plural, share, signed } from "../words.js";
import { coachTile } from "./coach.js";
import { answerInWords, correction, givens, numberPad, workingInWords } from "./correction.js";
import { course, pickCells, stageMarks, stagePassed } from "./course.js";
import { enter, rankPad, strip } from "./entering.js";
import { exam, report } from "./exam.js";
import { bareFelt, felt, looseCards } from "./felt.js";
import { recount, tagCards, tagTable } from "./tags.js";
import { namedTray } from "./tray.js";
import { actionButtons } from "./values.js";

/** The sign on each drill's tile. @type {Record<string, string>} */
const SIGNS = {
  flash: "16vT",
  index: "≥+3",
  counting: "±1",
  "true count": "9÷3",
  "real deck": "52",
  "real table": "312",
  tags: "K−1",
  decks: "3½",
  ramp: "1–8",
  test: "99%",
};
const PACKS = {
  hard: "Hard",
  soft: "Soft",
  pairs: "Pairs",
  surrender: "Surrender",
  weakest: "Weakest",
};
const PAUSED_SECONDS = 0.4;

/** The position of the run that this page started, and how many of its cards were on show here. */
let run = load("sessionStorage", "run", { position: -1, shown: 0, length: 0 });

/** The drill that was last on show, for its score. @type {ShownDrill & { student: number } | null} */
let last = null;

export function trainer() {
  const { drill } = box.status;
  if (!drill) return { page: menu() };
  last = { ...drill, student: box.status.student };
  if (drill.report) return { page: report(drill.report, isOwn()) };
  if (drill.name === "test")
    return { ...exam(drill, isOwn()), ...(isOwn() ? {} : { controls: onlooker() }) };
  const title = drillTitle(drill.name);
  const asking = drill.name === "real table" && drill.stage === "asking";
  const leave = () => (isOwn() ? enter({ do: "quit" }, "Quit") : open("trainer"));
  const quit = button(!isOwn() ? "Back" : asking ? "Skip" : "Quit", leave, { keys: "Escape" });
  const people = box.status.players.filter((each) => each.player);
  const detail = [people.length > 1 && playerOf(box.status.student)?.name, score(drill)];
  const heading = h("div.drill", h("h2", title), h("p", detail.filter(Boolean).join(" · ")), quit);
  const top = [heading, isOwn() && stageMarks(drill)];
  // At a real table it is a friend who enters the cards.
  const watching = !isOwn() && drill.stage !== "keying";
  return { top, ...stage(drill), ...(watching ? { controls: onlooker() } : {}) };
}

/** @param {string} name */
export const drillTitle = (name) => box.form?.drills[name]?.title ?? capital(name);

/** Whether this browser answers for the player whose drill it is looking at. */
export const isOwn = () => actsFor(box.status.student);

const ownPractice = () =>
  box.me.player
    ? button("My own practice", () => open("trainer"))
    : button("Say who you are", askWho, { class: "main" });

function onlooker() {
  const name = playerOf(box.status.student)?.name;
  return [say(`${name} is practising`), h("div.actions", ownPractice())];
}

/** @param {number | null} player @param {string} drill
 * @param {{ pack?: string, cells?: string[] }} [cards] Which flash cards. */
export function startDrill(player, drill, cards) {
  open("trainer", player === box.me.player ? null : player);
  send({ do: "start", drill, ...cards, mode: "trainer" }, drillTitle(drill));
  location.hash = "table";
}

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

function menu() {
  const { me, status } = box;
  /** @type {[number | null, string][]} */
  const people = status.players
    .filter((p) => p.player && actsFor(p.player))
    .map((p) => [p.player, p.name]);
  const student = !isOwn()
    ? ownPractice()
    : me.player
      ? note(`Practising as ${playerOf(me.player)?.name}`)
      : people.length > 1 &&
        labelled(
          "Who is practising",
          select(people, status.student, (player) => open("trainer", player)),
        );
  const friends = status.players
    .filter((each) => each.drill === "real table" && each.player !== status.student)
    .map(({ name, player }) => button(`Enter cards for ${name}`, () => open("trainer", player)));
  const off = !isOwn() || !isLegal("start");
  const packs = Object.entries(PACKS).map(([pack, label]) =>
    button(label, () => startDrill(status.student, "flash", { pack }), { off }),
  );
  packs.push(button("Pick from the chart", pickCells, { off }));
  const drills = Object.entries(box.form?.drills ?? {}).map(([name, { title, about }]) => {
    const sign = h("i", { "aria-hidden": true }, SIGNS[name]);
    const label = [sign, h("b", title), h("span.note", about)];
    const start = button(label, () => startDrill(status.student, name), { class: "tile", off });
    return h("div.sheet", start, name === "flash" && h("div.choices", packs));
  });
  return h(
    "div.page",
    lastScore(),
    student,
    friends,
    course(off),
    h("div.columns.drills", drills, coachTile()),
  );
}

/** @param {ShownDrill} drill */
function score({ score, to_learn: toLearn }) {
  if (!score?.[1]) return "";
  return `${score[0]} of ${score[1]} right${toLearn ? ` · ${toLearn} to learn` : ""}`;
}

function lastScore() {
  if (!last?.score?.[1] || last.student !== box.status.student) return null;
  const {
    name,
    score: [right, asked],
  } = last;
  const words = `${drillTitle(name)}: ${right} of ${asked} right (${share(right, asked)})`;
  return h("p.score", { role: "status" }, words);
}

/** @param {ShownDrill} drill */
function stage(drill) {
  const { question, correction: mistake } = box.status;
  const { event } = box.status;
  if (event?.what === "stage passed" && box.status.paused) return stagePassed(event.name);
  if (drill.name === "flash" || drill.name === "index") return flashCard(drill);
  if (drill.name === "tags") return tagCards(drill, wasRight());
  if (wasRight())
    return { felt: bareFelt(toWorkFrom(drill) ?? h("p.prompt", "✓")), controls: praise() };
  if (question || mistake) {
    return {
      felt: bareFelt(toWorkFrom(drill) ?? h("p.prompt", mistake ? "✗" : "?")),
      controls: mistake ? correction(mistake) : question && numberPad(question),
    };
  }
  if (drill.name === "counting") return countDown(drill);
  if (drill.name === "real deck") return realDeck(drill);
  if (drill.stage === "keying") return realTable(drill);
  return { felt: bareFelt(), controls: say("Thinking…") };
}

/** @param {ShownDrill} drill */
function toWorkFrom(drill) {
  const { question } = box.status;
  if (drill.tray) return namedTray(drill.tray);
  if (drill.counts.length > 0) return recount(drill);
  return question?.asked === "bet" || question?.asked === "true count" ? givens(question) : null;
}

/** @param {string} title @param {string} [detail] */
const say = (title, detail) => h("div.call", h("h2", title), h("p", detail));

const wasRight = () => box.status.event?.what === "graded" && box.status.event.answer.correct;

export function praise() {
  const { event } = box.status;
  const answer = event?.what === "graded" ? event.answer : undefined;
  const { close_call: close, slow, standard } = answer ?? {};
  const by = standard === "indices" ? "index" : "chart";
  const [title, detail] = close
    ? ["A close call", `The ${by} says ${actionName(close)}, but these cards lose nothing`]
    : slow
      ? ["Right, but slow", "It will come back"]
      : answer && answer.given !== answer.right
        ? ["Close enough", `It is ${answerInWords(answer, "right")}`]
        : ["Right", answer && workingInWords(answer)];
  return [h("div.call.right", h("h2", `✓ ${title}`), h("p", detail)), h("div.actions")];
}

/** @param {string} label */
const next = (label) => moveButton(label, { do: "next" }, { class: "main", keys: "Enter" });

/** @param {ShownDrill} drill */
function flashCard({ count, decks_left: decks, stage }) {
  const { dealer, hands, correction: mistake } = box.status;
  /** @param {string} action */
  const choose = (action) => move({ do: "choose", action }, actionName(action));
  const at = counts(count).replace("TC", "True count ").replace("RC", "Running count ");
  const asked = legalActions().includes("insure") ? "Insurance?" : "Your play?";
  const asking = [
    say(
      stage === "thinking" ? "Thinking…" : at || asked,
      decks ? `${plural(decks, "deck")} left` : "",
    ),
    actionButtons(legalActions(), choose, { off: mustWait() }),
  ];
  const own = { name: mistake && at ? at : "You", hand: hands[0], mine: true };
  return {
    felt: felt({ name: "Dealer", hand: dealer }, [own]),
    controls: mistake ? correction(mistake) : wasRight() ? praise() : asking,
  };
}

/** @param {ShownDrill} drill */
function countDown({ stage, cards, progress, starts_at: from, pace, tags }) {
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
function realDeck({ stage, cards, seconds }) {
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
function realTable({ cards, starts_at: from }) {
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
