// What each card adds to the count: the table of tags, their drill, and a run counted card by card.

import { h } from "../dom.js";
import { box } from "../state.js";
import { moveButton } from "../widgets.js";
import { cardName, face, signed, suit } from "../words.js";
import { correction } from "./correction.js";
import { bareFelt, looseCards } from "./felt.js";
import { praise } from "./trainer.js";

/** @param {string} card @param {string} [words] */
const smallCard = (card, words = face(card) + suit(card)) =>
  h("span.small-card", { class: /.[HD]$/.test(card) && "red" }, words);

/** @param {ShownTag[]} tags */
export const tagTable = (tags) =>
  h(
    "dl.tag-table",
    { "aria-label": `The tags of ${box.status.count}` },
    tags.map(({ tag, cards }) => [
      h("dt", signed(tag)),
      h(
        "dd",
        cards.map((card) => smallCard(card, card === "T" ? "10–K" : undefined)),
      ),
    ]),
  );

/** @param {ShownDrill} drill @param {boolean} wasRight */
export function tagCards({ stage, tags, cards }, wasRight) {
  const { correction: mistake, count, position } = box.status;
  /** @param {string} title */
  const say = (title) => h("div.call", h("h2", title), h("p", `By ${count}`));
  if (stage === "ready") {
    const start = moveButton("Start", { do: "next" }, { class: "main", keys: "Enter" });
    return {
      felt: bareFelt(tagTable(tags)),
      controls: [say("Learn these"), h("div.actions", start)],
    };
  }
  if (mistake) return { felt: bareFelt(tagTable(tags)), controls: correction(mistake) };
  const answers = [...tags].reverse().map(({ tag }) => {
    const keys = { "-1": "ArrowLeft", 0: "ArrowDown 0", 1: "ArrowRight" }[tag];
    return moveButton(signed(tag), { do: "answer", number: tag }, { keys });
  });
  return {
    felt: bareFelt(looseCards(cards, position)),
    controls: wasRight ? praise() : [say("What does it add?"), h("div.actions.tag-keys", answers)],
  };
}

/** The run again, with the running count under each card. @param {ShownDrill} drill */
export const recount = ({ cards, counts }) =>
  h(
    "ol.recount",
    { tabindex: 0, "aria-label": "The running count after each card" },
    cards.map((card, place) => {
      const count = signed(counts[place]);
      return h(
        "li",
        { "aria-label": `${cardName(card)}: ${count}` },
        smallCard(card),
        h("b", count),
      );
    }),
  );
