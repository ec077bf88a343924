"""The same careless fingers on the real-time daemon: its threads, its worker and a real disk."""

import asyncio
import time
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bjbox import config
from bjbox.daemon.live import run_live
from bjbox.daemon.loop import Daemon
from bjbox.daemon.start import open_box
from bjbox.sim.rig import Rig
from bjbox.store.saver import Saver
from scripts.soak import checks
from scripts.soak.keys import Fingers

KEYS_A_BOUT = 100


def soak(minutes: float, seed: int) -> tuple[Counter[str], list[checks.Usage]]:
    settings = config.from_table({"table": {"credit": 999_999, "ceiling": 999_999, "pace": 0.2}})
    rig, random, screens = Rig(settings.parts), Random(seed), Counter[str]()
    usage: list[checks.Usage] = []

    def use(daemon: Daemon, loop: asyncio.AbstractEventLoop) -> None:
        fingers, end = (
            Fingers(daemon, loop, rig, time.sleep, random),
            time.monotonic() + 60 * minutes,
        )
        while time.monotonic() < end:
            for _ in range(KEYS_A_BOUT):
                fingers.press()
            fingers.get_out()
            usage.append(checks.Usage.now())
            fingers.change_mode()

    async def user(daemon: Daemon) -> None:
        checks.watch(daemon, settings.parts.lcd, screens)
        await asyncio.to_thread(use, daemon, asyncio.get_running_loop())

    with TemporaryDirectory() as folder, Saver(Path(folder)) as saver:
        asyncio.run(run_live(open_box(settings, None), saver, settings.parts, rig, until=user))
    return screens, usage
