"""The kinds of keypad that the picture can draw, and how a terminal's keys stand for theirs."""

from collections.abc import Mapping
from typing import NamedTuple

from bjbox.frame import KEYPAD, PAD_KEYS, Key
from bjbox.hardware.parts import Parts


class DrawnKeypad(NamedTuple):
    rows: tuple[str, ...] = KEYPAD
    """A space is a gap."""
    printed: Mapping[Key, str] = {}
    """What is printed on a key, where that differs from its name. Typing either presses it."""
    enter: Key = "A"
    backspace: Key = "C"

    def name(self, key: Key) -> str:
        return self.printed.get(key, key)


def keypad_of(parts: Parts) -> DrawnKeypad:
    if parts.pad_alone:
        return DrawnKeypad((" #*C", "789D", "456 ", "123A", "0 B "), PAD_KEYS)
    if len(parts.keypad.columns) == 3:
        return DrawnKeypad(parts.keypad.layout, enter="#", backspace="*")
    return DrawnKeypad()
