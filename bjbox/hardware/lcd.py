"""Keeps the LCD equal to the newest frame: what changed goes first, then the periodic repair."""

from collections.abc import Iterator

from bjbox.frame import GLYPHS, Frame
from bjbox.hardware.connections import Connections
from bjbox.hardware.glyphs import CHARACTERS
from bjbox.hardware.hd44780 import Hd44780
from bjbox.hardware.repair import Repair

_BITS = str.maketrans(".#", "01")
BITMAPS = [[int(row.translate(_BITS), 2) for row in CHARACTERS[glyph]] for glyph in GLYPHS]
"""No character ROM has all of the glyphs, so they go in the display's own RAM."""
CODES = {chr(code): code for code in range(0x20, 0x7F)} | {
    glyph: slot for slot, glyph in enumerate(GLYPHS)
}


class LcdDriver:
    """A step writes one row at most. A frame with no rows leaves the display blank and unlit."""

    def __init__(self, connections: Connections) -> None:
        self._size = connections.parts.lcd
        self._chip = Hd44780(connections)
        self._loaded: set[int] = set()
        """The glyphs sent so far. One takes as long to send as nine characters, so it is not sent
        until a row needs it."""
        self._text: tuple[str, ...] = ()
        self._wanted = self._encode(self._text)
        self._last_row = -1
        self._repair = Repair(connections.clock, self._send_everything)

    def step(self, frame: Frame) -> float:
        if frame.lcd != self._text:
            self._text, self._wanted = frame.lcd, self._encode(frame.lcd)
        self._chip.interface.light(bool(frame.lcd) and not frame.dark)
        return self._repair.step(painting=self._paint_a_row())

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
        for slot in {code for code in wanted if code < len(BITMAPS)} - self._loaded:
            self._chip.create_char(slot, BITMAPS[slot])
            self._loaded.add(slot)
        for start, end in _differences(self._chip.holds(row), wanted):
            self._chip.put(row, start, wanted[start:end])
        return True

    def _send_everything(self) -> Iterator[None]:
        self._chip.resynchronise()
        yield
        for slot in sorted(self._loaded):
            self._chip.create_char(slot, BITMAPS[slot])
            yield
        for row in range(self._size.rows):
            self._chip.put(row, 0, list(self._chip.holds(row)))
            yield


def _differences(old: list[int], new: list[int]) -> list[tuple[int, int]]:
    """The spans of cells to write. Two that are only one cell apart are joined into one span."""
    spans: list[tuple[int, int]] = []
    for column, code in enumerate(new):
        if code != old[column]:
            start = spans.pop()[0] if spans and column - spans[-1][1] <= 1 else column
            spans.append((start, column + 1))
    return spans
