"""Cuts what is saved into small named parts, one for each row, and puts them together again.

Damage to a row then costs only one part, and a save rewrites only the parts that changed.
"""

from typing import Any, get_type_hints

from msgspec.structs import asdict, replace

from bjbox.game.state.drills import Drill
from bjbox.game.state.game import Game
from bjbox.game.state.play import Play, Player
from bjbox.overrides import Override
from bjbox.record.record import Record, Records
from bjbox.record.tally import Tally
from bjbox.store.receipts import Receipts
from bjbox.store.saved import Saved

SavedParts = dict[str, Any]

CONTENTS = "contents"
"""The row that lists all the others. Without it, a row that vanished would go unnoticed."""
_WHOLE = (
    "mode",
    "student",
    "play",
    "wiped",
    "quick",
    "quick_hinted_at",
    "advisor",
    "lessons",
    "positions",
    "on_top",
)
"""The fields of the game that take one row each. The others have a row for each item."""
_RECORD = get_type_hints(Record)
_TYPES = {
    **{name: get_type_hints(Game)[name] for name in _WHOLE},
    **_RECORD,
    "name": str,
    "player": Player,
    "tournament": Play | None,
    "drill": Drill,
    "setting": Override,
    "totals": Tally,
    "face": bytes,
    "receipts": Receipts,
}
_LOSSES = {
    CONTENTS: "banks and games",
    "player": "P{}'s bank",
    "name": "P{}'s name",
    "setting": "{}",
    "play": "Play's shoe",
    "quick": "Quick's shoe",
    "advisor": "advisor's shoe",
    "drill": "a drill",
    "tournament": "a tournament",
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
    twice = name.partition("/")[0] in (CONTENTS, "player", "name", "setting", "mode")
    return ("state", "spare") if twice else ("state",)


def follows_from_log(name: str) -> bool:
    return name == "totals" or name.partition("/")[0] in _RECORD


def in_words(missing: list[str]) -> list[str]:
    """What was lost with the missing parts, the worst first. Unimportant parts are left out."""
    names = [name.partition("/") for name in missing]
    return [
        _LOSSES[loss].format(which) for loss in _LOSSES for kind, _, which in names if kind == loss
    ]


def of_game(saved: Saved) -> SavedParts:
    game, play = saved.game, saved.game.play.for_money
    tournament = game.play.tournament and replace(game.play.tournament, put_aside=Play())
    return {
        **{name: getattr(game, name) for name in _WHOLE},
        "play": replace(play, players={}),
        # The banks keep their own rows, so damage to a tournament cannot touch them.
        "tournament": tournament and replace(game.play, tournament=tournament),
        **{f"player/{who}": player for who, player in play.players.items()},
        **{f"name/{who}": name for who, name in game.names.items()},
        **{f"drill/{who}": drill for who, drill in game.drills.items()},
        **{f"setting/{name}": override for name, override in game.overrides.items()},
        "face": saved.face,
        "receipts": saved.receipts,
    }


def of_records(records: Records) -> SavedParts:
    return {"totals": records.totals} | {
        f"{name}/{who}": part
        for who, record in records.players.items()
        for name, part in asdict(record).items()
    }


def saved_from(parts: SavedParts, records: Records) -> Saved:
    game = replace(
        Game("play"),
        **{name: parts[name] for name in _WHOLE if name in parts},
        names=_by_player(parts, "name"),
        drills=_by_player(parts, "drill"),
        overrides=_each(parts, "setting"),
        records=records,
    ).with_play(players=_by_player(parts, "player"))
    if table := parts.get("tournament"):
        game = game.with_play(table, tournament=replace(table.tournament, put_aside=game.play))
    face, receipts = parts.get("face", b""), parts.get("receipts", Receipts())
    return Saved(game, face, receipts, mode_lost="mode" not in parts)


def records_from(parts: SavedParts) -> Records:
    players: dict[int, Record] = {}
    for name in _RECORD:
        for who, part in _by_player(parts, name).items():
            players[who] = replace(players.get(who, Record()), **{name: part})
    return Records(parts.get("totals", Tally()), players)


def _by_player(parts: SavedParts, kind: str) -> dict[int, Any]:
    return {int(who): part for who, part in _each(parts, kind).items()}


def _each(parts: SavedParts, kind: str) -> SavedParts:
    prefix = f"{kind}/"
    return {name.removeprefix(prefix): parts[name] for name in parts if name.startswith(prefix)}
