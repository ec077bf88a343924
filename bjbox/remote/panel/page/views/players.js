// The people: standings, seats, joining and leaving, a new game, and the browsers that are paired.

import { h } from "../dom.js";
import {
  actsFor,
  box,
  hasPhone,
  isGone,
  isLegal,
  maySet,
  mustWait,
  playerOf,
  refuse,
  seatedPeople,
  send,
  setting,
} from "../state.js";
import { ranking, tournamentSheet } from "../table/tournament.js";
import {
  button,
  closeDialog,
  confirmFirst,
  form,
  labelled,
  listing,
  note,
  openDialog,
  select,
  sheet,
  typedNumber,
} from "../widgets.js";
import { capital, money } from "../words.js";
import { askWho, nameInput } from "./identity.js";
import { browsers } from "./pairing.js";

const BANKS = [100, 500, 1000];

export function playersView() {
  const left = h("div.stack", seats(), joining());
  return h(
    "div.page",
    h("div.columns", left, h("div.stack", standings(), tournamentSheet(), browsers(), newGame())),
  );
}

export function standings() {
  if (box.status.tournament) return ranking(box.status.tournament);
  const people = box.status.players.filter(
    (each) => each.player && (each.seat || each.bank !== null),
  );
  const rows = people
    .sort((a, b) => b.net - a.net)
    .map(({ name, bank, net }) => [
      name,
      bank === null ? "–" : money(bank),
      h("span", { class: net > 0 ? "up" : net < 0 && "down" }, money(net, "+")),
    ]);
  return sheet("Standings", null, listing(["Player", "Bank", "Won"], rows));
}

/** @param {ShownPlayer} buyer @param {() => unknown} then */
export function buyInForm({ player }, then) {
  /** @param {number | null} amount */
  const buy = async (amount) => {
    if (amount === null) return;
    // It has a position so that a second tap cannot buy in again while the first is on its way.
    const { position } = box.status;
    if (!(await send({ do: "buy_in", player, amount, position }, `Buy in ${money(amount)}`)).error)
      then();
  };
  const off = mustWait();
  const usual = BANKS.map((amount) => button(money(amount), () => buy(amount), { off }));
  const field = { name: "amount", inputmode: "numeric", autocomplete: "off", placeholder: "Other" };
  return form(
    ({ amount }) => off || buy(typedNumber(amount, "Buy in")),
    { key: `buy ${player}`, class: "betting" },
    h("div.row", usual),
    h(
      "div.row",
      h("input.amount", { ...field, "aria-label": "Amount to buy in" }),
      h("button.main", { "aria-disabled": off }, "Buy in"),
    ),
  );
}

/** @param {number | null} player */
function whereIs(player) {
  if (player === box.me.player) return "this phone";
  if (!hasPhone(player)) return box.me.held.length > 0 && "no phone";
  return isGone(player) ? "phone gone" : "phone connected";
}

function seats() {
  const { me } = box;
  const rows = box.status.players
    .filter((each) => each.seat)
    .map((each) => {
      const usual = each.state === "betting" || each.state === "waiting";
      const doing = each.awaited ? "being waited for" : !usual && each.state;
      const state = each.player ? [doing, whereIs(each.player)] : ["computer"];
      const edit = () => openDialog(each.name, () => options(each.player));
      const allowed = each.player && (!me.guest || actsFor(each.player));
      return h(
        "li",
        h("span.seat", each.seat),
        h("div", h("b", each.name), note(capital(state.filter(Boolean).join(" · ")))),
        allowed && button("Edit", edit, { "aria-label": `Edit ${each.name}` }),
      );
    });
  /** @type {[number, string][]} */
  const numbers = Array.from({ length: 8 - seatedPeople().length }, (_, many) => [many, `${many}`]);
  /** @param {number} many */
  const fill = (many) => send({ do: "set", values: { "table.computers": many } }, "Computers");
  const now = Math.min(Number(setting("table.computers") ?? 0), numbers.length - 1);
  const giveUp = () => send({ do: "free_seat" }, "Stop");
  const role = me.shared ? "being a shared screen" : `playing as ${playerOf(me.player)?.name}`;
  const own =
    me.player || me.shared
      ? button(`Stop ${role}`, giveUp)
      : button("Say who you are", askWho, { class: "main" });
  return sheet(
    "At the table",
    "in the order of the deal",
    h("ol.people", rows),
    maySet() && labelled("Computer players", select(numbers, now, fill)),
    h("div.row", own),
  );
}

function joining() {
  if (box.me.guest && !box.me.shared) return null;
  /** @param {string} who */
  const join = (who) => send({ do: "join", who }, `Add ${who}`);
  /** @param {Record<string, string>} typed @param {HTMLFormElement} fields */
  const add = async ({ name }, fields) =>
    name.trim() ? (await join(name)).error || fields.reset() : refuse("Add", "Type a name");
  const away = box.status.players.filter((each) => !each.seat);
  return sheet(
    "Add a player",
    null,
    form(add, { class: "row" }, nameInput(), h("button", "Add")),
    away.length > 0 && [
      note("Or bring back"),
      h(
        "div.choices",
        away.map(({ name }) => button(name, () => join(name))),
      ),
    ],
  );
}

/** @param {number | null} player */
function options(player) {
  const who = playerOf(player);
  if (!who) return null;
  /** @param {Message} message @param {string} label */
  const change = async (message, label) =>
    (await send({ ...message, player }, label)).error || closeDialog();
  /** @type {[number, string][]} */
  const places = box.status.players.flatMap(({ seat }) => (seat ? [[seat, `Seat ${seat}`]] : []));
  const out = who.state !== "sitting out";
  const between = isLegal("move", player);
  /** @param {Record<string, string>} typed */
  const rename = ({ name }) =>
    name.trim() ? change({ do: "rename", to: name }, "Rename") : refuse("Rename", "Type a name");
  const bank = money(who.bank ?? 0);
  const buying =
    who.state === "ceiling"
      ? `Cash out ${bank}, which is past the ceiling, and start again with`
      : (who.bank ?? 0) < 0
        ? `Settle a debt of ${money(-(who.bank ?? 0))}, and start again with`
        : `Add to a bank of ${bank}`;
  return [
    form(rename, { class: "row" }, nameInput({ placeholder: who.name }), h("button", "Rename")),
    between
      ? [
          note(buying),
          buyInForm(who, closeDialog),
          labelled(
            "Sits in",
            select(places, who.seat, (seat) => change({ do: "move", seat }, "Move")),
          ),
        ]
      : note("All else can be changed after this round."),
    h(
      "div.choices",
      between &&
        button(out ? "Sit out" : "Sit in", () => change({ do: "sit_out", out }, "Sit out")),
      isLegal("leave", player) && button("Leave the table", () => change({ do: "leave" }, "Leave")),
      hasPhone(player) &&
        button("Free the seat from its phone", () => change({ do: "free_seat" }, "Free the seat")),
    ),
  ];
}

function newGame() {
  if (box.me.guest) return null;
  const wipe = () => send({ do: "new_game", position: box.status.position }, "New game");
  const detail =
    "Every bank is wiped. Names and records stay, and it can be undone until the next deal.";
  const undo = () => send({ do: "undo_new_game" }, "Undo new game");
  return sheet(
    "Start afresh",
    null,
    h(
      "div.row.wrapping",
      button("New game", () => confirmFirst("New game?", detail, "Wipe the banks", wipe)),
      isLegal("undo_new_game") && button("Undo new game", undo, { class: "main" }),
    ),
  );
}
