"""A USB number pad or keyboard, read through evdev. It sends the keys of the 4x4 keypad."""

import errno
import math
from collections.abc import Callable

from bjbox.frame import HOLD_SECONDS, Contact, Frame, Key
from bjbox.hardware.connections import Connections
from bjbox.hardware.devices import InputDevice, InputEvent
from bjbox.hardware.faults import Fault, pad_fault
from bjbox.hardware.keys import IDLE_SCAN

# The numbers are those of the kernel's input-event-codes.h, so the simulator needs no evdev.
EV_SYN, EV_KEY, SYN_DROPPED = 0, 1, 3
RELEASED, PRESSED = 0, 1

NUMBER_PAD = {
    **dict(zip((82, 79, 80, 81, 75, 76, 77, 71, 72, 73), "0123456789", strict=True)),
    96: "A",  # Enter
    83: "B",  # .
    121: "B",  # , in place of the point
    74: "C",  # -
    78: "D",  # +
    55: "*",
    98: "#",  # /
}
"""Num Lock changes nothing here: the kernel sends the same codes, and the console applies it."""

KEYBOARD = {
    **dict(zip(range(2, 12), "1234567890", strict=True)),
    **dict(zip((30, 48, 46, 32, 35, 31, 19), "ABCDHSR", strict=True)),
    28: "A",  # Enter
    52: "B",  # .
    12: "C",  # -
    14: "C",  # Backspace
    13: "D",  # = and +
    53: "#",  # /
}
KEYS = NUMBER_PAD | KEYBOARD
SHIFTED = KEYS | {4: "#", 9: "*"}
SHIFT = {42, 54}
CTRL_AND_ALT = {29, 97, 56, 100}
"""Some pads type their = key as Alt, 6, 1, which must not count as two cards."""

FASTEST_FINGER = 0.05
"""A pad's 00 and 000 keys type their zeros about 16 ms apart, which must not count as two or three
tens. No finger presses one key twice within this many seconds."""

RESCAN_SECONDS = 3.0
"""A keyboard's nodes appear one by one, so the list is read again this often."""


class UsbPadDriver:
    def __init__(self, connections: Connections, on_contact: Callable[[Contact], None]) -> None:
        self._connections = connections
        self._on_contact = on_contact
        self._id = connections.parts.usb_pad.id
        self._devices: dict[str, InputDevice] = {}
        self._codes_down: set[int] = set()
        self._pressed_at: dict[int, float] = {}
        self._keys_down: dict[int, Key] = {}
        self._held_at: dict[int, float] = {}
        """When each key that is down will count as held, until it has."""
        self._socket = self._find_socket()
        self._rescan_at = 0.0

    def step(self, frame: Frame) -> float:
        now = self._connections.clock.monotonic()
        if now >= self._rescan_at:
            self._rescan_at = now + RESCAN_SECONDS
            self._grab_new_nodes()
        try:
            for device in self._devices.values():
                while event := device.read_one():
                    self._take(event, device, now)
        except OSError as error:
            for code in list(self._keys_down):
                self._release(code, now)
            raise pad_fault(error, self._id) from error
        for code in [code for code, when in self._held_at.items() if now >= when]:
            del self._held_at[code]
            self._on_contact(Contact(self._keys_down[code], "held", now))
        return IDLE_SCAN

    def off(self) -> None:
        """Keys have nothing to switch off."""

    def _find_socket(self) -> str:
        sockets = {node.socket for node in self._connections.input_nodes(self._id)}
        if not sockets:
            raise pad_fault(OSError(errno.ENODEV, "no such device"), self._id)
        if len(sockets) > 1:
            # Cheap pads and keyboards share ids, and a password may be typed on the other one.
            raise Fault("busy", f"two USB devices are {self._id}; unplug the one that is no pad")
        return sockets.pop()

    def _grab_new_nodes(self) -> None:
        for node in self._connections.input_nodes(self._id):
            if node.socket == self._socket and node.node not in self._devices:
                self._devices[node.node] = self._connections.grab(node)
        if not self._devices:
            raise pad_fault(OSError(errno.ENODEV, "no such device"), self._id)

    def _take(self, event: InputEvent, device: InputDevice, now: float) -> None:
        if (event.type, event.code) == (EV_SYN, SYN_DROPPED):
            # The kernel's queue overflowed, and a release may have been lost with it.
            for code in self._codes_down.difference(device.active_keys()):
                self._release(code, now)
        elif event.type == EV_KEY and event.value == PRESSED:
            # The kernel's times are used, since real presses can be read in one batch.
            last = self._pressed_at.get(event.code, -math.inf)
            self._pressed_at[event.code] = event.timestamp()
            if event.code not in KEYS or abs(event.timestamp() - last) >= FASTEST_FINGER:
                self._press(event.code, now)
        elif event.type == EV_KEY and event.value == RELEASED:
            self._release(event.code, now)

    def _press(self, code: int, now: float) -> None:
        self._codes_down.add(code)
        key = (SHIFTED if self._codes_down & SHIFT else KEYS).get(code)
        if key and not self._codes_down & CTRL_AND_ALT:
            self._keys_down[code] = key
            self._held_at[code] = now + HOLD_SECONDS
            self._on_contact(Contact(key, "down", now))

    def _release(self, code: int, now: float) -> None:
        self._codes_down.discard(code)
        self._held_at.pop(code, None)
        if key := self._keys_down.pop(code, None):
            self._on_contact(Contact(key, "up", now))
