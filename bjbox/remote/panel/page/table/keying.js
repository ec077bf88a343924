// Entering real cards: a button for each rank, the strip of what was entered, and corrections.

import { h } from "../dom.js";
import { box, isLegal, outbox, send } from "../state.js";
import { button, closeDialog, note, openDialog } from "../widgets.js";
import { actionName, capital, cardName, face } from "../words.js";

/** @type {Record<string, string>} */
const KEYS = { A: "A 1", T: "0 T J Q K" };

/** These carry no position, so that they count in order however late they come.
 * @param {Message} message @param {string} label */
export const key = (message, label) => send({ ...message, mode: box.status.mode }, label);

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
 * @param {ShownInput[]} keyed Those with an id can be corrected. */
export function strip(keyed) {
  const unsent = outbox.waiting.filter(({ message }) => message.do === "card");
  const items = keyed.map((entry) => {
    const kind = entry.card ? ["keyed", entry.place && isMine(entry.place) && "own"] : "word";
    const words = entry.card ? face(entry.card) : entry.key;
    if (!box.status.advisor) return h("span", { class: kind }, words);
    const attributes = { key: entry.id, class: kind, "aria-label": `Correct ${described(entry)}` };
    return button(words, () => correct(entry), attributes);
  });
  const waiting = unsent.map(({ label }) => h("span.keyed.unsent", label));
  const empty = items.length + waiting.length === 0 && note("Cards that you enter show here");
  const undo = () => key({ do: "undo" }, "Undo");
  const off = !isLegal("undo") && unsent.length === 0;
  return h(
    "div.strip",
    h(
      "div",
      // A new key makes a new element, so a strip that was scrolled back returns to its end.
      { key: keyed.at(-1)?.id, role: "group", "aria-label": "Cards entered", tabindex: 0 },
      h("div", items, waiting, empty),
    ),
    button("Undo", undo, { keys: "Backspace", off }),
  );
}

/** @param {string} place */
const isMine = (place) => placeName(place).startsWith("You");

/** @param {ShownInput} entry */
const described = ({ card, place, key }) =>
  card ? `${card === "T" ? 10 : cardName(card)}${place ? `, ${placeName(place)}` : ""}` : `${key}`;

/** @param {Message} message @param {string} label */
function amend(message, label) {
  closeDialog();
  key(message, label);
}

/** @param {ShownInput} entry */
function correct(entry) {
  const { id, card } = entry;
  const keyed = () => box.status.advisor?.keyed ?? [];
  const before = keyed()[keyed().findIndex((each) => each.id === id) - 1];
  const shuffled = () => amend({ do: "shuffled", after: before.id }, "Shuffled");
  openDialog(capital(described(entry)), () => {
    const others = (box.status.advisor?.places ?? []).filter((place) => place !== entry.place);
    const gifts = others.map((to) =>
      button(placeName(to), () => amend({ do: "give", id, to }, `Give to ${placeName(to)}`)),
    );
    return [
      card && note("It was really"),
      card &&
        rankPad((rank, label) => amend({ do: "correct", id, card: rank }, `Correct to ${label}`)),
      card && gifts.length > 0 && [note("It went to"), h("div.choices", gifts)],
      card && note("Or"),
      h(
        "div.choices",
        button("Remove it", () => amend({ do: "remove", id }, "Remove")),
        button("Insert before it", () => insert(id)),
        before && button("Shuffled before it", shuffled),
      ),
    ];
  });
}

/** @param {number} before */
function insert(before) {
  const plays = ["stand", "double", "split", "surrender"].map((action) =>
    button(actionName(action), () => amend({ do: "insert", before, action }, `Insert ${action}`)),
  );
  openDialog("What was missed?", () => [
    rankPad((card, label) => amend({ do: "insert", before, card }, `Insert ${label}`)),
    h("div.choices", plays),
  ]);
}
