// A tournament: starting one, how it stands, and its winner.

import { h } from "../dom.js";
import { box, isLegal, open, playerOf, send, setting } from "../state.js";
import {
  button,
  confirmFirst,
  figure,
  form,
  labelled,
  listing,
  note,
  sheet,
  typedNumber,
} from "../widgets.js";
import { money, plural } from "../words.js";

/** A page that opens on a finished tournament plays no fanfare. */
let sawItUnderWay = false;

const CONFETTI = 28;
/** Hertz and seconds, as on the box's buzzer. */
const FANFARE = [
  [523, 0.12],
  [523, 0.12],
  [523, 0.12],
  [784, 0.32],
  [659, 0.12],
  [784, 0.12],
  [1047, 0.5],
];

/** @param {number} place */
const ordinal = (place) => `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`;

const entrants = () =>
  box.status.players.filter((each) => each.place).sort((a, b) => (a.place ?? 0) - (b.place ?? 0));

/** @param {ShownTournament} tournament */
function roundsLeft({ round, rounds, playoff, winners }) {
  if (winners.length > 0) return "Finished";
  if (playoff) return "Playoff";
  return round === rounds ? "Last round" : `${plural(rounds - round + 1, "round")} left`;
}

/** The strip above the felt. @param {ShownTournament} tournament */
export function scoreline(tournament) {
  sawItUnderWay ||= tournament.winners.length === 0;
  const [first] = entrants();
  const place = playerOf(box.me.player)?.place;
  const { length: tied } = tournament.leaders;
  const leader = tied > 1 ? `${tied} share the lead` : `${first.name} leads`;
  const pairs = [
    ["Tournament", roundsLeft(tournament)],
    [tournament.winners.length > 0 ? `${first.name} won` : leader, money(first.chips ?? 0)],
    ...(place ? [["You", ordinal(place)]] : []),
  ];
  const figures = pairs.map(figure);
  return h("dl.figures", figures);
}

/** @param {ShownTournament} tournament */
export function ranking(tournament) {
  const rows = entrants().map(({ name, place, chips, seat, state }) => [
    name,
    ordinal(place ?? 0),
    seat
      ? `${money(chips ?? 0)}${state === "out" && !tournament.winners.length ? ", out" : ""}`
      : "Left",
  ]);
  return sheet(
    "Tournament",
    roundsLeft(tournament),
    listing(["Player", "Place", "Chips"], rows),
    tournament.winners.length === 0 && note("B marks who bets first."),
  );
}

/** The bets made so far in this round of a tournament. */
export function openBets() {
  const ready = entrants().filter(({ state }) => state === "ready");
  return ready.map(({ name, bet }) => `${name} bets ${money(bet ?? 0)}`).join(", ");
}

/** The position at which someone asked to see the last round's cards again. */
let reviewedAt = -1;
const isReviewing = () => reviewedAt === box.status.position;

/** It takes the felt's place at the end. @param {ShownTournament} tournament */
export function celebration(tournament) {
  if (isReviewing()) return null;
  const [winner] = entrants();
  const yours = winner.player !== null && winner.player === box.me.player;
  const confetti = Array.from({ length: CONFETTI }, (_, nth) => h("i", { "--nth": nth }));
  return h(
    "section.felt.won",
    { key: "won", "aria-label": "The winner", mounted: playFanfare },
    h("div.confetti", { "aria-hidden": true }, confetti),
    h("h2", yours ? "You win!" : `${winner.name} wins!`),
    ranking(tournament),
  );
}

function playFanfare() {
  // A browser allows sound only on a page that has been touched.
  const touched = navigator.userActivation?.hasBeenActive;
  const isNews = sawItUnderWay;
  sawItUnderWay = false;
  if (!(isNews && touched && setting("table.sound"))) return;
  const audio = new AudioContext();
  const volume = new GainNode(audio, { gain: 0.15 });
  volume.connect(audio.destination);
  let at = audio.currentTime;
  for (const [frequency, seconds] of FANFARE) {
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    tone.connect(volume);
    tone.start(at);
    at += seconds;
    tone.stop(at - 0.02);
  }
  setTimeout(() => audio.close(), 3000);
}

/** The controls at the end. @param {ShownTournament} tournament */
export function afterTheEnd({ rounds, playoff }) {
  const back = button("Back to the banks", () => send({ do: "quit", mode: "play" }, "Leave"), {
    off: !isLegal("quit"),
  });
  const title = h("h2", playoff ? "Won in a playoff" : `That was ${plural(rounds, "round")}`);
  const again = isLegal("tournament") && h("a", { href: "#players" }, "Start another");
  const turnOver = () => (reviewedAt = isReviewing() ? -1 : box.status.position);
  const review =
    box.status.hands.length > 0 &&
    button(isReviewing() ? "The winner" : "The last cards", turnOver);
  return [h("div.call", title, h("p", again)), h("div.actions", review, back)];
}

/** For the Players view. */
export function tournamentSheet() {
  const { tournament, mode } = box.status;
  if (tournament && tournament.winners.length === 0) {
    const end = () => send({ do: "quit", mode: "play" }, "End the tournament");
    const ask = () => confirmFirst("End the tournament?", "Nobody will win it.", "End it", end);
    const off = mode !== "play" || !isLegal("quit");
    const how = mode === "play" ? "The banks wait until it is over." : "Open Play to end it.";
    return sheet(
      "A tournament is on",
      null,
      note(how),
      h("div.row", button("End it", ask, { off })),
    );
  }
  /** @param {string} name @param {string} label @param {number} usual */
  const field = (name, label, usual) =>
    labelled(
      label,
      h("input", { name, placeholder: usual, inputmode: "numeric", autocomplete: "off" }),
    );
  return sheet(
    "Hold a tournament",
    null,
    note("Everyone at the table gets the same chips, and most chips wins. No bank is touched."),
    box.me.guest
      ? note("A host can start one on their phone, or on the box under Players.")
      : form(
          start,
          { class: "row" },
          field("rounds", "Rounds", 20),
          field("chips", "Chips", 1000),
          h("button.main", "Start"),
        ),
  );
}

/** What is left blank is for the box to fill in. @param {Record<string, string>} typed */
async function start(typed) {
  const given = Object.entries(typed).filter(([, text]) => text.trim());
  const numbers = given.map(([name, text]) => [name, typedNumber(text, "Tournament")]);
  if (numbers.some(([, number]) => number === null)) return;
  if ((await send({ do: "tournament", ...Object.fromEntries(numbers) }, "Tournament")).error)
    return;
  open("play");
  location.hash = "table";
}

/** For the record. @param {ShownRecord} record */
export function finishes({ finishes: all }) {
  const rows = all.map(({ place, entrants: of, rounds, chips }) => [
    `${ordinal(place)} of ${of}`,
    rounds,
    money(chips),
  ]);
  const won = `${all.filter(({ place }) => place === 1).length} won, the newest first`;
  return all.length > 0 && sheet("Tournaments", won, listing(["Place", "Rounds", "Chips"], rows));
}
