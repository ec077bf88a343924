"""The daemon's end of the solver's process."""

import asyncio
import logging
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from multiprocessing.connection import Pipe
from pathlib import Path
from typing import Protocol

from bjbox.strategy.questions import Question, WhatToPlay

log = logging.getLogger(__name__)

OnAnswer = Callable[[Question[object], object], None]

PATIENCE = 30.0
"""Seconds for a decision, the import of NumPy included, before the process is replaced."""
FAILURES_ALLOWED = 3
RETRY_SECONDS = 5.0


class Solver(Protocol):
    fault: str | None

    def ask(self, question: Question[object]) -> None:
        """Work on this instead of anything asked before. The answer comes by callback."""

    def close(self) -> None: ...


class SolverProcess:
    def __init__(self, on_answer: OnAnswer) -> None:
        self.fault: str | None = None
        self._on_answer = on_answer
        self._loop = asyncio.get_running_loop()
        self._wanted: Question[object] | None = None
        self._sent: deque[Question[object]] = deque()
        self._failures = 0
        self._timer: asyncio.TimerHandle | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._start()

    def ask(self, question: Question[object]) -> None:
        self._wanted = question
        self._send()

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._process:
            self._loop.remove_reader(self._connection)
            self._connection.close()
            self._process.kill()
            self._process.wait()
        self._process = self._timer = None
        self._sent.clear()

    def _start(self) -> None:
        self._timer = None
        self._connection, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-m", "bjbox.daemon.worker", str(theirs.fileno())],
                cwd=Path(__file__).parents[2],  # so that it imports this very package
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # Ctrl-C is for the daemon, which then ends it
            )
        self._loop.add_reader(self._connection, self._receive)
        self._send()

    def _send(self) -> None:
        """One question at work and one to overtake it, at most: the pipe can never fill."""
        wanted, sent = self._wanted, self._sent
        if self._process is None:
            return
        if wanted and len(sent) < 2 and not (sent and sent[-1] == wanted):
            sent.append(wanted)
            try:
                self._connection.send(wanted)
            except OSError:
                self._replace("died")
        if not self._timer and any(isinstance(question, WhatToPlay) for question in sent):
            self._timer = self._loop.call_later(PATIENCE, self._replace, "hung")

    def _receive(self) -> None:
        try:
            answer = self._connection.recv()
        except (EOFError, OSError):
            self._replace("died")
            return
        if self._timer:
            self._timer.cancel()
        self._timer, question = None, self._sent.popleft()
        if answer is not None:
            self._failures, self.fault = 0, None
            if question == self._wanted:
                self._wanted = None
            self._on_answer(question, answer)
        self._send()

    def _replace(self, why: str) -> None:
        self.close()
        self._failures += 1
        if self._failures < FAILURES_ALLOWED:
            log.warning("the solver's process %s; starting another", why)
        elif not self.fault:
            self.fault = "the solver keeps failing; run `bjbox advise T 6 --vs T` to see why"
            log.error(self.fault)
        self._timer = self._loop.call_later(RETRY_SECONDS if self.fault else 0, self._start)
