"""Sends random keys and commands to a box with no wires, and checks every screen on the way."""

import string
from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import get_args

from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.config import Config
from bjbox.daemon.start import open_box
from bjbox.errors import Refused
from bjbox.frame import GLYPHS, HOLD, KEYS, Frame, Key
from bjbox.game import commands
from bjbox.game.actors import COMPUTER, KEYPAD
from bjbox.game.answers import Pending
from bjbox.game.commands import Command, Mode
from bjbox.game.status import Legal, Status
from bjbox.hardware.digits import FONT
from bjbox.hardware.parts import Lcd
from bjbox.store.saved import Saved
from bjbox.strategy.answers import answer
from bjbox.strategy.questions import Question, WhatEdge
from bjbox.ui.snapshot import Snapshot

PRINTABLE = set(string.printable[:95] + GLYPHS) - set("\\~")
LONG_AFTER = 400.0
NAMES = ("", "Ann", "Annabel", "Zoë", "Bartholomew2", "=1+1", "Олег", "$\\~", "🙂")

Check = Callable[[Frame, Lcd], None]


def random_key(random: Random, snapshot: Snapshot) -> Key:
    """Mostly a key that the screen offers, so that play gets somewhere; sometimes any at all."""
    offered = [key for key in snapshot.keys if key not in ("R", HOLD + "#")]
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
        self, config: Config, mode: Mode | None, *, seed: int = 0, saved: Saved | None = None
    ) -> None:
        self.random = Random(seed)
        self.box = open_box(config, saved, mode, random=Random(seed))
        self._lcd = config.parts.lcd
        self.now = 0.0
        self.snapshot = self.snapshot_now()

    @property
    def saved(self) -> Saved:
        return Saved(self.box.engine.game, self.box.face.saved)

    def next_key(self) -> Key:
        return random_key(self.random, self.snapshot)

    def press(self, key: Key, check: Check | None = None) -> None:
        if key.removeprefix(HOLD) not in self.box.holdable():
            key = key.removeprefix(HOLD)
        self.box.engine.advance(self.now)
        self.box.press(key, self.now)
        self.watch(check)

    def send(self, command: Command, check: Check | None = None) -> bool:
        """Returns whether the command was taken."""
        try:
            self.box.engine.advance(self.now)
            self.box.engine.send(KEYPAD, command)
        except Pending as pending:
            if pending.question:
                self.box.engine.add_answer(pending.question, quick_answer(pending.question))
            else:
                self.watch(check)
            return self.send(command, check)
        except Refused:
            return False
        self.watch(check)
        return True

    def at_rest(self) -> tuple[tuple[str, ...] | None, Status, dict[Key, str]]:
        """The box minutes after its last key. An LCD that is still changing is left out."""
        engine = self.box.engine
        while engine.game.play.whose_turn == COMPUTER or not self.snapshot_now().ready:
            self.now += LONG_AFTER
            self.snapshot_now()
        self.now += LONG_AFTER
        self.box.framing.wake()
        snapshot = self.snapshot_now()
        still = self._next_change(snapshot) > self.now + LONG_AFTER
        return (
            snapshot.frame.lcd if still else None,
            replace(snapshot.status, event=None),
            snapshot.keys,
        )

    def watch(self, check: Check | None = None) -> None:
        """The scenes that follow, and the first few changes of the screen after them."""
        changes = self.random.choice((1, 1, 1, 7))
        while changes:
            self.snapshot = self.snapshot_now()
            if check:
                check(self.snapshot.frame, self._lcd)
            changes -= self.snapshot.ready and not self.snapshot.ignored
            self.now = min(self._next_change(self.snapshot), self.now + 5) + 0.001

    def snapshot_now(self) -> Snapshot:
        engine = self.box.engine
        while True:
            engine.advance(self.now)
            self.box.catch_up(self.now)
            engine.start_clocks(self.now)
            snapshot = self.box.snapshot(self.now)
            questions = [*snapshot.questions, *filter(None, [engine.computers_question])]
            if not questions:
                return snapshot
            for question in questions:
                engine.add_answer(question, quick_answer(question))

    def _next_change(self, snapshot: Snapshot) -> float:
        return min(snapshot.redraw_at, self.box.engine.next_change())


def random_command(random: Random, status: Status) -> Command:
    """Mostly one that is legal now, with any amount, name or card; sometimes any at all."""
    any_at_all = Legal(
        random.choice(commands.ALL).name(), random.choice([*Action]), random.randint(1, 4)
    )
    # These would keep the game from ever getting anywhere.
    rare = ("switch", "new_game", "tournament", "start", "quit")
    usual = [each for each in status.legal if each.do not in rare]
    legal = random.choice(usual) if usual and random.random() < 0.9 else any_at_all
    return filled_in(legal, random, status)


def filled_in(legal: Legal, random: Random, status: Status | None = None) -> Command:
    [kind] = [kind for kind in commands.ALL if kind.name() == legal.do]
    advisor = status.advisor if status else None
    ids = [keyed.id for keyed in advisor.keyed[-12:]] if advisor and advisor.keyed else [1]
    places = advisor.places if advisor else ("table", "dealer", "2", "7d")
    fields = {
        "player": legal.player,
        "action": legal.action,
        "amount": random.choice((1, 5, 25, 100, 9999)),
        "who": random.choice(NAMES),
        "to": random.choice(
            {commands.Switch: get_args(Mode), commands.Give: places}.get(kind, NAMES)
        ),
        "id": random.choice(ids),
        "before": random.choice(ids),
        "seat": random.randint(1, 7),
        "out": random.random() < 0.4,
        "card": random.choice("A23456789TTTT"),
        "number": random.randint(-3, 3),
        "drill": random.choice(get_args(commands.DrillName)),
        "section": "table",
        "values": {"table.computers": random.randint(0, 3)},
    }
    return kind(**{name: fields[name] for name in kind.__struct_fields__ if name in fields})
