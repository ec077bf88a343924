"""Drivers are jobs, not threads, so the same code runs in real time and in simulated time."""

import threading
from collections.abc import Callable
from typing import Protocol

Job = Callable[[], float]
"""Does a little work, and returns the seconds until it wants to run again."""

STOP_SECONDS = 5.0
"""How long `stop` waits. It is ample for blanking a display, so only a stuck job uses it all."""


class Clock(Protocol):
    """The `time` module is one."""

    def monotonic(self) -> float: ...

    def sleep(self, seconds: float, /) -> None: ...


class Pacer(Protocol):
    def wake(self) -> None:
        """Run the job again as soon as it is free."""

    def stop(self) -> None:
        """Run the job a last time, so that it can tidy up. Do not wait for ever."""


class ThreadPacer:
    """Gives a job a thread of its own. An exception in the job ends the thread."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._stopping = False
        self._woken = threading.Event()
        # A daemon thread, because one that waits on a jammed bus must not keep the process alive.
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        self._stopping = True
        self.wake()
        self._thread.join(STOP_SECONDS)

    def _run(self) -> None:
        while not self._stopping:
            if self._woken.wait(self._job()):
                self._woken.clear()
        self._job()
