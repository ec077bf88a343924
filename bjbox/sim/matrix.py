"""The keypad and the buttons as bare switches.

They bounce. There are no diodes, so three keys at the corners of a rectangle close the fourth.
"""

from functools import partial

from bjbox.frame import Key
from bjbox.hardware.pacing import Clock
from bjbox.sim.pins import WiredPin
from bjbox.sim.violations import Violations

BOUNCE_SECONDS = 0.005
CHATTER_SECONDS = 0.0007

JoinedPins = tuple[WiredPin, WiredPin | None]
"""The two pins that a key joins. None is ground."""


class Contacts:
    """One thread may press keys while another reads the pins."""

    def __init__(
        self, switches: dict[Key, JoinedPins], clock: Clock, violations: Violations
    ) -> None:
        self.switches = switches
        self._clock = clock
        self._violations = violations
        self._moved: dict[Key, tuple[bool, float]] = {}
        """For each key that is down or still bouncing, whether it is down and since when. The
        dictionary is replaced and never changed, so that another thread can read it."""
        self._open_from = 0.0
        for pin in {pin for switch in switches.values() for pin in switch if pin is not None}:
            pin.sense = partial(self._level, pin)
            pin.changed = partial(self._check, pin)

    def move(self, key: Key, down: bool) -> None:
        if down == self._moved.get(key, (False,))[0]:
            return
        now = self._clock.monotonic()
        self._moved = {
            other: (is_down, since)
            for other, (is_down, since) in self._moved.items()
            if is_down or now < since + BOUNCE_SECONDS
        } | {key: (down, now)}
        any_down = any(is_down for is_down, _ in self._moved.values())
        self._open_from = float("inf") if any_down else now + BOUNCE_SECONDS

    def _level(self, pin: WiredPin) -> bool | None:
        now = self._clock.monotonic()
        if now >= self._open_from:
            return None
        closed = [
            self.switches[key]
            for key, (down, since) in self._moved.items()
            if down != (now < since + BOUNCE_SECONDS and (now - since) // CHATTER_SECONDS % 2 == 1)
        ]
        joined: list[WiredPin | None] = [pin]
        for reached in joined:  # The list grows as current finds its way through closed keys.
            if reached is None or reached.driving is not None:
                return False
            for one, other in closed:
                if one is reached and other not in joined:
                    joined.append(other)
                elif other is reached and one not in joined:
                    joined.append(one)
        return None

    def _check(self, pin: WiredPin) -> None:
        if pin.driving:
            self._violations.fail(f"{pin} is driven high, and a key could short it to a low pin")
