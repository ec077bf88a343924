"""The whole box as a Backend: mock pins and a simulated bus, wired to models of its parts."""

import errno
import os
import time
from typing import Literal, Protocol

from gpiozero import PinError
from gpiozero.pins.mock import MockFactory

from bjbox.frame import BUTTONS, LEDS, Key, Led
from bjbox.hardware.devices import Bus, InputDevice, InputNode, Pin
from bjbox.hardware.pacing import Clock
from bjbox.hardware.parts import Parts
from bjbox.sim import segments
from bjbox.sim.backpacks import Mcp23008Model, Pcf8574Model
from bjbox.sim.bus import I2cBus, OpenBus
from bjbox.sim.hd44780 import Hd44780Model, SixPinsModel
from bjbox.sim.keyboard import Keyboard, OpenKeyboard
from bjbox.sim.matrix import Contacts, JoinedPins
from bjbox.sim.oled import Oled, Sh1106, Ssd1306
from bjbox.sim.pins import WiredPin
from bjbox.sim.segments import BareDigit, Ht16k33, Tm1637
from bjbox.sim.violations import Violations

Display = Literal["lcd", "digits"]
Pluggable = Display | Literal["usb_pad"]
Device = Literal["gpio", "i2c", "input"]


class Module(Protocol):
    plugged: bool

    def power_on(self, now: float) -> None: ...


class Rig:
    """Wired as `parts` says. What it reads back comes from the pins and chips, never a driver.

    It outlives a Board as the hardware outlives a process, so another Board can follow on it.
    """

    pin_errors: tuple[type[Exception], ...] = (PinError,)

    def __init__(self, parts: Parts, clock: Clock = time) -> None:
        self.parts = parts
        self.violations = Violations()
        self.i2c = I2cBus(clock, self.violations)
        self.unavailable: dict[Device, int] = {}
        """Devices that cannot be opened, each with its errno."""
        self.holders: dict[int, str] = {}
        """Pins that something else holds, each with the holder's name."""
        self._clock = clock
        factory = MockFactory(pin_class=WiredPin)
        self.pins: dict[int, WiredPin] = {number: factory.pin(number) for number in range(28)}
        self._contacts = Contacts(self._switches(), clock, self.violations)
        has_oled = parts.lcd.enabled and parts.lcd.is_oled
        self.oled = self._wire_oled() if has_oled else None
        self.lcd_module = self._wire_lcd() if parts.lcd.enabled and not has_oled else None
        self.digits_chip = self._wire_digits() if parts.digits.enabled else None
        self.usb_pad = self._wire_usb_pad() if parts.usb_pad.enabled else None
        self.keyboards = [self.usb_pad] if self.usb_pad else []
        """Every input device of the machine. A test may add others."""

    # What the drivers see.

    def pin(self, number: int) -> Pin:
        self._open("gpio")
        if number in self.holders:
            raise OSError(errno.EBUSY, self.holders[number])
        return self.pins[number]

    def bus(self) -> Bus:
        self._open("i2c")
        return OpenBus(self.i2c)

    def input_nodes(self) -> list[InputNode]:
        return [keyboard.node for keyboard in self.keyboards if keyboard.plugged]

    def input_device(self, node: str) -> InputDevice:
        self._open("input")
        return OpenKeyboard(next(each for each in self.keyboards if each.node.node == node))

    def close(self) -> None:
        """Pins stay as they were left, as they do on a Pi."""

    # What a person does and sees.

    def press(self, key: Key, section: str | None = None) -> None:
        """On the part in that section, or else on the first that has the key, if any does."""
        self._move(key, section, True)

    def release(self, key: Key, section: str | None = None) -> None:
        self._move(key, section, False)

    def _move(self, key: Key, section: str | None, down: bool) -> None:
        if section != "usb_pad" and key in self._contacts.switches:
            self._contacts.move(key, down)
        elif self.usb_pad:
            self.usb_pad.move(key, down)

    @property
    def lcd(self) -> tuple[str, ...]:
        return self.lcd_module.lcd.text if self.lcd_module else ()

    @property
    def pixels(self) -> tuple[str, ...]:
        """The OLED's rows of "#" and ".". A box that has one has no rows in `lcd`."""
        return self.oled.pixels if self.oled else ()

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

    def unplug(self, part: Pluggable) -> None:
        self._plug(part, False)

    def replug(self, part: Pluggable) -> None:
        self._plug(part, True)

    def power_cycle(self, part: Pluggable) -> None:
        """The chip forgets everything, and no write fails."""
        if module := self._module(part):
            module.power_on(self._clock.monotonic())

    def fail_write(self, nth: int) -> None:
        """Lose one I2C write: 1 is the next."""
        self.i2c.failing_write = self.i2c.writes + nth

    def jam(self, jammed: bool = True) -> None:
        """A shorted bus on a Pi 5: every I2C write blocks for a second and then fails."""
        self.i2c.jammed = jammed

    def short(self, line: Literal["SDA", "SCL", None]) -> None:
        """A shorted bus on an older Pi: SDA makes every address answer, and SCL gives EIO."""
        self.i2c.shorted = line

    def _module(self, part: Pluggable) -> Module | None:
        modules: dict[Pluggable, Module | None] = {
            "lcd": self.lcd_module or self.oled,
            "digits": self.digits_chip,
            "usb_pad": self.usb_pad,
        }
        return modules[part]

    def _plug(self, part: Pluggable, plugged: bool) -> None:
        if (module := self._module(part)) and module.plugged != plugged:
            module.plugged = False
            self.power_cycle(part)
            module.plugged = plugged

    def _open(self, device: Device) -> None:
        if code := self.unavailable.get(device):
            raise OSError(code, os.strerror(code))

    # The wiring.

    def _switches(self) -> dict[Key, JoinedPins]:
        keypad, buttons = self.parts.keypad, self.parts.buttons
        switches: dict[Key, JoinedPins] = {}
        if keypad.enabled:
            for row, legends in zip(keypad.rows, keypad.layout, strict=True):
                for column, key in zip(keypad.columns, legends, strict=True):
                    switches[key] = self.pins[row], self.pins[column]
        if buttons.enabled:
            for name, key in BUTTONS.items():
                switches[key] = self.pins[getattr(buttons, name)], None
        return switches

    def _wire_usb_pad(self) -> Keyboard:
        node = InputNode("event0", self.parts.usb_pad.id, "Number pad", "usb-1.1", is_keyboard=True)
        return Keyboard(node, self._clock)

    def _wire_lcd(self) -> Pcf8574Model | Mcp23008Model | SixPinsModel:
        wiring = self.parts.lcd
        lcd = Hd44780Model(wiring.columns, wiring.rows, self.violations)
        if wiring.interface == "parallel":
            data = [self.pins[number] for number in wiring.data]
            return SixPinsModel(lcd, self.pins[wiring.rs], self.pins[wiring.e], data, self._clock)
        backpack = Mcp23008Model(lcd) if wiring.interface == "mcp23008" else Pcf8574Model(lcd)
        self.i2c.targets[wiring.address] = backpack
        return backpack

    def _wire_oled(self) -> Oled:
        wiring = self.parts.lcd
        oled = (Sh1106 if wiring.interface == "sh1106" else Ssd1306)(self.violations)
        self.i2c.targets[0x3D if wiring.address == 0x3D else 0x3C] = oled
        return oled

    def _wire_digits(self) -> Ht16k33 | Tm1637 | BareDigit:
        wiring = self.parts.digits
        if wiring.chip == "bare":
            return BareDigit([self.pins[pin] for pin in wiring.segments], wiring.common == "anode")
        if wiring.chip == "tm1637":
            clk, dio = self.pins[wiring.clk], self.pins[wiring.dio]
            return Tm1637(clk, dio, self._clock, self.violations)
        chip = self.i2c.targets[wiring.address] = Ht16k33(self.violations)
        return chip
