"""Keeps one part working: opens its driver, and after a fault opens a fresh one."""

from contextlib import suppress
from pkgutil import resolve_name
from typing import Protocol

from bjbox.frame import Frame
from bjbox.hardware.connections import Connections
from bjbox.hardware.faults import Fault, pin_failure

IDLE = 60.0
"""The wait of a job that has nothing to do until it is woken."""

FIRST_RETRY = 0.1
LONGEST_RETRY = 2.0
LONGEST_RETRY_OF_KEYS = 0.5
"""Keys are retried sooner, because a pad types into the login prompt until it is grabbed."""


class Driver(Protocol):
    def step(self, frame: Frame) -> float:
        """Work a little, and return the seconds to wait. 0 means that the frame is unfinished."""

    def off(self) -> None:
        """Leave the part dark and silent."""


class Supervisor:
    """The driver is made from the connections and any further `arguments`."""

    def __init__(self, connections: Connections, *arguments: object) -> None:
        self.part = connections.part
        self._connections = connections
        self._arguments = arguments
        self._errors: tuple[type[Exception], ...] = (Fault, *connections.pin_errors)
        self._longest_retry = LONGEST_RETRY_OF_KEYS if self.part.role == "keys" else LONGEST_RETRY
        self._driver: Driver | None = None
        self._shown: Frame | None = None
        self._backoff = 0.0
        self._retry_at = 0.0
        self._closed = False

    def done_with(self, frame: Frame) -> bool:
        """Whether this very frame is on the part, or the part is out of reach."""
        return self._shown is frame or self._backoff > 0

    def step(self, frame: Frame) -> float:
        clock, faults = self._connections.clock, self._connections.faults
        if self._driver is None and (early := self._retry_at - clock.monotonic()) > 0:
            return early
        try:
            wait = self._opened().step(frame)
        except self._errors as error:
            self._drop_driver()
            fault = error if isinstance(error, Fault) else pin_failure(error)
            faults.report(self.part.section, fault)
            self._backoff = min(max(2 * self._backoff, FIRST_RETRY), self._longest_retry)
            self._retry_at = clock.monotonic() + self._backoff
            return self._backoff
        if wait:
            self._shown = frame
            # The fault is cleared only once a whole frame is done. A part that answers and then
            # fails again at once is logged as one fault, not two.
            if self._backoff:
                self._backoff = 0.0
                faults.clear(self.part.section)
        return wait

    def close(self) -> None:
        """A part that has just had a fault may still be lit, so it gets one more try."""
        if not self._closed:
            self._closed = True
            with suppress(*self._errors):
                self._opened().off()
            self._drop_driver()

    def _opened(self) -> Driver:
        if self._driver is None:
            open_driver = resolve_name(f"{__package__}.{self.part.driver}")
            self._driver = open_driver(self._connections, *self._arguments)
        return self._driver

    def _drop_driver(self) -> None:
        self._driver = None
        self._connections.close()
