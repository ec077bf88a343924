// A discard tray: clear plastic as high as the whole shoe, and in it a stack of cards edge on.

import { h } from "../dom.js";
import { plural } from "../words.js";

const [LEFT, WIDTH, FLOOR, HEIGHT] = [14, 84, 176, 150];
/** How far the back of the tray is to the right of its front, and above it. */
const [ACROSS, UP] = [26, 18];

/** Nobody can judge what is left without knowing how much there was. @param {ShownTray} shown */
export const namedTray = (shown) => [
  h("p.lead", `The discards. A full tray is ${plural(shown.decks, "deck")}.`),
  tray(shown),
];

/** @param {ShownTray} tray */
export function tray({ cards, decks }) {
  const thick = HEIGHT / (52 * decks);
  const [top, right] = [FLOOR - cards * thick, LEFT + WIDTH];
  /** The flat shape of a card or of the floor, at this height. @param {number} y */
  const flat = (y) => `M${LEFT} ${y}h${WIDTH}l${ACROSS} ${-UP}h${-WIDTH}z`;
  const full = `${5 * Math.round((20 * cards) / (52 * decks))}%`;
  return h(
    "svg.tray",
    {
      viewBox: "0 0 138 190",
      role: "img",
      "aria-label": `A ${decks}-deck tray, about ${full} full`,
    },
    h("path.base", {
      d: `M${LEFT - 6} ${FLOOR}v7h${WIDTH + 12}l${ACROSS} ${-UP}v-7h${-WIDTH - 12}z`,
    }),
    h("path.wall", {
      d: `M${LEFT - 4} ${FLOOR}v${-HEIGHT}l${ACROSS} ${-UP}h${WIDTH + 8}v${HEIGHT}h${-WIDTH - 8}z`,
    }),
    [0, 1, 2].map((shade) =>
      h("path.edges", { class: `shade-${shade}`, d: edges(cards, thick, shade) }),
    ),
    cards > 0 && [
      h("path.shadow", { d: `M${right} ${FLOOR}V${top}l${ACROSS} ${-UP}V${FLOOR - UP}z` }),
      h("path.top-card", { d: flat(top) }),
    ],
    h("path.wall", { d: `M${right + 4} ${FLOOR}v${-HEIGHT}l${ACROSS} ${-UP}v${HEIGHT}z` }),
  );
}

/** The edges of the cards of one shade. No two lie quite square, and the same stack always looks
 * the same. @param {number} cards @param {number} thick @param {number} shade */
function edges(cards, thick, shade) {
  /** From 0 to 1. @param {number} seed */
  const scatter = (seed) => Math.abs(Math.sin(seed * 12.9898) * 43758.5453) % 1;
  return Array.from({ length: cards }, (_, card) => card)
    .filter((card) => Math.floor(3 * scatter(card + 0.5) ** 2) === shade)
    .map((card) => {
      // Cards go in by the handful, so neighbours lean the same way.
      const x = LEFT - 1.5 + 2 * scatter(Math.floor(card / 9) + 1) + scatter(card);
      const [y, over] = [FLOOR - card * thick, thick + 0.15];
      return `M${x} ${y}h${WIDTH}l${ACROSS} ${-UP}v${-over}l${-ACROSS} ${UP}h${-WIDTH}z`;
    })
    .join("");
}
