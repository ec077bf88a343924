"""The I2C backpacks of an HD44780 LCD: the usual PCF8574, and Adafruit's MCP23008."""

from abc import ABC, abstractmethod
from typing import Literal

from bjbox.hardware.connections import Connections, I2cChip
from bjbox.hardware.faults import Fault

Expander = Literal["PCF8574", "MCP23008", "MCP23017"]

SHARED_ADDRESSES = range(0x20, 0x28)
"""Any of the three chips can be at these."""
IODIR, OLAT = 0x00, 0x0A
"""The MCP23008's registers: which pins are inputs, and the levels of the outputs."""
ALL_INPUTS, UNUSED_PIN = 0xFF, 0x01
"""The value of IODIR at power-on, and its value once this driver has set it."""


def identify(chip: I2cChip) -> Expander:
    """Writing a byte sets a PCF8574's pins, but only chooses a register of the other two.

    So after a 0, a PCF8574 reads 0 and the others read IODIR. Register 1 is the second port's
    IODIR on an MCP23017, and is 0 on an MCP23008. A chip that another program has set up since
    power-on may be taken for a PCF8574.
    """
    if chip.address not in SHARED_ADDRESSES:
        return "PCF8574"
    chip.write(IODIR)
    if chip.read() not in (ALL_INPUTS, UNUSED_PIN):
        return "PCF8574"
    chip.write(IODIR + 1)
    return "MCP23017" if chip.read() else "MCP23008"


def wrong_chip(found: Expander, address: int) -> Fault:
    fix = 'run `sudo bjbox setup`, or set lcd.interface to "mcp23008"'
    if found == "MCP23017":
        fix = "Adafruit's LCD plate and others with that chip are not supported"
    return Fault("wrong chip", f"the chip at 0x{address:02X} is an {found}; {fix}")


class Backpack(ABC):
    """It needs no waits, because two writes on the bus outlast an ordinary command."""

    RS: int
    E = 0x04
    BACKLIGHT: int
    D4: int
    """The pins of D5 to D7 are the next three."""
    REFUSES: tuple[Expander, ...]

    def __init__(self, connections: Connections) -> None:
        part, chosen = connections.part, connections.parts.lcd.address
        addresses = [chosen] * (chosen in part.addresses) + list(part.usual_addresses)
        self._control = 0
        self._chip = connections.chip(tuple(dict.fromkeys(addresses)), greeting=0)
        if (found := identify(self._chip)) in self.REFUSES:
            raise wrong_chip(found, self._chip.address)

    def send(self, nibble: int, is_data: bool) -> None:
        if is_data != bool(self._control & self.RS):
            self._control ^= self.RS
            self._write(self._control)  # RS must be steady before E rises.
        port = nibble * self.D4 | self._control
        self._write(port | self.E)
        self._write(port)

    def light(self, on: bool) -> None:
        if on != bool(self._control & self.BACKLIGHT):
            self._control ^= self.BACKLIGHT
            self._write(self._control)

    @abstractmethod
    def _write(self, port: int) -> None: ...


class Pcf8574(Backpack):
    """From the lowest bit: RS, RW, E, the backlight, then D4 to D7."""

    RS, BACKLIGHT, D4 = 0x01, 0x08, 0x10
    REFUSES = ("MCP23008", "MCP23017")

    def set_up(self) -> None:
        """It has no registers to lose."""

    def _write(self, port: int) -> None:
        self._chip.write(port)


class Mcp23008(Backpack):
    """From the lowest bit: nothing, RS, E, D4 to D7, then the backlight. RW is on ground."""

    RS, BACKLIGHT, D4 = 0x02, 0x80, 0x08
    REFUSES = ("MCP23017",)

    def set_up(self) -> None:
        # The levels go first, so that E is low when the pins become outputs.
        self._write(self._control)
        self._chip.write_block(IODIR, [UNUSED_PIN])

    def _write(self, port: int) -> None:
        self._chip.write_block(OLAT, [port])
