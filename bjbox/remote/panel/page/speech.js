// What a screen reader hears. The LCD's tips turn every second or two, and are not news.

import { insuranceWords } from "./advice.js";
import { byId } from "./dom.js";
import { cardName, total } from "./words.js";

const ANSWER_MS = 1000;

let pressedAt = -Infinity;
let last = {};

/** A key was pressed here, so the next change on the LCD is its answer. */
export function expectAnswer() {
  pressedAt = performance.now();
}

export function speak(status) {
  const now = {
    cards: cardsInWords(status),
    advice: adviceInWords(status),
    lcd: status.lcd.map((row) => row.trim()).filter(Boolean).join(". "),
    screen: JSON.stringify([status.mode, status.keys, status.cards_seen]),
  };
  const changed = (part) => now[part] !== last[part];
  const answered = changed("lcd") && performance.now() - pressedAt < ANSWER_MS;
  if (answered || ["cards", "advice", "screen"].some(changed)) {
    const news = ["advice", "cards"].filter(changed).map((part) => now[part]);
    byId("spoken").textContent = [...news, now.lcd].filter(Boolean).join(". ");
    pressedAt = -Infinity;
  }
  last = now;
}

function cardsInWords({ hands, dealer }) {
  const hand = hands.find((each) => each.turn) ?? hands.at(-1);
  const said = (who, each) =>
    `${who}: ${each.cards.map(cardName).join(", ")}` +
    (each.cards.length > 1 ? `, total ${total(each)}` : "");
  return [["Player", hand], ["Dealer", dealer]]
    .filter(([, each]) => each?.cards.length)
    .map(([who, each]) => said(who, each))
    .join(". ");
}

function adviceInWords({ advice, insure }) {
  return [insure !== null && insuranceWords(insure), advice && `Advice: ${advice}`]
    .filter(Boolean)
    .join(". ");
}
