"""Backing up, restoring, recovering, erasing, and reading beside a daemon."""

import json
import os
import shutil
import signal
import subprocess
import sys
from random import Random

import pytest

from bjbox.errors import Refused
from bjbox.game import commands as do
from bjbox.store import connection, rows
from bjbox.store.format import PAGE_SIZE, VERSION, StateRow, with_checksum
from bjbox.store.saved_file import SavedFile
from scripts.running import until
from tests.store.files import (
    as_version,
    contents,
    flip,
    from_dump,
    logged,
    long_version_1,
    overwrite,
    put_version_1_row,
    round_numbers,
    saved_state,
    sql,
)


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_backup_is_restored_and_that_can_be_undone(full, folder, shell, tmp_path):
    backed_up, replaced = contents(full), contents(folder)
    assert shell(full, "backup", tmp_path / "games.db")[0] == 0
    status, out, _ = shell(folder, "restore", tmp_path / "games.db")
    assert (status, contents(folder)) == (0, backed_up)
    assert (folder / "bjbox.db").stat().st_mode & 0o777 == 0o660
    *undo, option, where = out.split()[-4:]
    assert (option, where, shell(folder, *undo)[0]) == ("--state", str(folder), 0)
    assert contents(folder) == replaced


def test_a_version_1_backup_is_restored_and_left_as_it_was(shell, tmp_path):
    old, new = long_version_1(tmp_path / "old", 3), tmp_path / "new"
    image = (old / "bjbox.db").read_bytes()
    assert shell(new, "restore", old / "bjbox.db")[:2] == (
        0,
        f"Restored {old}/bjbox.db, with 3 rounds\n",
    )
    assert contents(new) == contents(old)
    assert (names(old), (old / "bjbox.db").read_bytes()) == (["bjbox.db"], image)


def test_a_restore_is_not_undone_by_an_old_write_ahead_log(box, full, folder, shell, tmp_path):
    box(state=folder).press("B")
    cut = shutil.copytree(folder, tmp_path / "cut")
    assert shell(cut, "restore", full / "bjbox.db")[0] == 0
    assert contents(cut) == contents(full)
    assert SavedFile(cut / "before-restore-1.db").saved == saved_state(folder)


def test_what_cannot_be_restored_changes_nothing(box, full, folder, shell, tmp_path):
    (tmp_path / "notes.txt").write_text("not a backup")
    before = contents(folder)
    assert "holds no saved data" in shell(folder, "restore", tmp_path / "notes.txt")[2]
    assert "does not exist" in shell(folder, "restore", tmp_path / "nothing.db")[2]
    player = box(state=folder)
    assert "stop it first" in shell(folder, "restore", full / "bjbox.db")[2]
    player.close()
    as_version(full, VERSION + 1)
    assert "newer bjbox" in shell(folder, "restore", full / "bjbox.db")[2]
    assert (contents(folder), names(folder)) == (before, ["bjbox.db"])


def test_a_backup_says_what_is_damaged_and_holds_the_rest(full, shell, tmp_path):
    sql(full, "UPDATE log SET at = 0 WHERE id = 7")
    for table in ("state", "spare"):
        sql(full, f"UPDATE {table} SET logged = -1 WHERE name = 'player/2'")
    status, out, err = shell(full, "backup", tmp_path / "games.db")
    assert (status, out) == (2, "")
    assert "is damaged (lost: P2's bank, 1 log entry)" in err
    copy = SavedFile(tmp_path / "games.db")
    assert (copy.check(), copy.saved) == (False, saved_state(full))
    assert "the rest is restored" in shell(tmp_path / "new", "restore", full / "bjbox.db")[2]


def test_a_backup_that_is_stopped_leaves_no_file(full, shell, tmp_path, monkeypatch):
    (stick := tmp_path / "stick").mkdir()
    monkeypatch.setattr(os, "fsync", lambda _: signal.raise_signal(signal.SIGTERM))
    assert shell(full, "backup", stick / "games.db")[0] == 130
    assert names(stick) == []


def test_a_backup_that_is_killed_leaves_no_file(full, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    program = "import os, bjbox.cli; os.fsync = lambda _: os.killpg(0, 9); bjbox.cli.main()"
    command = [sys.executable, "-c", program, "backup", stick / "games.db", "--state", full]
    assert subprocess.run(command, start_new_session=True).returncode == -signal.SIGKILL
    until(lambda: names(stick) == [])


def test_a_backup_touches_no_other_file(full, shell, tmp_path, monkeypatch):
    (stick := tmp_path / "stick").mkdir()
    (stick / "games.db.part").write_text("mine")
    monkeypatch.setattr(os, "fsync", lambda _: (stick / "games.db").write_text("mine"))
    assert "has appeared meanwhile" in shell(full, "backup", stick / "games.db")[2]
    assert [file.read_text() for file in stick.iterdir()] == ["mine", "mine"]


def test_what_a_killed_repair_leaves_is_deleted_at_the_next_start(box, folder):
    (folder / "bjbox.db.part").write_text("half of a copy")
    box(state=folder).close()
    assert names(folder) == ["bjbox.db"]


@pytest.mark.parametrize("kind", ["before", "before-erase", "before-repair", "damaged", "bjbox"])
def test_no_backup_that_was_made_in_the_state_folder_is_ever_deleted(box, folder, shell, kind):
    endings = (".db", "-1.db", "-1.db.old", "-1.db-wal", "-old.db", ".db.part", ".db-wal", ".db.1")
    tried = [kind + ending for ending in endings if kind + ending != "bjbox.db"]
    made = [name for name in tried if shell(folder, "backup", folder / name)[0] == 0]
    assert len(made) >= 5
    box(state=folder).press("B").close()
    assert shell(folder, "recover")[1].startswith("Nothing is damaged")
    assert shell(folder, "erase", "--yes")[0] == 0
    assert names(folder) == sorted(["bjbox.db", *made])


def test_a_backup_to_a_folder_that_is_not_there(full, shell, tmp_path):
    status, _, err = shell(full, "backup", tmp_path / "no" / "games.db")
    assert (status, "No such file or directory" in err) == (2, True)


def test_a_paused_export_is_of_one_moment_and_holds_nothing_up(box, full, monkeypatch):
    monkeypatch.setattr(rows, "BATCH", 10)
    whole, file = [*SavedFile.inside(full).log()], SavedFile.inside(full)
    export = file.log()
    begun = [next(export)]
    player = box(state=full).press("B B").wait(30)
    assert (full / "bjbox.db-wal").stat().st_size == 0
    player.close()
    assert ([*begun, *export], file.rows.damaged) == (whole, False)
    assert len(logged(full)) > len(whole)


def test_a_read_that_a_starting_daemon_overtakes_is_made_again(folder):
    counts = []

    def query(database):
        counts.append(database.execute("SELECT count(*) FROM state").fetchone()[0])
        if len(counts) == 1:
            sql(folder, "INSERT INTO state VALUES ('big', 0, zeroblob(9999), 0)")
        return counts[-1]

    assert connection.FileReader(folder / "bjbox.db").read(query) == counts[0] + 1


def test_an_export_stops_if_the_record_is_replaced(full, shell, monkeypatch):
    monkeypatch.setattr(rows, "BATCH", 10)
    export = SavedFile.inside(full).log()
    next(export)
    shell(full, "erase", "--yes")
    with pytest.raises(Refused, match="was replaced"):
        list(export)


def test_reports_never_change_a_version_1_file(shell, tmp_path):
    folder = long_version_1(tmp_path / "old", 3)
    image = (folder / "bjbox.db").read_bytes()
    for command in ("stats", "history", "mistakes", "config"):
        assert shell(folder, command)[::2] == (0, "")
    assert (names(folder), (folder / "bjbox.db").read_bytes()) == (["bjbox.db"], image)


def test_erasing_takes_every_copy_and_needs_no_room_for_the_record(full, shell):
    game = saved_state(full).game
    for name in ("damaged-1.db", "damaged-1.db-wal", "before-restore-2.db", "recovered-1.db"):
        shutil.copy(full / "bjbox.db", full / name)
    shutil.copy(full / "bjbox.db", full / "mine.db")
    overwrite(full / "bjbox.db", 3 * PAGE_SIZE, bytes(PAGE_SIZE))  # the root of the log
    assert shell(full, "erase", "--yes")[0] == 0
    assert names(full) == ["bjbox.db", "mine.db"]
    assert (full / "bjbox.db").stat().st_size <= 6 * PAGE_SIZE
    assert (saved_state(full).game, logged(full)) == (game.without_record(), [])
    assert not SavedFile.inside(full).check()


def test_erasing_takes_a_record_that_this_version_cannot_read(full, shell):
    for name in ("unread/totals", "tournament"):
        sql(full, "INSERT INTO state VALUES (?, ?, ?, ?)", *with_checksum(StateRow(name, 0, b"")))
    shell(full, "erase", "--yes")
    assert SavedFile.inside(full).state.keys() & {"unread/totals", "tournament"} == {"tournament"}


def test_a_record_set_aside_at_start_comes_back_before_the_new_one(box, shell, tmp_path):
    folder = long_version_1(tmp_path / "state", 20, "damaged-1.db")
    flip(folder / "damaged-1.db", b"overlaynull", Random(0))
    box("T T T 7", state=folder).press("500A 10A B").close()
    assert "`bjbox recover` brings it back" in shell(folder, "stats")[2]
    status, out, _ = shell(folder, "recover")
    assert (status, out.splitlines()) == (
        0,
        [
            "Read damaged-1.db; lost: the open screen",
            "  P1 had $90 in it; the present bank stays",
            "The record now has 21 rounds",
        ],
    )
    assert round_numbers(folder) == [*range(1, 22)]
    assert names(folder) == ["before-recover-1.db", "bjbox.db", "recovered-1.db"]
    assert json.loads(shell(folder, "stats", "--json")[1])["net"] == -190
    player = box(state=folder)
    assert (player["banks"], player.box.engine.settings.rules.decks) == ([510], 1)
    assert player.send(do.Switch("advisor"))["cards_seen"] == 4
    player.close()
    assert shell(folder, "recover")[1].startswith("Nothing is damaged")


@pytest.mark.parametrize("started", [True, False])
def test_the_banks_come_back_if_nobody_has_bought_in_since(box, shell, tmp_path, started):
    folder = long_version_1(tmp_path / "state", 2, "damaged-1.db")
    if started:
        box(state=folder).close()
    shell(folder, "recover")
    assert box(state=folder, mode="play").press("B")["banks"] == [120]


def test_someone_who_has_taken_a_name_since_keeps_it_and_gets_no_old_bank(box, shell, tmp_path):
    folder = long_version_1(tmp_path / "state", 2, "damaged-1.db")
    box(state=folder).send(do.Join("Ann")).close()
    assert "P1 had $90 in it" in shell(folder, "recover")[1]
    game = saved_state(folder).game
    assert (game.name(1), game.play.player(1).bank) == ("Ann", None)


def test_entries_of_the_same_second_all_come_back(shell, tmp_path):
    """A Pi with no network starts each time from much the same moment."""
    folder = long_version_1(tmp_path / "state", 3)
    sql(folder, "UPDATE log SET at = 5")
    from_dump(folder, "version-1/bjbox.sql", "damaged-1.db")
    sql(folder, "UPDATE log SET at = 5", name="damaged-1.db")
    shell(folder, "recover")
    # One decision and one round are in both files.
    assert len(logged(folder)) == 6 + 5 - 2


def test_a_log_left_behind_in_play_joins_the_totals_that_went_on(shell, tmp_path):
    folder = long_version_1(tmp_path / "state", 30, "damaged-1.db")
    long_version_1(folder, 2, first=31)
    overwrite(folder / "damaged-1.db", 6 * PAGE_SIZE, bytes(PAGE_SIZE))
    assert shell(folder, "recover")[0] == 0
    numbers, stats = round_numbers(folder), json.loads(shell(folder, "stats", "--json")[1])
    assert 26 < len(numbers) < 32
    assert (numbers[-1], stats["rounds"], stats["net"]) == (32, 32, -320)


def test_rounds_that_a_restored_backup_has_too_come_back_once(shell, tmp_path):
    folder = long_version_1(tmp_path / "state", 4)
    long_version_1(folder, 6, "damaged-2.db")
    long_version_1(folder, 3, "damaged-10.db", first=7)
    (folder / "damaged-1.db").write_text("nothing at all")
    put_version_1_row(folder, "choices", {"rules.decks": {"value": 8, "over": 6}})
    assert shell(folder, "recover")[0] == 0
    assert round_numbers(folder) == [*range(1, 10)]
    assert saved_state(folder).game.overrides["rules.decks"].value == 8
