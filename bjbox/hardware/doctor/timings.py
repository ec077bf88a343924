"""Times each part's driver, the card and the scheduler, in milliseconds."""

import os
import tempfile
from collections.abc import Callable
from contextlib import closing
from itertools import cycle
from statistics import median

from bjbox.frame import LEDS, Frame
from bjbox.hardware.catalogue import Part
from bjbox.hardware.connections import Connections
from bjbox.hardware.devices import Backend
from bjbox.hardware.faults import Faults
from bjbox.hardware.keys import BUSY_SCAN
from bjbox.hardware.pacing import Clock
from bjbox.hardware.parts import Parts
from bjbox.hardware.supervisor import Supervisor

Timing = dict[str, float]

OPPOSITES = Frame(("H" * 20,) * 4, LEDS, "8888"), Frame(("=" * 20,) * 4, (), "1111")
"""Going from one to the other changes every cell, digit and LED."""


def timed(work: Callable[[], object], times: int, clock: Callable[[], float]) -> Timing:
    taken = []
    for _ in range(times):
        began = clock()
        work()
        taken.append(1000 * (clock() - began))
    return {"median": round(median(taken), 3), "worst": round(max(taken), 3), "runs": times}


def time_parts(parts: Parts, backend: Backend, clock: Clock) -> dict[str, Timing]:
    """A scan of each set of keys and a whole frame on each display, for the parts that work."""
    timings: dict[str, Timing] = {}
    with closing(backend):
        for part in parts.fitted():
            if part.role != "sound":
                timings |= _time_part(part, Connections(part, parts, backend, clock, Faults()))
    return timings


def time_machine(clock: Clock) -> dict[str, Timing]:
    # /tmp may be in memory, but /var/tmp is on the card.
    with tempfile.TemporaryFile(dir="/var/tmp", buffering=0) as file:

        def save() -> None:
            file.write(bytes(4096))
            os.fsync(file.fileno())

        return {
            "write and sync 4 kB": timed(save, 10, clock.monotonic),
            "sleep for 4 ms": timed(lambda: clock.sleep(BUSY_SCAN), 50, clock.monotonic),
        }


def _time_part(part: Part, connections: Connections) -> dict[str, Timing]:
    is_keys = part.role == "keys"
    arguments = [lambda contact: None] if is_keys else []
    frames = cycle(OPPOSITES)
    with closing(Supervisor(connections, *arguments)) as supervisor:

        def show() -> None:
            frame = next(frames)
            while not supervisor.step(frame):
                pass

        show()
        timing = timed(show, 200 if is_keys else 6, connections.clock.monotonic)
    name = f"{part.section}: {'one scan' if is_keys else 'a whole frame'}"
    return {} if connections.faults.by_part else {name: timing}
