"""The file's format, and reading it. Reading never changes it, and works beside a daemon."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from bjbox.errors import Refused

T = TypeVar("T")

NAME = "bjbox.db"
VERSION = 1
SCHEMA = f"""
BEGIN;
CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE log (
    id INTEGER PRIMARY KEY, at INTEGER NOT NULL, kind TEXT NOT NULL, entry TEXT NOT NULL
);
PRAGMA user_version = {VERSION};
COMMIT;
"""
DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")
"""The last is what a missing table gives."""


class Damaged(Refused):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(f"{path} is damaged ({cause}); restore a backup, or move it away")
        self.cause = cause


class Newer(Refused):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is from a newer bjbox and was left untouched; upgrade bjbox")


def is_damage(error: sqlite3.Error) -> bool:
    # Text that is not UTF-8 is reported by Python itself, with no code from SQLite.
    return getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").startswith(DAMAGE)


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """A read-only view of one moment. With nothing saved yet, it is an empty database."""
    path = folder.absolute() / NAME
    try:
        with closing(_open(path)) as database:
            yield database
    except msgspec.DecodeError as error:
        raise Damaged(path, error) from None
    except sqlite3.Error as error:
        if is_damage(error):
            raise Damaged(path, error) from None
        raise Refused(f"cannot read {path} ({error}); check the disk and who may read it") from None


def read_field(database: sqlite3.Connection, name: str, kind: type[T]) -> T | None:
    """One field of the saved state, for a command that has no use for the screens."""
    row = database.execute("SELECT value FROM state WHERE name = ?", (name,)).fetchone()
    return msgspec.json.decode(row[0], type=kind) if row else None


def _open(path: Path) -> sqlite3.Connection:
    try:
        exists, live = path.exists(), Path(f"{path}-wal").exists()
    except PermissionError:
        raise Refused(
            f"no permission to read {path.parent}; join its group with "
            "`sudo usermod -aG bjbox $USER` and log in again"
        ) from None
    if exists:
        # With no write-ahead log the file is whole, and can be read with no room to write.
        database = sqlite3.connect(f"{path.as_uri()}?mode=ro&immutable={not live}", uri=True)
        try:
            database.execute("BEGIN")
            [version] = database.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise Newer(path)
            if version == VERSION:
                return database
            if database.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise Damaged(path, "not written by bjbox")
        except BaseException:
            database.close()
            raise
        database.close()
    empty = sqlite3.connect(":memory:")
    empty.executescript(SCHEMA)
    return empty
