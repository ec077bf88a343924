"""From contact to LCD in real time: the whole daemon, on the rig and its 100 kHz bus."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import TypeVar

from bjbox.config import Config
from bjbox.daemon.live import run_live
from bjbox.daemon.loop import Daemon
from bjbox.daemon.start import open_box
from bjbox.frame import Contact, Key
from bjbox.record.entries import Entry
from bjbox.sim.rig import Rig
from bjbox.store.saved import Saved
from bjbox.store.saver import Saver
from bjbox.strategy.planner import WhatPlan
from scripts.bench.figure import Figure, percentile

T = TypeVar("T")

PRESSES = 300
TAP_SECONDS = 0.04
# Pairs to split and low hands to hit keep the solver busy. Then all is undone, to spare the shoe.
HANDS = "#2223405#8863000#2327409#060479"
SCRIPT = HANDS + "C" * len(HANDS)
ENDLESS = WhatPlan(error=0.002, spread=100)


class StallingSaver(Saver):
    """Every tenth commit takes a second, as an SD card's can."""

    commits = 0

    def save(self, state: Saved, entries: Sequence[Entry]) -> Saved | None:
        self.commits += 1
        time.sleep(1 if self.commits % 10 == 0 else 0)
        return super().save(state, entries)


class Probe:
    """Notes when each contact reaches the loop, and when each key acts."""

    def __init__(self, daemon: Daemon, rig: Rig) -> None:
        self.daemon, self.rig = daemon, rig
        self.detected: list[float] = []
        self.acted: list[tuple[Key, float]] = []
        touch, press = daemon.touch, daemon.box.press

        def noting_touch(contact: Contact) -> None:
            if contact.edge == "down":
                self.detected.append(time.monotonic())
            touch(contact)

        def noting_press(key: Key, at: float) -> None:
            began = time.monotonic()
            press(key, at)  # a key that has to wait for the solver raises, and comes again
            self.acted.append((key, began))

        vars(daemon)["touch"], vars(daemon.box)["press"] = noting_touch, noting_press

    def lcd_complete(self) -> bool:
        snapshot = self.daemon.snapshot
        return snapshot is not None and snapshot.ready and self.rig.lcd == snapshot.frame.lcd


def figures() -> Iterator[Figure]:
    detections, screens = _with_fingers(_one_at_a_time, Saver)
    yield Figure("key detected after contact, median", percentile(detections, 50), "ms")
    yield Figure(
        "key detected after contact, 99th percentile", percentile(detections, 99), "ms", 30
    )
    yield Figure("16x2 screen complete after the key, median", percentile(screens, 50), "ms")
    yield Figure("the same, 99th percentile", percentile(screens, 99), "ms", 120)
    detections, screens = _with_fingers(_one_at_a_time, Saver, planning=True)
    while_planning = percentile(detections, 99)
    yield Figure("while a plan runs: key detected, 99th percentile", while_planning, "ms", 30)
    yield Figure("  screen complete after the key, median", percentile(screens, 50), "ms")
    yield Figure("  the same, 99th percentile", percentile(screens, 99), "ms", 120)
    lost = _with_fingers(_ten_a_second, StallingSaver)
    yield Figure(f"40 ms taps lost of {PRESSES}, ten a second, disk stalling", lost, "taps", 0)


def _with_fingers(fingers: Callable[[Probe], T], saving: type[Saver], planning: bool = False) -> T:
    config, results = Config(), []
    rig = Rig(config.parts)

    async def use(daemon: Daemon) -> None:
        await daemon.ready(background=True)
        plan = asyncio.create_task(daemon.planner.plan(ENDLESS)) if planning else None
        results.append(await asyncio.to_thread(fingers, Probe(daemon, rig)))
        if plan:
            assert plan.cancel(), "the plan ended before the keys did"

    with TemporaryDirectory() as folder, saving(Path(folder)) as saver:
        asyncio.run(
            run_live(open_box(config, None, "advisor"), saver, config.parts, rig, until=use)
        )
    return results[0]


def _one_at_a_time(probe: Probe) -> tuple[list[float], list[float]]:
    detections, screens, random = [], [], Random(0)
    for key in islice(cycle(SCRIPT), PRESSES):
        time.sleep(random.uniform(0.05, 0.25))  # so that presses meet every phase of the scan
        before, acted, touched = probe.rig.lcd, len(probe.acted), time.monotonic()
        probe.rig.press(key)
        time.sleep(TAP_SECONDS)
        probe.rig.release(key)
        while len(probe.acted) == acted or probe.rig.lcd == before or not probe.lcd_complete():
            if time.monotonic() > touched + 1:
                assert len(probe.acted) > acted, "a tap was lost"
                break  # the key left the screen as it was
            time.sleep(0.002)
        else:
            screens.append(1000 * (time.monotonic() - probe.acted[-1][1]))
        detections.append(1000 * (probe.detected[-1] - touched))
    return detections, screens


def _ten_a_second(probe: Probe) -> int:
    keys, start = list(islice(cycle(SCRIPT), PRESSES)), time.monotonic()
    for place, key in enumerate(keys):
        time.sleep(max(0, start + place / 10 - time.monotonic()))
        probe.rig.press(key)
        time.sleep(TAP_SECONDS)
        probe.rig.release(key)
    time.sleep(3)
    acted = [key for key, _ in probe.acted]
    assert len(acted) < len(keys) or acted == keys, "keys came twice, or out of order"
    return len(keys) - len(acted)
