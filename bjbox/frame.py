"""All that the screens and the hardware share: keys that come in, and frames that go out."""

import re
from typing import Literal, NamedTuple, get_args

from bjbox.errors import Refused

Key = str
"""A keypad legend, or H, S or R for the hit, stand and reset buttons. "~B" is B, held."""

KEYPAD = ("123A", "456B", "789C", "*0#D")
BUTTONS = {"hit": "H", "stand": "S", "reset": "R"}
KEYS = "".join(KEYPAD) + "".join(BUTTONS.values())
PAD_KEYS = {"A": "↵", "B": ".", "C": "-", "D": "+", "#": "/"}
"""What is printed on the keys of a USB number pad that stand for these."""
HOLD = "~"
HOLD_SECONDS = 0.7
MAX_SCRIPT = 20_000

Led = Literal["win", "lose", "push", "player", "dealer"]
LEDS: tuple[Led, ...] = get_args(Led)

Sound = Literal["key", "refused", "card", "shuffle", "win", "blackjack", "lose", "push", "fanfare"]

BAR = ("#", ":", ".")
"""A full, a half full and an empty cell of the bar that stands for a discard tray."""

GLYPHS = "♠♥♦♣€£¥↵"
"""An LCD row may hold these, and any printable ASCII except the backslash and the tilde. An LCD has
room for eight such characters of its own."""


class Contact(NamedTuple):
    """A debounced change of one key. "held" comes once, between "down" and "up"."""

    key: Key
    edge: Literal["down", "held", "up"]
    at: float


class Picture(NamedTuple):
    """What a display with pixels can draw besides the rows of text."""

    hand: tuple[str, ...] = ()
    """Cards such as "KS", or "T" where the suit is unknown. "??" is face down."""
    dealer: tuple[str, ...] = ()
    headline: str = ""
    """The advice or the result, for large type."""
    qr: str = ""
    """A link that pairs a browser or joins the Wi-Fi. It is a secret, so no status has it."""
    tray: tuple[int, int] | None = None
    """How many cards are in a discard tray, and how many decks would fill it."""


class Frame(NamedTuple):
    """Everything that the box shows at one moment."""

    lcd: tuple[str, ...] = ()
    leds: tuple[Led, ...] = ()
    digits: str = "    "
    """Four characters, each of which may be followed by its point: "17. 6"."""
    dark: bool = False
    """Nobody has been at the box for a while, so whatever gives light is switched off."""
    picture: Picture | None = None


def wrap_address(text: str, columns: int) -> list[str]:
    """Break a line at a space, or before the dot, dash or colon of an address or a password."""
    lines: list[str] = []
    for piece in re.findall(r".[^ .:-]*(?::(?= |$))?", text):
        if lines and len(lines[-1] + piece) <= columns:
            lines[-1] += piece
        else:
            piece = piece.lstrip()
            lines += [piece[at : at + columns] for at in range(0, len(piece), columns)]
    return lines


def parse_keys(script: str) -> list[Key]:
    """Read a script such as "100a 10a ~#". Case, spaces and commas do not matter."""
    if len(script) > MAX_SCRIPT:
        raise Refused(f"the key script is over {MAX_SCRIPT:,} characters; send it in parts")
    keys: list[Key] = []
    prefix = ""
    for typed in "".join(script.replace(",", " ").split()):
        if typed == HOLD and not prefix:
            prefix = HOLD
        elif typed.isascii() and typed.upper() in KEYS:
            keys.append(prefix + typed.upper())
            prefix = ""
        else:
            raise Refused(f"{typed!r} is not a key; use 0-9 A-D * # H S R, and one ~ to hold")
    if prefix:
        raise Refused("the key script ends in ~; put the key to hold after it")
    return keys
