"""The reports beside release 0.2.0's, and a box with a million rounds beside one with none."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import reduce
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from msgspec.structs import replace

from bjbox import config
from bjbox.game.state.game import Game
from bjbox.record.entries import Played
from bjbox.record.record import Records
from bjbox.store.saved import Saved
from bjbox.store.saver import Saver
from scripts.bench import _reports
from scripts.bench._daemon import started
from scripts.bench.figure import Figure
from scripts.soak.monkey import Monkey

ROUNDS = 1_000_000
PLAYED = 2_000
"""So many rounds are really played, at random, and then recorded over and over."""
STARTS = 15
KEYS = 1500
CONFIG = config.from_table({"table": {"credit": 999_999, "ceiling": 999_999}})


def figures() -> Iterator[Figure]:
    yield from _reports.figures()
    with TemporaryDirectory() as scratch:
        empty, full = Path(scratch, "empty"), Path(scratch, "full")
        _fill(full)
        os.sync()
        size = sum(file.stat().st_size for file in full.iterdir())
        yield Figure("the file, with a million rounds", size / 1e6, "MB")
        yield Figure("a one-seat round with its decisions", size / ROUNDS, "bytes", 300)
        yield Figure("start-up, slower than with none by", _slower(*_starts(empty, full)), "%", 10)
        seconds, _ = _command("stats", "--state", str(full))
        yield Figure("bjbox stats", seconds, "s", 2)
        _, few = _command("history", "--csv", "--last", "1000", "--state", str(full))
        seconds, all_of_them = _command("history", "--csv", "--state", str(full))
        yield Figure("exporting them all as CSV", seconds, "s")
        yield Figure("its memory, beyond that for a thousand rounds", all_of_them - few, "MB", 5)
        yield Figure("a key press, slower than with none by", _slower(*_keys(empty, full)), "%", 10)


def _slower(empty: float, full: float) -> float:
    return 100 * (full / empty - 1)


def _seated(saved: Saved | None = None) -> Monkey:
    monkey = Monkey(CONFIG, "play", saved=saved)
    for key in "9999A10A":
        monkey.press(key)
    return monkey


def _play(monkey: Monkey) -> None:
    monkey.press(monkey.random.choice([key for key in "ABCD*" if key in monkey.snapshot.keys]))


def _fill(folder: Path) -> None:
    monkey = _seated()
    while monkey.box.engine.game.records.totals.net.steps < PLAYED:
        _play(monkey)
    records = Records()
    with Saver(folder) as saver:
        for before in range(0, ROUNDS, PLAYED):
            entries = [
                replace(entry, number=entry.number + before) if isinstance(entry, Played) else entry
                for entry in monkey.box.engine.entries
            ]
            records = reduce(Records.after, entries, records)
            saver.save(Saved(Game("play", records=records)), entries)


def _starts(*folders: Path) -> list[float]:
    """Turn about, so that both meet the same noise."""
    times: dict[Path, list[float]] = {folder: [] for folder in folders}
    for folder in folders * STARTS:
        with started(folder) as (_, seconds):
            times[folder].append(seconds)
    return [median(each) for each in times.values()]


def _keys(empty: Path, full: Path) -> list[float]:
    """The same game on both: the time to take a key, commit it and draw the screen.

    The empty record is emptied again before each key. The solver's time, the same for both, is
    left out by a first pass that fills its cache.
    """
    with Saver(empty) as first, Saver(full) as second:
        monkeys = {saver: _seated(saver.saved) for saver in (first, second)}
        rehearsal, totals = _seated(), dict.fromkeys(monkeys, 0.0)
        for key in range(KEYS):
            _play(rehearsal)
            monkeys[first].box.engine.resume(monkeys[first].box.engine.game.without_record())
            # Whichever follows the rehearsal finds the processor's caches warm, so they take turns.
            for saver, monkey in [*monkeys.items()][:: -1 if key % 2 else 1]:
                began = time.perf_counter()
                _play(monkey)
                saver.save(monkey.saved, monkey.box.engine.entries)
                totals[saver] += time.perf_counter() - began
                monkey.box.engine.entries.clear()
        return list(totals.values())


def _command(*arguments: str) -> tuple[float, float]:
    """Its seconds, and the most megabytes that it held."""
    began, peak = time.monotonic(), 0
    command = [sys.executable, "-m", "bjbox", *arguments]
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.005)
    assert process.returncode == 0
    return time.monotonic() - began, peak / 1e6
