"""Start-up, idling and memory of the real daemon and its worker, on mock pins with no panel."""

import asyncio
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from bjbox.config import Config
from bjbox.daemon.start import open_box
from bjbox.remote.client import Client
from bjbox.sim.simulated import SimulatedBox
from bjbox.ui.context import TIPS_FOR
from scripts.bench._daemon import started
from scripts.bench.figure import Figure

STARTS = 7
IDLE_SECONDS = 60
# Hard hands and an edge in the advisor, then a round of Play.
EXERCISE = "~#3 #222 3 4 5 #886 3 0 0 #232 5 ~#2 100A 10A B"


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        times = []
        for _ in range(STARTS):
            with started(folder) as (_, seconds):
                times.append(seconds)
        yield Figure("launch to the first whole screen, median", median(times), "s", 1)
        with started(folder) as (daemon, _):
            asyncio.run(_exercise(folder))
            time.sleep(TIPS_FOR + 10)
            processes = [daemon, *daemon.children(recursive=True)]
            cpu, written = _cpu_seconds(processes), _bytes_written(processes)
            time.sleep(IDLE_SECONDS)
            share = 100 * (_cpu_seconds(processes) - cpu) / IDLE_SECONDS
            yield Figure("idle: share of one core", share, "%", 1.5)
            yield Figure("idle: written to disk", _bytes_written(processes) - written, "bytes", 0)
            memory = sum(process.memory_info().rss for process in processes) / 1e6
            yield Figure("daemon and worker together, resident", memory, "MB", 120)
    yield Figure("idle: I2C writes, all of them the periodic repair", _idle_writes(), "a sec")


async def _exercise(folder: Path) -> None:
    async with Client(folder) as client:
        for key in EXERCISE.split():
            async for _ in client.play(key):
                await asyncio.sleep(0.3)  # time for the edge


def _cpu_seconds(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def _bytes_written(processes: list[psutil.Process]) -> int:
    return sum(process.io_counters().write_bytes for process in processes)


def _idle_writes() -> float:
    config = Config()
    with SimulatedBox(open_box(config, None), None, config.parts) as simulated:
        simulated.loop.run_for(TIPS_FOR + 10)
        frame, before = simulated.status(), simulated.rig.i2c.writes
        simulated.loop.run_for(IDLE_SECONDS)
        assert simulated.status() == frame
        return (simulated.rig.i2c.writes - before) / IDLE_SECONDS
