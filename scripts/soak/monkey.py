"""Presses random keys on a box with no wires, and checks every screen on the way."""

import string
from collections.abc import Callable
from functools import lru_cache
from random import Random

from bjbox.config import Config
from bjbox.daemon.start import open_box
from bjbox.frame import GLYPHS, HOLD, KEYS, Frame, Key
from bjbox.hardware.digits import FONT
from bjbox.hardware.parts import Lcd
from bjbox.strategy.answers import answer
from bjbox.strategy.questions import Question, WhatEdge
from bjbox.ui.box import Look
from bjbox.ui.context import Pending
from bjbox.ui.facts import Facts
from bjbox.ui.screen import Mode
from bjbox.ui.state import State

PRINTABLE = set(string.printable[:95] + GLYPHS) - set("\\~")
LONG_AFTER = 10_000.0


def random_key(random: Random, look: Look) -> Key:
    """Mostly a key that the screen offers, so that play gets somewhere; sometimes any at all."""
    offered = [key for key in look.keys if key not in ("R", HOLD + "#")]
    letters = [key for key in offered if not key.isdigit()]
    luck = random.random()
    if luck < 0.85 and offered:
        return random.choice(letters if letters and luck < 0.4 else offered)
    return HOLD * (random.random() < 0.15) + random.choice(KEYS)


def check_screen(frame: Frame, lcd: Lcd) -> None:
    assert [len(row) for row in frame.lcd] == [lcd.columns] * lcd.rows, frame.lcd
    assert set("".join(frame.lcd)) <= PRINTABLE, frame.lcd
    assert frame.lcd[0].strip(), frame.lcd
    digits = frame.digits.replace(".", "")
    assert len(digits) == 4, frame.digits
    assert all(c == " " or c in FONT or c.swapcase() in FONT for c in digits), frame.digits


@lru_cache(maxsize=2000)
def quick_answer(question: Question[object]) -> object:
    """The real answer, except for an edge, which would take most of a run's time.

    That is made up instead, over a wider range than real shoes reach, to try the screens' widths.
    """
    if isinstance(question, WhatEdge):
        return Random(hash(question.unseen)).uniform(-1, 1) ** 5
    return answer(question)


class Monkey:
    def __init__(
        self, config: Config, mode: Mode | None, *, seed: int = 0, saved: State | None = None
    ) -> None:
        self.random = Random(seed)
        self.box = open_box(config, saved, mode, random=Random(seed))
        self._lcd = config.parts.lcd
        self._now = 0.0
        self.look = self._look()

    def next_key(self) -> Key:
        return random_key(self.random, self.look)

    def press(self, key: Key, check: Callable[[Frame, Lcd], None] | None = None) -> None:
        """Press a key, and watch its scenes and the first few changes of the screen after them."""
        if key.removeprefix(HOLD) not in self.box.holdable:
            key = key.removeprefix(HOLD)
        while True:
            try:
                self.box.press(key, self._now)
                break
            except Pending as pending:
                self.box.learn(pending.question, quick_answer(pending.question))
        changes = self.random.choice((1, 1, 1, 7))
        while changes:
            self.look = self._look()
            if check:
                check(self.look.frame, self._lcd)
            changes -= self.look.ready
            self._now = min(self.look.redraw_at, self._now + 5) + 0.001

    def at_rest(self) -> tuple[tuple[str, ...] | None, Facts, dict[Key, str]]:
        """The box long after its last key. An LCD that is still changing is left out."""
        self._now += LONG_AFTER
        look = self._look()
        still = look.redraw_at > self._now + LONG_AFTER
        return look.frame.lcd if still else None, look.facts, look.keys

    def _look(self) -> Look:
        look = self.box.look(self._now)
        while question := look.question:
            self.box.learn(question, quick_answer(question))
            look = self.box.look(self._now)
        return look
