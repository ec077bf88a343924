"""Every kind of part that a box can have, each declared once.

The board takes its drivers from this table, the doctor and the setup their questions, and the
configuration and the wiring sheets their pins. A part's settings are the section of `parts.py` that
its entry names.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from bjbox.frame import BUTTONS, KEYPAD, LEDS, Frame, Picture, Sound


class DoctorQuestion(NamedTuple):
    """The doctor asks this while it shows the frame. Unless the answer is yes, it gives the fix."""

    text: str
    fix: str
    """It may quote the part's settings: "GPIO{pin}"."""
    frame: Frame = Frame()
    sound: Sound | None = None


class Part(NamedTuple):
    section: str
    name: str
    """As a shop would list it."""
    role: Literal["keys", "sound", "lights", "display"]
    """Lights need only a pin to be set. A display is talked to, which can be slow or can hang."""
    driver: str
    """Its "module:Class" in this package. Only a box that has the part imports that module."""
    chosen_by: Mapping[str, str | tuple[int, ...]] = {}
    """The settings that choose this kind of part. A list of pins matches any list as long."""
    pins: Mapping[str, str | Sequence[str]] = {}
    """For each setting that is a pin or a list of pins, what is at the other end of the wire."""
    addresses: Sequence[int] = ()
    """The I2C addresses that its jumpers can give it."""
    usual_addresses: Sequence[int] = ()
    """The addresses that it usually has when it is bought."""
    supply: Literal["3.3 V", "5 V", None] = None
    questions: Sequence[DoctorQuestion] = ()
    asks: Mapping[str, str] = {}
    """For each setting that only the part's owner can know, the question that setup asks."""
    note: str = ""
    """For whoever is buying one."""

    def is_chosen(self, section: object) -> bool:
        pairs = ((getattr(section, name), value) for name, value in self.chosen_by.items())
        return all(len(a) == len(b) if isinstance(b, tuple) else a == b for a, b in pairs)


def _keypad(columns: int) -> Part:
    rows = [row[:columns] for row in KEYPAD]
    return Part(
        "keypad",
        f"{columns}x4 membrane keypad",
        "keys",
        "keys:KeypadDriver",
        chosen_by={"columns": (12, 16, 20, 21)[:columns]},
        pins={
            "rows": [f"row {' '.join(row)}" for row in rows],
            "columns": [f"column {' '.join(column)}" for column in zip(*rows, strict=True)],
        },
        note=f"{4 + columns} pins, in any order",
    )


def _lcd_questions(wires: str) -> list[DoctorQuestion]:
    return [
        DoctorQuestion(
            "Is the whole LCD filled with hearts?",
            f"turn the contrast screw, then check lcd.size and {wires}",
            Frame(("♥" * 20,) * 4),
        ),
        DoctorQuestion(
            "Does its top row read 'Row 1 ♠♥♦♣'?",
            "turn the contrast screw until the text is clear, and check lcd.size",
            Frame(tuple(f"Row {row} ♠♥♦♣" for row in range(1, 5))),
        ),
    ]


def _oled(chip: str, usual_size: str) -> Part:
    return Part(
        "lcd",
        f"128x64 I2C OLED with an {chip.upper()}",
        "display",
        "oled:OledDriver",
        chosen_by={"interface": chip},
        addresses=(0x3C, 0x3D),
        usual_addresses=(0x3C, 0x3D),
        supply="3.3 V",
        questions=[
            DoctorQuestion(
                "Does the OLED show an ace and a king, with no stray dots up to its edges?",
                'its chip may be the other one; set lcd.interface to "ssd1306" or "sh1106"',
                Frame(("bjbox doctor",), picture=Picture(hand=("AS", "KH"))),
            )
        ],
        note=f"Four pins; usually {usual_size} inches. Needs no level shifter",
    )


LCD_SIZE = {"size": "How many characters does it show?"}
FOUR_DIGIT_QUESTIONS = (
    DoctorQuestion(
        "Do the digits read 8888, all lit?",
        "check the display's supply and soldering, and raise digits.brightness",
        Frame(digits="8.8.8.8."),
    ),
    DoctorQuestion(
        "Do they read 1234?",
        "the digits are wired in an unusual order; use a common four-digit module",
        Frame(digits="1234"),
    ),
)

CATALOGUE = (
    Part(
        "lcd",
        "HD44780 LCD on a PCF8574 I2C backpack",
        "display",
        "lcd:LcdDriver",
        chosen_by={"interface": "i2c"},
        addresses=(*range(0x20, 0x28), *range(0x38, 0x40)),
        usual_addresses=(0x27, 0x3F),
        supply="5 V",
        questions=_lcd_questions("the backpack's soldering"),
        asks=LCD_SIZE,
        note="16x2 or 20x4. Needs the level shifter",
    ),
    Part(
        "lcd",
        "HD44780 LCD on Adafruit's MCP23008 I2C backpack",
        "display",
        "lcd:LcdDriver",
        chosen_by={"interface": "mcp23008"},
        addresses=range(0x20, 0x28),
        usual_addresses=(0x20,),
        supply="5 V",
        questions=_lcd_questions("the backpack's soldering"),
        asks=LCD_SIZE,
        note="16x2 or 20x4, with its SPI jumper open. Needs the level shifter",
    ),
    Part(
        "lcd",
        "HD44780 LCD with no backpack",
        "display",
        "lcd:LcdDriver",
        chosen_by={"interface": "parallel"},
        pins={"rs": "RS", "e": "E", "data": ("D4", "D5", "D6", "D7")},
        supply="5 V",
        questions=_lcd_questions("RS, E, D4 to D7, RW to ground"),
        asks=LCD_SIZE,
        note="16x2 or 20x4, with a 10 kΩ potentiometer and a 220 Ω resistor",
    ),
    _oled("ssd1306", "0.96"),
    _oled("sh1106", "1.3"),
    Part(
        "digits",
        "Four 7-segment digits on an HT16K33 backpack",
        "display",
        "digits:Ht16k33Driver",
        chosen_by={"chip": "ht16k33"},
        addresses=range(0x70, 0x78),
        usual_addresses=(0x70,),
        supply="5 V",
        questions=FOUR_DIGIT_QUESTIONS,
        note="The kind with a colon. Needs the level shifter",
    ),
    Part(
        "digits",
        "Four 7-segment digits on a TM1637 module",
        "display",
        "digits:Tm1637Driver",
        chosen_by={"chip": "tm1637"},
        pins={"clk": "CLK", "dio": "DIO"},
        supply="3.3 V",
        questions=FOUR_DIGIT_QUESTIONS,
        note="Never on 5 V: it pulls both signals up to its supply",
    ),
    Part(
        "digits",
        "One bare 7-segment digit",
        "lights",
        "digits:BareDigitDriver",
        chosen_by={"chip": "bare"},
        pins={"segments": (*"abcdefg", "point")},
        questions=[
            DoctorQuestion(
                "Does the digit show an 8?",
                'check each segment\'s resistor, and whether digits.common is "{common}"',
                Frame(digits="8"),
            ),
            DoctorQuestion(
                "Does it show 2, 4 and 7 in turn?",
                "digits.segments must list the top, then clockwise, then the middle",
                Frame(digits="247"),
            ),
        ],
        asks={"common": "Which is its common leg? A cathode goes to ground, an anode to 3.3 V."},
        note="Common cathode or anode, with seven 330 Ω resistors",
    ),
    Part(
        "leds",
        "Five LEDs",
        "lights",
        "leds:LedsDriver",
        pins={led: led for led in LEDS},
        questions=[
            DoctorQuestion(
                f"Is the {led} LED the only one lit?",
                f"the {led} LED's long leg goes through its resistor to GPIO{{{led}}}",
                Frame(leds=(led,)),
            )
            for led in LEDS
        ],
        note="Each with a 330 Ω resistor. Blue and white are dim on 3.3 V",
    ),
    Part(
        "buzzer",
        "Buzzer",
        "sound",
        "buzzer:BuzzerDriver",
        pins={"pin": "transistor's base"},
        supply="5 V",
        questions=[
            DoctorQuestion(
                "Did the buzzer sound four times and stop?",
                "check the transistor on GPIO{pin}, then buzzer.kind and buzzer.active_low",
                sound="blackjack",
            )
        ],
        asks={
            "kind": "Which kind is it? An active one usually has a sealed base and a sticker.",
            "active_low": 'Is it a module marked "low level trigger"?',
        },
        note="Passive or active, with a 2N3904 or BC547, a 1N4148, and 100 Ω, 1 kΩ and 10 kΩ",
    ),
    _keypad(4),
    _keypad(3),
    Part(
        "buttons",
        "Three push buttons",
        "keys",
        "keys:ButtonsDriver",
        pins={name: name for name in BUTTONS},
        note="Normally open",
    ),
    Part(
        "usb_pad",
        "USB number pad or keyboard",
        "keys",
        "usb_pad:UsbPadDriver",
        note="Wired, or with its own wireless receiver. `bjbox setup` finds it",
    ),
)

SECTIONS = tuple(dict.fromkeys(part.section for part in CATALOGUE))
