"""The two I2C backpacks of an HD44780, from their chips' data sheets."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from bjbox.sim.hd44780 import Hd44780Model


class Lines(NamedTuple):
    """The levels at the LCD's legs."""

    rs: bool
    rw: bool
    e: bool
    nibble: int
    backlight: bool


class BackpackModel(ABC):
    def __init__(self, lcd: Hd44780Model) -> None:
        self.lcd = lcd
        self.plugged = True
        self._reset()

    @property
    def backlight(self) -> bool:
        return self.plugged and self._lines.backlight

    def power_on(self, now: float) -> None:
        self._reset()
        self.lcd.power_on(now)

    def disturb(self) -> None:
        self.lcd.disturbed = True

    @property
    @abstractmethod
    def _lines(self) -> Lines: ...

    @abstractmethod
    def _reset(self) -> None: ...

    def _changed_from(self, was: Lines, now: float) -> None:
        lines = self._lines
        control_moved = (was.rs, was.rw) != (lines.rs, lines.rw)
        if lines.e and not was.e and control_moved:
            self.lcd.complain("RS or RW changed as E rose")
        elif was.e and not lines.e and not was.rw:  # With RW high, the pulse was a read.
            if control_moved or was.nibble != lines.nibble:
                self.lcd.complain("RS, RW or the data changed as E fell")
            self.lcd.latch(was.nibble, was.rs, now)


class Pcf8574Model(BackpackModel):
    """The usual backpack: P0 is RS, P1 RW, P2 E, P3 the backlight, and P4 to P7 the data."""

    def receive(self, data: Sequence[int], now: float) -> None:
        if len(data) != 1:
            self.lcd.violations.fail("PCF8574: some makes ignore all but a transfer's first byte")
        was, self._port = self._lines, data[0]
        self._changed_from(was, now)

    def transmit(self) -> int:
        return self._port

    @property
    def _lines(self) -> Lines:
        return PCF8574_LINES[self._port]

    def _reset(self) -> None:
        self._port = 0xFF


PCF8574_LINES = [
    Lines(bool(port & 1), bool(port & 2), bool(port & 4), port >> 4, bool(port & 8))
    for port in range(256)
]
"""Worked out once, because the simulator spends much of its time on writes to this chip."""


class Mcp23008Model(BackpackModel):
    """Adafruit's backpack: GP1 is RS, GP2 E, GP3 to GP6 the data, and GP7 the backlight.

    A transfer's first byte chooses a register, and each further byte fills one and moves on.
    """

    IODIR, IOCON, GPIO, OLAT = 0x00, 0x05, 0x09, 0x0A
    SEQOP = 0x20

    def receive(self, data: Sequence[int], now: float) -> None:
        if data[0] > self.OLAT:
            self.lcd.violations.fail(f"MCP23008: there is no register 0x{data[0]:02X}")
        self._pointer = data[0]
        for byte in data[1:]:
            was = self._lines
            self.registers[self.OLAT if self._pointer == self.GPIO else self._pointer] = byte
            self._changed_from(was, now)
            self._move_on()

    def transmit(self) -> int:
        byte = self._port if self._pointer == self.GPIO else self.registers[self._pointer]
        self._move_on()
        return byte

    @property
    def _port(self) -> int:
        """A pin that is an input drives nothing, and is taken to be low."""
        return self.registers[self.OLAT] & ~self.registers[self.IODIR]

    @property
    def _lines(self) -> Lines:
        port = self._port
        return Lines(bool(port & 2), False, bool(port & 4), port >> 3 & 0xF, bool(port & 0x80))

    def _reset(self) -> None:
        self.registers = [0xFF] + [0] * self.OLAT
        self._pointer = 0

    def _move_on(self) -> None:
        if not self.registers[self.IOCON] & self.SEQOP:
            self._pointer = (self._pointer + 1) % len(self.registers)
