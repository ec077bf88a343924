"""Reading the record, and copying it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import msgspec

from bjbox.errors import Refused
from bjbox.game.state.game import Game
from bjbox.record.entries import Played
from bjbox.record.tally import Tally
from bjbox.store.database import NAME, Damaged, read_field, reading, unsealed


class LoggedRound(NamedTuple):
    at: int
    """Seconds since 1970 by the box's clock, which may have been wrong."""
    played: Played


def read_tally(folder: Path) -> Tally:
    with reading(folder) as database:
        return game.records.totals if (game := read_field(database, "game", Game)) else Tally()


def read_rounds(folder: Path, last: int | None = None) -> Iterator[LoggedRound]:
    """In the order played, one at a time: all of them, or only the last so many."""
    decode = msgspec.json.Decoder(Played).decode
    with reading(folder) as database:
        query = "SELECT id FROM log WHERE kind = 'round' ORDER BY id DESC LIMIT 1 OFFSET ?"
        first = last and database.execute(query, (last - 1,)).fetchone()
        query = "SELECT at, kind, json, crc FROM log WHERE kind = 'round' AND id >= ? ORDER BY id"
        for at, *row in database.execute(query, first or (0,)):
            yield LoggedRound(at, decode(unsealed(*row)))


def back_up(folder: Path, target: Path) -> None:
    """Copy one consistent moment, even while a daemon writes."""
    with reading(folder) as database:
        if not (folder / NAME).exists():
            raise Refused(f"nothing is saved in {folder}; give --state the box's folder")
        try:
            os.close(os.open(target, os.O_CREAT | os.O_EXCL, 0o660))
        except FileExistsError:
            raise Refused(f"{target} exists already; give the backup a new name") from None
        try:
            with closing(sqlite3.connect(target)) as copy:
                database.backup(copy)
                [verdict] = copy.execute("PRAGMA quick_check(1)").fetchone()
        except sqlite3.OperationalError as error:
            target.unlink()
            raise Refused(f"cannot write {target} ({error}); choose a disk with room") from None
        if verdict != "ok":
            raise Damaged(folder / NAME, f"and so is its copy, {target}")
