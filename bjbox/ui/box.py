"""The box without its wires: keys and the time go in, and the state and a picture come out."""

import math
from collections.abc import Collection
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from bjbox.choices import Choice, Value, in_force, standing
from bjbox.errors import Refused
from bjbox.frame import HOLD, Frame, Key, Sound
from bjbox.record.entries import Entry
from bjbox.record.tally import Tally
from bjbox.schema import settings_of
from bjbox.settings import Settings
from bjbox.strategy.questions import Question
from bjbox.ui.context import Context
from bjbox.ui.facts import Facts
from bjbox.ui.menu import Menu
from bjbox.ui.screen import Mode, Scene, Step, View
from bjbox.ui.show import Show
from bjbox.ui.state import State

MENU_KEY = HOLD + "#"
ANY_TIME = (MENU_KEY, "R")
MAX_ANSWERS = 64
WARNING_SECONDS = 1.5
ANNOUNCE_SECONDS = 3.0
CODE_SECONDS = 1.5


class Look(Struct, frozen=True):
    """The box at one moment, and what it is waiting for."""

    mode: Mode
    frame: Frame
    keys: dict[Key, str]
    facts: Facts
    tally: Tally
    """The record, without a round whose cards are still being shown."""
    sound: Sound | None
    question: Question[object] | None
    """What the solver should be working on."""
    ready: bool
    """The screen is complete, and a key would be taken."""
    redraw_at: float


class Box:
    def __init__(
        self,
        state: State,
        base: Settings,
        *,
        size: tuple[int, int],
        random: Random,
        pinned: Collection[str] = (),
        can_power_off: bool = False,
    ) -> None:
        self.state = state
        self.settings = in_force(base, state.choices, pinned)
        self.entries: list[Entry] = []
        """For the log. Whoever saves them clears this."""
        self.powering_off = False
        self.pairing_code: str | None = None
        """Shown in the menu and nowhere else, so that it never hides the game."""
        self._tally_shown = state.tally
        self._warning: str | None = None
        self._warned_at = 0.0
        self._base, self._pinned = base, pinned
        self._columns, self._rows = size
        self._random = random
        self._can_power_off = can_power_off
        self._answers: dict[Question[object], object] = {}
        self._show = Show()

    @property
    def holdable(self) -> str:
        return "#" + self.state.screen.holds

    def learn(self, question: Question[object], answer: object) -> None:
        self._answers[question] = answer
        if len(self._answers) > MAX_ANSWERS:
            del self._answers[next(iter(self._answers))]

    def press(self, key: Key, at: float) -> None:
        """Take a key that went down at this time. Raises Pending if it must wait for an answer."""
        if self._show.ignores(at) and key not in ANY_TIME:
            return
        try:
            ctx = self.context(at)
            self._apply(Step(Menu()) if key == MENU_KEY else self.state.screen.press(key, ctx))
            if ctx.shuffled:
                self.state = replace(self.state, on_top=())
        except Refused as refusal:
            self.refuse(str(refusal))

    def refuse(self, reason: str) -> None:
        self._show = self._show.refusing(reason)

    def announce(self, *rows: str) -> None:
        self._show = Show((Scene(View(rows), ANNOUNCE_SECONDS),))

    def warn(self, warning: str | None, now: float) -> None:
        """Flash this on the bottom row until it is withdrawn."""
        if warning != self._warning:
            self._warning, self._warned_at = warning, now

    def look(self, now: float) -> Look:
        show = self._show
        sound = show.advance(now)
        ctx = self.context(now)
        # The screen is drawn even under a scene, so that its questions are answered meanwhile.
        view, facts = self.state.screen.draw(ctx), self.state.beneath.facts(ctx)
        if self.pairing_code and isinstance(self.state.screen, Menu):
            code = f"Pair: {self.pairing_code}"
            last = ctx.cycle((code, code, view.rows[-1]), CODE_SECONDS)
            view = replace(view, rows=(*view.rows[:-1], last))
        if scene := show.scene(now):
            view, facts = scene.view, scene.facts or facts
        else:
            self._tally_shown = self.state.tally
        rows = self._rows_of(view, show.notice(now), now)
        redraw_at = min(now + ctx.redraw_in, show.next_change(now), self._next_flash(now))
        return Look(
            self.state.mode,
            Frame(rows, view.leds, view.digits),
            view.keys | {MENU_KEY: "Menu"},
            facts,
            self._tally_shown,
            sound if self.settings.table.sound else None,
            next(iter(ctx.needs + ctx.wishes), None),
            not ctx.needs and not show.ignores(now),
            redraw_at,
        )

    def context(self, now: float) -> Context:
        return Context(
            state=self.state,
            settings=self.settings,
            columns=self._columns,
            rows=self._rows,
            elapsed=self._show.elapsed(now),
            random=self._random,
            answers=self._answers,
            can_power_off=self._can_power_off,
        )

    def _apply(self, step: Step) -> None:
        if step.choose:
            self._choose(step.choose)
        self.state = self.state.showing(step.screen)
        for entry in step.entries:
            self.state = self.state.after(entry)
        self.entries += step.entries
        self.powering_off |= step.power_off
        self._show = Show.of(step)

    def _choose(self, values: dict[str, Value]) -> None:
        if any(name in self._pinned for name in values):
            raise Refused("Set by --rule")
        # Choices that the file has overruled go, or they could come back to life beside this one.
        kept = {*standing(self._base, self.state.choices, self._pinned), *self._pinned}
        choices = {name: choice for name, choice in self.state.choices.items() if name in kept}
        for name, value in values.items():
            choices[name] = Choice(value, over=settings_of(Settings)[name].of(self._base))
        choices = {name: choice for name, choice in choices.items() if choice.value != choice.over}
        self.state = replace(self.state, choices=choices)
        self.settings = in_force(self._base, choices, self._pinned)

    def _rows_of(self, view: View, notice: str | None, now: float) -> tuple[str, ...]:
        rows = [*view.rows, *[""] * (self._rows - len(view.rows))]
        if notice and self._rows > 2:
            rows[-1] = notice
        elif notice:
            rows = [notice, view.prompt if self._show.refused and view.prompt else rows[1]]
        if self._warning and self._flashes(now) % 3 == 0:
            rows[-1] = self._warning
        return tuple(row.ljust(self._columns) for row in rows)

    def _next_flash(self, now: float) -> float:
        if not self._warning:
            return math.inf
        return self._warned_at + (self._flashes(now) + 1) * WARNING_SECONDS

    def _flashes(self, now: float) -> int:
        return int((now - self._warned_at) / WARNING_SECONDS)
