// The trainer's table: the drill under way, its question and the grade.

import { h } from "../dom.js";
import { box, legalActions, move, mustWait, open, playerOf } from "../state.js";
import { button, say } from "../widgets.js";
import { actionName, counts, plural, share } from "../words.js";
import { answerInWords, correction, givens, numberPad, workingInWords } from "./correction.js";
import { countDown, realDeck, realTable } from "./counting.js";
import { stageMarks, stagePassed } from "./course.js";
import { drillTitle, isOwn, menu, ownPractice } from "./drills.js";
import { enter } from "./entering.js";
import { exam, report } from "./exam.js";
import { bareFelt, felt } from "./felt.js";
import { recount, tagCards } from "./tags.js";
import { namedTray } from "./tray.js";
import { actionButtons } from "./values.js";

/** The drill that was last on show, for its score. @type {ShownDrill & { student: number } | null} */
let last = null;

export function trainer() {
  const { drill } = box.status;
  if (!drill) return { page: menu(lastScore()) };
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

function onlooker() {
  const name = playerOf(box.status.student)?.name;
  return [say(`${name} is practising`), h("div.actions", ownPractice())];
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
