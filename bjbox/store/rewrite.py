"""Writing a whole new file. It is renamed into place only once all of it is on the disk."""

import errno
import os
import re
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from bjbox.errors import Refused
from bjbox.files import sync
from bjbox.store import connection, disk, header, parts
from bjbox.store.codec import pack
from bjbox.store.connection import FAILURES
from bjbox.store.format import NAME, SCHEMA, LogRow, StateRow, with_checksum
from bjbox.store.parts import CONTENTS
from bjbox.store.saved import Saved
from bjbox.store.saved_file import SavedFile, with_right_kind
from bjbox.store.wal import Wal, index_of, wal_of

StateData = dict[str, bytes]
"""The state rows' data, by name."""

DRAFT = f"{NAME}.part"
OLD_COPY = re.compile(r"(damaged|recovered|before-(repair|restore|recover))-\d+\.db(-wal|-shm)?")
"""The names that bjbox gives to the copies that it keeps in a state folder."""


def state_of(file: SavedFile) -> StateData:
    """Its state rows, with the records brought up to the end of its log."""
    data = {name: row.data for name, row in file.state.items() if name != CONTENTS}
    records = parts.of_records(file.saved.game.records) if file.saved else {}
    return data | {name: pack(part) for name, part in records.items()}


def copy_out(file: SavedFile, target: Path, draft: Path) -> None:
    with _draft(draft, target, state_of(file), file.log()):
        if os.path.lexists(target):
            raise Refused(f"{target} has appeared meanwhile; give the backup a new name")
        draft.rename(target)


def old_copies(folder: Path) -> list[Path]:
    """The copies and drafts that bjbox has left in a state folder. Each can hold a record."""
    return sorted(it for it in folder.glob("*") if it.name == DRAFT or OLD_COPY.fullmatch(it.name))


def is_reserved(name: str) -> bool:
    """Whether bjbox might overwrite or delete a file of this name in its state folder."""
    return bool(OLD_COPY.fullmatch(name)) or name in (NAME, DRAFT, f"{NAME}-wal", f"{NAME}-shm")


def erase_record(folder: Path, file: SavedFile) -> None:
    """The new file is a few pages long, so this needs next to no room."""
    kept = parts.of_game(Saved(file.game.without_record()))
    unknown = {name: row.data for name, row in file.state.items() if name not in file.parts}
    data = {name: pack(kept[name]) for name in kept if name in file.parts} | unknown
    replace_file(folder, {name: data[name] for name in data if not _is_of_record(name)}, ())


def _is_of_record(name: str) -> bool:
    return name == CONTENTS or parts.follows_from_log(name.removeprefix("unread/"))


def renew(folder: Path, file: SavedFile) -> Path | None:
    """Migrate or repair. If the old file was damaged it is kept, and this returns where."""
    path = folder / NAME
    # Check for room first, rather than write for minutes and then fail. A copy of a version 1 file
    # is under half its size.
    if shutil.disk_usage(folder).free < path.stat().st_size // (1 + (file.rows.version == 1)):
        raise Refused(disk.why_not_written(path, OSError(errno.ENOSPC, "no room for a copy")))
    with _draft(folder / DRAFT, path, state_of(file), file.log()) as draft:
        return _put_in_place(draft, path, "before-repair" if file.rows.damaged else None)


def replace_file(
    folder: Path, state: StateData, log: Iterable[LogRow], keep_as: str | None = None
) -> Path | None:
    """With `keep_as`, any old file is kept under that name and a number, and this returns where."""
    with _draft(folder / DRAFT, folder / NAME, state, log) as draft:
        return _put_in_place(draft, folder / NAME, keep_as)


def set_aside_as(path: Path, name: str) -> None:
    kept = _unused_name(path, name)
    path.rename(kept)
    for suffix in ("-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{kept}{suffix}")


def _unused_name(beside: Path, name: str) -> Path:
    names = (beside.with_name(f"{name}-{number}.db") for number in count(1))
    return next(path for path in names if not path.exists())


@contextmanager
def _draft(draft: Path, target: Path, state: StateData, log: Iterable[LogRow]) -> Iterator[Path]:
    """Write and sync a draft, for the caller to rename to `target`.

    A draft that is not renamed is deleted.
    """
    try:
        draft.unlink(missing_ok=True)
        draft.touch(0o660)
        _write(draft, state, log)
        sync(draft)
        yield draft
        sync(target.parent)
    except FAILURES as error:
        raise Refused(disk.why_not_written(target, error)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _write(path: Path, state: StateData, log: Iterable[LogRow]) -> None:
    with closing(sqlite3.connect(path)) as database:
        database.executescript(f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; {SCHEMA}")
        database.execute(f"PRAGMA application_id = {header.first_stamp()}")
        with database:
            rows = (with_checksum(with_right_kind(row)) for row in log)
            database.executemany("INSERT INTO log VALUES (?, ?, ?, ?, ?)", rows)
            [logged] = database.execute("SELECT coalesce(max(id), 0) FROM log").fetchone()
            for name, data in (state | {CONTENTS: pack(sorted(state))} if state else {}).items():
                put(database, StateRow(name, logged, data))
        database.execute("PRAGMA journal_mode = WAL")


def put(database: sqlite3.Connection, row: StateRow) -> None:
    """The tables are too small to need an index, which would be one more page to go wrong."""
    name, *values = with_checksum(row)
    for table in parts.tables_for(row.name):
        update = f"UPDATE {table} SET logged = ?, data = ?, crc = ? WHERE name = ?"
        if not database.execute(update, (*values, name)).rowcount:
            database.execute(f"INSERT INTO {table} VALUES (?, ?, ?, ?)", (name, *values))


def _put_in_place(draft: Path, path: Path, keep_as: str | None) -> Path | None:
    owner = path.parent.stat()
    draft.chmod(0o660)  # Whatever the umask: the group runs `bjbox stats`.
    with suppress(PermissionError):  # After `sudo bjbox restore`, the service must still own it.
        os.chown(draft, owner.st_uid, owner.st_gid)
    _empty_wal(path)
    kept = None
    if keep_as and path.exists():
        kept = _unused_name(path, keep_as)
        kept.hardlink_to(path)
        with suppress(FileNotFoundError):
            wal_of(path).rename(wal_of(kept))
    # SQLite would apply the old file's write-ahead log to the new one.
    wal_of(path).unlink(missing_ok=True)
    index_of(path).unlink(missing_ok=True)
    sync(path.parent)
    draft.rename(path)
    return kept


def _empty_wal(path: Path) -> None:
    """Move the write-ahead log into the old file, which is then whole if the power goes."""
    if not (path.exists() and Wal(path).pages):
        return
    try:
        with closing(sqlite3.connect(path)) as database:
            [busy, *_] = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except FAILURES as error:
        if not connection.is_damage(error):
            raise
    else:
        if busy:
            raise Refused(f"another program is reading {path}; stop it")
