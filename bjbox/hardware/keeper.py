"""Keeps one part working: opens its driver, and after a fault opens a fresh one."""

from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from bjbox.frame import Frame
from bjbox.hardware.faults import Fault, Faults
from bjbox.hardware.wires import Wires

IDLE = 60.0
"""The wait of a job that has nothing to do until it is woken."""

REPAIR_SECONDS = 3.0
"""A display cannot say that it has lost its contents, so they are sent again this often."""

FIRST_RETRY = 0.1
LONGEST_RETRY = 2.0


class Driver(Protocol):
    def step(self, frame: Frame) -> float:
        """Work a little and return the seconds to wait: 0 only while the frame is unfinished."""

    def off(self) -> None:
        """Leave the part dark and silent."""


class Keeper:
    def __init__(
        self, part: str, open_driver: Callable[[Wires], Driver], wires: Wires, faults: Faults
    ) -> None:
        self._part = part
        self._open_driver = open_driver
        self._wires = wires
        self._faults = faults
        self._driver: Driver | None = None
        self._shown: Frame | None = None
        self._backoff = 0.0
        self._retry_at = 0.0
        self._closed = False

    def done_with(self, frame: Frame) -> bool:
        """Whether this very frame is on the part, or the part is out of reach."""
        return self._shown is frame or self._backoff > 0

    def step(self, frame: Frame) -> float:
        clock = self._wires.clock
        if self._driver is None and (early := self._retry_at - clock.monotonic()) > 0:
            return early
        try:
            wait = self._opened().step(frame)
        except Fault as fault:
            self._let_go()
            self._faults.report(self._part, fault)
            self._backoff = min(max(2 * self._backoff, FIRST_RETRY), LONGEST_RETRY)
            self._retry_at = clock.monotonic() + self._backoff
            return self._backoff
        if wait:
            self._shown = frame
            # Not before now: a part that answers and then fails again has had one fault, not two.
            if self._backoff:
                self._backoff = 0.0
                self._faults.clear(self._part)
        return wait

    def close(self) -> None:
        """A part that has just had a fault may still be lit, so it gets one more try."""
        if not self._closed:
            self._closed = True
            with suppress(Fault):
                self._opened().off()
            self._let_go()

    def _opened(self) -> Driver:
        if self._driver is None:
            self._driver = self._open_driver(self._wires)
        return self._driver

    def _let_go(self) -> None:
        self._driver = None
        self._wires.close()
