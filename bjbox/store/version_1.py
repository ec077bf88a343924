"""The migration from version 1, which bjbox 0.1.0 wrote: its rows in, and version 2's out.

Version 1 stored each mode's screen as plain JSON. The cards, rules and entries inside the screens
have the same names in version 2, and pass through unchanged. It had seats but no players, so seat
n becomes player n + 1, and the trainer's record goes to player 1.
"""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

import msgspec

from bjbox.blackjack.cards import rank_of
from bjbox.store.codec import UNREADABLE, Json, pack
from bjbox.store.format import LogRow, StateRow, deflated

LOSSES = {
    "play": "banks and shoe",
    "choices": "menu's settings",
    "advisor": "advisor's shoe",
    "quick": "Quick's shoe",
    "trainer": "the drill",
    "mode": "the mode",
    "overlay": "the open screen",
}
ROWS = (*LOSSES, "on_top", "tally", "memory")
"""A file had all of these or none."""
KINDS = ("round", "decision", "guess")
CARD_KEYS = ("table", "mine", "upcard", "tag")
RENAMED_KEYS = {"open": "new hand", "mark": "upcard key", "amend": "play"}
NO_DRILL = ("TrainerMenu", "FlashMenu")
DECK_STAGES = {
    "RealDeck": "ready",
    "DeckClock": "counting",
    "DeckCount": "asking",
    "DeckAside": "aside",
    "DeckResult": "marked",
}


def checked(values: Sequence[object]) -> StateRow | LogRow | None:
    match values:
        case [_, bytes(name), bytes(json), crc] if zlib.crc32(name + json) == crc:
            return StateRow(name.decode(), 0, json)
        case [int(id), _, int(at), bytes(kind), bytes(json), crc] if zlib.crc32(kind + json) == crc:
            return LogRow(id, at, kind.decode(), json)
    return None


def entries_counted(state: dict[str, StateRow]) -> int:
    """How many entries the totals have counted.

    If the log's last page is lost, nothing else shows that the log was longer.
    """
    if "tally" not in state:
        return 0
    tally = msgspec.json.decode(state["tally"].data)
    return int(tally["net"]["steps"] + sum(asked for asked, *_ in tally["sources"].values()))


def upgraded_state(rows: dict[str, StateRow], logged: int) -> dict[str, StateRow]:
    """A row that cannot be understood is kept as it was, under `unread/`."""
    upgrades: dict[str, Callable[[Json], dict[str, Json]]] = {
        "mode": lambda mode: {"mode": mode},
        "on_top": lambda cards: {"on_top": cards},
        "overlay": lambda menu: {},
        "choices": lambda choices: {f"setting/{name}": choices[name] for name in choices},
        "play": lambda screen: _players(screen["game"]) | {"play": _play(screen)},
        "quick": lambda screen: {"quick": screen.get("table")},
        "advisor": lambda screen: {"advisor": _shoe(screen)},
        "trainer": lambda screen: {"drill": _drill(screen)},
        "tally": lambda tally: {"totals": _totals(tally)},
        "memory": _piles,
    }
    data: dict[str, bytes] = {}
    for name, row in rows.items():
        try:
            parts = upgrades[name](msgspec.json.decode(row.data))
            data |= {part: pack(value) for part, value in parts.items()}
        except UNREADABLE:
            data[f"unread/{name}"] = deflated(row.data)
    return {name: StateRow(name, logged, data[name]) for name in data}


def upgraded_log(rows: Iterable[LogRow], state: dict[str, StateRow]) -> Iterator[LogRow]:
    """Add the player to each entry.

    A play does not name its seat, so it is held back until its round, which was logged later, shows
    whose hand it was.
    """
    waiting: list[tuple[LogRow, Json]] = []
    for row in rows:
        entry = msgspec.json.decode(row.data) if row.kind in KINDS else {}
        waiting.append((row, entry))
        if row.kind == "round" or waiting[0][1].get("source") != "play":
            yield from _with_players(waiting, entry.get("round"))
            waiting = []
    in_play = None
    with suppress(*UNREADABLE):
        in_play = msgspec.json.decode(state["play"].data)["game"]["table"]["round"]
    yield from _with_players(waiting, in_play)


def _with_players(entries: list[tuple[LogRow, Json]], round: Json) -> Iterator[LogRow]:
    for row, entry in entries:
        if row.kind == "round":
            mistakes = [_owned(mistake, round) for mistake in entry["mistakes"]]
            entry |= {"players": _dealt_to(round), "mistakes": mistakes}
        else:
            entry = _owned(entry, round)
        yield row._replace(data=deflated(msgspec.json.encode(entry) if entry else row.data))


def _owned(entry: Json, round: Json = None) -> Json:
    """The entry with its player: the only seat in the round, or with those cards and that bet."""
    if not entry or entry.get("source") != "play":
        return entry and entry | {"player": 1}
    hands = round["hands"] if round else []
    if len({hand["seat"] for hand in hands}) > 1:
        hands = [hand for hand in hands if _could_be(hand, entry["spot"]["ranks"], entry["bet"])]
    seats = {hand["seat"] for hand in hands}
    return entry | {"player": seats.pop() + 1 if len(seats) == 1 else None}


def _could_be(hand: Json, ranks: list[int], bet: int) -> bool:
    held = [rank_of(card) for card in hand["cards"]]
    before_split = hand.get("split", False) and ranks == [held[0], held[0]]
    return hand["bet"] == bet and (before_split or held[: len(ranks)] == ranks)


def _dealt_to(round: Json) -> dict[int, int]:
    return {hand["seat"]: hand["seat"] + 1 for hand in round["hands"]} if round else {}


def _players(game: Json) -> dict[str, Json]:
    return {
        f"player/{seat + 1}": {"bank": bank, "bet": game["bets"].get(str(seat))}
        for seat, bank in enumerate(game["banks"])
    }


def _play(screen: Json) -> Json:
    kind, game, table = screen["type"], screen["game"], screen["game"]["table"]
    round = table and table["round"]
    mistakes = [_owned(mistake, round) for mistake in game["mistakes"]]
    first_to_ask = min(screen.get("asking") or [0])
    return {
        "betting": kind == "Betting",
        "ready": [int(seat) + 1 for seat in game["bets"] if int(seat) < first_to_ask],
        "table": table,
        "dealt_to": _dealt_to(round),
        "true_count": game["true_count"],
        "mistakes": mistakes,
        "hinted": screen.get("hint", False),
        "held": mistakes[-1] if kind == "Corrected" else None,
        # At a result, whether the count is due depends on the configuration file, which is not
        # known here. It is better asked a round early than not at all, and only if the coach asks.
        "count_due": kind == "CountCheck" or (kind == "Result" and not table["shoe"]["last_round"]),
        "missed": _owned(screen.get("missed")),
    }


def _shoe(screen: Json) -> object:
    """Version 1 kept the rules and every key since the shuffle, so the undo carries over too."""
    if not (shoe := screen.get("shoe")):
        return None
    keys = [_key(key) | {"id": id} for id, key in enumerate(shoe["keys"], start=1)]
    return {"rules": shoe["rules"], "keys": keys, "last_id": len(keys)}


def _key(key: Json) -> dict[str, object]:
    """Version 1 stored where each card went. That is now worked out from the inputs before it."""
    what, play = key["what"], key.get("play")
    if what in CARD_KEYS:
        return {"what": "card", "card": key["cards"][0], "play": play, "tag": what == "tag"}
    return {"what": RENAMED_KEYS.get(what, what), "play": play}


def _drill(screen: Json) -> Json:
    def drill(type: str, *kept: str, **fields: object) -> Json:
        return {"type": type, **{name: screen[name] for name in kept if name in screen}, **fields}

    kind, missed = screen["type"], _owned(screen.get("missed"))
    match kind:
        case "ChartCard" | "IndexCard":
            name = "flash" if kind == "ChartCard" else "index"
            kept = ("pack", "offset", "asked", "right")
            return drill("flash", *kept, name=name, card=screen["deal"], missed=missed)
        case "CountingSetup" | "Counting":
            return drill("counting", "cards", "shown", missed=missed)
        case "TrueCount":
            return drill("true count", "unseen", "betting", missed=missed)
        case "RealTable" | "TableQuiz":
            return drill("real table", "asking", shoe=_shoe(screen), missed=missed)
    if kind in NO_DRILL:
        return None
    stage, aside, guess = DECK_STAGES[kind], screen.get("cards", []), _owned(screen.get("guess"))
    marked = {"seconds": guess["seconds"], "given": guess["given"]} if guess else {}
    return drill("real deck", "seconds", "given", stage=stage, aside=aside, guess=guess, **marked)


def _totals(tally: Json) -> Json:
    """The totals are converted, not counted again, since some of their log may be set aside."""
    names = ("asked", "right", "cost", "cents")
    return tally | {
        by: {key: dict(zip(names, score, strict=True)) for key, score in tally[by].items()}
        for by in ("kinds", "sources", "mistakes")
    }


def _piles(memory: Json) -> dict[str, Json]:
    names = ("spot", "level", "due")
    return {
        f"{name}/1": {
            "answers": pile["answers"],
            "lapses": {
                cell: dict(zip(names, lapse, strict=True)) for cell, lapse in pile["lapses"].items()
            },
        }
        for name, pile in memory.items()
        if pile["answers"] or pile["lapses"]
    }
