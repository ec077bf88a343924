"""Practice day by day, on a clock that may be wrong."""

import json
import time
from datetime import datetime

import pytest

from bjbox.cli import invoke
from bjbox.record.record import Records
from bjbox.store.saved_file import SavedFile, count

ONE_ROUND = 'table.cut_card = 2\nadvisor = {indices = 0, ramp = "1 2"}'


@pytest.fixture
def practise(box, tmp_path, monkeypatch):
    """Switches the box on at this local time, presses the keys, and switches it off."""

    def practise(when, keys, seconds=0):
        monkeypatch.setattr(time, "time", datetime.fromisoformat(when).timestamp)
        player = box(mode="trainer", toml=ONE_ROUND, state=tmp_path)
        before, _, after = keys.partition("...")
        player.press(before).wait(seconds).press(after).close()

    return practise


def stats(capsys, folder, *flags):
    assert invoke(["stats", "--state", str(folder), *flags]) == 0
    return capsys.readouterr().out


def test_days_keep_their_order_whatever_the_clock_says(practise, capsys, tmp_path):
    miss = "0 4 ... 9A C"
    for when in ("2026-05-01 09:00", "2026-05-01 23:30", "2026-05-02 00:10", "2026-04-20 12:00"):
        practise(when, miss, seconds=3)
    # A Pi with no clock starts from the same moment each time.
    practise("1970-01-02 00:30", miss)
    practise("1970-01-02 00:05", miss)
    practise("2026-05-09 10:00", miss)
    days = json.loads(stats(capsys, tmp_path, "--json"))["days"]
    dates = ["2026-05-01", "2026-05-02", None, None, None, "2026-05-09"]
    assert [(day["day"], day["date"]) for day in days] == list(enumerate(dates, start=1))
    first = days[0]["drills"]["decks"]
    assert (first["asked"], first["accuracy"], first["best"]) == (2, 0, None)
    assert 3 <= first["seconds"] < 5
    assert "Day 4" in stats(capsys, tmp_path)


def test_best_times_and_tests_are_kept_and_follow_from_the_log(practise, capsys, tmp_path):
    practise("2026-05-01 09:00", "5 A ... A 0A 8 A C", seconds=28)
    practise("2026-05-02 09:00", "5 A ... A 3A 8 A C", seconds=9)
    practise("2026-05-02 10:00", "0 8 0A C A C")
    shown = json.loads(stats(capsys, tmp_path, "--json", "--player", "P1"))
    assert 28 <= shown["best_seconds"]["real deck"] < 30
    [test] = shown["days"][1]["tests"]
    assert (test["finished"], test["rounds"], test["asked"], test["right"]) == (False, 1, 1, 0)
    assert "given up" in stats(capsys, tmp_path)
    file = SavedFile.inside(tmp_path)
    assert count(Records(), file.log()) == file.saved.game.records
