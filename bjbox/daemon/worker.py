"""The solver's own process. It answers each question in turn.

A timer that counts CPU time interrupts the work every few milliseconds, to report progress and to
drop the question if a newer one has come. A process that is stopped or blocked uses no CPU time,
so it falls silent, and the daemon replaces it.
"""

import math
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from bjbox.daemon.children import parent_connection

TICK_SECONDS = 0.002
REPORT_SECONDS = 0.25
ENDLESS = 200
"""A question that takes this many times the CPU time of starting up will never be answered.

Start-up measures the speed of the core. The longest real question takes under ten times as long.
"""
PROGRESS = "progress"
READY = "ready"
DROPPED = "dropped"
"""What the worker sends, apart from answers."""


class NewerQuestion(BaseException):
    """No `except Exception` on the way up may swallow this."""


class Worker:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._loading = False
        self._answering = False
        self._report_at = 0.0
        self._give_up_at = math.inf

    def serve(self) -> None:
        signal.signal(signal.SIGPROF, self._tick)
        signal.setitimer(signal.ITIMER_PROF, TICK_SECONDS, TICK_SECONDS)
        try:
            # NumPy takes many seconds to load on a slow Pi, so that too counts as progress.
            self._loading = True
            from bjbox.strategy.answers import answer

            self._loading = False
            self._connection.send(READY)
            allowance = ENDLESS * time.process_time()
            while True:
                question = self._connection.recv()
                self._give_up_at = time.process_time() + allowance
                self._connection.send(self._attempt(answer, question))
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)

    def _attempt(self, answer: Callable[[Any], object], question: object) -> object:
        with suppress(NewerQuestion):
            self._answering = True
            result = answer(question)
            self._answering = False
            return result
        return DROPPED

    def _tick(self, *_: object) -> None:
        loading, answering = self._loading, self._answering
        # Cleared meanwhile, so that a tick within this one neither sends nor raises.
        self._loading = self._answering = False
        if (loading or answering) and time.monotonic() > self._report_at:
            self._report_at = time.monotonic() + REPORT_SECONDS
            self._connection.send(PROGRESS)
        if answering and self._connection.poll():
            raise NewerQuestion
        if answering and time.process_time() > self._give_up_at:
            raise SystemExit("bjbox: the solver is in an endless loop")
        self._loading, self._answering = loading, answering


if __name__ == "__main__":
    with suppress(EOFError, ConnectionError):
        Worker(parent_connection()).serve()
