// Who this phone is: one player, or a shared screen. It is asked once, and one person alone never.

import { h } from "../dom.js";
import {
  box,
  hasBeenUsed,
  hasPhone,
  isGone,
  lastPlayedAs,
  playerOf,
  refuse,
  send,
} from "../state.js";
import { button, closeDialog, confirmFirst, form, note, openDialog, sheet } from "../widgets.js";
import { money } from "../words.js";

const TITLE = "Who are you?";

const isUnknown = () => !box.me.player && !box.me.shared && (box.me.guest || !box.me.alone);

/** The question takes the table's place, unless that would interrupt a real deal or a drill. */
function mustAnswerNow() {
  const { mode, drill } = box.status;
  return isUnknown() && (!hasBeenUsed() || mode === "play" || (mode === "trainer" && !drill));
}

export const question = () =>
  mustAnswerNow() && h("div.page.who-are-you", sheet(TITLE, null, answers()));

export const askWho = () => openDialog(TITLE, answers);

/** @param {string} view */
export function reminder(view) {
  if (!isUnknown() || (view === "table" && mustAnswerNow()) || view === "players") return null;
  const words = box.me.guest ? "You are only watching." : "Someone else has joined.";
  return h("div.notice.asking", h("p", words), button("Say who you are", askWho));
}

export const claimsToAnswer = () =>
  box.me.to_answer.slice(0, 1).map(({ id, phone, name }) => {
    /** @param {string} label @param {boolean} yes */
    const reply = (label, yes) =>
      button(label, () => send({ do: "consent", id, yes }, label), { "data-means": label + id });
    const wish = name ? `play as ${name}` : "be a shared screen";
    const words = h("p", `${phone} asks to ${wish}.`);
    return h("div.notice.asking", { role: "alert" }, words, reply("No", false), reply("Yes", true));
  });

/** @param {object} [more] */
export const nameInput = (more) =>
  h("input", {
    name: "name",
    autocomplete: "off",
    autocapitalize: "words",
    placeholder: "Name",
    "aria-label": "Name",
    ...more,
  });

function answers() {
  const { claim, was } = box.me;
  if (claim && !claim.refused) return waiting(claim);
  const own = playerOf(was) ?? usedSoFar();
  const unnamed = own && !was && !isNamed(own) ? own : undefined;
  // A seat that nobody has used is no player who has been here before.
  const known = box.status.players.filter(
    (each) =>
      each.player &&
      each !== own &&
      (isNamed(each) || each.bank !== null || each.drill) &&
      (!hasPhone(each.player) || isGone(each.player)),
  );
  const keeps = own?.bank ? `your bank of ${money(own.bank)} and your record` : "your record";
  const share = async () => (await send({ do: "share" }, "Shared screen")).error || closeDialog();
  const watch = () => {
    closeDialog();
    location.hash = "tv";
  };
  return [
    claim && h("p.refusal", { role: "alert" }, "The answer was no."),
    own && !unnamed && button(`I am ${own.name}`, () => sit(own), { class: "main" }),
    note(unnamed ? `Give your name. You keep ${keeps}.` : "A new player:"),
    form(
      ({ name }) => answerWith(name.trim(), unnamed),
      { class: "row" },
      nameInput(),
      h("button", { class: (unnamed || !own) && "main" }, "Join"),
    ),
    known.length > 0 && [
      note("Someone who has played here before:"),
      h(
        "div.choices",
        known.map((each) => button(each.name, () => takeOver(each))),
      ),
    ],
    note("A shared screen bets and plays for everyone who has no phone."),
    h("div.choices", button("Shared screen", share), button("Just watch", watch)),
  ];
}

/** @param {Claim} claim */
function waiting({ name }) {
  const cancel = () => send({ do: "free_seat" }, "Cancel");
  const why = name ? `${name} has played here before` : "A shared screen bets for other people";
  return [
    h("p", { role: "status" }, `${why}, so this needs a yes.`),
    note("A host can give it on their phone. Or on the box, hold # and choose Phones."),
    h("div.row", button("Cancel", cancel)),
  ];
}

/** @param {ShownPlayer} person */
const isNamed = ({ player, name }) => name !== `P${player}`;

function usedSoFar() {
  const person = lastPlayedAs();
  return person && !box.me.guest && !hasPhone(person.player) ? person : undefined;
}

/** @param {string} who @param {ShownPlayer} [unnamed] The player whom this name is for. */
async function answerWith(who, unnamed) {
  if (!who) return refuse("Join", "Type your name");
  const known = box.status.players.find(
    (each) => each.player && each.name.toLowerCase() === who.toLowerCase(),
  );
  if (known) return takeOver(known);
  const first = unnamed ? { do: "rename", player: unnamed.player, to: who } : { do: "join", who };
  if (!(await send(first, `Join as ${who}`)).error) sit({ name: who, seat: 1 });
}

/** A guest needs a host's yes, and a host gives it here. @param {ShownPlayer} person */
function takeOver(person) {
  const { name, bank, player } = person;
  if (box.me.guest || (bank === null && !hasPhone(player))) return sit(person);
  const detail = `This phone will bet with ${name}’s bank of ${money(bank ?? 0)}.`;
  confirmFirst(`Are you ${name}?`, detail, `I am ${name}`, () => sit(person));
}

/** @param {{ name: string, seat: number | null }} person */
async function sit({ name, seat }) {
  if ((await send({ do: "sit", who: name }, `Play as ${name}`)).error) return;
  closeDialog();
  if (!seat) send({ do: "join", who: name }, "Join");
}
