"""A USB number pad as the kernel's evdev driver presents it."""

import errno
import os
import time
from collections import deque
from typing import NamedTuple

from bjbox.frame import Key
from bjbox.hardware.devices import InputNode
from bjbox.hardware.pacing import Clock

EV_SYN, EV_KEY, EV_MSC = 0, 1, 4
SYN_DROPPED, MSC_SCAN = 3, 4
QUEUE_LENGTH = 64

# fmt: off
CODES = {
                       "#": 98, "*": 55, "C": 74,
    "7": 71, "8": 72, "9": 73,           "D": 78,
    "4": 75, "5": 76, "6": 77,
    "1": 79, "2": 80, "3": 81,           "A": 96,
    "0": 82,          "B": 83,
}
"""For each key of the 4x4 keypad, the kernel's code of the pad's key that stands for it."""
# fmt: on


class KernelEvent(NamedTuple):
    type: int
    code: int
    value: int
    seconds: float = 0.0

    def timestamp(self) -> float:
        return self.seconds


class Keyboard:
    def __init__(self, node: InputNode, clock: Clock = time) -> None:
        self.node = node
        self._clock = clock
        self.plugged = True
        self.console: list[int] = []
        """The presses that went to the login prompt, because nobody had grabbed the device."""
        self.down: set[int] = set()
        self.readers: list[OpenKeyboard] = []
        self.grabbed_by: OpenKeyboard | None = None

    def power_on(self, now: float) -> None:
        """It comes back as a new device, and the old one's readers get errors from now on."""
        self.readers, self.grabbed_by, self.down = [], None, set()

    def move(self, key: Key, down: bool) -> None:
        if key in CODES and down != (CODES[key] in self.down):
            self.send(CODES[key], down)

    def send(self, code: int, value: int) -> None:
        """The value is 1 for a press, 0 for a release and 2 for a repeat."""
        if not self.plugged:
            return
        (self.down.add if value else self.down.discard)(code)
        if value and not self.grabbed_by:
            self.console.append(code)
        key = KernelEvent(EV_KEY, code, value, self._clock.monotonic())
        events = KernelEvent(EV_MSC, MSC_SCAN, code), key, KernelEvent(EV_SYN, 0, 0)
        for reader in [self.grabbed_by] if self.grabbed_by else self.readers:
            for event in events:
                reader.put(event)


class OpenKeyboard:
    """One open /dev/input/eventN, with the methods of evdev's InputDevice."""

    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self._queue: deque[KernelEvent] = deque()
        keyboard.readers.append(self)

    def put(self, event: KernelEvent) -> None:
        if len(self._queue) >= QUEUE_LENGTH:
            self._queue = deque([KernelEvent(EV_SYN, SYN_DROPPED, 0)])
        self._queue.append(event)

    def grab(self) -> None:
        if self._keyboard.grabbed_by:
            raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
        self._keyboard.grabbed_by = self

    def read_one(self) -> KernelEvent | None:
        if self not in self._keyboard.readers:
            raise OSError(errno.ENODEV, os.strerror(errno.ENODEV))
        return self._queue.popleft() if self._queue else None

    def active_keys(self) -> list[int]:
        return list(self._keyboard.down)

    def close(self) -> None:
        if self in self._keyboard.readers:
            self._keyboard.readers.remove(self)
        if self._keyboard.grabbed_by is self:
            self._keyboard.grabbed_by = None
