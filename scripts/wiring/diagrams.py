"""The WireViz sheets: one for each stage of the build, so that no two wires need cross."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any

import msgspec
from msgspec.structs import replace

from bjbox.frame import BUTTONS, LEDS
from bjbox.hardware.catalogue import CATALOGUE, Part
from bjbox.hardware.parts import Parts
from scripts.wiring import header

PI = "Pi"
RAIL = "Ground rail"
LED_COLOURS = {"win": "green", "lose": "red", "push": "yellow", "player": "orange", "dealer": "red"}
LED_RESISTOR = "330 Ω"

CODES = {"green": "GN", "red": "RD", "yellow": "YE", "orange": "OG"}
RIBBON = ("BN", "RD", "OG", "YE", "GN", "BU", "VT", "GY")
DIGIT_LEGS = {"a": 7, "b": 6, "c": 4, "d": 2, "e": 1, "f": 9, "g": 10}
"""Of the usual ten-legged digit, such as a 5161AS or 5161BS."""
TINTS = {"pi": "#CFE8D5", "part": "#DCE6F5", "small": "#FBEFCF", "rail": "#DDDDDD"}

Pin = int | str
End = tuple[str, Pin]


class Sheet:
    def __init__(self, places: Iterable[int]) -> None:
        self._connectors: dict[str, dict[str, Any]] = {}
        self._cables: dict[str, dict[str, Any]] = {}
        self._connections: list[list[Any]] = []
        self._places: dict[Pin, str] = {}
        self.add_places(places)

    def add_places(self, places: Iterable[int]) -> None:
        self._places |= {place: header.signal_at(place) for place in places}
        self.part(PI, "signal, header pin", self._places, "pi")

    def part(self, name: str, kind: str, pins: dict[Pin, str], tint: str = "part") -> None:
        self._connectors[name] = {
            "type": kind,
            "pins": list(pins),
            "pinlabels": list(pins.values()),
            "show_pincount": False,
            "bgcolor_title": TINTS[tint],
        }

    def inline(self, name: str, text: str, tint: str = "small") -> End:
        """A part that a wire runs straight through, or ends at."""
        self._connectors[name] = {"style": "simple", "type": text, "bgcolor": TINTS[tint]}
        return name, 1

    def rail(self) -> End:
        return self.inline(RAIL, f"{RAIL}\n(header pin {header.RAIL_GROUND})", "rail")

    def wires(self, *wires: tuple[End, str, End]) -> None:
        """Jumper wires that run side by side, each as (from, colour, to)."""
        cable = f"W{len(self._cables) + 1}"
        self._cables[cable] = {
            "category": "bundle",
            "colors": [colour for _, colour, _ in wires],
            "show_name": False,
            "show_wirecount": False,
        }
        for number, (start, _, end) in enumerate(wires, start=1):
            self._connections.append([dict([start]), {cable: number}, dict([end])])

    def join(self, *ends: End) -> None:
        """Legs that share a row of the breadboard."""
        for start, end in pairwise(ends):
            self._connections.append([dict([start]), "--", dict([end])])

    def source(self) -> str:
        harness = {
            "options": {"fontname": "Helvetica", "color_mode": "full"},
            "tweak": {"override": {"graph": {"ranksep": "1"}}, "append": "graph [pad=0.25]"},
            "connectors": self._connectors,
            "cables": self._cables,
            "connections": self._connections,
        }
        return msgspec.yaml.encode(harness).decode()


def displays(parts: Parts) -> Sheet:
    kinds = {
        "LCD": f"{parts.lcd.size}, PCF8574 at {parts.lcd.address:#x}",
        "7-segment": f"HT16K33 at {parts.digits.address:#x}",
    }
    return behind_the_shifter(parts, kinds)


def adafruit_lcd(parts: Parts, part: Part) -> Sheet:
    labels: dict[Pin, str] = {"VCC": "marked 5V", "SDA": "marked DAT", "SCL": "marked CLK"}
    return behind_the_shifter(parts, {"LCD": part.name}, labels)


def behind_the_shifter(
    parts: Parts, kinds: dict[str, str], labels: Mapping[Pin, str] = {}
) -> Sheet:
    at = header.places(parts)
    feeds = {
        "LV1": (at["i2c.sda"], "BU"),
        "LV2": (at["i2c.scl"], "YE"),
        "LV": (header.SHIFTER_3V3, "OG"),
        "GND": (header.SHIFTER_GROUND, "BK"),
        "HV": (header.SHIFTER_5V, "RD"),
    }
    bus = {"GND": ("GND", "BK"), "VCC": ("HV", "RD"), "SDA": ("HV1", "BU"), "SCL": ("HV2", "YE")}
    pads: dict[Pin, str] = {
        "LV1": "SDA, 3.3 V side",
        "LV2": "SCL, 3.3 V side",
        "LV": "3.3 V",
        "GND": "ground",
        "HV": "5 V",
        "HV1": "SDA, 5 V side",
        "HV2": "SCL, 5 V side",
    }
    sheet = Sheet([place for place, _ in feeds.values()])
    sheet.part("Shifter", "bidirectional I2C level shifter", pads, "small")
    sheet.wires(*(((PI, pin), colour, ("Shifter", pad)) for pad, (pin, colour) in feeds.items()))
    for name, kind in kinds.items():
        sheet.part(name, kind, {pin: labels.get(pin, "") for pin in bus})
        sheet.wires(
            *((("Shifter", pad), colour, (name, pin)) for pin, (pad, colour) in bus.items())
        )
    return sheet


def keypad(parts: Parts, part: Part) -> Sheet:
    lines = dict(enumerate(parts.wires(part), start=1))
    sheet = Sheet(header.place_of(wire.pin) for wire in lines.values())
    sheet.part("Keypad", "keys up, pin 1 on the left", {n: wire.label for n, wire in lines.items()})
    sheet.wires(
        *(
            ((PI, header.place_of(wire.pin)), RIBBON[n - 1], ("Keypad", n))
            for n, wire in lines.items()
        )
    )
    return sheet


def keys(parts: Parts) -> Sheet:
    buttons = {name: header.places(parts)[f"buttons.{name}"] for name in BUTTONS}
    sheet = keypad(parts, next(part for part in parts.fitted() if part.section == "keypad"))
    sheet.add_places(buttons.values())
    ends = {name: sheet.inline(name, f"{name.title()} button") for name in buttons}
    colours = dict(zip(buttons, ("GN", "YE", "BU"), strict=True))
    sheet.wires(*(((PI, buttons[name]), colours[name], ends[name]) for name in buttons))
    for end in ends.values():
        sheet.join(end, sheet.rail())
    return sheet


def leds(parts: Parts) -> Sheet:
    at = {name: header.places(parts)[f"leds.{name}"] for name in LEDS}
    sheet = Sheet(list(at.values()))
    resistors = {name: sheet.inline(f"R {name}", LED_RESISTOR) for name in LEDS}
    sheet.wires(*(((PI, at[name]), CODES[LED_COLOURS[name]], resistors[name]) for name in LEDS))
    for name in LEDS:
        text = f"{name.title()} LED, {LED_COLOURS[name]}\nlong leg (+)  ▶|  short leg (-)"
        sheet.join(resistors[name], sheet.inline(name, text, "part"), sheet.rail())
    return sheet


def buzzer(parts: Parts) -> Sheet:
    pin = header.places(parts)["buzzer.pin"]
    sheet = Sheet([header.BUZZER_5V, pin])
    series, base = sheet.inline("R series", "100 Ω"), sheet.inline("R base", "1 kΩ")
    sheet.wires(((PI, header.BUZZER_5V), "RD", series), ((PI, pin), "VT", base))
    npn = "Transistor"
    sheet.part(npn, "NPN: 2N3904 or BC547", {"C": "collector", "B": "base", "E": "emitter"})
    sounder = sheet.inline("Buzzer", "Buzzer, passive\n(+) left, (-) right", "part")
    diode = sheet.inline("Diode", "Diode, 1N4148\nstripe on the left")
    sheet.join(series, sounder, (npn, "C"))
    sheet.join(series, diode, (npn, "C"))
    sheet.join(base, (npn, "B"), sheet.inline("R pull-down", "10 kΩ"), sheet.rail())
    sheet.join((npn, "E"), sheet.rail())
    return sheet


def module(parts: Parts, part: Part) -> Sheet:
    """Any part that needs only a supply and its signals."""
    assert part.supply
    assert not (part.addresses and part.supply == "5 V"), "this part needs the level shifter"
    at = header.places(parts)
    feeds = {"GND": (header.OTHER_GROUND, "BK"), "VCC": (header.OTHER_SUPPLY[part.supply], "RD")}
    if part.addresses:
        feeds |= {"SCL": (at["i2c.scl"], "YE"), "SDA": (at["i2c.sda"], "BU")}
    for wire, colour in zip(parts.wires(part), RIBBON[2:], strict=False):
        feeds[wire.label] = at[wire.setting], colour
    sheet = Sheet(place for place, _ in feeds.values())
    sheet.part("Display", part.name, dict.fromkeys(feeds, ""))
    sheet.wires(
        *(((PI, place), colour, ("Display", pad)) for pad, (place, colour) in feeds.items())
    )
    return sheet


def bare_lcd(parts: Parts, part: Part) -> Sheet:
    sheet = module(parts, part)
    legs = {"GND": 1, "VCC": 2, "RS": 4, "E": 6, "D4": 11, "D5": 12, "D6": 13, "D7": 14}
    labels: dict[Pin, str] = {name: f"leg {leg}" for name, leg in legs.items()}
    labels |= {"V0": "leg 3", "RW": "leg 5", "K": "leg 16", "A": "leg 15"}
    sheet.part("Display", part.name, labels)
    wiper = sheet.inline("Contrast", "Middle leg of a 10 kΩ potentiometer\nbetween 5 V and ground")
    sheet.join(("Display", "V0"), wiper)
    sheet.join(("Display", "RW"), sheet.rail())
    sheet.join(("Display", "A"), sheet.inline("Backlight", "220 Ω, then 5 V"))
    sheet.join(("Display", "K"), sheet.rail())
    return sheet


def bare_digit(parts: Parts, part: Part) -> Sheet:
    at = {wire.label: header.place_of(wire.pin) for wire in parts.wires(part)}
    sheet = Sheet(at.values())
    legs: dict[Pin, str] = {DIGIT_LEGS[segment]: f"segment {segment}" for segment in at}
    sheet.part(
        "Digit", "point at the bottom right;\nleg 1 at the bottom left", legs | {3: "common"}
    )
    resistors = {segment: sheet.inline(f"R {segment}", LED_RESISTOR) for segment in at}
    sheet.wires(*(((PI, at[name]), RIBBON[n], resistors[name]) for n, name in enumerate(at)))
    for segment, resistor in resistors.items():
        sheet.join(resistor, ("Digit", DIGIT_LEGS[segment]))
    supply = f"3.3 V (header pin {header.OTHER_SUPPLY['3.3 V']})"
    common = f"Common cathode: the ground rail\nCommon anode: {supply}"
    sheet.join(("Digit", 3), sheet.inline("Common", common, "rail"))
    return sheet


SPECIAL = {
    "keypad-3": keypad,
    "lcd-mcp23008": adafruit_lcd,
    "lcd-parallel": bare_lcd,
    "digits-bare": bare_digit,
}
"""The alternatives that `module` cannot draw."""


def alternatives(parts: Parts) -> dict[str, tuple[Parts, Part]]:
    """Each part that can replace one of this box's, by the stem of its sheet's file.

    With the part comes the whole box as it would be with that part fitted.
    """
    boxes = {}
    for part in CATALOGUE:
        if part.chosen_by and part not in parts.fitted():
            values = [len(v) if isinstance(v, tuple) else v for v in part.chosen_by.values()]
            section = replace(getattr(parts, part.section), **part.chosen_by)
            stem = "-".join(map(str, (part.section, *values)))
            boxes[stem] = replace(parts, **{part.section: section}), part
    return boxes


def sources(parts: Parts) -> dict[str, str]:
    """Each sheet's WireViz source, by the stem of its file."""
    sheets = {draw.__name__: draw(parts) for draw in (displays, keys, leds, buzzer)}
    for stem, (box, part) in alternatives(parts).items():
        sheets[stem] = SPECIAL.get(stem, module)(box, part)
    return {stem: sheet.source() for stem, sheet in sheets.items()}
