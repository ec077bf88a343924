"""Runs in the guest: a number pad with the id given, which presses the keys written to a FIFO."""

import fcntl
import sys
import time
from pathlib import Path

from evdev import UInput, ecodes

NAMES = {"A": "ENTER", "B": "DOT", "C": "MINUS", "D": "PLUS", "*": "ASTERISK", "#": "SLASH"}
CODES = {key: ecodes.ecodes[f"KEY_KP{NAMES.get(key, key)}"] for key in "0123456789ABCD*#"}
UI_SET_EVBIT = 0x40045564


class Pad(UInput):
    def _prepare_events(self, events):
        """The box tells a keyboard from a power button by its repeat, which UInput cannot set."""
        fcntl.ioctl(self.fd, UI_SET_EVBIT, ecodes.EV_REP)
        return super()._prepare_events(events)


device, fifo = sys.argv[1:]
vendor, product = (int(half, 16) for half in device.split(":"))
with Pad({ecodes.EV_KEY: list(CODES.values())}, device, vendor, product) as pad:
    while True:
        for key in Path(fifo).read_text().split():
            for down, seconds in ((1, 2 if key.startswith("~") else 0.05), (0, 0.1)):
                pad.write(ecodes.EV_KEY, CODES[key[-1]], down)
                pad.syn()
                time.sleep(seconds)
