"""The OLED: its share of a 100 kHz bus on the simulated clock, and its cost in CPU time."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import cycle, islice
from random import Random

from bjbox import config as configuration
from bjbox.config import Config
from bjbox.daemon.start import open_box
from bjbox.frame import Frame, parse_keys
from bjbox.game.commands import Mode
from bjbox.hardware.board import Board
from bjbox.sim.clock import SimulatedLoop
from bjbox.sim.rig import Rig
from bjbox.sim.simulated import SimulatedBox
from scripts.bench.figure import Figure, percentile

SCRIPTS: dict[Mode, str] = {"advisor": "#2223405#8863000#2327409#060479", "play": "AB"}
PRESSES = 60
IDLE_SECONDS = 60

# In a process of its own, after all that a box with no OLED would have loaded.
LOADING = """
import time, psutil
import bjbox.cli.run
memory, began = psutil.Process().memory_info().rss, time.process_time()
import bjbox.hardware.oled
print(1000 * (time.process_time() - began), (psutil.Process().memory_info().rss - memory) / 1e6)
"""


def figures() -> Iterator[Figure]:
    config = configuration.from_table(
        {"lcd": {"interface": "ssd1306"}, "digits": {"enabled": False}}
    )
    frames = [frame for mode in SCRIPTS for frame in _frames(config, mode)]
    with closing(SimulatedLoop()) as loop:
        rig = Rig(config.parts, loop)
        with closing(Board(config.parts, rig, clock=loop, pace=loop.pace)) as board:
            on_bus, on_cpu = [], []
            for frame in frames:
                began, cpu = loop.now, time.process_time()
                board.show(frame)
                while not board.settled:
                    loop.run_for(0.005)
                on_bus.append(1000 * (loop.now - began))
                on_cpu.append(1000 * (time.process_time() - cpu))
            cpu, writes = time.process_time(), rig.i2c.writes
            loop.run_for(IDLE_SECONDS)
            idle, writes = time.process_time() - cpu, rig.i2c.writes - writes
    yield Figure("first picture after starting, on the bus", on_bus[0], "ms")
    yield Figure("a key's picture complete, median", percentile(on_bus[1:], 50), "ms")
    yield Figure("the same, slowest", max(on_bus[1:]), "ms", 120)
    yield Figure("CPU for a picture, the chip model included, median", percentile(on_cpu, 50), "ms")
    yield Figure("idle: its share of one core, the model included", 100 * idle / IDLE_SECONDS, "%")
    yield Figure("idle: I2C writes", writes / IDLE_SECONDS, "a sec")
    loading, memory = map(float, subprocess.check_output([sys.executable, "-c", LOADING]).split())
    yield Figure("CPU to load its libraries", loading, "ms")
    yield Figure("memory of its libraries", memory, "MB")


def _frames(config: Config, mode: Mode) -> Iterator[Frame]:
    """What the box shows after each key that changes the screen."""
    box = open_box(config, None, mode, random=Random(0))
    opening = parse_keys("9999A 1A" if mode == "play" else "")
    with SimulatedBox(box, None, config.parts) as simulated:
        last = None
        for key in (*opening, *islice(cycle(SCRIPTS[mode]), PRESSES)):
            simulated.press(key)
            if (snapshot := simulated.daemon.snapshot) and snapshot.frame != last:
                yield (last := snapshot.frame)
