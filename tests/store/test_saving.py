import errno
import os
import shutil
import sqlite3
from random import Random
from types import SimpleNamespace

import pytest

from bjbox.errors import Refused
from bjbox.game.commands import Set
from bjbox.game.state.game import Game
from bjbox.store import disk
from bjbox.store.format import VERSION
from bjbox.store.lock import daemon_is_running
from bjbox.store.saved import Saved
from bjbox.store.saved_file import SavedFile
from bjbox.store.saver import Saver
from bjbox.store.writer import Writer
from scripts.soak.monkey import random_key
from tests.store.files import as_version, files_in, no_room, round_numbers, saved_state, sql


@pytest.mark.parametrize("mode", ["play", "quick", "advisor", "trainer"])
def test_a_restart_after_any_key_resumes_the_same_box(box, tmp_path, mode):
    player, random = box(mode=mode, state=tmp_path), Random(3)
    for _ in range(25):
        player.press(random_key(random, player.daemon.snapshot))
        state = player.box.engine.game
        fields = ["mode", "banks", "hands", "running_count", "advice"]
        shown = [player[field] for field in fields]
        assert player.restart().box.engine.game == state
        assert [player[field] for field in fields] == shown


def test_a_change_is_committed_before_it_is_shown(box, tmp_path, monkeypatch):
    player = box(mode="advisor", state=tmp_path)
    show, saved_when_shown = player.daemon.board.show, []

    def spy(frame):
        saved_when_shown.append(saved_state(tmp_path).game == player.box.engine.game)
        show(frame)

    monkeypatch.setattr(player.daemon.board, "show", spy)
    player.press("5 # 0 6 0")
    assert len(saved_when_shown) >= 5
    assert all(saved_when_shown)


def test_nothing_is_written_while_idle_or_for_a_refused_key(box, folder, monkeypatch):
    player, saves = box(state=folder), []
    monkeypatch.setattr(player.saver, "save", lambda *change: saves.append(change))
    assert player.press("*").lcd[0] == "Not a pair"
    player.wait(30)
    assert saves == []


def test_a_second_daemon_is_refused(box, folder):
    assert not daemon_is_running(folder)
    box(state=folder)
    assert daemon_is_running(folder)
    with pytest.raises(Refused, match="already running"):
        Saver(folder)


def test_on_a_full_disk_play_goes_on_and_saving_resumes_by_itself(box, folder, caplog):
    with no_room():
        player = box(state=folder)
        assert player.lcd[0].endswith("16")
        player.press("B")
        assert any(screen.endswith("! NOT SAVING !") for screen in player.watch(5))
        assert (player["banks"], list(player["faults"])) == ([100], ["saving"])
    assert not any("SAVING" in screen for screen in player.wait(5).watch(5))
    assert [record.message[:18] for record in caplog.records] == [
        "nothing is being s",
        "saving works again",
    ]
    assert player.restart()["banks"] == [100]
    assert round_numbers(folder) == [1, 2]


def test_after_a_power_cut_a_full_disk_still_gives_the_game_back(box, folder, tmp_path):
    box(state=folder).press("B")
    cut = shutil.copytree(folder, tmp_path / "cut", ignore=shutil.ignore_patterns("*-shm"))
    with no_room():
        for _ in range(2):
            player = box(state=cut)
            assert player.press("#")["banks"] == [100]
            player.close()
        player = box(state=cut).press("5")
    assert player.wait(6).restart().lcd[1] == "Bet=$5    A=deal"


def test_a_file_from_a_newer_version_is_left_untouched(box, folder):
    as_version(folder, VERSION + 1)
    files = files_in(folder)
    player = box(state=folder).press("5A")
    assert "newer bjbox" in player["faults"]["saving"]
    player.close()
    assert files_in(folder) == files


def test_a_file_deleted_under_the_box_is_written_again(box, folder):
    player = box(state=folder).press("#")
    (folder / "bjbox.db").unlink()
    assert "Damage! Lost:\nthe history" in player.tap("B").watch(2)
    assert player.restart()["banks"] == [100]


def test_a_key_rewrites_only_the_rows_that_it_changed(box, full):
    player = box(state=full, mode="advisor").press("2")
    before = dict(sql(full, "SELECT name, crc FROM state"))
    player.press("3")
    changed = {
        name for name, crc in sql(full, "SELECT name, crc FROM state") if before[name] != crc
    }
    assert {"advisor"} <= changed <= {"advisor", "positions", "face"}


def test_a_start_counts_only_the_latest_entries(full):
    file = SavedFile.inside(full)
    assert 0 < file.rows.last - file.counted < 50 < file.counted
    sql(full, "UPDATE log SET crc = 0 WHERE id <= ?", file.counted)
    again = SavedFile.inside(full)
    assert (again.saved, again.rows.damaged) == (file.saved, False)


def test_a_setting_that_is_taken_back_stays_so(box, tmp_path):
    player = box(state=tmp_path).send(Set({"rules.decks": 2})).send(Set({"rules.decks": 6}))
    assert player.restart().box.engine.game.overrides == {}
    assert not [*tmp_path.glob("before-*")]


def test_a_commit_that_fails_after_it_is_written_is_not_logged_twice(box, folder, monkeypatch):
    def failing(writer, *change, write=Writer._write):
        write(writer, *change)
        monkeypatch.setattr(Writer, "_write", write)
        raise OSError(errno.EIO, "Input/output error")

    player = box(state=folder)
    monkeypatch.setattr(Writer, "_write", failing)
    game = player.press("B").wait(6).box.engine.game
    assert (player.restart().box.engine.game, round_numbers(folder)) == (game, [1, 2])


def test_a_file_that_can_be_read_again_is_resumed_with_the_rounds_played_meanwhile(box, folder):
    game = saved_state(folder).game
    (folder / "bjbox.db").rename(folder / "away")
    (folder / "bjbox.db").mkdir()
    player = box("T T T 7", state=folder).wait(4).press("7A 5A B")
    assert player["faults"]["saving"].startswith("cannot read")
    (folder / "bjbox.db").rmdir()
    (folder / "away").rename(folder / "bjbox.db")
    assert "The saved game\nis back" in player.watch(7)
    assert (player.box.engine.game.play, player["faults"]) == (game.play, {})
    assert player.wait(3).press("B").restart()["banks"] == [100]
    assert round_numbers(folder) == [1, 2, 3]


def test_the_stand_in_game_is_never_written_over_the_real_one(folder):
    real = saved_state(folder)
    as_version(folder, VERSION + 1)
    with Saver(folder) as saver:
        as_version(folder, VERSION)
        assert saver.save(Saved(Game("quick")), ()) == real == saved_state(folder)


def test_a_file_that_may_not_be_written_is_left_alone_until_it_may(box, folder, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "access", lambda each, mode: each.name != "bjbox.db" or mode != os.W_OK)
        player = box(state=folder).press("B")
        assert player["faults"]["saving"].startswith("no permission to write")
        assert [path.name for path in folder.iterdir()] == ["bjbox.db"]
    assert player.wait(6).restart()["banks"] == [100]


def test_each_cause_of_not_saving_has_its_own_fix(folder, monkeypatch):
    path, error = folder / "bjbox.db", sqlite3.OperationalError("unable to open database file")
    assert "(unable to open database file)" in disk.why_not_written(path, error)
    assert "free some space" in disk.why_not_written(path, OSError(errno.ENOSPC, ""))
    # The tests may be run by root, whom no mode stops.
    monkeypatch.setattr(os, "access", lambda each, mode: each != path or mode == os.F_OK)
    assert disk.why_not_written(path, error).startswith(f"no permission to write {path};")
    assert disk.why_not_read(path, error).startswith(f"no permission to read {path};")
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert "usermod" in disk.why_not_read(path, error)
    monkeypatch.setattr(os, "statvfs", lambda _: SimpleNamespace(f_flag=os.ST_RDONLY))
    assert "read-only" in disk.why_not_written(path, error)


@pytest.mark.parametrize(
    ("options", "own_disk", "warned"),
    [
        ("overlayroot=tmpfs console=tty1", False, True),
        ("console=tty1 boot=overlay", False, True),
        ("overlayroot=tmpfs:recurse=0", True, False),
        ("console=tty1", False, False),  # A container, whose overlay is on a disk.
    ],
)
def test_the_box_and_the_doctor_say_if_the_overlay_is_on(
    box, folder, shell, monkeypatch, options, own_disk, warned
):
    mounts = "overlayroot / overlay rw 0 0\n" + f"/dev/sda1 {folder} ext4 rw 0 0\n" * own_disk
    for name, text in (("KERNEL_OPTIONS", options), ("MOUNTS", mounts)):
        monkeypatch.setattr(disk, name, folder.with_name(name))
        folder.with_name(name).write_text(text)
    with Saver(folder) as saver:
        assert saver.news == [("Overlay is on:", "saves won't last")] * warned
    assert ("power-off" in box(state=folder)["faults"].get("storage", "")) == warned
    assert ("survive a power-off" in shell(folder, "doctor", "--mock")[1]) == warned


def test_the_doctor_names_no_folder_since_its_report_is_shared(folder, shell):
    as_version(folder, VERSION + 1)
    assert "STATE_FOLDER/bjbox.db is from a newer" in shell(folder, "doctor", "--mock")[1]


def test_the_doctor_reads_every_row(full, shell):
    sql(full, "UPDATE log SET at = 0 WHERE id = 1")
    status, out, _ = shell(full, "doctor", "--mock", "--unattended")
    assert (status, "damaged (lost: 1 log entry)" in out) == (1, True)
