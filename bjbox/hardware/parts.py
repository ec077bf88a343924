"""Which parts the box has and how they are wired. Pins are BCM numbers.

The default pins leave I2C, SPI and the serial port free, and put the LEDs and the buzzer on pins
that the Pi holds low while it boots. The parts that are not in the default box take those of SPI
and the serial port.
"""

import re
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from bjbox.errors import BadConfig
from bjbox.frame import BUTTONS, KEYPAD
from bjbox.hardware.catalogue import CATALOGUE, Part

PinNumber = Annotated[int, Meta(ge=0, le=27)]
FourPins = Annotated[tuple[PinNumber, ...], Meta(min_length=4, max_length=4)]
SegmentPins = Annotated[tuple[PinNumber, ...], Meta(min_length=7, max_length=8)]
ThreeOrFourPins = Annotated[tuple[PinNumber, ...], Meta(min_length=3, max_length=4)]

I2C_PINS = {0: (0, 1), 1: (2, 3)}
"""SDA and SCL of the buses whose pins are fixed. An overlay chooses those of the others."""


class Gpio(Struct, frozen=True):
    chip: Annotated[
        int, Meta(ge=-1, le=999, description="N of /dev/gpiochipN; -1 finds the header's by label")
    ] = -1


class I2c(Struct, frozen=True):
    bus: Annotated[int, Meta(ge=0, le=999, description="N of /dev/i2c-N")] = 1


class Keypad(Struct, frozen=True):
    enabled: Annotated[bool, Meta(description="The 4x4 or 3x4 keypad")] = True
    rows: Annotated[FourPins, Meta(description="Pins of the rows, from the top")] = (5, 6, 13, 19)
    columns: Annotated[
        ThreeOrFourPins, Meta(description="Pins of the columns, from the left; three for a 3x4")
    ] = (12, 16, 20, 21)

    @property
    def layout(self) -> tuple[str, ...]:
        """The keys, row by row. A 3x4 is a 4x4 without its column of letters."""
        return tuple(row[: len(self.columns)] for row in KEYPAD)


class UsbPad(Struct, frozen=True):
    device: Annotated[
        str, Meta(description='The pad or keyboard to read, as `bjbox doctor` lists it; "" is none')
    ] = ""

    def __post_init__(self) -> None:
        if self.enabled and not re.fullmatch("[0-9a-f]{4}:[0-9a-f]{4}", self.id):
            fix = "`bjbox doctor` lists those that are plugged in"
            raise BadConfig(f'usb_pad.device must be a USB id such as "1a2c:0e24"; {fix}')

    @property
    def id(self) -> str:
        return self.device.strip().lower()

    @property
    def enabled(self) -> bool:
        return bool(self.id)


class Buttons(Struct, frozen=True):
    enabled: Annotated[bool, Meta(description="Three buttons, each from its pin to ground")] = True
    hit: Annotated[PinNumber, Meta(description="Pin of the hit button")] = 17
    stand: Annotated[PinNumber, Meta(description="Pin of the stand button")] = 27
    reset: Annotated[PinNumber, Meta(description="Pin of the reset button")] = 4


class Leds(Struct, frozen=True):
    enabled: Annotated[bool, Meta(description="Five LEDs, each lit by a high pin")] = True
    win: Annotated[PinNumber, Meta(description="Pin of the win LED")] = 22
    lose: Annotated[PinNumber, Meta(description="Pin of the lose LED")] = 23
    push: Annotated[PinNumber, Meta(description="Pin of the push LED")] = 24
    player: Annotated[PinNumber, Meta(description="Pin of the player LED")] = 25
    dealer: Annotated[PinNumber, Meta(description="Pin of the dealer LED")] = 26


class Buzzer(Struct, frozen=True):
    enabled: Annotated[bool, Meta(description="The buzzer")] = True
    kind: Annotated[
        Literal["passive", "active"],
        Meta(description="A passive buzzer plays notes; an active one has one tone of its own"),
    ] = "passive"
    pin: Annotated[PinNumber, Meta(description="Pin of the buzzer's transistor")] = 18
    active_low: Annotated[bool, Meta(description='For modules marked "low level trigger"')] = False


class Lcd(Struct, frozen=True):
    enabled: Annotated[bool, Meta(description="The display: an HD44780 LCD, or an OLED")] = True
    size: Annotated[Literal["16x2", "20x4"], Meta(description="An LCD's columns by rows")] = "16x2"
    interface: Annotated[
        Literal["i2c", "mcp23008", "parallel", "ssd1306", "sh1106"],
        Meta(description="An LCD on a PCF8574 (i2c), an MCP23008 or six pins, or an OLED's chip"),
    ] = "i2c"
    address: Annotated[
        int, Meta(ge=0x20, le=0x3F, description="I2C address to try before the usual ones")
    ] = 0x27
    rs: Annotated[PinNumber, Meta(description="Parallel only: pin of RS")] = 7
    e: Annotated[PinNumber, Meta(description="Parallel only: pin of E")] = 8
    data: Annotated[FourPins, Meta(description="Parallel only: pins of D4 to D7")] = (9, 10, 11, 15)

    @property
    def is_oled(self) -> bool:
        return self.interface in ("ssd1306", "sh1106")

    @property
    def columns(self) -> int:
        return 20 if self.is_oled else int(self.size.partition("x")[0])

    @property
    def rows(self) -> int:
        return 4 if self.is_oled else int(self.size.partition("x")[2])


class Digits(Struct, frozen=True):
    enabled: Annotated[bool, Meta(description="The 7-segment display")] = True
    chip: Annotated[
        Literal["ht16k33", "tm1637", "bare"],
        Meta(description="The chip behind four digits, or one bare digit with no chip"),
    ] = "ht16k33"
    brightness: Annotated[int, Meta(ge=1, le=8, description="1 is dim, 8 is full")] = 5
    address: Annotated[
        int, Meta(ge=0x70, le=0x77, description="HT16K33 only: its address, 0x70 to 0x77")
    ] = 0x70
    clk: Annotated[PinNumber, Meta(description="TM1637 only: pin of CLK")] = 11
    dio: Annotated[PinNumber, Meta(description="TM1637 only: pin of DIO")] = 10
    common: Annotated[
        Literal["cathode", "anode"],
        Meta(description="Bare only: the common leg goes to ground (cathode) or to 3.3 V (anode)"),
    ] = "cathode"
    segments: Annotated[
        SegmentPins, Meta(description="Bare only: pins of a to g, then of the point if it is wired")
    ] = (7, 8, 9, 10, 11, 14, 15)


class Wire(NamedTuple):
    setting: str
    pin: int
    label: str
    """What is at the part's end of it."""


class Parts(Struct, frozen=True):
    gpio: Gpio = Gpio()
    i2c: I2c = I2c()
    keypad: Keypad = Keypad()
    usb_pad: UsbPad = UsbPad()
    buttons: Buttons = Buttons()
    leds: Leds = Leds()
    buzzer: Buzzer = Buzzer()
    lcd: Lcd = Lcd()
    digits: Digits = Digits()

    def __post_init__(self) -> None:
        owners: dict[int, str] = {}
        for owner, pin in self.pins().items():
            if (first := owners.setdefault(pin, owner)) != owner:
                raise BadConfig(f"GPIO{pin} is both {first} and {owner}; move one to a free pin")

    @property
    def keys(self) -> str:
        """Every key that someone at the box can press."""
        keypad = KEYPAD if self.usb_pad.enabled else self.keypad.layout * self.keypad.enabled
        return "".join(keypad) + "".join(BUTTONS.values()) * self.buttons.enabled

    @property
    def pad_alone(self) -> bool:
        """Whether the screen names a USB pad's keys. If there is a keypad too, it names those."""
        return self.usb_pad.enabled and not self.keypad.enabled

    def fitted(self) -> list[Part]:
        """The catalogue's entries for the parts that this box has."""
        entries = ((part, getattr(self, part.section)) for part in CATALOGUE)
        return [part for part, section in entries if section.enabled and part.is_chosen(section)]

    def wires(self, part: Part) -> list[Wire]:
        """A part's own wires to the header, which leaves out the supply and the shared bus."""
        wires = []
        for name, labels in part.pins.items():
            setting, value = f"{part.section}.{name}", getattr(getattr(self, part.section), name)
            if isinstance(labels, str):
                wires.append(Wire(setting, value, labels))
            else:
                wires += [Wire(f"{setting}[{n}]", pin, labels[n]) for n, pin in enumerate(value)]
        return wires

    def pins(self) -> dict[str, int]:
        """Every pin in use, by the name of its setting."""
        fitted = self.fitted()
        bus = I2C_PINS.get(self.i2c.bus, ()) if any(part.addresses for part in fitted) else ()
        pins = dict(zip(("i2c.sda", "i2c.scl"), bus, strict=False))
        for part in fitted:
            pins |= {wire.setting: wire.pin for wire in self.wires(part)}
        return pins
