"""The daemon, its drivers and the rig, all on simulated time: for scripts and for tests."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from functools import lru_cache, partial
from typing import Any, Self, TypeVar

from bjbox.daemon.loop import Daemon
from bjbox.daemon.plans import Planner
from bjbox.daemon.solver import OnAnswer
from bjbox.errors import Refused
from bjbox.frame import BUTTONS, HOLD, HOLD_SECONDS, Key
from bjbox.hardware.board import Board
from bjbox.hardware.parts import Parts
from bjbox.sim.clock import SimulatedLoop
from bjbox.sim.rig import Rig
from bjbox.store.saver import Saver
from bjbox.strategy.planner import Plan, Progress, WhatPlan
from bjbox.strategy.questions import Question, WhatToPlay
from bjbox.ui.box import Box

T = TypeVar("T")

TAP_SECONDS = 0.05


@lru_cache(maxsize=4096)
def _answer(question: Question[object]) -> object:
    from bjbox.strategy.answers import answer  # Quick game never pays for NumPy

    return answer(question)


class SimulatedSolver:
    """The real solver, in this process, taking a set time on the simulated clock."""

    decision_seconds = 0.0
    background_seconds = 1.2
    """This outlasts a held key, so an edge is computed only if a script stops to wait for it."""

    def __init__(self, on_answer: OnAnswer) -> None:
        self.fault: str | None = None
        self.answer: Callable[[Question[object]], object] = _answer
        self._on_answer = on_answer
        self._timers: dict[Question[object], asyncio.TimerHandle] = {}

    def ask(self, questions: Iterable[Question[object]]) -> None:
        wanted, loop = dict.fromkeys(questions), asyncio.get_running_loop()
        for question in self._timers.keys() - wanted:
            self._timers.pop(question).cancel()
        for question in wanted:
            quick = isinstance(question, WhatToPlay)
            seconds = self.decision_seconds if quick else self.background_seconds
            if question not in self._timers:
                self._timers[question] = loop.call_later(seconds, self._finish, question)

    def close(self) -> None:
        for timer in self._timers.values():
            timer.cancel()

    def _finish(self, question: Question[object]) -> None:
        del self._timers[question]
        self._on_answer(question, self.answer(question))


class SimulatedPlanner(Planner):
    """The real planner, in this process, taking a set time on the simulated clock."""

    seconds = 10

    async def plan(self, what: WhatPlan, progress: Progress = lambda _: None) -> Plan:
        from bjbox.strategy.planner.planning import plan

        for second in range(self.seconds):
            progress(second / self.seconds)
            await asyncio.sleep(1)
        return plan(what)


class SimulatedBox:
    def __init__(self, box: Box, saver: Saver | None, parts: Parts) -> None:
        self.loop = SimulatedLoop()
        self.rig = Rig(parts, self.loop)
        self.daemon = self.run(self._start(box, saver))
        self.settle()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._task.cancel()
        self.loop.run_for(0)
        self.daemon.close()
        self.loop.run_for(0)  # lets a plan that has just been cancelled end
        self.loop.close()

    def press(self, key: Key) -> None:
        """Close that key's contact, let go, and wait until the box is ready for the next."""
        name = key.removeprefix(HOLD)
        self.run(self.daemon.ready(key))
        self.rig.press(name)
        self.loop.run_for(TAP_SECONDS + (HOLD_SECONDS if key != name else 0))
        self.rig.release(name)
        self.loop.run_for(TAP_SECONDS)
        self.settle()

    def settle(self, *, background: bool = False) -> None:
        self.run(self.daemon.ready(background=background))
        while not self.daemon.board.settled:
            self.loop.run_for(0.01)

    def status(self) -> dict[str, Any]:
        """The daemon's status, but with the displays read back from the chips."""
        rig = self.rig
        seen: dict[str, object] = {"lcd": rig.lcd, "leds": rig.leds, "digits": rig.digits}
        if rig.oled:
            del seen["lcd"]  # Its pixels are in `rig.pixels`.
        if rig.parts.digits.chip == "bare":
            del seen["digits"]  # It shows one figure at a time.
        return self.daemon.status() | seen

    def run(self, coroutine: Coroutine[Any, Any, T]) -> T:
        return self.loop.run_until_complete(coroutine)

    async def _start(self, box: Box, saver: Saver | None) -> Daemon:
        board = partial(Board, self.rig.parts, self.rig, clock=self.loop, pace=self.loop.pace)
        daemon = Daemon(box, saver, board, self._open_solver, planner=SimulatedPlanner())
        self._task = self.loop.create_task(daemon.run())
        # Raising from the callback hands a crash to whoever is running the loop.
        self._task.add_done_callback(lambda task: task.cancelled() or task.result())
        return daemon

    def _open_solver(self, on_answer: OnAnswer) -> SimulatedSolver:
        self.solver = SimulatedSolver(on_answer)
        return self.solver


def check_wired(key: Key, parts: Parts) -> None:
    if key[-1] in parts.keys:
        return
    part = "buttons" if key[-1] in BUTTONS.values() else "keypad"
    if getattr(parts, part).enabled:
        raise Refused(f"a 3x4 keypad has no key {key[-1]}; use 0-9 * #")
    raise Refused(f"key {key} needs the {part}, but {part}.enabled is false; switch it on")
