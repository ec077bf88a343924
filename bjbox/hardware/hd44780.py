"""RPLCD's HD44780 on our connections and our clock, over an I2C backpack or six pins."""

from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Protocol

from RPLCD import common
from RPLCD.lcd import BaseCharLCD

from bjbox.hardware.backpacks import Mcp23008, Pcf8574
from bjbox.hardware.connections import Connections

# RPLCD sleeps on the wall clock, and too briefly for a slow clone. Hd44780 does all the waiting.
common.time = SimpleNamespace(sleep=lambda seconds: None)

POWER_UP_SECONDS = 0.05
SLOW_SECONDS = 0.0045
FAST_SECONDS = 0.00012
"""The time that clear and home take, and the time that any other command takes. Both are for a
controller with the slowest clock that the data sheet allows."""

UNKNOWN = -1


class Interface(Protocol):
    def set_up(self) -> None:
        """Restore whatever the interface itself forgets when it loses power."""

    def send(self, nibble: int, is_data: bool) -> None:
        """Clock in four bits. An ordinary command has time to finish before the next four."""

    def light(self, on: bool) -> None: ...


class SixPins:
    """RW is tied to ground, so the 5 V display never drives a pin of the Pi."""

    PULSE_SECONDS = 1e-6

    def __init__(self, connections: Connections) -> None:
        wiring = connections.parts.lcd
        self._sleep = connections.clock.sleep
        self._e = connections.output(wiring.e)
        self._rs = connections.output(wiring.rs)
        self._data = [connections.output(pin) for pin in wiring.data]

    def set_up(self) -> None:
        """The Pi's own pins forget nothing."""

    def send(self, nibble: int, is_data: bool) -> None:
        self._rs.state = is_data
        for bit, pin in enumerate(self._data):
            pin.state = nibble >> bit & 1
        self._e.state = True
        self._sleep(self.PULSE_SECONDS)
        self._e.state = False
        self._sleep(FAST_SECONDS)

    def light(self, on: bool) -> None:
        """The backlight is wired to the supply."""


INTERFACES: dict[str, Callable[[Connections], Interface]] = {
    "i2c": Pcf8574,
    "mcp23008": Mcp23008,
    "parallel": SixPins,
}


class Hd44780(BaseCharLCD):  # type: ignore[misc]
    data_bus_mode = common.LCD_4BITMODE

    def __init__(self, connections: Connections) -> None:
        wiring = connections.parts.lcd
        self.interface = INTERFACES[wiring.interface](connections)
        self._sleep = connections.clock.sleep
        super().__init__(wiring.columns, wiring.rows, auto_linebreaks=False)

    def holds(self, row: int) -> list[int]:
        """The codes last written to a row. Nothing can be read back from the display."""
        return self._content[row]  # type: ignore[no-any-return]

    def put(self, row: int, column: int, codes: Sequence[int]) -> None:
        """Write some cells, even those that RPLCD would skip as unchanged."""
        self._content[row][column : column + len(codes)] = [UNKNOWN] * len(codes)
        self.cursor_pos = (row, column)
        for code in codes:
            self.write(code)

    def resynchronise(self) -> None:
        """Restore four-bit mode from any state. A display already in that mode shows no change."""
        self.interface.set_up()
        self._force_eight_bits()
        self.interface.send(0x2, False)
        self.command(common.LCD_FUNCTIONSET | common.LCD_4BITMODE | common.LCD_2LINE)
        self.display_enabled = True
        self.text_align_mode = "left"
        self.home()

    def _force_eight_bits(self) -> None:
        # The data sheet's three nibbles of 3 work from any state. But a display that is already in
        # four-bit mode would read the first two as 0x33, and drop to one line for a moment. So
        # 0x38, which means eight bits and two lines, goes first. The very first nibble may complete
        # a stray command, and that may be a slow one, so it gets the long wait.
        for nibble, wait in ((3, SLOW_SECONDS), (8, 0), (3, SLOW_SECONDS), (3, 0), (3, 0)):
            self.interface.send(nibble, False)
            if wait:
                self._sleep(wait)

    def _init_connection(self) -> None:
        self._sleep(POWER_UP_SECONDS)
        self.interface.set_up()
        self._force_eight_bits()  # RPLCD's start-up assumes a display that has just got power.

    def _send_data(self, value: int) -> None:
        self.interface.send(value >> 4, True)
        self.interface.send(value & 0xF, True)

    def _send_instruction(self, value: int) -> None:
        self.interface.send(value >> 4, False)
        self.interface.send(value & 0xF, False)
        if value < common.LCD_ENTRYMODESET:
            self._sleep(SLOW_SECONDS)
