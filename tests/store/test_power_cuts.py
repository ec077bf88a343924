"""A power cut at any point of a migration, and how soon a change reaches the main file."""

import os
import shutil
import sqlite3
import stat
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bjbox.daemon.loop import CHECKPOINT_SECONDS
from bjbox.store import rewrite, version_1
from bjbox.store.saver import Saver
from tests.store.files import logged, long_version_1, round_numbers, saved_state, sql

NO_INDEX = shutil.ignore_patterns("*-shm")
PRAGMAS, FULL = ("journal_mode", "synchronous", "secure_delete"), 2


class Card:
    """Collects what a power cut could leave of a folder, at each line that the migration runs.

    Until a new file is synced, its bytes may or may not survive. Until the folder is synced, a
    rename or a deletion may or may not. What SQLite writes into the old files is taken to survive.
    """

    def __init__(self, folder):
        self.folder, self.cuts = folder, set()
        self._synced_names = self._names()
        self._synced_bytes = {}
        # Held open, so that no inode's number is used again.
        self._files = {inode: self._open(name) for name, inode in self._synced_names.items()}
        self._old = set(self._files)

    def fsync(self, descriptor):
        status = os.fstat(descriptor)
        if stat.S_ISDIR(status.st_mode):
            self._synced_names = self._names()
        else:
            self._synced_bytes[status.st_ino] = os.pread(descriptor, 2**24, 0)

    def trace(self, frame, *_):
        if frame.f_code.co_filename != rewrite.__file__:
            return None
        self.note()
        return self.trace

    def note(self):
        names = self._names()
        self._files |= {at: self._open(name) for name, at in names.items() if at not in self._files}
        written = {inode: os.pread(file, 2**24, 0) for inode, file in self._files.items()}
        synced = self._synced_bytes | {inode: written[inode] for inode in self._old}
        # All of the changes to the names, none of them, or the renames without the deletions.
        for listed in (names, self._synced_names, self._synced_names | names):
            for data in (written, synced):
                self.cuts.add(frozenset((name, data.get(at, b"")) for name, at in listed.items()))

    def close(self):
        for file in self._files.values():
            os.close(file)

    def _open(self, name):
        return os.open(self.folder / name, os.O_RDONLY)

    def _names(self):
        paths = [path for path in self.folder.iterdir() if not path.name.endswith("-shm")]
        return {path.name: path.stat().st_ino for path in paths}


@pytest.fixture
def unplugged(tmp_path):
    """Version 1 as a power cut leaves it, with its latest commit only in the write-ahead log."""
    running = long_version_1(tmp_path / "running", 5)
    with closing(sqlite3.connect(running / "bjbox.db")) as database:
        with database:
            database.execute("INSERT INTO log SELECT NULL, at, kind, json, crc FROM log LIMIT 1")
        return shutil.copytree(running, tmp_path / "old", ignore=NO_INDEX)


def test_a_power_cut_at_any_point_of_the_migration_loses_nothing(unplugged, tmp_path, monkeypatch):
    whole, tracing = (saved_state(unplugged), logged(unplugged)), sys.gettrace()
    assert len(whole[1]) == 11
    with closing(Card(unplugged)) as card, monkeypatch.context() as patch:
        patch.setattr(os, "fsync", card.fsync)
        sys.settrace(card.trace)
        try:
            with Saver(unplugged):
                card.cuts, during = set(), card.cuts
                card.note()
        finally:
            sys.settrace(tracing)
    assert len(card.cuts) == 1, "all must be on the disk before the first save is built on it"
    assert len(during) > 8
    for number, files in enumerate(during):
        (folder := tmp_path / str(number)).mkdir()
        for name, data in files:
            (folder / name).write_bytes(data)
        with Saver(folder) as saver:
            assert (saver.saved, logged(folder), saver.news) == (*whole, [])
        assert sql(folder, "PRAGMA user_version") == [(3,)]


def test_with_no_room_to_migrate_the_old_game_goes_on_and_is_saved_later(
    box, unplugged, monkeypatch
):
    usage = shutil.disk_usage(unplugged)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=1000))
    player = box(state=unplugged).press("5")
    assert "the disk is full" in player["faults"]["saving"]
    assert (unplugged / "bjbox.db").read_bytes()[63] == 1
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert player.wait(6).restart()["cards_seen"] == 5
    assert len(logged(unplugged)) == 11


def test_a_migration_that_fails_leaves_the_old_file_alone(unplugged, monkeypatch):
    def failing(rows, state, upgrade=version_1.upgraded_log):
        yield from upgrade(rows, state)
        if Path(unplugged, "bjbox.db.part").exists():
            raise OSError(5, "Input/output error")

    whole = saved_state(unplugged)
    monkeypatch.setattr(version_1, "upgraded_log", failing)
    with Saver(unplugged) as saver:
        assert saver.saved == whole
    assert not [*unplugged.glob("*.part")]
    assert sql(unplugged, "PRAGMA user_version") == [(1,)]


def test_every_commit_is_synced_to_the_disk(box, folder, monkeypatch):
    writers, connect = [], sqlite3.connect

    def noting(path, **options):
        database = connect(path, **options)
        writers.extend([database] * (path == folder / "bjbox.db"))
        return database

    monkeypatch.setattr(sqlite3, "connect", noting)
    box(state=folder).press("B")
    settings = [writers[-1].execute(f"PRAGMA {it}").fetchone()[0] for it in PRAGMAS]
    assert settings == ["wal", FULL, 1]


def main_file_alone(folder):
    alone = folder.with_name("alone")
    alone.mkdir(exist_ok=True)
    shutil.copy(folder / "bjbox.db", alone)
    return alone


def test_a_finished_round_is_in_the_main_file_as_soon_as_it_is_shown(box, folder):
    player = box(state=folder).tap("B")
    assert round_numbers(main_file_alone(folder)) == [1, 2]
    assert saved_state(main_file_alone(folder)).game == player.box.engine.game


def test_any_change_is_in_the_main_file_within_a_second_however_fast_the_keys_come(box, tmp_path):
    player, seen = box(mode="advisor", state=tmp_path / "box"), []
    for key in "2345678901" * 3:
        player.tap(key)
        seen.append((player.sim.loop.time(), player.box.engine.game.position(None)))
        due = [position for at, position in seen if at <= seen[-1][0] - CHECKPOINT_SECONDS]
        kept = saved_state(main_file_alone(tmp_path / "box"))
        assert not due or kept.game.position(None) >= due[-1]
    assert due


def test_a_checkpoint_that_a_reader_holds_up_is_tried_again(box, tmp_path):
    player, wal = box(mode="advisor", state=tmp_path).press("2"), tmp_path / "bjbox.db-wal"
    with closing(sqlite3.connect(tmp_path / "bjbox.db")) as reader:
        reader.executescript("BEGIN; SELECT * FROM state")
        player.press("3").wait(CHECKPOINT_SECONDS + 1)
        assert wal.stat().st_size
    player.wait(CHECKPOINT_SECONDS)
    assert wal.stat().st_size == 0
