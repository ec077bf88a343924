// The menu of drills, and starting one.

import { h } from "../dom.js";
import { actsFor, box, isLegal, open, playerOf, send } from "../state.js";
import { askWho } from "../views/identity.js";
import { button, labelled, note, select } from "../widgets.js";
import { capital } from "../words.js";
import { coachTile } from "./coach.js";
import { course, pickCells } from "./course.js";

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

/** @param {string} name */
export const drillTitle = (name) => box.form?.drills[name]?.title ?? capital(name);

/** Whether this browser answers for the player whose drill it is looking at. */
export const isOwn = () => actsFor(box.status.student);

export const ownPractice = () =>
  box.me.player
    ? button("My own practice", () => open("trainer"))
    : button("Say who you are", askWho, { class: "main" });

/** @param {number | null} player @param {string} drill
 * @param {{ pack?: string, cells?: string[] }} [cards] Which flash cards. */
export function startDrill(player, drill, cards) {
  open("trainer", player === box.me.player ? null : player);
  send({ do: "start", drill, ...cards, mode: "trainer" }, drillTitle(drill));
  location.hash = "table";
}

/** @param {Child} score That of the drill which has just been left. */
export function menu(score) {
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
    score,
    student,
    friends,
    course(off),
    h("div.columns.drills", drills, coachTile()),
  );
}
