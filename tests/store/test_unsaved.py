"""While the box cannot save, what it has on show still reaches a backup, a report or the file."""

import json
import shutil
import time

import pytest

from bjbox.store.saved_file import SavedFile, entry_of
from bjbox.store.writer import Writer
from scripts.running import NOTHING_WIRED, Running
from tests.store.files import contents, logged, no_room, round_numbers, saved_state, sql

QUICKLY = NOTHING_WIRED + "table.pace = 0\n"


def play(box, rounds):
    for _ in range(rounds):
        status = box.ask("bet", player=1, amount=5)
        assert "error" not in status
        while actions := [each["action"] for each in status["legal"] if "action" in each]:
            status = box.ask("choose", action="stand" if "stand" in actions else "decline")


def test_with_the_disk_full_a_backup_and_the_reports_hold_the_game_on_show(shell, tmp_path):
    with Running(tmp_path, QUICKLY, "--mode", "play") as box:
        box.ask("buy_in", player=1, amount=1000)
        play(box, 2)
        with no_room(box.process.pid):
            play(box, 20)
            assert "saving" in box["faults"]
            assert round_numbers(box.state) == [1, 2]
            assert shell(box.state, "backup", tmp_path / "games.db")[::2] == (0, "")
            reports = [shell(box.state, it, "--json") for it in ("history", "stats", "mistakes")]
        assert box.stop() == 0
    assert [each["round"] for each in json.loads(reports[0][1])] == [*range(1, 23)]
    assert reports == [shell(box.state, it, "--json") for it in ("history", "stats", "mistakes")]
    shell(tmp_path / "restored", "restore", tmp_path / "games.db")
    assert contents(tmp_path / "restored") == contents(box.state)


def test_a_box_that_has_never_been_able_to_save_can_be_backed_up(box, tmp_path):
    with no_room():
        player = box("T T T 7", state=tmp_path).press("100A 10A B")
    assert not (tmp_path / "bjbox.db").exists()
    file = SavedFile.inside(tmp_path, player.saver.unsaved())
    assert (file.saved.game, [row.kind for row in file.log()]) == (
        player.box.engine.game,
        ["right decision", "round"],
    )


def test_what_is_saved_between_the_asking_and_the_reading_is_not_read_twice(box, folder):
    with no_room():
        player = box(state=folder).press("B")
    unsaved, game = player.saver.unsaved(), player.box.engine.game
    player.wait(6).press("A")
    assert player.saver.unsaved() is None
    file = SavedFile.inside(folder, unsaved)
    assert (file.saved.game, [*map(entry_of, file.log())]) == (game, logged(folder)[:4])


def test_the_rounds_of_a_stand_in_game_are_read_after_those_of_the_real_one(box, folder):
    (folder / "bjbox.db").rename(folder / "away")
    (folder / "bjbox.db").mkdir()
    player = box("T T T 7", state=folder).wait(4).press("7A 5A B")
    (folder / "bjbox.db").rmdir()
    (folder / "away").rename(folder / "bjbox.db")
    file = SavedFile.inside(folder, player.saver.unsaved())
    read = file.saved, [*map(entry_of, file.log())]
    player.close()
    assert round_numbers(folder) == [1, 2]
    assert read == contents(folder)


@pytest.mark.parametrize("command", ["stats", "history", "mistakes"])
def test_a_report_says_so_if_the_running_box_cannot_be_asked(box, folder, shell, command):
    _, out, _ = shell(folder, command)
    box(state=folder)  # It has no control socket.
    status, same, err = shell(folder, command)
    assert (status, same, "has not saved is left out" in err) == (0, out, True)


def test_a_backup_says_that_it_may_be_incomplete_if_the_running_box_cannot_be_asked(
    box, folder, shell
):
    box(state=folder)
    status, out, err = shell(folder, "backup", folder.with_name("games.db"))
    assert (status, out, "games.db is written, but anything" in err) == (2, "", True)
    assert SavedFile(folder.with_name("games.db")).saved == saved_state(folder)


def test_there_is_one_last_save_on_the_way_out(box, folder, caplog):
    with no_room():
        player = box(state=folder).press("B")
    player.close()
    assert (saved_state(folder).game, round_numbers(folder)) == (player.box.engine.game, [1, 2])
    assert caplog.messages[-1] == "saved everything on the way out"


def test_a_last_save_that_fails_is_logged(box, folder, caplog):
    with no_room():
        box(state=folder).press("B").close()
    assert "stopped without saving, so the latest changes, with 2 of" in caplog.messages[-1]
    assert len(logged(folder)) == 2


def test_a_command_that_says_it_failed_is_not_saved_afterwards(folder, shell, monkeypatch, caplog):
    def failing_once(*_, commit=Writer.commit):
        monkeypatch.setattr(Writer, "commit", commit)
        raise OSError(5, "Input/output error")

    before = shutil.copytree(folder, folder.with_name("before"))
    monkeypatch.setattr(Writer, "commit", failing_once)
    assert shell(folder, "players", "--rename", "P1", "Ann")[0] == 2
    assert (contents(folder), caplog.messages) == (contents(before), [])


def test_a_round_that_is_saved_late_keeps_the_time_at_which_it_was_played(box, folder, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1000)
    with no_room():
        player = box(state=folder).press("B")
    monkeypatch.setattr(time, "time", lambda: 2000)
    player.wait(6).close()
    assert sql(folder, "SELECT at FROM log WHERE id > 2") == [(1000,), (1000,)]
