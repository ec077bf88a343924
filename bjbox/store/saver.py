"""Writing: one commit for each change, and carrying on when the disk or the file fails."""

import logging
import os
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Self

import msgspec

from bjbox.errors import Refused
from bjbox.record.entries import Entry
from bjbox.store import lock
from bjbox.store.database import NAME, SCHEMA, Damaged, Newer, is_damage, reading, sealed, unsealed
from bjbox.store.saved import Saved

log = logging.getLogger(__name__)

SIDE_FILES = ("-wal", "-shm")


class NotSaved(Exception):
    """The change is still only in memory. Saving it again later may work."""


class Saver:
    """Owns a state folder. One thread at a time may use it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self.saved: Saved | None = None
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

    def save(self, state: Saved, entries: Sequence[Entry], *, erase_log: bool = False) -> None:
        """If the file turns out to be damaged, the second try goes to a new one."""
        for _ in range(2):
            if self._hands_off:
                break
            try:
                return self._commit(state, entries, erase_log)
            except (sqlite3.Error, OSError) as error:
                self._disconnect()
                if not (isinstance(error, sqlite3.Error) and is_damage(error)):
                    fix = "free some space, or check the card"
                    raise NotSaved(f"cannot write {self._path} ({error}); {fix}") from None
                self._try_setting_aside(error)
        self._hands_off = self._hands_off or f"{self.folder} damages new files; replace the card"
        raise NotSaved(self._hands_off)

    def _commit(self, state: Saved, entries: Sequence[Entry], erase_log: bool) -> None:
        database = self._connect()
        changed = [
            sealed(name, getattr(state, name))
            for name in state.__struct_fields__
            if self.saved is None or getattr(state, name) != getattr(self.saved, name)
        ]
        # The time is only a label. A Pi's clock can run backwards, so order is by id.
        now = int(time.time())
        rows = [(now, *sealed(str(entry.__struct_config__.tag), entry)) for entry in entries]
        with database:
            if erase_log:
                database.execute("DELETE FROM log")
            database.executemany("INSERT OR REPLACE INTO state VALUES (?, ?, ?)", changed)
            database.executemany("INSERT INTO log VALUES (NULL, ?, ?, ?, ?)", rows)
        self.saved = state
        if erase_log:
            database.execute("VACUUM")  # or the old pages could still be read from the file

    def _connect(self) -> sqlite3.Connection:
        if not self._path.exists():
            # New, or deleted under us, when an open connection would go on writing to nowhere.
            self._disconnect()
            self._create()
        if self._database is None:
            self._database = sqlite3.connect(self._path, check_same_thread=False)
            self._database.execute("PRAGMA journal_mode = WAL")
            self._database.execute("PRAGMA synchronous = FULL")
        return self._database

    def _create(self) -> None:
        """The file appears whole or not at all, so an empty one can only mean damage."""
        draft = Path(f"{self._path}-new")
        for suffix in ("-new", "-new-journal", *SIDE_FILES):
            Path(f"{self._path}{suffix}").unlink(missing_ok=True)
        draft.touch(0o660)
        draft.chmod(0o660)  # past the umask: the group runs `bjbox stats`
        with closing(sqlite3.connect(draft)) as database:
            database.executescript(f"BEGIN; {SCHEMA} COMMIT; PRAGMA journal_mode = WAL")
        draft.rename(self._path)
        self.saved = None

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def _try_setting_aside(self, cause: object) -> None:
        aside = next(
            path for n in count(1) if not (path := self.folder / f"damaged-{n}.db").exists()
        )
        try:
            for suffix in (*SIDE_FILES, ""):
                if (part := Path(f"{self._path}{suffix}")).exists():
                    part.rename(f"{aside}{suffix}")
        except OSError as error:
            self._hands_off = f"{self._path} is damaged and cannot be moved ({error.strerror})"
            self.news = ("Save is damaged", "Check the card")
        else:
            log.warning("the saved data was damaged (%s) and is kept as %s", cause, aside)
            self.saved, self.news = None, ("Save was damaged", "Old file is kept")


def saved_state(folder: Path) -> Saved | None:
    with reading(folder) as database:
        rows = database.execute("SELECT name, json, crc FROM state").fetchall()
        document = ",".join(f'"{row[0]}":{unsealed(*row)}' for row in rows)
        return msgspec.json.decode(f"{{{document}}}", type=Saved) if rows else None
