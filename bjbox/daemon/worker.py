"""The solver's own process. Each question has a thread, so that none waits for another.

The daemon sends the whole set of questions that are wanted, whenever that changes. Work on any
other is dropped. The main thread reports progress for as long as the process uses CPU time, so a
process that is stopped or blocked falls silent, and the daemon replaces it.
"""

import ctypes
import os
import sys
import threading
import time
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection

from bjbox.daemon.children import parent_connection

REPORT_SECONDS = 0.25
SWITCH_SECONDS = 0.0005
"""The threads take turns this often, so that a quick question is hardly slowed by a long one."""
BUSY = 0.002
"""A process that has used less CPU time than this since the last report is doing no work."""
ENDLESS = 200
"""A question that takes this many times the CPU time of starting up will never be answered.

Start-up measures the speed of the core. The longest real question takes under ten times as long.
"""
PROGRESS, READY, RECEIVED = "progress", "ready", "received"
"""What the worker sends, apart from each question with its answer."""
ANSWERS = "bjbox.strategy.answers"


class Dropped(BaseException):
    """It is raised in a thread whose question is no longer wanted."""


class Worker:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._lock = threading.Lock()
        """Guards the connection's sending end, and `_working`."""
        self._working: dict[object, tuple[threading.Thread, float]] = {}
        """Each question's thread, and the CPU time at which it began."""

    def serve(self) -> None:
        sys.setswitchinterval(SWITCH_SECONDS)
        threading.excepthook = _crash
        # NumPy takes many seconds to load on a slow Pi, so that too counts as progress.
        loading = threading.Thread(target=import_module, args=[ANSWERS], daemon=True)
        loading.start()
        used = time.process_time()
        while loading.is_alive():
            loading.join(REPORT_SECONDS)
            used = self._report(used)
        self._send(READY)
        allowance = ENDLESS * time.process_time()
        while True:
            if self._connection.poll(REPORT_SECONDS if self._working else None):
                self._work_on(self._connection.recv())
                continue
            used = self._report(used)
            if any(used > began + allowance for _, began in list(self._working.values())):
                raise SystemExit("bjbox: the solver is in an endless loop")

    def _report(self, used_before: float) -> float:
        used = time.process_time()
        if used > used_before + BUSY:
            self._send(PROGRESS)
        return used

    def _work_on(self, wanted: frozenset[object]) -> None:
        with self._lock:
            self._connection.send(RECEIVED)
            for question in self._working.keys() - wanted:
                thread = ctypes.c_ulong(self._working.pop(question)[0].ident or 0)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Dropped))
            for question in wanted - self._working.keys():
                new = threading.Thread(target=self._answer, args=[question], daemon=True)
                self._working[question] = new, time.process_time()
                new.start()

    def _answer(self, question: object) -> None:
        answer = import_module(ANSWERS).answer(question)
        with self._lock:
            # Once it is off the list it cannot be dropped, so its answer is never cut in half.
            if (
                question in self._working
                and self._working[question][0] is threading.current_thread()
            ):
                del self._working[question]
                self._connection.send((question, answer))

    def _send(self, message: object) -> None:
        with self._lock:
            self._connection.send(message)


def _crash(failure: threading.ExceptHookArgs) -> None:
    """An error in any thread ends the process, and the daemon then starts another."""
    if failure.exc_type is not Dropped:
        if not issubclass(failure.exc_type, ConnectionError):  # The daemon has gone.
            threading.__excepthook__(failure)
        os._exit(1)


if __name__ == "__main__":
    with suppress(EOFError, ConnectionError):
        Worker(parent_connection()).serve()
    os._exit(0)  # Python would otherwise tidy up under threads that are still at work.
