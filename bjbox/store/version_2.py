"""The migration from version 2, which bjbox 0.2.0 wrote. Its log needs no change.

Version 2 had one drill and one position for the whole box, and kept each name with its bank.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from bjbox.store.codec import UNREADABLE, Json, pack, unpack
from bjbox.store.format import LogRow, StateRow
from bjbox.store.parts import CONTENTS


def upgraded_state(rows: dict[str, StateRow], logged: int) -> dict[str, StateRow]:
    """The drill under way goes to the player who was practising, and so does the coach's question
    if they were in the round. A row that cannot be understood is left as it was."""
    student = unpack(rows["student"].data) if "student" in rows else 1
    upgraded = dict(rows)
    for name, row in rows.items():
        with suppress(*UNREADABLE):
            if (parts := _upgraded(name, row, student)) is not None:
                del upgraded[name]
                upgraded |= {it: StateRow(it, row.logged, pack(parts[it])) for it in parts}
    if CONTENTS in rows:
        # A row that was lost before the upgrade stays listed, so that its loss is still reported.
        lost = {*unpack(rows[CONTENTS].data)} - rows.keys()
        names = sorted((upgraded.keys() | lost) - {CONTENTS})
        upgraded[CONTENTS] = rows[CONTENTS]._replace(data=pack(names))
    return upgraded


def upgraded_log(rows: Iterable[LogRow], state: dict[str, StateRow]) -> Iterator[LogRow]:
    return iter(rows)


def _upgraded(name: str, row: StateRow, student: int) -> dict[str, Json] | None:
    kind, _, number = name.partition("/")
    match kind, unpack(row.data):
        case "drill", drill:
            return {f"drill/{student}": drill} if drill else {}
        case "position", position:
            return {"positions": {"keypad": position}}
        case "player", player:
            called = player.pop("name", "")
            return {name: player} | ({f"name/{number}": called} if called else {})
        case "play", play:
            return {name: _play(play, student)}
        case "wiped", {"play": play, "players": players}:
            return {name: _play(play, student) | {"players": players}}
    return None


def _play(play: Json, student: int) -> Json:
    playing = list(play["dealt_to"].values())
    asked = student if student in playing else next(iter(playing), None)
    return play | {"asked": asked if play.pop("count_due") else None}
