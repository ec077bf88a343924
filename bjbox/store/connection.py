"""Short reads of a file that a daemon may be writing. They change no file, and create none."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, TypeVar

from bjbox.errors import Refused
from bjbox.store import disk, header
from bjbox.store.wal import LOG_HEADER, Wal, index_of, wal_of

T = TypeVar("T")

DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_TOOBIG", "SQLITE_CONSTRAINT", "SQLITE_ERROR")
"""SQLITE_ERROR is what a missing table gives."""
FAILURES = (sqlite3.Error, OSError, UnicodeDecodeError)
"""UnicodeDecodeError is raised in place of an error whose message quotes a damaged schema."""

# The three ways of opening the file. The "index" is the write-ahead log's, in bjbox.db-shm.
FILE_ALONE = "immutable=1"
"""SQLite takes no lock, and neither reads nor makes the files beside it."""
SHARED_INDEX = "mode=ro&readonly_shm=1"
"""SQLite uses the index that is there. This takes locks, but needs no room on the disk."""
OWN_INDEX = "mode=ro&vfs=unix-none"
"""SQLite builds an index in memory. This is for a log that has commits but no index, which means
that no daemon is using it.

It is not safe for a log with no commits: SQLite believes that it is alone, and would delete that
log on closing.
"""


def is_damage(error: Exception) -> bool:
    name: str = getattr(error, "sqlite_errorname", "")
    return name.startswith(DAMAGE) or isinstance(error, UnicodeDecodeError)


class FileState(NamedTuple):
    """It differs whenever a file has been written or replaced."""

    inode: int
    size: int
    modified: int


class FileReader:
    """Its errors are raised as Refused."""

    def __init__(self, path: Path) -> None:
        self._path = path
        while True:
            try:
                before = self._file_states()
                self.wal, self.header = Wal(path), header.read(path)
                # What looks like a fault may only be a daemon that is in the middle of writing.
                if (self.wal.pages and not self.wal.lost_commits) or before == self._file_states():
                    break
            except OSError as error:
                raise Refused(disk.why_not_read(path, error)) from None
        self._useless_log = None if self.wal.pages else before[1]
        """A log with no usable commit. It is ignored for as long as it stays unchanged."""

    def read(self, query: Callable[[sqlite3.Connection], T]) -> T | None:
        """What the query finds at one moment, or None if damage stops it."""
        try:
            while True:
                before = self._file_states()
                options = self._options(before[1])
                try:
                    found = self._run(query, options)
                except FAILURES as error:
                    if before != self._file_states():
                        continue  # A daemon has started, written or stopped meanwhile.
                    if is_damage(error):
                        return None
                    raise
                if options == SHARED_INDEX or before == self._file_states():
                    return found
        except FAILURES as error:
            raise Refused(disk.why_not_read(self._path, error)) from None

    def _file_states(self) -> tuple[FileState, FileState | None]:
        """The state of the file, and that of its write-ahead log if there is one."""
        file = _file_state(self._path)
        try:
            return file, _file_state(wal_of(self._path))
        except FileNotFoundError:
            return file, None

    def _options(self, log: FileState | None) -> str:
        if log is None or log.size <= LOG_HEADER or log == self._useless_log:
            return FILE_ALONE
        return SHARED_INDEX if index_of(self._path).exists() else OWN_INDEX

    def _run(self, query: Callable[[sqlite3.Connection], T], options: str) -> T:
        with closing(sqlite3.connect(f"{self._path.as_uri()}?{options}", uri=True)) as database:
            database.text_factory = bytes
            if options == OWN_INDEX:
                database.execute("PRAGMA locking_mode = EXCLUSIVE")
            database.execute("BEGIN")
            return query(database)


def _file_state(path: Path) -> FileState:
    status = path.stat()
    return FileState(status.st_ino, status.st_size, status.st_mtime_ns)
