"""The Pi's 40-pin header, and what the box plugs into it."""

from itertools import chain

from bjbox.hardware.parts import Parts

# fmt: off
_ODD = ("3.3 V", 2, 3, 4, "GND", 17, 27, 22, "3.3 V", 10,
        9, 11, "GND", 0, 5, 6, 13, 19, 26, "GND")
_EVEN = ("5 V", "5 V", "GND", 14, 15, 18, "GND", 23, 24, "GND",
         25, 8, 7, 1, "GND", 12, "GND", 16, 20, 21)
# fmt: on
HEADER = dict(enumerate(chain(*zip(_ODD, _EVEN, strict=True)), start=1))
"""Each place on the header: its supply, or its GPIO number."""

SHIFTER_3V3, SHIFTER_5V, SHIFTER_GROUND = 1, 2, 6
OTHER_SUPPLY, OTHER_GROUND = {"3.3 V": 17, "5 V": 2}, 9
"""For the parts that take the place of a default one."""
BUZZER_5V = 4
RAIL_GROUND = 14

SUPPLIES = {
    SHIFTER_3V3: "Level shifter LV",
    SHIFTER_5V: "Level shifter HV, and both displays",
    SHIFTER_GROUND: "Level shifter GND, and both displays",
    BUZZER_5V: "Buzzer (+), through its resistor",
    RAIL_GROUND: "Ground rail",
}


def place_of(gpio: int) -> int:
    return next(place for place, signal in HEADER.items() if signal == gpio)


def signal_at(place: int) -> str:
    signal = HEADER[place]
    return signal if isinstance(signal, str) else f"GPIO{signal}"


def places(parts: Parts) -> dict[str, int]:
    """The header place of each wire, by the name of its setting."""
    return {setting: place_of(gpio) for setting, gpio in parts.pins().items()}
