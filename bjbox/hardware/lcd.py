"""Keeps the LCD equal to the newest frame: what changed goes first, then the periodic repair."""

from collections.abc import Iterator

from bjbox.frame import GLYPHS, Frame
from bjbox.hardware.connections import Connections
from bjbox.hardware.hd44780 import Hd44780
from bjbox.hardware.supervisor import REPAIR_SECONDS

PICTURES = """
    ..#..  .....  .....  .###.  #####
    .###.  .#.#.  ..#..  .###.  #####
    #####  #####  .###.  #.#.#  #####
    #####  #####  #####  #####  #####
    #####  #####  .###.  #.#.#  #####
    ..#..  .###.  ..#..  ..#..  #####
    .###.  ..#..  .....  .###.  #####
    .....  .....  .....  .....  #####
"""
"""GLYPHS, in order. No character ROM has them all, so they go in the display's own RAM."""

_PIXEL_ROWS = [int(row, 2) for row in PICTURES.translate(str.maketrans(".#", "01")).split()]
BITMAPS = [_PIXEL_ROWS[slot :: len(GLYPHS)] for slot in range(len(GLYPHS))]
CODES = {chr(code): code for code in range(0x20, 0x7F)} | {
    glyph: slot for slot, glyph in enumerate(GLYPHS)
}

REPAIR_PAUSE = 0.001
REPAIR_PATIENCE = 1.0
"""How long an unbroken stream of new frames may hold up a repair."""


class LcdDriver:
    """A step writes one row at most. A frame with no rows leaves the display blank and unlit."""

    def __init__(self, connections: Connections) -> None:
        self._clock = connections.clock
        self._size = connections.parts.lcd
        self._chip = Hd44780(connections)
        for slot, bitmap in enumerate(BITMAPS):
            self._chip.create_char(slot, bitmap)
        self._text: tuple[str, ...] = ()
        self._wanted = self._encode(self._text)
        self._last_row = -1
        self._repair = self._repair_steps()
        self._repair_at = self._clock.monotonic() + REPAIR_SECONDS

    def step(self, frame: Frame) -> float:
        if frame.lcd != self._text:
            self._text, self._wanted = frame.lcd, self._encode(frame.lcd)
        self._chip.interface.light(bool(frame.lcd) and not frame.dark)
        late = self._clock.monotonic() - self._repair_at
        painted = self._paint_a_row()
        if late > (REPAIR_PATIENCE if painted else 0):
            self._repair_a_little()
        return 0 if painted else max(self._repair_at - self._clock.monotonic(), REPAIR_PAUSE)

    def off(self) -> None:
        self._chip.interface.light(False)
        self._chip.clear()

    def _encode(self, text: tuple[str, ...]) -> list[list[int]]:
        columns, rows = self._size.columns, self._size.rows
        return [
            [CODES.get(character, CODES["?"]) for character in line.ljust(columns)[:columns]]
            for line in (*text, *[""] * rows)[:rows]
        ]

    def _paint_a_row(self) -> bool:
        rows = [row for row, codes in enumerate(self._wanted) if codes != self._chip.holds(row)]
        if not rows:
            return False
        # Take turns, or a top row that changes without pause would starve the others.
        row = self._last_row = next((row for row in rows if row > self._last_row), rows[0])
        wanted = self._wanted[row]
        for start, end in _differences(self._chip.holds(row), wanted):
            self._chip.put(row, start, wanted[start:end])
        return True

    def _repair_a_little(self) -> None:
        if not next(self._repair, False):
            self._repair = self._repair_steps()
            self._repair_at = self._clock.monotonic() + REPAIR_SECONDS

    def _repair_steps(self) -> Iterator[bool]:
        """Send everything again, over itself, in pieces that a new frame can come between."""
        self._chip.resynchronise()
        yield True
        for slot, bitmap in enumerate(BITMAPS):
            self._chip.create_char(slot, bitmap)
            yield True
        for row in range(self._size.rows):
            self._chip.put(row, 0, self._wanted[row])
            yield True


def _differences(old: list[int], new: list[int]) -> list[tuple[int, int]]:
    """The spans to write. One cell between two is cheaper to rewrite than to jump over."""
    spans: list[tuple[int, int]] = []
    for column, code in enumerate(new):
        if code != old[column]:
            start = spans.pop()[0] if spans and column - spans[-1][1] <= 1 else column
            spans.append((start, column + 1))
    return spans
