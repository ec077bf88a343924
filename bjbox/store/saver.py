"""Writing: one commit for each change, and carrying on when the disk or the file fails."""

import logging
import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Self

import msgspec

from bjbox.errors import Refused
from bjbox.record.entries import Entry
from bjbox.store import lock
from bjbox.store.database import NAME, SCHEMA, Damaged, Newer, is_damage, reading
from bjbox.ui.state import State

log = logging.getLogger(__name__)


class NotSaved(Exception):
    """The change is still only in memory. Saving it again later may work."""


class Saver:
    """Owns a state folder. One thread at a time may use it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self.saved: State | None = None
        """What the file holds."""
        self.news: tuple[str, str] | None = None
        """Two rows for the LCD, when something has happened to the file."""
        self._path = self.folder / NAME
        self._database: sqlite3.Connection | None = None
        self._hands_off: str | None = None
        self._lock = lock.claim(self.folder)
        try:
            self.saved = saved_state(self.folder)
        except Damaged as damage:
            self._try_setting_aside(damage.cause)
        except Newer as newer:
            self._hands_off, self.news = str(newer), ("Save is newer:", "upgrade bjbox")
        except Refused as unreadable:
            # A new game must never be written over one that could not be read.
            self._hands_off, self.news = str(unreadable), ("Can't read the", "saved game")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._disconnect()
        os.close(self._lock)

    def save(self, state: State, entries: Sequence[Entry]) -> None:
        with self._writing() as database, database:
            self._write(database, state, entries)
        self.saved = state

    def erase_record(self) -> None:
        assert self.saved
        state = self.saved.without_record()
        with self._writing() as database:
            with database:
                database.execute("DELETE FROM log")
                self._write(database, state, ())
            self.saved = state
            database.execute("VACUUM")  # or the old pages could still be read from the file

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        if self._hands_off:
            raise NotSaved(self._hands_off)
        try:
            yield self._connect()
        except (sqlite3.Error, OSError) as error:
            self._disconnect()
            if isinstance(error, sqlite3.Error) and is_damage(error):
                self._try_setting_aside(error)
            raise NotSaved(
                f"cannot write {self._path} ({error}); free some space, or check the card"
            ) from None

    def _write(self, database: sqlite3.Connection, state: State, entries: Sequence[Entry]) -> None:
        changed = [
            (name, _json(getattr(state, name)))
            for name in state.__struct_fields__
            if self.saved is None or getattr(state, name) != getattr(self.saved, name)
        ]
        # The time is only a label. A Pi's clock can run backwards, so order is by id.
        rows = [(int(time.time()), entry.__struct_config__.tag, _json(entry)) for entry in entries]
        database.executemany("INSERT OR REPLACE INTO state VALUES (?, ?)", changed)
        database.executemany("INSERT INTO log (at, kind, entry) VALUES (?, ?, ?)", rows)

    def _connect(self) -> sqlite3.Connection:
        if not self._path.exists():
            # New, or deleted under us, when an open connection would go on writing to nowhere.
            self._disconnect()
            self._path.touch(0o660)
            self._path.chmod(0o660)  # past the umask: the group runs `bjbox stats`
        if self._database is None:
            self._database = sqlite3.connect(self._path, check_same_thread=False)
            self._database.execute("PRAGMA journal_mode = WAL")
            self._database.execute("PRAGMA synchronous = FULL")
            if self._database.execute("PRAGMA user_version").fetchone() == (0,):
                self._database.executescript(SCHEMA)
                self.saved = None
        return self._database

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def _try_setting_aside(self, cause: object) -> None:
        aside = next(
            path for n in count(1) if not (path := self.folder / f"damaged-{n}.db").exists()
        )
        try:
            # The log first: left behind by a power cut, it would be replayed into a new file.
            for suffix in ("-wal", "-shm", ""):
                if (part := Path(f"{self._path}{suffix}")).exists():
                    part.rename(f"{aside}{suffix}")
        except OSError as error:
            self._hands_off = f"{self._path} is damaged and cannot be moved ({error.strerror})"
            self.news = ("Save is damaged", "Check the card")
        else:
            log.warning("the saved data was damaged (%s) and is kept as %s", cause, aside)
            self.saved, self.news = None, ("Save was damaged", "Old file is kept")


def saved_state(folder: Path) -> State | None:
    with reading(folder) as database:
        rows = database.execute("SELECT name, value FROM state").fetchall()
        document = ",".join(f'"{name}":{value}' for name, value in rows)
        return msgspec.json.decode(f"{{{document}}}", type=State) if rows else None


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
