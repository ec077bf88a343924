"""Random taps, holds and chords on the simulated contacts, with commands, faults and restarts."""

import asyncio
import errno
import gc
import logging
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import get_args
from unittest.mock import patch

from msgspec.structs import replace

from bjbox import config
from bjbox.blackjack.side_bets import SIDE_BETS
from bjbox.config import Config
from bjbox.daemon.loop import Daemon
from bjbox.daemon.start import open_box
from bjbox.errors import Refused
from bjbox.frame import HOLD, HOLD_SECONDS, KEYS
from bjbox.game.actors import KEYPAD, Activity, Actor
from bjbox.game.commands import Bet, DrillName, Mode, Practise, Start, Switch, Tournament
from bjbox.sim.rig import Display, Rig
from bjbox.sim.simulated import SimulatedBox
from bjbox.store.saver import Saver
from scripts.soak import checks
from scripts.soak.monkey import quick_answer, random_command, random_key

KEYS_A_LIFE = 250
LIVES_A_BOX = 8
RECOVERY_SECONDS = 5
MODES: tuple[Mode | None, ...] = ("play", "play", "quick", "advisor", "trainer", "trainer", None)
DISPLAYS: tuple[Display, ...] = ("lcd", "digits")
PARTS: tuple[dict[str, object], ...] = (
    {},
    {},
    {"keypad.columns": [12, 16, 20]},
    {"keypad.enabled": False, "usb_pad.device": "1a2c:0e24"},
    {"lcd.interface": "ssd1306"},
    {"lcd.interface": "sh1106", "digits.chip": "bare"},
)


class Fingers:
    """A careless user with loose wires and a phone. `wait` passes real or simulated time."""

    def __init__(
        self,
        daemon: Daemon,
        loop: asyncio.AbstractEventLoop,
        rig: Rig,
        wait: Callable[[float], None],
        random: Random,
    ) -> None:
        self._loop = loop
        self._daemon, self._rig, self._wait, self._random = daemon, rig, wait, random
        self._phones: list[Future[None]] = []

    def press(self) -> None:
        random, snapshot = self._random, self._daemon.snapshot
        assert snapshot
        if random.random() < 0.2:
            phone = self._use_a_phone(Random(random.random()))
            self._phones.append(asyncio.run_coroutine_threadsafe(phone, self._loop))
        key = random_key(random, snapshot)
        chord = {key.removeprefix(HOLD)}
        if random.random() < 0.03:
            chord |= set(random.sample(KEYS, random.randint(1, 3)))
        if random.random() < 0.004:
            self._break_something()
        self._close(sorted(chord), HOLD_SECONDS + 0.1 if key.startswith(HOLD) else 0.04)
        if not snapshot.ready:
            self._wait(random.uniform(0, 0.6))

    def get_out(self) -> None:
        """With the wires fixed, holding # must bring the menu to the LCD, from any screen."""
        rig = self._rig
        rig.jam(False)
        rig.unavailable.clear()
        rig.fail_write(0)
        for display in DISPLAYS:
            rig.replug(display)
        self._wait(RECOVERY_SECONDS)
        self._close(["0"], 0.04)  # in case the box has gone dark
        self._wait(RECOVERY_SECONDS)
        self._close(["#"], HOLD_SECONDS + 0.1)
        self._wait(0.5)
        while self._phones:
            self._phones.pop().result(timeout=0)  # It raises if a phone failed, or still waits.
        assert self._daemon.box.menu_is_open
        assert rig.pixels or rig.lcd[0].startswith("1="), rig.lcd
        assert not rig.violations, rig.violations
        assert not self._daemon.faults, self._daemon.faults
        self._close(["C" if "C" in rig.parts.keys else "*"], 0.04)

    def change_mode(self) -> None:
        self._close(["#"], HOLD_SECONDS + 0.1)
        self._close([self._random.choice("12345")], 0.04)

    async def _use_a_phone(self, random: Random) -> None:
        """Half the time it follows the keypad. Otherwise it looks at an activity of its own."""
        mode, player = random.choice(get_args(Mode)), random.randint(1, 3)
        activity = random.choice((None, Activity.of(mode, player)))
        actor = random.choice((KEYPAD, KEYPAD, Actor(player, host=False)))
        status = self._daemon.view.status(actor, activity)
        command = random_command(random, status)
        if isinstance(command, Bet):
            sides = {each.name: random.choice((0, 1, 5)) for each in status.side_bets}
            command = replace(command, sides=sides, hands=random.choice((1, 1, 2)))
        if random.random() < 0.1:
            drill = random.choice(get_args(DrillName))
            command = random.choice((Switch(mode), Practise(player), Start(drill)))
        elif random.random() < 0.02:
            command = Tournament(random.randint(1, 4), random.choice((30, 1000)))
        with suppress(Refused):
            await self._daemon.send(command, actor, activity)

    def _close(self, keys: list[str], seconds: float) -> None:
        for key in keys:
            self._rig.press(key)
        self._wait(seconds)
        for key in keys:
            self._rig.release(key)
        self._wait(0.04)

    def _break_something(self) -> None:
        rig, random = self._rig, self._random
        display = random.choice(DISPLAYS)
        accidents: list[Callable[[], object]] = [
            lambda: rig.fail_write(random.randint(1, 300)),
            lambda: rig.power_cycle(display),
            lambda: rig.unplug(display),
            lambda: rig.replug(display),
            lambda: rig.jam(not rig.i2c.jammed),
            lambda: rig.unavailable.setdefault("i2c", errno.ENOENT),
        ]
        random.choice(accidents)()


def soak(keys: int, seed: int) -> tuple[Counter[str], list[checks.Usage]]:
    """Returns how often each screen was drawn, and the process's usage after each box."""
    logging.disable()
    random, screens, usage = Random(seed), Counter[str](), []
    # The wall clock jumps about at every reading.
    with patch.object(time, "time", lambda: random.uniform(0, 4e9)):
        while keys > 0:
            with TemporaryDirectory() as folder:
                settings = _random_config(random)
                for _ in range(LIVES_A_BOX):
                    _live(settings, Path(folder), min(keys, KEYS_A_LIFE), random, screens)
                    keys -= KEYS_A_LIFE
                    if keys <= 0:
                        break
            gc.collect()
            usage.append(checks.Usage.now())
    logging.disable(logging.NOTSET)
    return screens, usage


def _live(settings: Config, folder: Path, keys: int, random: Random, screens: Counter[str]) -> None:
    with Saver(folder) as saver:
        assert not saver.news, saver.news
        box = open_box(settings, saver.saved, random.choice(MODES), random=random)
        with SimulatedBox(box, saver, settings.parts) as simulated:
            simulated.solver.answer = quick_answer
            simulated.solver.decision_seconds = random.choice((0, 0, 0.3))
            checks.watch(simulated.daemon, settings.parts.lcd, screens)
            fingers = Fingers(
                simulated.daemon, simulated.loop, simulated.rig, simulated.loop.run_for, random
            )
            for _ in range(keys):
                fingers.press()
                if random.random() < 0.002:  # the process was frozen for a while
                    simulated.loop.sleep(random.uniform(1, 3600))
            fingers.get_out()
            assert saver.saved and saver.saved.game == box.engine.game


def _random_config(random: Random) -> Config:
    def any_of(*names: str) -> dict[str, object]:
        return {name: random.choice(config.SETTINGS[name].options) for name in names}

    rules = [name for name in config.SETTINGS if name.startswith("rules.")]
    others = ("table.seats", "advisor.play", "advisor.entry", "advisor.bet", "trainer.coach")
    return config.from_table(
        any_of(*rules, *others, "trainer.grade_by", "lcd.size", "buzzer.kind")
        | any_of("table.computers", "trainer.grade_bets")
        | random.choice(PARTS)
        | {
            "advisor.count": random.choice(("hi-lo", "ko", "halves", "zen", "red-7", "ace-five")),
            "advisor.seats": random.choice((0, 0, 1, 3, 7)),
            "advisor.face_down": random.random() < 0.3,
            "table.side_bets": random.sample(list(SIDE_BETS), random.randint(0, len(SIDE_BETS))),
            "table.pace": random.choice((0, 0.1)),
            "table.cut_card": random.choice((75, 100)),
            "table.credit": random.choice((0, 999_999)),
            "table.ceiling": random.choice((25_000, 999_999)),
            "trainer.ask_count": random.choice((0, 0, 3)),
        }
    )
