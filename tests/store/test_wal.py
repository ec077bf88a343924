"""A write-ahead log that is damaged, stale or someone else's, and readers who leave it alone."""

import shutil
import sqlite3
import subprocess
import sys
from random import Random

import pytest
from msgspec.structs import replace

from bjbox.errors import Refused
from bjbox.store import wal
from bjbox.store.connection import FileReader
from bjbox.store.saved_file import SavedFile
from bjbox.store.saver import Saver
from tests.store.files import contents, files_in, no_room, overwrite, saved_state, started

WENT_BACK = [("Damage! Lost:", "the last keys")]


def killed(folder, name="cut"):
    """The folder as it would be if its daemon were killed now."""
    shutil.rmtree(folder.with_name(name), ignore_errors=True)
    return shutil.copytree(folder, folder.with_name(name))


@pytest.fixture
def busy(folder):
    """A saver with three commits in its log, and the states from before each and after the last."""
    with Saver(folder) as saver:
        states = [saver.saved]
        for face in (b"1", b"2", b"3"):
            states.append(replace(saver.saved, face=face))
            saver.save(states[-1], ())
        yield saver, states


def test_a_bad_bit_anywhere_in_the_log_goes_back_to_a_whole_game_and_is_named(busy, folder):
    _, states = busy
    log, random, reached = (folder / "bjbox.db-wal").read_bytes(), Random(0), set()
    frames = range(wal.LOG_HEADER, len(log), wal.FRAME)
    labels = [at + offset for at in (frames[0], frames[-1]) for offset in range(wal.FRAME_HEADER)]
    for at in [*range(wal.LOG_HEADER), *labels, *(at + random.randrange(4000) for at in frames)]:
        cut = killed(folder)
        overwrite(cut / "bjbox.db-wal", at, bytes([log[at] ^ 1 << random.randrange(8)]))
        saved, news = started(cut)
        assert (saved in states[:-1], news) == (True, WENT_BACK)
        assert started(cut) == (saved, [])
        reached.add(saved.face)
    assert len(reached) == 3


def test_a_kill_in_the_middle_of_a_commit_is_no_damage(busy, folder):
    _, states = busy
    log = (folder / "bjbox.db-wal").read_bytes()
    for length in [*range(0, len(log), 1500), *range(wal.LOG_HEADER, len(log), wal.FRAME)]:
        (killed(folder) / "bjbox.db-wal").write_bytes(log[:length])
        saved, news = started(folder.with_name("cut"))
        assert (saved in states[:-1], news) == (True, [])


def test_a_kill_in_the_middle_of_a_checkpoint_loses_nothing(busy, folder):
    saver, states = busy
    cut = killed(folder)
    saver.checkpoint()
    overwrite(cut / "bjbox.db", 0, (folder / "bjbox.db").read_bytes()[:4096])
    assert started(cut) == (states[-1], [])


@pytest.mark.parametrize("log", ["missing", "stale"])
def test_no_finished_round_depends_on_the_log(box, folder, log):
    player = box(state=folder).press("B").tap("5")
    stale = (folder / "bjbox.db-wal").read_bytes()
    assert stale
    player.press("A B A B A B").wait(1)
    whole, cut = contents(folder), killed(folder)
    assert whole[0].game.records.totals.net.steps > 3
    (cut / "bjbox.db-wal").unlink()
    if log == "stale":
        (cut / "bjbox.db-wal").write_bytes(stale)
    assert contents(cut) == whole
    assert started(cut) == (whole[0], [("Save repaired:", "nothing is lost")] * (log == "stale"))
    assert contents(cut) == whole


def test_a_file_that_is_older_than_its_log_is_read_alone_and_the_step_back_is_named(busy, folder):
    saver, states = busy
    old = (folder / "bjbox.db").read_bytes()
    saver.checkpoint()
    saver.save(states[1], ())
    (killed(folder) / "bjbox.db").write_bytes(old)
    assert started(folder.with_name("cut")) == (states[0], WENT_BACK)


def test_the_reports_name_a_step_back_too(busy, folder, shell):
    cut = killed(folder)
    overwrite(cut / "bjbox.db-wal", 100, b"bad bits")
    status, _, err = shell(cut, "history")
    assert (status, "(lost: the last keys)" in err) == (2, True)
    assert "lost: the last keys" in shell(cut, "recover")[1]
    assert shell(cut, "history")[::2] == (0, "")


@pytest.mark.parametrize("index", ["there", "empty", "missing"])
@pytest.mark.parametrize("length", [0, wal.LOG_HEADER, wal.LOG_HEADER + wal.FRAME, None])
def test_a_reader_changes_nothing_whatever_it_meets(busy, folder, index, length):
    def failing(database):
        database.execute("SELECT * FROM state").fetchall()
        raise sqlite3.OperationalError("disk I/O error")

    _, states = busy
    cut = killed(folder)
    (cut / "bjbox.db-wal").write_bytes((cut / "bjbox.db-wal").read_bytes()[:length])
    if index == "empty":
        (cut / "bjbox.db-shm").write_bytes(b"")
    elif index == "missing":
        (cut / "bjbox.db-shm").unlink()
    before = files_in(cut)
    with no_room():
        assert saved_state(cut) == states[-1 if length is None else 0]
    assert not SavedFile.inside(cut).check()
    with pytest.raises(Refused, match="disk I/O error"):
        FileReader(cut / "bjbox.db").read(failing)
    assert files_in(cut) == before


WRITER = """
import sys
from pathlib import Path
from tests.store.files import evening
from bjbox.store.saver import Saver

def save(self, *change, save=Saver.save):
    save(self, *change)
    if self.saved.game.position(None) % 3 == 0:
        self.checkpoint()

Saver.save = save
evening(Path(sys.argv[1]), rounds=150)
"""


def test_a_reader_beside_a_busy_writer_never_sees_damage(tmp_path):
    seen = []
    with subprocess.Popen([sys.executable, "-c", WRITER, tmp_path / "state"]) as writer:
        while writer.poll() is None:
            if file := SavedFile.inside(tmp_path / "state"):
                assert not file.check()
                seen.append(file.last)
    assert (writer.returncode, seen) == (0, sorted(seen))
    assert len({*seen}) > 3
