// Entering real cards: a button for each rank, the strip of what was entered, and corrections.

import { h } from "../dom.js";
import { box, isBehind, isLegal, outbox, send, unanswered } from "../state.js";
import { button, closeDialog, note, openDialog } from "../widgets.js";
import { actionName, capital, cardName, face } from "../words.js";

/** @type {Record<string, string>} */
const KEYS = { A: "A 1", T: "0 T J Q K" };
const NEW_SHOE = ["new_shoe", "shuffled"];

/** Real cards carry no position, so that they count in order however late they come. They do say
 * which shoe they are for, unless this page's own new shoe is still on its way.
 * @param {Message} message @param {string} label */
export function enter(message, label) {
  const { mode, position } = box.status;
  const changing = unanswered().some(({ message }) => NEW_SHOE.includes(message.do ?? ""));
  return send({ ...message, mode, seen: changing ? undefined : position }, label);
}

/** What is not legal on the table on show may be legal once the box has caught up.
 * @param {string} command */
export const mayEnter = (command) => isLegal(command) || isBehind() || unanswered().length > 0;

/** The notice about cards that were entered for a shoe that has since been replaced. */
export function tooLate() {
  if (outbox.tooLate.length === 0) return null;
  const add = () => {
    for (const { message, label } of outbox.takeTooLate())
      send({ ...message, seen: undefined, position: undefined }, label);
  };
  const labels = outbox.tooLate.map(({ label }) => label).join(", ");
  return h(
    "div.notice.asking",
    { role: "alert" },
    h("p", { tabindex: 0 }, `Not counted, as a new shoe began first: ${labels}`),
    button("Count them", add),
    button("Discard", () => outbox.takeTooLate()),
  );
}

/** @param {(card: string, label: string) => unknown} pick */
export function rankPad(pick) {
  const ranks = [..."23456789TA"].map((rank) =>
    button([face(rank), rank === "T" && h("small", " J Q K")], () => pick(rank, face(rank)), {
      keys: KEYS[rank] ?? rank,
      "aria-label": rank === "A" && "Ace",
      repeats: true,
    }),
  );
  return h("div.pad.ranks", { role: "group", "aria-label": "Ranks" }, ranks);
}

/** "dealer", "table", "2" or "2b". @param {string} place */
export function placeName(place) {
  const [, seat, split] = place.match(/^(\d)(.?)$/) ?? [];
  if (!seat) return capital(place);
  const { seats = 0, mine = [] } = box.status.advisor ?? {};
  const alone = seats ? mine.length === 1 : box.status.hands.every((hand) => hand.seat === 1);
  const own = seats === 0 || mine.includes(Number(seat));
  const name = own ? (alone ? "You" : `You ${seat}`) : `Seat ${seat}`;
  return `${name} ${split}`.trim();
}

/** The newest is at the right, and those that the box has yet to take are drawn hollow.
 * @param {ShownInput[]} keyed In the advisor, a tap on one fixes it. */
export function strip(keyed) {
  const items = box.status.advisor
    ? inputButtons(keyed, "Fix", fix)
    : keyed.map(({ card }) => h("span.entered", face(card ?? "")));
  const waiting = unanswered().map(({ message, label }) =>
    h(message.do === "card" ? "span.entered.unsent" : "span.word", label),
  );
  const empty = items.length + waiting.length === 0 && note("Cards that you enter show here");
  const earlier = box.status.advisor?.more_keyed && button("Earlier…", fixACard, { class: "word" });
  const undo = () => enter({ do: "undo" }, "Undo");
  return h(
    "div.strip",
    h(
      "div",
      // A new key makes a new element, so a strip that was scrolled back returns to its end.
      { key: keyed.at(-1)?.id, role: "group", "aria-label": "Cards entered", tabindex: 0 },
      h("div", earlier, items, waiting, empty),
    ),
    button("Undo", undo, { keys: "Backspace", off: !mayEnter("undo") }),
  );
}

export const fixACard = () => pickFromShoe("Which card was wrong?", "Fix", fix);

/** A sheet with all that has been entered since the shuffle.
 * @param {string} title @param {string} verb @param {Pick} pick */
export function pickFromShoe(title, verb, pick) {
  /** @param {Element} list */
  const mounted = (list) => list.scrollTo(0, list.scrollHeight);
  const content = () => {
    const attributes = { key: box.inputs?.at(-1)?.id, role: "group", "aria-label": title, mounted };
    return [
      note("Oldest first. Your own cards are in gold."),
      h("div.whole-shoe", attributes, inputButtons(box.inputs ?? [], verb, pick)),
    ];
  };
  openDialog(title, content, ["inputs"]);
}

/** @typedef {(entry: ShownInput, earlier: ShownInput[], later: ShownInput[]) => void} Pick */

/** @param {ShownInput[]} inputs @param {string} verb @param {Pick} pick */
const inputButtons = (inputs, verb, pick) =>
  inputs.map((entry, at) =>
    button(
      entry.card ? face(entry.card) : entry.key,
      () => pick(entry, inputs.slice(0, at), inputs.slice(at + 1)),
      {
        key: entry.id,
        class: entry.card ? ["entered", entry.place && isMine(entry.place) && "own"] : "word",
        "aria-label": `${verb} ${described(entry)}`,
      },
    ),
  );

/** @param {string} place */
const isMine = (place) => placeName(place).startsWith("You");

/** @param {ShownInput} entry */
const described = ({ card, place, key }) =>
  card ? `${card === "T" ? 10 : cardName(card)}${place ? `, ${placeName(place)}` : ""}` : `${key}`;

/** @param {Message} message @param {string} label */
export function fromSheet(message, label) {
  closeDialog();
  enter(message, label);
}

/** @type {Pick} */
function fix(entry, earlier, later) {
  const { id, card, place } = entry;
  const before = earlier.at(-1);
  const shuffled = () => fromSheet({ do: "shuffled", after: before?.id }, "Shuffled");
  const held = box.status.hands.find((hand) => box.status.advisor?.seats && hand.place === place);
  const isFirst = held?.cards.length === later.filter((each) => each.place === place).length + 1;
  const satOut = () => fromSheet({ do: "insert", before: id, action: "stand" }, "Empty seat");
  openDialog(capital(described(entry)), () => {
    const others = (box.status.advisor?.places ?? []).filter((to) => to !== place);
    const gifts = others.map((to) =>
      button(placeName(to), () => fromSheet({ do: "give", id, to }, `Give to ${placeName(to)}`)),
    );
    return [
      card && note("It was really"),
      card &&
        rankPad((to, label) => fromSheet({ do: "correct", id, card: to }, `Change to ${label}`)),
      card && gifts.length > 0 && [note("It went to"), h("div.choices", gifts)],
      card && note("Or"),
      h(
        "div.choices",
        isFirst && button(`${placeName(place ?? "")} sat out`, satOut),
        button("Remove it", () => fromSheet({ do: "remove", id }, "Remove")),
        button("Insert before it", () => insert(id)),
        before && button("Shuffled before it", shuffled),
      ),
    ];
  });
}

/** @param {number} before */
function insert(before) {
  /** @param {string} action @param {string} label */
  const missed = (action, label = actionName(action)) =>
    button(label, () => fromSheet({ do: "insert", before, action }, `Insert ${label}`));
  const plays = ["stand", "double", "split", "surrender"].map((action) => missed(action));
  // In the deal, the box reads a stand as a seat that takes no cards.
  const emptySeat = Boolean(box.status.advisor?.seats) && missed("stand", "Empty seat");
  openDialog("What was missed?", () => [
    rankPad((card, label) => fromSheet({ do: "insert", before, card }, `Insert ${label}`)),
    h("div.choices", plays, emptySeat),
  ]);
}
