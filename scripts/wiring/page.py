"""wiring/README.md: the parts list and the pin tables."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bjbox.frame import BUTTONS, LEDS
from bjbox.hardware.parts import Digits, Lcd, Parts
from scripts.wiring import header
from scripts.wiring.diagrams import LED_COLOURS, LED_RESISTOR

PAGE = """\
# Wiring

The parts and pins of the default configuration. The [build guide](../docs/build.md) puts them
together step by step. None of this has been wired to a real Pi: it follows the data sheets.

`python -m scripts.wiring` writes this folder, so change that script and not these files.

## Parts

{parts}

## Pins

The table is laid out like the header. Pin 1 is at the end nearest the SD card, in the inner row.
The configuration file takes the GPIO numbers, not the pin numbers.

{pins}

## Diagrams

Coloured lines are jumper wires. Grey lines join legs on the breadboard. Each picture's WireViz
source is the `.yml` file of the same name.

### Displays

![The Pi, the level shifter and both displays](displays.svg)

### Keypad and buttons

![The keypad's eight lines and the three buttons](keys.svg)

### LEDs

![Five LEDs, each behind a resistor](leds.svg)

### Buzzer

![The buzzer, its diode and its transistor](buzzer.svg)

## Keypad overlay

Open [overlay.svg](overlay.svg) in a browser and print it at 100%.

![Each key's meaning in Play and in the advisor](overlay.svg)

## Other displays

A bare HD44780, with `interface = "parallel"` under `[lcd]`:

{parallel}

A TM1637, with `chip = "tm1637"` under `[digits]`:

{tm1637}

The [build guide](../docs/build.md#other-parts) has their supplies, and the pins for both at once.
"""


def _table(head: Sequence[str], rows: Iterable[Sequence[object]], rule: str = "") -> str:
    lines = [f"| {' | '.join(map(str, row))} |" for row in (head, *rows)]
    return "\n".join((lines[0], rule or "|---" * len(head) + "|", *lines[1:]))


def _parts(parts: Parts) -> str:
    colours = ", ".join(f"{n} {colour}" for colour, n in Counter(LED_COLOURS.values()).items())
    rows = [
        (1, "Raspberry Pi, Zero 2 W to Pi 5", "With a 40-pin header, its supply and an SD card"),
        (1, f"{parts.lcd.size} HD44780 LCD on a PCF8574 I2C backpack", "20x4 works too"),
        (1, "Four-digit 7-segment display on an HT16K33 backpack", "The kind with a colon"),
        (1, "Bidirectional I2C level shifter", "BSS138 type, two channels or more"),
        (1, "4x4 membrane keypad", "Eight pins"),
        (len(BUTTONS), "Push button", f"Normally open: {', '.join(BUTTONS)}"),
        (len(LEDS), "LED", f"{colours}. Blue and white are dim on 3.3 V"),
        (len(LEDS), f"{LED_RESISTOR} resistor", "One for each LED"),
        (1, "Passive magnetic buzzer", "An active one works too, with one tone"),
        (1, "NPN transistor", "2N3904 or BC547; their legs are in opposite orders"),
        (1, "1N4148 diode", "Across the buzzer"),
        (3, "Resistors: 100 Ω, 1 kΩ, 10 kΩ", "For the buzzer and its transistor"),
        (1, "Breadboard", "Full size"),
        (40, "Jumper wires", "Female to male, and a few male to male"),
    ]
    return _table(("Count", "Part", "Notes"), rows)


def _pins(parts: Parts) -> str:
    uses = header.SUPPLIES | {at: header.WIRES[name] for name, at in header.places(parts).items()}

    def cells(place: int) -> tuple[str, str, str]:
        number = f"**{place}**" if place in uses else str(place)
        return number, header.signal_at(place), uses.get(place, "")

    rows = [(*cells(odd)[::-1], *cells(odd + 1)) for odd in range(1, len(header.HEADER), 2)]
    head = ("Goes to", "Signal", "Pin", "Pin", "Signal", "Goes to")
    return _table(head, rows, "|--:|--:|:-:|:-:|---|---|")


def _extra_pins(usual: Parts, other: Parts) -> str:
    rows = [
        (header.WIRES[name], header.signal_at(place), place)
        for name, place in header.places(other).items()
        if name not in usual.pins()
    ]
    return _table(("Goes to", "Signal", "Pin"), rows)


def write(parts: Parts) -> str:
    return PAGE.format(
        parts=_parts(parts),
        pins=_pins(parts),
        parallel=_extra_pins(parts, Parts(lcd=Lcd(interface="parallel"))),
        tm1637=_extra_pins(parts, Parts(digits=Digits(chip="tm1637"))),
    )
