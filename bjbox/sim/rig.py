"""The whole box as a Backend: mock pins and a simulated bus, wired to models of its parts."""

import errno
import os
import time
from typing import Literal

from gpiozero.pins.mock import MockFactory

from bjbox.frame import BUTTONS, KEYPAD, LEDS, Key, Led
from bjbox.hardware.backend import Bus, Pin
from bjbox.hardware.pacing import Clock
from bjbox.hardware.parts import Parts
from bjbox.sim import segments
from bjbox.sim.bus import Connection, I2cBus
from bjbox.sim.hd44780 import Hd44780, Pcf8574, SixPins
from bjbox.sim.matrix import Contacts, Switch
from bjbox.sim.pins import WiredPin
from bjbox.sim.segments import Ht16k33, Tm1637
from bjbox.sim.strict import Violations

Display = Literal["lcd", "digits"]


class Rig:
    """Wired as `parts` says. What it reads back comes from the pins and chips, never a driver.

    It outlives a Board as the hardware outlives a process, so another Board can follow on it.
    """

    def __init__(self, parts: Parts, clock: Clock = time) -> None:
        self.parts = parts
        self.violations = Violations()
        self.i2c = I2cBus(clock, self.violations)
        self.unavailable: dict[Literal["gpio", "i2c"], int] = {}
        """Devices that cannot be opened, each with its errno."""
        self.holders: dict[int, str] = {}
        """Pins that something else holds, each with the holder's name."""
        self._clock = clock
        factory = MockFactory(pin_class=WiredPin)
        self.pins: dict[int, WiredPin] = {number: factory.pin(number) for number in range(28)}
        self._contacts = Contacts(self._switches(), clock, self.violations)
        self.lcd_module = self._wire_lcd() if parts.lcd.enabled else None
        self.digits_chip = self._wire_digits() if parts.digits.enabled else None

    # What the drivers see.

    def pin(self, number: int) -> Pin:
        self._open("gpio")
        if number in self.holders:
            raise OSError(errno.EBUSY, self.holders[number])
        return self.pins[number]

    def bus(self) -> Bus:
        self._open("i2c")
        return Connection(self.i2c)

    def close(self) -> None:
        """Pins stay as they were left, as they do on a Pi."""

    # What a person does and sees.

    def press(self, key: Key) -> None:
        """A key that the box does not have does nothing."""
        self._contacts.move(key, True)

    def release(self, key: Key) -> None:
        self._contacts.move(key, False)

    @property
    def lcd(self) -> tuple[str, ...]:
        return self.lcd_module.lcd.text if self.lcd_module else ()

    @property
    def backlight(self) -> bool:
        return self.lcd_module is not None and self.lcd_module.backlight

    @property
    def leds(self) -> tuple[Led, ...]:
        wiring = self.parts.leds
        return tuple(
            led for led in LEDS if wiring.enabled and self.pins[getattr(wiring, led)].driving
        )

    @property
    def segments(self) -> tuple[int, ...]:
        """For each of the four digits, bits 0 to 6 are segments a to g and bit 7 is the point."""
        return self.digits_chip.segments if self.digits_chip else segments.DARK

    @property
    def digits(self) -> str:
        return segments.read(self.segments)

    @property
    def sounding(self) -> bool:
        wiring = self.parts.buzzer
        return wiring.enabled and self.pins[wiring.pin].driving not in (None, wiring.active_low)

    # What goes wrong.

    def unplug(self, display: Display) -> None:
        self._plug(display, False)

    def replug(self, display: Display) -> None:
        self._plug(display, True)

    def power_cycle(self, display: Display) -> None:
        """The chip forgets everything, and no write fails."""
        if module := self._module(display):
            module.power_on(self._clock.monotonic())

    def fail_write(self, nth: int) -> None:
        """Lose one I2C write: 1 is the next."""
        self.i2c.failing_write = self.i2c.writes + nth

    def jam(self, jammed: bool = True) -> None:
        """While jammed, every I2C write blocks for a second and then fails."""
        self.i2c.jammed = jammed

    def _module(self, display: Display) -> Pcf8574 | SixPins | Ht16k33 | Tm1637 | None:
        return self.lcd_module if display == "lcd" else self.digits_chip

    def _plug(self, display: Display, plugged: bool) -> None:
        if (module := self._module(display)) and module.plugged != plugged:
            module.plugged = False
            self.power_cycle(display)
            module.plugged = plugged

    def _open(self, device: Literal["gpio", "i2c"]) -> None:
        if code := self.unavailable.get(device):
            raise OSError(code, os.strerror(code))

    # The wiring.

    def _switches(self) -> dict[Key, Switch]:
        keypad, buttons = self.parts.keypad, self.parts.buttons
        switches: dict[Key, Switch] = {}
        if keypad.enabled:
            for row, legends in zip(keypad.rows, KEYPAD, strict=True):
                for column, key in zip(keypad.columns, legends, strict=True):
                    switches[key] = self.pins[row], self.pins[column]
        if buttons.enabled:
            for name, key in BUTTONS.items():
                switches[key] = self.pins[getattr(buttons, name)], None
        return switches

    def _wire_lcd(self) -> Pcf8574 | SixPins:
        wiring = self.parts.lcd
        lcd = Hd44780(wiring.columns, wiring.rows, self.violations)
        if not wiring.on_i2c:
            data = [self.pins[number] for number in wiring.data]
            return SixPins(lcd, self.pins[wiring.rs], self.pins[wiring.e], data, self._clock)
        backpack = self.i2c.targets[wiring.address] = Pcf8574(lcd)
        return backpack

    def _wire_digits(self) -> Ht16k33 | Tm1637:
        wiring = self.parts.digits
        if not wiring.on_i2c:
            clk, dio = self.pins[wiring.clk], self.pins[wiring.dio]
            return Tm1637(clk, dio, self._clock, self.violations)
        chip = self.i2c.targets[wiring.address] = Ht16k33(self.violations)
        return chip
