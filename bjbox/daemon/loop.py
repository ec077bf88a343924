"""The loop that owns the game: a key comes in, the change is saved, a frame goes out."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import Any, TypeVar, cast

import msgspec

from bjbox.daemon.solver import OnAnswer, Solver
from bjbox.frame import HOLD, Contact, Key
from bjbox.hardware.board import Board
from bjbox.store.saver import NotSaved, Saver
from bjbox.strategy.questions import Question
from bjbox.ui.box import Box, Look
from bjbox.ui.context import Pending
from bjbox.ui.gestures import Gestures

log = logging.getLogger(__name__)

T = TypeVar("T")

SAVE_AGAIN_SECONDS = 5.0
SOLVER_CHECK_SECONDS = 1.0
GOODBYE_SECONDS = 3.0
"""Stopping blanks the LCD, so when to unplug must be read before then."""
LATE = 0.001
"""Timers are set this late, so that rounding cannot wake the loop just before a change."""


class Daemon:
    """Make it inside a running event loop, and close it there."""

    def __init__(
        self,
        box: Box,
        saver: Saver | None,
        open_board: Callable[[Callable[[Contact], None]], Board],
        open_solver: Callable[[OnAnswer], Solver],
        power_off: Callable[[], None] | None = None,
    ) -> None:
        self.box = box
        self.look: Look | None = None
        """What is on show. All of it has been saved."""
        self.turns = 0
        self._saver, self._power_off = saver, power_off
        self._not_saved: str | None = None
        self._loop = asyncio.get_running_loop()
        self._gestures = Gestures()
        self._key: tuple[Key, float] | None = None
        """Taken from the queue, and waiting for the solver."""
        self._wish: Question[object] | None = None
        self._granted: object = None
        self._stirred = asyncio.Event()
        self._shown = asyncio.Event()
        self._busy = True
        with ExitStack() as parts:
            self.board = parts.enter_context(closing(open_board(self._touch_from_thread)))
            self._solver = parts.enter_context(closing(open_solver(self._learn)))
            self.close = parts.pop_all().close

    async def run(self) -> None:
        while True:
            self._stirred.clear()
            waiting_for = self._take_keys()
            await self._save()
            look = self._show()
            wish = self._wish if self._granted is None else None
            if question := waiting_for or look.question or wish:
                self._solver.ask(question)
            await self._rest(look)

    def touch(self, contact: Contact) -> None:
        self._gestures.add(contact)
        self.stir()

    def stir(self) -> None:
        self._busy = True
        self._stirred.set()

    def tap(self, key: Key) -> None:
        """Press a key from afar, or hold it, and let go."""
        now, name = self._loop.time(), key.removeprefix(HOLD)
        self.touch(Contact(name, "down", now))
        if key != name:
            self.touch(Contact(name, "held", now))
        self.touch(Contact(name, "up", now))

    async def press(self, key: Key) -> None:
        """Tap, and return when the box is ready for the next key."""
        self.tap(key)
        await self.ready()

    async def ready(self, *, background: bool = False) -> None:
        """Wait until every key is dealt with and the screen is complete.

        With `background`, wait too for what the screen is content to show later.
        """
        while True:
            look = self.look
            if look and not self._busy and not self._key:
                finished = look.ready and not (background and look.question)
                if finished or self._solver.fault:
                    return
            await self.next_look()

    async def next_look(self) -> None:
        await self._shown.wait()

    def wish(self, question: Question[T]) -> T | None:
        """The answer, or None until some later look. It waits behind all that the screen asks.

        Only the latest wish is remembered.
        """
        if question != self._wish:
            self._wish, self._granted = question, None
            self.stir()
        return cast("T | None", self._granted)

    @property
    def faults(self) -> dict[str, str]:
        faults = {**self.board.faults, "saving": self._not_saved, "solver": self._solver.fault}
        return {part: fault for part, fault in faults.items() if fault}

    def status(self) -> dict[str, Any]:
        """The box as scripts and remote screens see it."""
        assert self.look, "nothing has been shown yet"
        look = self.look
        lights = {"lcd": look.frame.lcd, "leds": look.frame.leds, "digits": look.frame.digits}
        shown = {"mode": look.mode, **lights, **msgspec.to_builtins(look.facts)}
        return shown | {"keys": look.keys, "faults": self.faults}

    def _touch_from_thread(self, contact: Contact) -> None:
        self._loop.call_soon_threadsafe(self.touch, contact)

    def _learn(self, question: Question[object], answer: object) -> None:
        self.box.learn(question, answer)
        if question == self._wish:
            self._granted = answer
        self.stir()

    def _take_keys(self) -> Question[object] | None:
        """Press the queued keys in order, up to one that must wait for this answer."""
        while key := self._key or self._gestures.take(self.box.holdable):
            self._key = None
            try:
                self.box.press(*key)
            except Pending as pending:
                if not self._solver.fault:
                    self._key = key
                    return pending.question
                self.box.refuse("Solver is down")
        return None

    async def _save(self) -> None:
        saver, box = self._saver, self.box
        if saver and (box.entries or box.state != saver.saved):
            try:
                await self._loop.run_in_executor(None, saver.save, box.state, box.entries)
            except NotSaved as error:
                self._note_saving(str(error))
                return
        self._note_saving(None)
        box.entries.clear()

    def _note_saving(self, fault: str | None) -> None:
        if fault and not self._not_saved:
            log.error("nothing is being saved: %s", fault, extra={"BJBOX_FAULT": "saving"})
        elif self._not_saved and not fault:
            log.warning("saving works again", extra={"BJBOX_FAULT": "saving"})
        self._not_saved = fault
        self.box.warn("! NOT SAVING !" if fault else None, self._loop.time())
        if self._saver and self._saver.news:
            self.box.announce(*self._saver.news)
            self._saver.news = None

    def _show(self) -> Look:
        look = self.box.look(self._loop.time())
        if self.look is None or look.mode != self.look.mode:
            log.info("in %s mode", look.mode, extra={"BJBOX_MODE": look.mode})
        self.look = look
        self.board.show(look.frame)
        if look.sound:
            self.board.play(look.sound)
        if self.box.powering_off and self._power_off:
            self.box.powering_off = False
            self._loop.call_later(GOODBYE_SECONDS, self._power_off)
        self.turns += 1
        self._busy = self._stirred.is_set()
        self._shown.set()
        self._shown = asyncio.Event()
        return look

    async def _rest(self, look: Look) -> None:
        now = self._loop.time()
        wake_at = look.redraw_at + LATE
        if self._not_saved:
            wake_at = min(wake_at, now + SAVE_AGAIN_SECONDS)
        if self._key or look.question:
            wake_at = min(wake_at, now + SOLVER_CHECK_SECONDS)
        timer = self._loop.call_at(min(wake_at, now + 3600), self._stirred.set)
        await self._stirred.wait()
        timer.cancel()
