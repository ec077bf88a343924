// Play and Quick game: who sits where, and the buttons for whoever this browser acts for.

import { h } from "../dom.js";
import {
  actsFor,
  box,
  isElsewhere,
  isGone,
  isLegal,
  legalActions,
  move,
  mustWait,
  playerOf,
  seatedPeople,
} from "../state.js";
import { confirmFirst, moveButton, note } from "../widgets.js";
import { actionName, betOn, capital, inCurrency, money, total } from "../words.js";
import { passOverButton, waitingFor } from "./absent.js";
import { betting } from "./betting.js";
import { correction, numberPad, verdict } from "./correction.js";
import { felt, numberSplits } from "./felt.js";
import { hidesFigures, meaningsButton } from "./help.js";
import { sideResults } from "./sides.js";
import { draftBet } from "./stakes.js";
import { afterTheEnd, celebration, openBets, scoreline } from "./tournament.js";
import { actionButtons } from "./values.js";

/** @param {boolean} watching */
export function play(watching) {
  const own = watching ? null : ownPlayer();
  const dealer = { name: "Dealer", hand: box.status.dealer };
  const { tournament } = box.status;
  const top = tournament && scoreline(tournament);
  const cards = felt(dealer, places(own ? own.name : null));
  if (tournament?.winners.length)
    return { top, felt: celebration(tournament) ?? cards, controls: afterTheEnd(tournament) };
  return { top, felt: cards, controls: controls() };
}

export function quick() {
  const { dealer, hands } = box.status;
  const deal = moveButton("Deal", { do: "deal" }, { class: "main", keys: "Enter" });
  const [hand] = hands;
  const call = hand?.outcome
    ? capital(hand.outcome)
    : hand
      ? `You have ${total(hand)}`
      : "Quick game";
  const playing = legalActions().length > 0;
  return {
    felt: felt({ name: "Dealer", hand: dealer }, [{ name: "You", hand, mine: true }]),
    controls: [
      hintGiven() ??
        h("div.call", h("h2", call), h("p", !hand && "No money and no record"), hintButton()),
      playing ? plays(undefined) : h("div.actions", isLegal("deal") && deal),
    ],
  };
}

/** The one player that this browser acts for, if there is just one. */
function ownPlayer() {
  const people = seatedPeople().filter((each) => actsFor(each.player));
  return playerOf(box.me.player) ?? (people.length === 1 ? people[0] : null);
}

const inRound = () =>
  box.status.hands.some((hand) => hand.turn) ||
  box.status.players.some((player) => player.state === "playing");

/** The last round's cards stay until the next deal, so that they can be read and counted.
 * @param {string | null} own @returns {import("./felt.js").Place[]} */
function places(own) {
  const { hands, players } = box.status;
  /** @param {string} name @param {ShownHand} [hand] */
  const place = (name, hand) => {
    const player = players.find((each) => each.name === name);
    const bet = player?.state === "ready" ? player.bet : hand ? null : draftBet(player?.player);
    const state = player?.state ?? (player?.player ? "" : "computer");
    const button = Boolean(player?.seat) && player?.seat === box.status.tournament?.button;
    const gone = isGone(player?.player ?? null);
    return {
      name,
      hand,
      mine: name === own,
      bank: player?.chips ?? player?.bank,
      bet,
      state,
      gone,
      button,
    };
  };
  const dealt = hands.map((hand) => place(hand.name ?? "", hand));
  // The order of play moves round with a tournament's button, but the places stay where they are.
  if (box.status.tournament) dealt.sort((a, b) => (a.hand?.seat ?? 0) - (b.hand?.seat ?? 0));
  const waiting = players.filter(
    (each) =>
      each.seat && (each.player || !hands.length) && !hands.some((h) => h.name === each.name),
  );
  return [...numberSplits(dealt), ...(inRound() ? [] : waiting.map((each) => place(each.name)))];
}

function controls() {
  const { status } = box;
  if (inRound() || status.paused) return turn();
  if (status.question) return coach(status.question);
  return betting(result(), openBets() || sideResults(ownPaidHands()));
}

/** @param {ShownQuestion} question */
function coach(question) {
  const { status } = box;
  if (status.correction) return correction(status.correction);
  return numberPad(question, !status.drill && moveButton("Skip", { do: "quit" }));
}

function turn() {
  const { me, status } = box;
  const hand = status.hands.find((each) => each.turn);
  const who = status.legal.find((each) => each.do === "choose")?.player;
  if (!hand || !who) {
    const dealtIn = status.hands.some(({ player }) => player === me.player);
    const state = playerOf(me.player)?.state;
    const late = hand && !dealtIn && (state === "no bank" || state === "betting");
    const words = note(meanwhile(hand), late && h("small.later", "You join the next round."));
    return [h("div.call", words, passOverButton()), plays(null)];
  }
  const alone = me.player || seatedPeople().length === 1;
  const insuring = legalActions().includes("insure");
  const offer = status.even_money ? "Even money?" : "Insurance?";
  const title = insuring ? [!alone && `${hand.name}: `, offer] : alone ? "Your turn" : hand.name;
  const words = insuring ? inCurrency(status.meanings.insure ?? "") : capital(total(hand));
  const said = [h("h2", title), h("p", words)];
  const call = h(
    "div.call",
    insuring ? h("div.offer", said) : said,
    meaningsButton(),
    hintButton(who),
  );
  return [status.correction ? verdict(status.correction) : (hintGiven() ?? call), plays(who)];
}

/** @param {number} [player] */
const hintButton = (player) =>
  isLegal("hint") && moveButton("Hint", { do: "hint", player }, { keys: "#" });

function hintGiven() {
  const { advice, reason } = box.status;
  if (!advice) return null;
  return h("div.call.advice", h("h2", actionName(advice)), h("p", reason || "is the hint"));
}

/** @param {ShownHand} [hand] The hand in turn. */
function meanwhile(hand) {
  const { event } = box.status;
  if (event?.what === "graded") {
    const { correct, working, player } = event.answer;
    if (correct) return "Right";
    const bettor = playerOf(player);
    const bet = bettor?.state === "ready" && bettor.bet && betOn(bettor.hands, bettor.bet);
    return `The ramp says ${inCurrency(working)}, and you ${bet ? `bet ${bet}` : "sat out"}`;
  }
  if (event?.what === "computer played") return `${hand?.name}: ${actionName(event.action)}`;
  if (event?.what === "round over") return result() || "That was the last round";
  if (event?.what === "shuffle") return "Shuffling…";
  if (!hand || box.status.paused) return "Dealing…";
  return isGone(hand.player) || isElsewhere(hand.player)
    ? waitingFor()
    : `${hand.name} is playing…`;
}

/** @param {number | null | undefined} player */
function plays(player) {
  const { correction, values, advice, hands, position } = box.status;
  /** @param {string} action */
  const play = (action) => move({ do: "choose", action, player, position }, actionName(action));
  const made = `Hit on ${hands.find((hand) => hand.turn)?.total}?`;
  /** @param {string} action */
  const choose = (action) =>
    action === "hit" && box.status.confirm_hit
      ? confirmFirst(made, "Nearly every card would bust it.", "Hit", () => play(action))
      : play(action);
  const shown = {
    values: hidesFigures() ? {} : (correction?.values ?? values),
    advice: correction?.right ?? advice,
  };
  return actionButtons(legalActions(), choose, { ...shown, off: mustWait() });
}

const ownPaidHands = () =>
  box.status.hands.filter((hand) => hand.name === ownPlayer()?.name && hand.net !== null);

/** What the last round came to, for a browser that follows one player. */
function result() {
  const hands = ownPaidHands();
  const bets = hands.flatMap((hand) => [hand, ...hand.sides]);
  const net = bets.reduce((sum, bet) => sum + Math.round(100 * (bet.net ?? 0)), 0) / 100;
  if (hands.length === 0) return "";
  return net ? `You ${net > 0 ? "win" : "lose"} ${money(Math.abs(net))}` : "You break even";
}
