"""wiring/README.md: the parts list and the pin tables."""

from collections.abc import Iterable, Sequence

from bjbox.hardware.catalogue import CATALOGUE, Part
from bjbox.hardware.parts import Parts
from bjbox.schema import as_toml
from scripts.wiring import diagrams, header

PAGE = """\
# Wiring

Every supported part, with its default pins. The [build guide](../docs/build.md) puts them together
step by step. None of this has been wired to a real Pi: it follows the data sheets.

`python -m scripts.wiring` writes this folder, so change that script and not these files.

## Parts

The full box has the default parts. It also needs a bidirectional I2C level shifter (BSS138 type),
a full-size breadboard and about 40 jumper wires, female to male and a few male to male.

{parts}

## Pins

The full box, laid out like the header. Pin 1 is at the end nearest the SD card, in the inner row.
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

## Overlays

Each gives the keys' meanings in Play and in the advisor. Open it in a browser and print it at 100%.
The number pad's is cut up into a label for each key.

[![For a 4x4 keypad](overlay.svg)](overlay.svg)

[![For a 3x4 keypad](overlay-3x4.svg)](overlay-3x4.svg)

[![For a USB number pad](overlay-usb.svg)](overlay-usb.svg)

## Other parts

Each takes the place of the default part in its section of the configuration.
{others}"""


def _table(head: Sequence[str], rows: Iterable[Sequence[object]], rule: str = "") -> str:
    lines = [f"| {' | '.join(map(str, row))} |" for row in (head, *rows)]
    return "\n".join((lines[0], rule or "|---" * len(head) + "|", *lines[1:]))


def _settings(part: Part) -> str:
    lines = [f"`{part.section}.{name} = {as_toml(v)}`" for name, v in part.chosen_by.items()]
    return ", ".join(lines) or f"`[{part.section}]`"


def _parts(parts: Parts) -> str:
    rows = [
        (part.name, "default" if part in parts.fitted() else _settings(part), part.note)
        for part in CATALOGUE
    ]
    return _table(("Part", "Setting", "Notes"), rows)


def _pins(parts: Parts) -> str:
    at = header.places(parts)
    uses = header.SUPPLIES | {
        at["i2c.sda"]: "Level shifter LV1 (SDA)",
        at["i2c.scl"]: "Level shifter LV2 (SCL)",
    }
    for part in parts.fitted():
        noun = part.name.split()[-1]
        uses |= {
            at[wire.setting]: f"{noun[0].upper()}{noun[1:]}: {wire.label}"
            for wire in parts.wires(part)
        }

    def cells(place: int) -> tuple[str, str, str]:
        number = f"**{place}**" if place in uses else str(place)
        return number, header.signal_at(place), uses.get(place, "")

    rows = [(*cells(odd)[::-1], *cells(odd + 1)) for odd in range(1, len(header.HEADER), 2)]
    head = ("Goes to", "Signal", "Pin", "Pin", "Signal", "Goes to")
    return _table(head, rows, "|--:|--:|:-:|:-:|---|---|")


def _others(parts: Parts) -> str:
    return "".join(
        f"\n### {part.name}\n\n{_settings(part)}\n\n![Its wires to the Pi]({stem}.svg)\n"
        for stem, (_, part) in diagrams.alternatives(parts).items()
    )


def write(parts: Parts) -> str:
    return PAGE.format(parts=_parts(parts), pins=_pins(parts), others=_others(parts))
