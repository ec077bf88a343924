// What a screen reader hears: whatever has changed on the table. The LCD's tips are not news.

import { box } from "./state.js";
import { mistakeInWords } from "./table/correction.js";
import { placeName } from "./table/entering.js";
import { actionName, cardName, money, total } from "./words.js";

/** @type {string[]} */
let last = [];
let lastScreen = "";
let said = "";

/** @param {boolean} onKeypad Then the LCD is read too, when a key has changed it. */
export function speech(onKeypad) {
  const { advice, insure, hands, dealer, drill, question, correction } = box.status;
  const now = [
    correction && mistakeInWords(correction),
    insure !== null && (insure ? "Take insurance" : "No insurance"),
    advice && `Advice: ${actionName(advice)}`,
    ...hands.map((hand) =>
      handInWords(hand.name ?? (hand.place ? placeName(hand.place) : "You"), hand),
    ),
    dealer && handInWords("Dealer", dealer),
    (drill?.stage === "running" || drill?.name === "tags") && drill.cards.map(cardName).join(", "),
    box.status.reason,
    box.status.tournament?.winners.map((name) => `${name} wins the tournament`).join(),
    question && `${question.asked}?`,
  ].map((words) => words || "");
  const news = now.filter((words, place) => words && words !== last[place]);
  const screen = JSON.stringify([box.status.position, box.status.keys, box.status.digits]);
  if (onKeypad && screen !== lastScreen) news.push(...box.status.lcd.map((row) => row.trim()));
  [last, lastScreen] = [now, screen];
  if (news.length > 0) said = news.join(". ");
  return said;
}

/** @param {string} who @param {ShownHand} hand */
function handInWords(who, hand) {
  const parts = [
    ...hand.cards.map(cardName),
    hand.cards.length > 1 && `total ${total(hand)}`,
    hand.outcome,
    hand.net && money(hand.net, "+"),
    hand.turn && hand.name && "to play",
  ];
  return hand.cards.length > 0 && `${who}: ${parts.filter(Boolean).join(", ")}`;
}
