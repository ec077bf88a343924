"""Cuts what is saved into small named parts, one to a row, and puts it together from those left.

Damage then costs one part, and a key rewrites only the parts that it changed.
"""

from typing import Any

from msgspec.structs import replace

from bjbox.game.state.game import Game
from bjbox.game.state.play import Player
from bjbox.overrides import Override
from bjbox.record.record import Record, Records
from bjbox.record.tally import Tally
from bjbox.store.codec import attributes, field_types
from bjbox.store.receipts import Receipts
from bjbox.store.saved import Saved

Parts = dict[str, Any]

CONTENTS = "contents"
"""The row that lists all the others, so that one which vanishes with its page is missed."""
_GAME = {
    name: attribute
    for name, attribute in attributes(Game).items()
    if name not in ("players", "overrides", "records")
}
_RECORD = attributes(Record)
_TYPES = {
    **{name: field_types(Game)[name] for name in _GAME},
    **field_types(Record),
    "player": Player,
    "setting": Override,
    "totals": Tally,
    "face": bytes,
    "receipts": Receipts,
}
_LOSSES = {
    CONTENTS: "banks and games",
    "player": "P{}'s bank",
    "setting": "{}",
    "play": "Play's shoe",
    "quick": "Quick's shoe",
    "advisor": "advisor's shoe",
    "drill": "the drill",
    "wiped": "New game's undo",
    "mode": "the mode",
    "student": "who practises",
    "face": "the open screen",
}


def type_of(name: str) -> Any:
    """None for a part that this version does not know. A name is `play` or `player/2`, say."""
    return _TYPES.get(name.partition("/")[0])


def tables_for(name: str) -> tuple[str, ...]:
    """Most of the state shares one page, so what would be missed most has a copy on another."""
    twice = name.partition("/")[0] in (CONTENTS, "player", "setting", "mode")
    return ("state", "spare") if twice else ("state",)


def follows_from_log(name: str) -> bool:
    return name == "totals" or name.partition("/")[0] in _RECORD


def in_words(missing: list[str]) -> list[str]:
    """What went with the missing parts, the worst first. Trifles are left out."""
    names = [name.partition("/") for name in missing]
    return [
        _LOSSES[loss].format(which) for loss in _LOSSES for kind, _, which in names if kind == loss
    ]


def of_game(saved: Saved) -> Parts:
    game = saved.game
    return {
        **{name: getattr(game, attribute) for name, attribute in _GAME.items()},
        **{f"player/{who}": player for who, player in game.players.items()},
        **{f"setting/{name}": override for name, override in game.overrides.items()},
        "face": saved.face,
        "receipts": saved.receipts,
    }


def of_records(records: Records) -> Parts:
    return {"totals": records.totals} | {
        f"{name}/{who}": getattr(record, attribute)
        for who, record in records.players.items()
        for name, attribute in _RECORD.items()
    }


def saved_from(parts: Parts, records: Records) -> Saved:
    fields = {attribute: parts[name] for name, attribute in _GAME.items() if name in parts}
    game = replace(
        Game("play"),
        **fields,
        players={int(who): player for who, player in _each(parts, "player").items()},
        overrides=_each(parts, "setting"),
        records=records,
    )
    face, receipts = parts.get("face", b""), parts.get("receipts", Receipts())
    return Saved(game, face, receipts, mode_lost="mode" not in parts)


def records_from(parts: Parts) -> Records:
    players: dict[int, Record] = {}
    for name, attribute in _RECORD.items():
        for who, part in _each(parts, name).items():
            players[int(who)] = replace(players.get(int(who), Record()), **{attribute: part})
    return Records(parts.get("totals", Tally()), players)


def _each(parts: Parts, kind: str) -> Parts:
    prefix = f"{kind}/"
    return {name.removeprefix(prefix): parts[name] for name in parts if name.startswith(prefix)}
