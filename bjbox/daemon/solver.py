"""The daemon's end of the solver's process, which it replaces if that dies or hangs.

An answer has no deadline, because one core can be twenty times slower than another. The worker
instead reports progress for as long as it computes, and it is silence that counts as a hang.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable
from typing import Protocol

from bjbox.daemon.children import Child, start_child
from bjbox.daemon.worker import READY, RECEIVED
from bjbox.strategy.questions import Question

log = logging.getLogger(__name__)

OnAnswer = Callable[[Question[object], object], None]

CHECK_SECONDS = 1.0
SILENT_CHECKS = 4
"""Checks are counted, not seconds, so that a pause of the whole machine is not taken for a hang."""
SILENT_CHECKS_AT_START = 10
"""Python itself must load before the worker can report anything."""
FAILURES_FOR_A_FAULT = 2
RETRY_SECONDS = 5.0
FAULT = "the solver keeps failing; run `bjbox advise T 6 --vs T` to see why"


class Solver(Protocol):
    fault: str | None

    def ask(self, questions: Iterable[Question[object]]) -> None:
        """Work on all of these at once, and on no others. Each answer comes by callback."""

    def close(self) -> None: ...


class SolverProcess:
    """`on_fault` is called whenever `fault` is set or cleared."""

    def __init__(self, on_answer: OnAnswer, on_fault: Callable[[], None] = lambda: None) -> None:
        self.fault: str | None = None
        self._on_answer, self._on_fault = on_answer, on_fault
        self._loop = asyncio.get_running_loop()
        self._wanted = self._sent = frozenset[Question[object]]()
        self._unread = False
        """The worker has yet to read what was last sent. To send more could fill the pipe."""
        self._failures = 0
        self._checks_left = 0
        self._timer: asyncio.TimerHandle | None = None
        self._child: Child | None = None
        self._start()

    def ask(self, questions: Iterable[Question[object]]) -> None:
        self._wanted = frozenset(questions)
        self._send()

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._child:
            self._loop.remove_reader(self._child.connection)
            self._child.close()
        self._child = self._timer = None
        self._sent, self._unread = frozenset(), False

    def _start(self) -> None:
        self._timer = None
        try:
            self._child = start_child("bjbox.daemon.worker")
        except OSError as error:
            self._replace(f"could not start ({error.strerror})")
            return
        self._loop.add_reader(self._child.connection, self._receive, self._child)
        self._allow_silence(SILENT_CHECKS_AT_START)
        self._send()

    def _send(self) -> None:
        if self._child and self._wanted != self._sent and not self._unread:
            self._sent, self._unread = self._wanted, True
            self._timer = self._timer or self._loop.call_later(CHECK_SECONDS, self._check)
            try:
                self._child.connection.send(self._sent)
            except OSError:
                self._replace("died")

    def _receive(self, child: Child) -> None:
        try:
            message = child.connection.recv()
        except (EOFError, OSError):
            self._replace("died")
            return
        self._allow_silence(SILENT_CHECKS)
        if message == READY and not self._sent:
            self._set_fault(None)  # With no question waiting, no answer would ever clear it.
        if message == RECEIVED:
            self._unread = False
        elif isinstance(message, tuple):
            question, answer = message
            self._wanted, self._sent = self._wanted - {question}, self._sent - {question}
            self._failures = 0
            self._set_fault(None)
            self._on_answer(question, answer)
        self._send()

    def _allow_silence(self, checks: int) -> None:
        """Each failure in a row allows a longer silence, in case the machine is merely slow."""
        self._checks_left = checks * min(1 + self._failures, 10)

    def _check(self) -> None:
        self._timer = None
        if not (self._sent or self._unread):
            return
        self._checks_left -= 1
        if self._checks_left:
            self._timer = self._loop.call_later(CHECK_SECONDS, self._check)
        else:
            self._replace("hung")

    def _replace(self, why: str) -> None:
        self.close()
        self._failures += 1
        if not self.fault:
            log.warning("the solver's process %s; starting another", why)
        if self._failures >= FAILURES_FOR_A_FAULT:
            self._set_fault(FAULT)
        pause = RETRY_SECONDS if self._failures > FAILURES_FOR_A_FAULT else 0
        self._timer = self._loop.call_later(pause, self._start)

    def _set_fault(self, fault: str | None) -> None:
        if fault != self.fault:
            self.fault = fault
            level = logging.ERROR if fault else logging.WARNING
            log.log(level, fault or "the solver works again", extra={"BJBOX_FAULT": "solver"})
            self._on_fault()
