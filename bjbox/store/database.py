"""The file's format, and reading it. Reading never changes it, and works beside a daemon."""

import sqlite3
import zlib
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
CREATE TABLE state (name TEXT PRIMARY KEY, json TEXT NOT NULL, crc INTEGER NOT NULL);
CREATE TABLE log (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    json TEXT NOT NULL,
    crc INTEGER NOT NULL
);
PRAGMA user_version = {VERSION};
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


def sealed(label: str, value: object) -> tuple[str, str, int]:
    """A row with its checksum. SQLite itself would not notice a card that a bad bit has changed."""
    json = msgspec.json.encode(value).decode()
    return label, json, zlib.crc32(f"{label}{json}".encode())


def unsealed(label: str, json: str, crc: int) -> str:
    if zlib.crc32(f"{label}{json}".encode()) != crc:
        raise sqlite3.DatabaseError("a row does not match its checksum")
    return json


def is_damage(error: sqlite3.Error) -> bool:
    # A bad checksum, or text that is not UTF-8, comes with no code from SQLite.
    return getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").startswith(DAMAGE)


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """A read-only view of one moment. With nothing saved yet, it is an empty database."""
    path = folder.absolute() / NAME
    try:
        with closing(_open(path)) as database:
            [version] = database.execute("PRAGMA user_version").fetchone()
            if version != VERSION:
                raise Newer(path) if version > VERSION else Damaged(path, "not written by bjbox")
            yield database
    except msgspec.DecodeError as error:
        raise Damaged(path, error) from None
    except sqlite3.Error as error:
        if is_damage(error):
            raise Damaged(path, error) from None
        raise Refused(f"cannot read {path} ({error}); check the disk and who may read it") from None


def read_field(database: sqlite3.Connection, name: str, kind: type[T]) -> T | None:
    """One field of the saved state, for a command that has no use for the screens."""
    row = database.execute("SELECT name, json, crc FROM state WHERE name = ?", (name,)).fetchone()
    return msgspec.json.decode(unsealed(*row), type=kind) if row else None


def _open(path: Path) -> sqlite3.Connection:
    try:
        exists, wal = path.exists(), Path(f"{path}-wal").exists()
    except PermissionError:
        raise Refused(
            f"no permission to read {path.parent}; join its group with "
            "`sudo usermod -aG bjbox $USER` and log in again"
        ) from None
    if not exists:
        empty = sqlite3.connect(":memory:")
        empty.executescript(SCHEMA)
        return empty
    if not wal:
        return _begin(path, "immutable=1")  # The file is whole, and this leaves nothing beside it.
    try:
        return _begin(path, "mode=ro")
    except sqlite3.OperationalError:
        # A full or read-only disk has no room for the write-ahead log's index: keep it in memory.
        return _begin(path, "mode=ro&vfs=unix-none", locking="EXCLUSIVE")


def _begin(path: Path, options: str, locking: str = "NORMAL") -> sqlite3.Connection:
    database = sqlite3.connect(f"{path.as_uri()}?{options}", uri=True)
    try:
        database.executescript(f"PRAGMA locking_mode = {locking}; BEGIN; PRAGMA user_version")
    except sqlite3.Error:
        database.close()
        raise
    return database
