"""A display cannot be read back, and one that has lost power or a clock edge does not say so.

So from time to time its set-up and its contents are sent again, over themselves.
"""

from collections.abc import Callable, Iterator

from bjbox.hardware.pacing import Clock

REPAIR_SECONDS = 3.0
PAUSE = 0.001
PATIENCE = 1.0
"""How long an unbroken stream of new frames may hold up a repair."""


class Repair:
    """`pieces` is a generator that sends everything. It yields wherever a new frame may cut in."""

    def __init__(self, clock: Clock, pieces: Callable[[], Iterator[None]]) -> None:
        self._clock = clock
        self._pieces = pieces
        self._start_over()

    def step(self, painting: bool) -> float:
        """Send a piece if one is due, and return the driver's wait, which is 0 while it paints."""
        late = self._clock.monotonic() - self._due
        if late > (PATIENCE if painting else 0):
            try:
                next(self._remaining)
            except StopIteration:
                self._start_over()
        return 0 if painting else max(self._due - self._clock.monotonic(), PAUSE)

    def _start_over(self) -> None:
        self._remaining = self._pieces()
        self._due = self._clock.monotonic() + REPAIR_SECONDS
