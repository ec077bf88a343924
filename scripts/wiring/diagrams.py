"""The WireViz sheets: one for each stage of the build, so that no two wires need cross."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import msgspec

from bjbox.frame import BUTTONS, LEDS
from bjbox.hardware.parts import Parts
from scripts.wiring import header

PI = "Pi"
RAIL = "Ground rail"
LED_COLOURS = {"win": "green", "lose": "red", "push": "yellow", "player": "orange", "dealer": "red"}
LED_RESISTOR = "330 Ω"

CODES = {"green": "GN", "red": "RD", "yellow": "YE", "orange": "OG"}
TINTS = {"pi": "#CFE8D5", "part": "#DCE6F5", "small": "#FBEFCF", "rail": "#DDDDDD"}

Pin = int | str
End = tuple[str, Pin]


class Sheet:
    def __init__(self, places: Sequence[int]) -> None:
        self._connectors: dict[str, dict[str, Any]] = {}
        self._cables: dict[str, dict[str, Any]] = {}
        self._connections: list[list[Any]] = []
        pins: dict[Pin, str] = {place: header.signal_at(place) for place in places}
        self.part(PI, "signal, header pin", pins, "pi")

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
    kinds = {
        "LCD": f"{parts.lcd.size}, PCF8574 at {parts.lcd.address:#x}",
        "7-segment": f"HT16K33 at {parts.digits.address:#x}",
    }
    sheet = Sheet([place for place, _ in feeds.values()])
    sheet.part("Shifter", "bidirectional I2C level shifter", pads, "small")
    sheet.wires(*(((PI, pin), colour, ("Shifter", pad)) for pad, (pin, colour) in feeds.items()))
    for name, kind in kinds.items():
        sheet.part(name, kind, dict.fromkeys(bus, ""))
        sheet.wires(
            *((("Shifter", pad), colour, (name, pin)) for pin, (pad, colour) in bus.items())
        )
    return sheet


def keys(parts: Parts) -> Sheet:
    at = header.places(parts)
    lines = [at[f"keypad.{axis}[{n}]"] for axis in ("rows", "columns") for n in range(4)]
    buttons = {name: at[f"buttons.{name}"] for name in BUTTONS}
    sheet = Sheet([*lines, *buttons.values()])
    labels = [f"row  {row}" for row in header.ROWS] + [f"column  {c}" for c in header.COLUMNS]
    sheet.part("Keypad", "keys up, pin 1 on the left", dict(enumerate(labels, start=1)))
    ribbon = ("BN", "RD", "OG", "YE", "GN", "BU", "VT", "GY")
    sheet.wires(*(((PI, lines[n]), ribbon[n], ("Keypad", n + 1)) for n in range(8)))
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


def sources(parts: Parts) -> dict[str, str]:
    """Each sheet's WireViz source, by the stem of its file."""
    return {draw.__name__: draw(parts).source() for draw in (displays, keys, leds, buzzer)}
