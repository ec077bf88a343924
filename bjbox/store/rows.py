"""Reads every undamaged row of a file, of any version and however damaged the rest of it is.

Rows are read through SQLite until any damage is met, and after that straight from the pages.
"""

import os
import sqlite3
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median_low
from typing import Any
from zlib import crc32

from bjbox.errors import Refused
from bjbox.store import disk, format, header, version_1
from bjbox.store.codec import unpack
from bjbox.store.connection import FileReader
from bjbox.store.format import PAGE_SIZE, VERSION, LogRow, StateRow
from bjbox.store.pages import RawPages
from bjbox.store.parts import CONTENTS
from bjbox.store.wal import Wal

CHECKS: dict[int, Callable[[Sequence[object]], StateRow | LogRow | None]] = {
    1: version_1.checked,
    **{version: partial(format.checked, version=version) for version in range(2, VERSION + 1)},
}
BATCH = 5000
"""Log rows in one read. No lock is held between reads, so a paused export delays nobody."""
MOST_ON_A_PAGE = 500


class NewerFormat(Refused):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is from a newer bjbox and was left untouched; upgrade bjbox")


class StoredRows:
    """A file as it was at one moment.

    The state rows are read at once. The log is read later, but it only ever grows, so its rows up
    to `last` are still those of that moment.
    """

    def __init__(self, path: Path) -> None:
        self.path, self.version = path, VERSION
        self.state: dict[str, StateRow] = {}
        self.last = 0
        self.damaged = False
        """Damage has been found in what has been read so far."""
        self.went_back = False
        """The write-ahead log shows that the latest commits are lost."""
        self._leaves: list[tuple[int, int]] | None = None
        """The middle id and the number of each page of the log, once the pages are searched."""
        if not os.path.lexists(path):
            return
        self._reader = FileReader(path)
        self.went_back = self._reader.wal.lost_commits
        self.damaged = self.went_back or self._reader.wal.is_foreign
        well = self._reader.read(self._read_state) and header.is_sound(self._reader.header)
        if not well or self.missing:
            self._search_for_state()
        self._inode = path.stat().st_ino

    @property
    def missing(self) -> list[str]:
        """The names of the state rows that were written and are not there."""
        if self.version == 1:
            return [name for name in version_1.ROWS if name not in self.state] * bool(self.state)
        if CONTENTS not in self.state:
            return [CONTENTS] * bool(self.state)
        return [name for name in unpack(self.state[CONTENTS].data) if name not in self.state]

    def log(self, after: int = 0) -> Iterator[LogRow]:
        """In the order of their ids, which have a gap wherever a row is lost."""
        while after < self.last and self._leaves is None:
            if batch := self.batch(range(after + 1, min(after + BATCH, self.last) + 1)):
                yield from batch
                after = batch[-1].id
            else:
                self._search_for_log()
        if after >= self.last:
            return
        with self._pages() as pages:
            for middle, number in self._leaves or ():
                for row in self._log_on(pages, number) if middle + MOST_ON_A_PAGE > after else ():
                    if after < row.id <= self.last:
                        yield row
                        after = row.id

    def batch(self, ids: range, skipping: Collection[str] = ()) -> list[LogRow] | None:
        """The log rows with these ids, except those of the kinds in `skipping`.

        Returns None if any is damaged or missing.
        """

        def query(database: sqlite3.Connection) -> list[Any] | None:
            among, ends = "FROM log WHERE rowid BETWEEN ? AND ?", (ids[0], ids[-1])
            if database.execute(f"SELECT count(*) {among}", ends).fetchone()[0] != len(ids):
                return None
            wanted = f"SELECT rowid, * {among}" + " AND kind IS NOT ?" * len(skipping)
            return database.execute(wanted, (*ends, *skipping)).fetchall()

        found = self._reader.read(query)
        if self.path.stat().st_ino != self._inode:
            raise Refused(f"{self.path} was replaced while it was being read; try again")
        if found is None:
            return None
        rows = _whole_log_rows(found, self.version)
        # Version 1's checksum does not cover the id, so a damaged id shows only here.
        in_order = bool(skipping) or [row.id for row in rows] == [*ids]
        return rows if len(rows) == len(found) and in_order else None

    def check_structure(self) -> None:
        """Look for damage that costs no row now, but would stop a later write."""
        verdict = self._reader.read(lambda it: it.execute("PRAGMA quick_check(1)").fetchone()[0])
        self.damaged |= verdict != b"ok"

    def _read_state(self, database: sqlite3.Connection) -> bool:
        """Returns whether all was well."""
        [version] = database.execute("PRAGMA user_version").fetchone()
        if version > VERSION and not _has_rows_of_a_known_version(database):
            raise NewerFormat(self.path)
        [pages] = database.execute("PRAGMA page_count").fetchone()
        if version not in CHECKS or pages * PAGE_SIZE < self.path.stat().st_size:
            return False
        self.version, check = version, CHECKS[version]
        rows: list[StateRow | LogRow | None] = []
        for table in ("state", "spare") if version > 1 else ("state",):
            rows += map(check, database.execute(f"SELECT rowid, * FROM {table}"))
            self.state = {row.name: row for row in rows if isinstance(row, StateRow)}
        rows += map(check, database.execute("SELECT rowid, * FROM log ORDER BY rowid DESC LIMIT 1"))
        self.last = max((_reach(row) for row in rows if row), default=0)
        return all(rows)

    def _search_for_state(self) -> None:
        found: list[tuple[object, StateRow]] = []
        with self._pages() as pages:
            for values in (values for number in pages.numbers for values in pages.rows(number)):
                # The header may be ruined, but a checksum holds for only one version.
                for version, check in CHECKS.items():
                    if row := check(values):
                        self.version = version
                        found += [(values[0], row)] if isinstance(row, StateRow) else []
        # A page that version 1 freed can hold an old copy of a row, which has a lower rowid.
        self.state = {row.name: row for _, row in sorted(found)} | self.state
        counted = version_1.entries_counted(self.state) if self.version == 1 else 0
        ends = [counted, *map(_reach, self.state.values())]
        self.last = max(*ends, self._search_for_log())

    def _search_for_log(self) -> int:
        """Returns the last id found."""
        self.damaged, self._leaves, last = True, [], 0
        with self._pages() as pages:
            for number in pages.numbers:
                if rows := self._log_on(pages, number):
                    self._leaves.append((rows[len(rows) // 2].id, number))
                    last = max(last, rows[-1].id)
        self._leaves.sort()
        return last

    def _log_on(self, pages: RawPages, number: int) -> list[LogRow]:
        checked = map(CHECKS[self.version], pages.rows(number))
        rows = sorted(row for row in checked if isinstance(row, LogRow))
        # Version 1's checksum left the id out, so one that is far from its neighbours is damaged.
        middle = median_low([row.id for row in rows] or [0])
        return [row for row in rows if self.version > 1 or abs(row.id - middle) <= len(rows)]

    @contextmanager
    def _pages(self) -> Iterator[RawPages]:
        try:
            with self.path.open("rb") as file:
                yield RawPages(file, Wal(self.path).pages)
        except OSError as error:
            raise Refused(disk.why_not_read(self.path, error)) from None


def _whole_log_rows(found: list[Any], version: int) -> list[LogRow]:
    if version == 1:
        return [row for row in map(version_1.checked, found) if isinstance(row, LogRow)]
    # This does the same as format.checked, in a third of the time. Checking the rows is much of the
    # time that a search of a long log takes.
    try:
        return [
            LogRow(id, at, kind.decode(), data)
            for id, _, at, kind, data, crc in found
            if crc32(b"%d %d %b %b" % (id, at, kind, data), version - 2) == crc
        ]
    except (TypeError, ValueError, OverflowError):  # Damage has changed a column's type.
        return []


def _has_rows_of_a_known_version(database: sqlite3.Connection) -> bool:
    """Tells a bad bit in the header's version from a file that really is from a newer bjbox.

    A newer bjbox has different checksums, so none of its rows would pass ours.
    """
    if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'state'").fetchone():
        return False
    rows = database.execute("SELECT rowid, * FROM state").fetchall()
    return not rows or any(check(row) for row in rows for check in CHECKS.values())


def _reach(row: StateRow | LogRow) -> int:
    """How long this row shows the log to have been."""
    return row.id if isinstance(row, LogRow) else row.logged
