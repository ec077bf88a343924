"""Simulated time: an event loop that jumps to its next timer instead of waiting for it."""

import asyncio
import selectors
from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

from bjbox.hardware.pacing import Job, Pacer

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

LEAST_WAIT = 1e-6
"""Even a job that asks for no wait lets some time pass, so that a timer always falls due."""


class _Skipping(selectors.DefaultSelector):
    def __init__(self, skip: Callable[[float], None]) -> None:
        super().__init__()
        self._skip = skip

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        ready = super().select(None if timeout is None else 0)
        if timeout and not ready:
            self._skip(timeout)
        return ready


class SimulatedLoop(asyncio.SelectorEventLoop):
    """Also a Clock. An exception in a job or a callback is raised to whoever runs the loop."""

    def __init__(self) -> None:
        self.now = 0.0
        self._failure: BaseException | None = None
        super().__init__(_Skipping(self.sleep))
        # After some months a float cannot hold asyncio's nanosecond, and no timer would fall due.
        self._clock_resolution = LEAST_WAIT / 2

    def time(self) -> float:
        return self.now

    monotonic = time

    def sleep(self, seconds: float, /) -> None:
        self.now += seconds

    def pace(self, job: Job) -> Pacer:
        return _SimulatedThread(self, job)

    def run_for(self, seconds: float) -> None:
        timer = self.call_later(seconds, self.stop)
        try:
            self.run_forever()
        finally:
            timer.cancel()

    def run_forever(self) -> None:
        super().run_forever()
        failure, self._failure = self._failure, None
        if failure is not None:
            raise failure

    def run_in_executor(
        self, executor: Any, func: Callable[[*Ts], T], *args: *Ts
    ) -> asyncio.Future[T]:
        future: asyncio.Future[T] = self.create_future()
        try:
            future.set_result(func(*args))
        except Exception as error:
            future.set_exception(error)
        return future

    def default_exception_handler(self, context: dict[str, Any]) -> None:
        if self.is_running() and "exception" in context:
            self._failure = self._failure or context["exception"]
            self.stop()
        else:
            super().default_exception_handler(context)


class _SimulatedThread:
    """As on a real thread, the time that a job spends asleep delays that job and nothing else."""

    def __init__(self, loop: SimulatedLoop, job: Job) -> None:
        self._loop = loop
        self._job = job
        self._free_at = loop.now
        self._stopped = self._woken = False
        self._timer = loop.call_at(self._free_at, self._run)

    def wake(self) -> None:
        self._woken = True
        if not self._stopped:
            self._run_at(self._free_at)

    def stop(self) -> None:
        self._timer.cancel()
        if not self._stopped:
            self._stopped = True
            self._loop.now = max(self._loop.now, self._free_at)
            self._job()

    def _run(self) -> None:
        loop = self._loop
        began, self._woken = loop.now, False
        try:
            wait = self._job()
        finally:
            self._free_at, loop.now = loop.now, began
        if not self._stopped:
            self._run_at(self._free_at + (LEAST_WAIT if self._woken else max(wait, LEAST_WAIT)))

    def _run_at(self, when: float) -> None:
        self._timer.cancel()
        self._timer = self._loop.call_at(when, self._run)
