"""Commits to a sound file of today's format: the new entries, and the parts that changed."""

import os
import sqlite3
from collections.abc import Sequence

from bjbox.store import header, parts
from bjbox.store.codec import pack
from bjbox.store.format import LogRow, StateRow, with_checksum
from bjbox.store.parts import CONTENTS
from bjbox.store.rewrite import put
from bjbox.store.saved import Logged, Saved
from bjbox.store.saved_file import SavedFile, log_rows

UNCOUNTED_ENTRIES = 200
"""The records follow from the log, so they are stored only after so many new entries."""
PRAGMAS = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA secure_delete = ON;
"""
"""secure_delete wipes freed pages, so that a repair cannot find an old copy of a row."""


class Writer:
    def __init__(self, file: SavedFile) -> None:
        path = file.rows.path
        if not os.access(path, os.W_OK):
            # SQLite would make its -wal and -shm files read-only too, and they would stay so after
            # the user had fixed this file's mode.
            raise PermissionError(path)
        self._parts, self._names, self.logged = file.parts, set(file.state), file.rows.last
        self._count_at = 0
        """The records are stored when the log reaches this id. The first commit always stores them,
        since they may have been counted again when the file was read."""
        self._unread = {
            name: row.data
            for name, row in file.state.items()
            if parts.type_of(name) and name not in file.parts
        }
        """Undamaged rows that this version cannot understand. Before one is written over, it is
        copied to `unread/NAME`."""
        # Nothing else writes, and a checkpoint must not wait long for a reader.
        self._database = sqlite3.connect(path, timeout=0.2, check_same_thread=False)
        self.close = self._database.close
        try:
            self._database.executescript(PRAGMAS)
        except BaseException:
            self.close()
            raise

    def commit(self, state: Saved, entries: Sequence[Logged]) -> None:
        log, logged = log_rows(self.logged, entries), self.logged + len(entries)
        old, new, counting = self._parts, parts.of_game(state), logged >= self._count_at
        if counting:
            new |= parts.of_records(state.game.records)
        else:
            new |= {name: old[name] for name in old if parts.follows_from_log(name)}
        changed = [name for name in new if name not in old or new[name] != old[name]]
        data = {name: pack(new[name]) for name in changed}
        data |= {f"unread/{name}": self._unread[name] for name in changed if name in self._unread}
        gone = old.keys() - new.keys()
        names = (self._names | data.keys() | {CONTENTS}) - gone
        if names != self._names:
            data[CONTENTS] = pack(sorted(names - {CONTENTS}))
        self._write(log, [StateRow(name, logged, data[name]) for name in data], gone)
        self._parts, self._names, self.logged = new, names, logged
        self._count_at = logged + UNCOUNTED_ENTRIES if counting else self._count_at
        self._unread = {name: kept for name, kept in self._unread.items() if name not in data}

    def checkpoint(self) -> bool:
        """Move the write-ahead log into the file. Returns False if a reader was in the way."""
        return not self._database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]

    def _write(self, log: list[LogRow], state: list[StateRow], gone: set[str]) -> None:
        with self._database as database:
            database.execute("BEGIN")
            database.executemany("INSERT INTO log VALUES (?, ?, ?, ?, ?)", map(with_checksum, log))
            for name in gone:
                for table in parts.tables_for(name):
                    database.execute(f"DELETE FROM {table} WHERE name = ?", (name,))
            for row in state:
                put(database, row)
            [stamp] = database.execute("PRAGMA application_id").fetchone()
            database.execute(f"PRAGMA application_id = {header.stamp_after(stamp)}")
