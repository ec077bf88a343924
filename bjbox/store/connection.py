"""A short look at a file that a daemon may be writing. It changes nothing and leaves nothing."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from bjbox.errors import Refused
from bjbox.store import disk

T = TypeVar("T")

DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_TOOBIG", "SQLITE_CONSTRAINT", "SQLITE_ERROR")
"""The last is what a missing table gives."""
FAILURES = (sqlite3.Error, OSError, UnicodeDecodeError)
"""The last is raised in place of an error whose message quotes a damaged schema."""


def is_damage(error: Exception) -> bool:
    name: str = getattr(error, "sqlite_errorname", "")
    return name.startswith(DAMAGE) or isinstance(error, UnicodeDecodeError)


def wal_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def read(path: Path, query: Callable[[sqlite3.Connection], T]) -> T | None:
    """What the query finds at one moment, or None if damage stops it."""
    while True:
        try:
            before = _moment(path)
            found = _read_once(path, query, through_wal=before is None)
            # With no write-ahead log nothing is locked, so a daemon may have started meanwhile.
            if before is None or before == _moment(path):
                return found
        except FAILURES as error:
            raise Refused(disk.why_not_read(path, error)) from None


def _moment(path: Path) -> tuple[int, ...] | None:
    status = path.stat()
    return None if wal_of(path).exists() else (status.st_ino, status.st_size, status.st_mtime_ns)


def _read_once(
    path: Path, query: Callable[[sqlite3.Connection], T], *, through_wal: bool
) -> T | None:
    def run(options: str, locking: str = "NORMAL") -> T | None:
        with closing(sqlite3.connect(f"{path.as_uri()}?{options}", uri=True)) as database:
            database.text_factory = bytes
            try:
                database.executescript(f"PRAGMA locking_mode = {locking}; BEGIN")
                return query(database)
            except FAILURES as error:
                if is_damage(error):
                    return None
                raise

    if not through_wal:
        return run("immutable=1")  # Otherwise SQLite would leave two files of ours beside it.
    try:
        return run("mode=ro")
    except sqlite3.OperationalError:
        # A full or read-only disk has no room for the write-ahead log's index: keep it in memory.
        return run("mode=ro&vfs=unix-none", locking="EXCLUSIVE")
