// The table view: a mode's figures, felt and controls, and on a wide screen a column beside them.

import { h } from "../dom.js";
import { box, seatedPeople, setting } from "../state.js";
import { chartRow } from "../views/chart.js";
import { question } from "../views/identity.js";
import { standings } from "../views/players.js";
import { figure, sheet } from "../widgets.js";
import { betOn, capital, percent, signed } from "../words.js";
import { waitingFor } from "./absent.js";
import { advisor } from "./advisor.js";
import { figuresButton, hidesFigures } from "./help.js";
import { lesson } from "./lesson.js";
import { play, quick } from "./play.js";
import { shoe } from "./shoe.js";
import { trainer } from "./trainer.js";
import { valueBars } from "./values.js";

/** `look` is the class that styles it, if that is not its mode's.
 * @typedef {{ top?: Child, felt: Child, controls: Child, look?: string }} Table */

/** @type {Record<Mode, (watching: boolean) => Table | { page: Child }>} */
const MODES = { play, quick, advisor, trainer, lesson };

export function tableView() {
  const { mode } = box.status;
  const asking = question();
  if (asking) return asking;
  const table = MODES[mode](false);
  if ("page" in table) return table.page;
  return h(
    "div.table",
    { key: mode, class: table.look ?? mode },
    table.top ? h("div.top", table.top) : h("div.top.with-figures", figures(), figuresButton()),
    table.felt,
    h("section.controls", { "aria-label": "Controls" }, table.controls),
    mode !== "trainer" && mode !== "lesson" && h("div.side", side()),
  );
}

export function televisionView() {
  const table = MODES[box.status.mode](true);
  if ("page" in table) return table.page;
  const { mode, tournament } = box.status;
  // The winner's felt has the standings on it already.
  const company =
    mode === "play" && (tournament ? !tournament.winners[0] : seatedPeople().length > 1);
  const aside = company && h("div.stack", standings(), h("p.awaited", waitingFor(true)));
  return h("div.television", { class: company && "company" }, table.felt, aside);
}

function side() {
  const { mode, advice, values, cell, hands } = box.status;
  const size = hands.find((hand) => hand.turn)?.cards.length ?? 2;
  const advised = advice && Object.keys(values).length > 0;
  return [
    shoe(),
    mode === "play" && standings(),
    advised &&
      sheet("Value", "of each unit bet", valueBars(values, advice), cell && chartRow(cell, size)),
  ];
}

function figures() {
  const { mode, running_count: running, true_count: trueCount, edge, bet } = box.status;
  const { unseen, advisor, cards_seen: seen, bet_hands: hands, shuffle_next: shuffle } = box.status;
  // The old shoe's count would invite a bet that the new shoe does not bear out.
  if (shuffle) return h("dl.figures", figure(["Next round", "New shoe"]));
  const left = (unseen ?? Object.values(advisor?.groups ?? {})).reduce((a, b) => a + b, 0);
  // Rounded down, as on the LCD: +1.96 must not read as +2.0.
  const tenths = trueCount !== null && signed(Math.floor(trueCount * 10 + 1e-7) / 10, 1);
  const counts = [
    ["Running", running !== null && signed(running)],
    ["True", tenths],
  ];
  const pairs = [
    ...(hidesFigures() ? [] : counts),
    left ? ["Decks left", (left / 52).toFixed(1)] : ["Cards seen", String(seen ?? 0)],
  ];
  if (mode === "advisor") {
    pairs.push(["Edge", edge !== null && percent(edge, 2)]);
    pairs.push([
      `${capital(String(setting("advisor.bet") ?? "next"))} bet`,
      bet !== null && betOn(hands, bet),
    ]);
  }
  return h(
    "dl.figures",
    pairs.map(([name, value]) => figure([name, value || "–"])),
  );
}
