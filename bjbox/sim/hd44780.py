"""The HD44780 from its data sheet, at its slowest clock, and its wiring to six pins."""

from bjbox.hardware.pacing import Clock
from bjbox.sim.pins import WiredPin
from bjbox.sim.violations import Violations

POWER_UP_SECONDS = 0.040
SLOW_SECONDS = 0.0041
FAST_SECONDS = 0.000099
PULSE_SECONDS = 450e-9

SET_UP = 0x3F_2F_28
"""The commands that end the data sheet's start-up: eight bits, four bits, two lines."""

WRAPS = {0x28: 0x40, 0x68: 0x00, 0x3F: 0x27, 0x7F: 0x67}
"""A step off either end of one 40-cell line lands on the other."""

SHAPES = {
    bytes.fromhex("04 0E 1F 1F 1F 04 0E 00"): "♠",
    bytes.fromhex("00 0A 1F 1F 1F 0E 04 00"): "♥",
    bytes.fromhex("00 04 0E 1F 0E 04 00 00"): "♦",
    bytes.fromhex("0E 0E 15 1F 15 04 0E 00"): "♣",
    bytes.fromhex("07 08 1E 08 1E 08 07 00"): "€",
    bytes.fromhex("06 09 08 1C 08 09 16 00"): "£",
    bytes.fromhex("11 0A 1F 04 1F 04 04 00"): "¥",
    bytes.fromhex("01 01 05 09 1F 08 04 00"): "↵",
    bytes.fromhex("1F 1F 1F 1F 1F 1F 1F 1F"): "█",
}
UNREADABLE = "▒"
ROM_A00 = {code: UNREADABLE for code in range(0x100) if not 0x20 <= code < 0x7E} | {
    0x5C: "¥",
    0x7E: "→",
    0x7F: "←",
}
"""Where the usual character ROM differs from ASCII."""


class Hd44780Model:
    def __init__(self, columns: int, rows: int, violations: Violations) -> None:
        self._columns = columns
        self._rows = rows
        self.violations = violations
        self.power_on(-POWER_UP_SECONDS)
        self.disturbed = False
        """After a fault, and until it is set up again, the chip is expected to get nonsense."""

    def power_on(self, now: float) -> None:
        self.ddram = bytearray(b" " * 0x80)
        self.cgram = bytearray(b"\x15\x0a" * 32)  # Undefined on a real chip.
        self._address = self._shift = self._commands = 0
        self._step = 1
        self._eight_bits = True
        self._two_lines = self._on = self._cursor = self._in_cgram = self._follows = False
        self._high_nibble: int | None = None
        self._busy_until = now + POWER_UP_SECONDS
        self.disturbed = True

    @property
    def text(self) -> tuple[str, ...]:
        """What a person would see. A visible cursor reads as an underscore."""
        characters = ROM_A00 | {
            code: SHAPES.get(bytes(self.cgram[code % 8 * 8 :][:8]), UNREADABLE)
            for code in range(16)
        }
        ddram = self.ddram.copy()
        if self._cursor and not self._in_cgram:
            ddram[self._address] = ord("_")
        rows = []
        for row in range(self._rows):
            # The third and fourth rows are the far ends of the first and second lines.
            line = ddram[row % 2 * 0x40 :][:40] * 2
            start = (row // 2 * self._columns + self._shift) % 40
            lit = self._on and (self._two_lines or row % 2 == 0)
            codes = line[start : start + self._columns] if lit else b" " * self._columns
            rows.append(codes.decode("latin-1").translate(characters))
        return tuple(rows)

    def complain(self, rule: str) -> None:
        if not self.disturbed:
            self.violations.fail(f"HD44780: {rule}")

    def latch(self, nibble: int, is_data: bool, now: float) -> None:
        """E has fallen."""
        if now < self._busy_until:
            self.complain(f"written to {(self._busy_until - now) * 1e6:.0f} us before it was ready")
            return
        if self._eight_bits:
            byte = nibble << 4 | 0x0F  # D0 to D3 are not wired, and have pull-ups.
        elif self._high_nibble is None:
            self._high_nibble = nibble
            return
        else:
            byte, self._high_nibble = self._high_nibble << 4 | nibble, None
        self._busy_until = now + (FAST_SECONDS if is_data or byte > 0x03 else SLOW_SECONDS)
        self._commands = 0 if is_data else (self._commands << 8 | byte) & 0xFFFFFF
        if self._commands == SET_UP:
            self.disturbed = False
        if is_data:
            self._store(byte)
        else:
            self._obey(byte)

    def _store(self, byte: int) -> None:
        if self._in_cgram:
            self.cgram[self._address] = byte & 0x1F
            self._address = (self._address + self._step) % 0x40
            return
        if self._two_lines and self._address % 0x40 >= 40:
            self.complain(f"there is no display RAM at 0x{self._address:02X}")
        self.ddram[self._address] = byte
        self._move(self._step)
        if self._follows:
            self._shift += self._step

    def _move(self, step: int) -> None:
        address = (self._address + step) % 0x80
        self._address = WRAPS.get(address, address) if self._two_lines else address

    def _obey(self, command: int) -> None:
        """The highest bit that is set names the command."""
        if command & 0x80:
            self._address, self._in_cgram = command & 0x7F, False
        elif command & 0x40:
            self._address, self._in_cgram = command & 0x3F, True
        elif command & 0x20:
            self._eight_bits, self._two_lines = bool(command & 0x10), bool(command & 0x08)
        elif command & 0x10:
            step = 1 if command & 0x04 else -1
            if command & 0x08:
                self._shift -= step
            elif not self._in_cgram:
                self._move(step)
        elif command & 0x08:
            self._on, self._cursor = bool(command & 0x04), bool(command & 0x03)
        elif command & 0x04:
            self._step, self._follows = 1 if command & 0x02 else -1, bool(command & 0x01)
        elif command:
            self._address, self._shift, self._in_cgram = 0, 0, False
            if command == 0x01:
                self.ddram[:] = b" " * 0x80
                self._step = 1


class SixPinsModel:
    """A bare display, with RW on ground and its backlight on the supply."""

    def __init__(
        self, lcd: Hd44780Model, rs: WiredPin, e: WiredPin, data: list[WiredPin], clock: Clock
    ) -> None:
        self.lcd = lcd
        self.plugged = True
        self._rs, self._e, self._data = rs, e, data
        self._clock = clock
        self._rose_at: float | None = None
        e.changed = self._e_changed
        rs.changed = self._rs_changed

    @property
    def backlight(self) -> bool:
        return self.plugged

    def power_on(self, now: float) -> None:
        self.lcd.power_on(now)

    def _rs_changed(self) -> None:
        if self._e.driving:
            self.lcd.complain("RS changed while E was high")

    def _e_changed(self) -> None:
        now = self._clock.monotonic()
        rose_at, self._rose_at = self._rose_at, now if self._e.driving else None
        if rose_at is None or not self.plugged:
            return
        if now - rose_at < PULSE_SECONDS:
            self.lcd.complain("E was high too briefly")
        nibble = sum(1 << bit for bit, pin in enumerate(self._data) if pin.driving)
        self.lcd.latch(nibble, bool(self._rs.driving), now)
