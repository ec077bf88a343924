"""The SSD1306 and SH1106 controllers from their data sheets, behind 128x64 pixels of glass."""

from abc import ABC, abstractmethod
from collections.abc import Container, Mapping, Sequence
from random import Random

from bjbox.sim.violations import Violations

WIDTH, HEIGHT, PAGES = 128, 64, 8
BLANK = ("." * WIDTH,) * HEIGHT

CONTRAST, MULTIPLEX, OFFSET, COM_PINS = 0x81, 0xA8, 0xD3, 0xDA
CLOCK, PRECHARGE, VCOM = 0xD5, 0xD9, 0xDB
COMMON_REGISTERS = {
    CONTRAST: 0x7F,
    MULTIPLEX: 0x3F,
    OFFSET: 0x00,
    COM_PINS: 0x12,
    CLOCK: 0x80,
    PRECHARGE: 0x22,
    VCOM: 0x20,
}
"""Commands that are followed by one byte, each with that byte's value at power-on."""

MIRROR, ALL_ON, INVERT, DISPLAY_ON = 0xA0, 0xA4, 0xA6, 0xAE
"""Commands whose lowest bit is a switch, which is off at power-on."""


class Oled(ABC):
    """On the usual module, whose glass is upright when columns and rows are both mirrored."""

    COLUMNS: int
    REGISTERS: Mapping[int, int]
    TWO_ARGUMENTS: Container[int] = ()

    def __init__(self, violations: Violations) -> None:
        self._violations = violations
        self.plugged = True
        self.power_on(0)

    def power_on(self, now: float) -> None:
        noise = Random(0)  # The memory is undefined on a real chip.
        self.ram = [bytearray(noise.randbytes(self.COLUMNS)) for _ in range(PAGES)]
        self.registers = dict(self.REGISTERS)
        self._switches = dict.fromkeys((MIRROR, ALL_ON, INVERT, DISPLAY_ON), False)
        self._rows_mirrored = False
        self._start_line = self._page = self._column = 0
        self._command: list[int] = []

    @property
    def lit(self) -> bool:
        return self.plugged and self._switches[DISPLAY_ON] and self._pump_runs()

    @property
    def pixels(self) -> tuple[str, ...]:
        """The glass, from the top row down, with "#" for a lit pixel and "." for a dark one."""
        if not self.lit:
            return BLANK
        if self._switches[ALL_ON]:
            return ("#" * WIDTH,) * HEIGHT
        hidden = (self.COLUMNS - WIDTH) // 2
        shades = "#." if self._switches[INVERT] else ".#"
        rows = list(BLANK)
        for row in range(self.registers[MULTIPLEX] % HEIGHT + 1):
            page, bit = divmod((row + self._start_line + self.registers[OFFSET]) % HEIGHT, 8)
            line = "".join(shades[byte >> bit & 1] for byte in self.ram[page][hidden:][:WIDTH])
            rows[row] = line if self._switches[MIRROR] else line[::-1]
        if not self.registers[COM_PINS] & 0x10:  # This glass has its rows wired alternately.
            rows = [rows[row // 2 + row % 2 * HEIGHT // 2] for row in range(HEIGHT)]
        return tuple(rows if self._rows_mirrored else rows[::-1])

    def disturb(self) -> None:
        return  # Each transfer stands alone, so a lost one confuses nothing.

    def receive(self, data: Sequence[int], now: float) -> None:
        control, *rest = data
        if control not in (0x00, 0x40):
            self._violations.fail(f"OLED: {control:02x} starts neither commands nor data")
        for byte in rest:
            if control:
                self._store(byte)
            else:
                self._command.append(byte)
                code = self._command[0]
                if len(self._command) > (code in self.registers) + 2 * (code in self.TWO_ARGUMENTS):
                    command, self._command = self._command, []
                    self._obey(*command)

    def _obey(self, code: int, *arguments: int) -> None:
        if code in self.registers:
            self.registers[code] = arguments[0]
        elif code & ~1 in self._switches:
            self._switches[code & ~1] = bool(code & 1)
        elif code < 0x10:
            self._column = self._column & 0xF0 | code
        elif code < 0x20:
            self._column = self._column & 0x0F | (code & 0x0F) << 4
        elif 0x40 <= code < 0x80:
            self._start_line = code - 0x40
        elif 0xB0 <= code < 0xB8:
            self._page = code - 0xB0
        elif code in (0xC0, 0xC8):
            self._rows_mirrored = code == 0xC8
        else:
            self._obey_own(code, *arguments)

    @abstractmethod
    def _obey_own(self, code: int, *arguments: int) -> None: ...

    @abstractmethod
    def _store(self, byte: int) -> None: ...

    @abstractmethod
    def _pump_runs(self) -> bool: ...


class Ssd1306(Oled):
    MODE, COLUMN_WINDOW, PAGE_WINDOW, CHARGE_PUMP = 0x20, 0x21, 0x22, 0x8D
    HORIZONTAL, PAGE_MODE = 0, 2

    COLUMNS = 128
    REGISTERS = COMMON_REGISTERS | {MODE: PAGE_MODE, CHARGE_PUMP: 0x10}
    TWO_ARGUMENTS = (COLUMN_WINDOW, PAGE_WINDOW)

    def power_on(self, now: float) -> None:
        super().power_on(now)
        self._columns, self._pages = (0, WIDTH - 1), (0, PAGES - 1)

    def _obey_own(self, code: int, *arguments: int) -> None:
        if code not in self.TWO_ARGUMENTS:
            self._violations.fail(
                f"SSD1306: {code:02x} is not a command that a still picture needs"
            )
        if self.registers[self.MODE] & 3 == self.PAGE_MODE:
            return  # The windows belong to the other modes.
        if code == self.COLUMN_WINDOW:
            self._columns = arguments[0] % WIDTH, arguments[1] % WIDTH
            self._column = self._columns[0]
        else:
            self._pages = arguments[0] % PAGES, arguments[1] % PAGES
            self._page = self._pages[0]

    def _store(self, byte: int) -> None:
        self.ram[self._page][self._column % WIDTH] = byte
        if self.registers[self.MODE] & 3 != self.HORIZONTAL or self._column != self._columns[1]:
            self._column = (self._column + 1) % WIDTH
        else:
            first, last = self._pages
            self._column = self._columns[0]
            self._page = first if self._page == last else (self._page + 1) % PAGES

    def _pump_runs(self) -> bool:
        return bool(self.registers[self.CHARGE_PUMP] & 0x04)


class Sh1106(Oled):
    """It has page addressing only, and its DC-DC converter is on from the start."""

    DC_DC = 0xAD
    UNSEEN = (*range(0x20, 0x40), 0x8D)
    """0x30 to 0x33 set the pump's voltage. The rest are the SSD1306's, and not in this data sheet;
    luma.oled sends two of them to real modules, which pass them over."""

    COLUMNS = 132
    REGISTERS = COMMON_REGISTERS | {DC_DC: 0x8B}

    def _obey_own(self, code: int, *arguments: int) -> None:
        if code not in self.UNSEEN:
            self._violations.fail(f"SH1106: {code:02x} is not a command that a still picture needs")

    def _store(self, byte: int) -> None:
        if self._column < self.COLUMNS:
            self.ram[self._page][self._column] = byte
            self._column += 1

    def _pump_runs(self) -> bool:
        return bool(self.registers[self.DC_DC] & 1)
