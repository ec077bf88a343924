import resource
import shutil
from contextlib import contextmanager
from random import Random

import pytest

from bjbox.errors import Refused
from bjbox.store import daemon_is_running
from bjbox.store.saver import Saver
from scripts.soak.monkey import random_key
from tests.store.files import round_numbers, saved_state, sql


@contextmanager
def no_room():
    """The kernel refuses to write to any file, as it does on a full disk."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("mode", ["play", "quick", "advisor", "trainer"])
def test_a_restart_after_any_key_resumes_the_same_box(box, tmp_path, mode):
    player, random = box(mode=mode, state=tmp_path), Random(3)
    for _ in range(25):
        player.press(random_key(random, player.daemon.look))
        state, fields = player.box.game, ["mode", "banks", "hands", "running_count", "advice"]
        shown = [player[field] for field in fields]
        assert player.restart().box.game == state
        assert [player[field] for field in fields] == shown


def test_a_change_is_committed_before_it_is_shown(box, tmp_path, monkeypatch):
    player = box(mode="advisor", state=tmp_path)
    show, saved_when_shown = player.daemon.board.show, []

    def spy(frame):
        saved_when_shown.append(saved_state(tmp_path).game == player.box.game)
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
    sql(folder, "PRAGMA user_version = 99")
    files = {file: file.read_bytes() for file in folder.iterdir()}
    player = box(state=folder).press("5A")
    assert "newer bjbox" in player["faults"]["saving"]
    player.close()
    assert {file: file.read_bytes() for file in folder.iterdir()} == files


def test_a_file_deleted_under_the_box_is_written_again(box, folder):
    player = box(state=folder).press("#")
    (folder / "bjbox.db").unlink()
    assert player.press("B").restart()["banks"] == [100]
