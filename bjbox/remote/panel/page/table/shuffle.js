// The advisor's question about a shuffle that it was not told of, with every answer that can be true.

import { h } from "../dom.js";
import { box } from "../state.js";
import { button, note, openDialog } from "../widgets.js";
import { face, plural } from "../words.js";
import { fixACard, fromSheet, pickFromShoe } from "./entering.js";

const CARDS_NAMED = 8;

/** It holds up neither the advice nor the cards. @param {ShownShuffle} shuffle */
export function shuffleQuestion({ reason }) {
  const answer = () => openDialog("Was the shoe shuffled?", answers);
  const asked = h("p", `${reason}. Was the shoe shuffled?`);
  return h("div.call.asks", asked, button("Answer", answer, { class: "main" }));
}

/** @param {string} label @param {string} effect @param {() => unknown} act */
const answer = (label, effect, act) =>
  button([h("b", label), " ", h("span.note", effect)], act, { class: "answer" });

/** @param {number | undefined} after */
const shuffled = (after) => fromSheet({ do: "shuffled", after }, "Shuffled");

function answers() {
  const { shuffle, keyed = [] } = box.status.advisor ?? {};
  if (!shuffle) return note("That has been answered.");
  const { after, before_impossible: beforeIt, cards, impossible } = shuffle;
  /** @param {string} label @param {number} id */
  const since = (label, id) => {
    const at = keyed.findIndex((each) => each.id === id);
    const kept = keyed.slice(at + 1).flatMap(({ card }) => (card ? face(card) : []));
    const named = at >= 0 && kept.length <= CARDS_NAMED ? kept.join(" ") : "those cards";
    return answer(label, `The new shoe starts with ${named}.`, () => shuffled(id));
  };
  const last = keyed.at(-1)?.id;
  const card = impossible && (/[LZH]/.test(impossible) ? "card" : face(impossible));
  const no = () => fromSheet({ do: "not_shuffled" }, "Not shuffled");
  return [
    answer("Yes, just now", "The new shoe starts with no cards seen.", () => shuffled(last)),
    beforeIt !== null && beforeIt !== after && since(`Yes, just before that ${card}`, beforeIt),
    cards > 0 && since(`Yes, ${plural(cards, "card")} ago`, after),
    answer("Yes, at another card", "Earlier or later: pick the new shoe’s first card.", pickFirst),
    card
      ? [
          answer(`No, that ${card} was a slip`, "It is taken out, and the count goes on.", no),
          answer("No, another card was wrong", "Pick it, and fix it.", fixACard),
        ]
      : answer("No", "The count goes on, and you are not asked again in this shoe.", no),
  ];
}

function pickFirst() {
  pickFromShoe("Which card began the new shoe?", "Start at", (_entry, earlier) =>
    // A shoe that began with its very first card was never shuffled.
    earlier.length > 0
      ? shuffled(earlier.at(-1)?.id)
      : openDialog("Was the shoe shuffled?", answers),
  );
}
