"""The lights, as coloured text."""

from collections.abc import Container, Sequence

from rich.text import Text

from bjbox.frame import LEDS

# A digit in square pixels, two rows to a line of text. Each pixel lists the segments that light it.
PIXELS = [
    row.split()
    for row in (
        "af  a a a ab  - - -",
        "f   - - - b   - - -",
        "f   - - - b   - - -",
        "feg g g g bcg - - -",
        "e   - - - c   - - -",
        "e   - - - c   - - -",
        "ed  d d d cd  - p -",
        "-   - - - -   - - -",
    )
]
SEGMENTS = "abcdefgp"
HALVES = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}
LED_COLOURS = {
    "win": "#3ddc6e",
    "lose": "#ff4d4d",
    "push": "#ffc933",
    "player": "#58b4ff",
    "dealer": "#ff9a3d",
}
LED_OFF = "#4a505c"
BRAILLE = 0x2800
DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))
"""A Braille cell is two dots wide and four high. These are its bits, by column and row."""


def digits(codes: Sequence[int]) -> str:
    lit = [{name for bit, name in enumerate(SEGMENTS) if code >> bit & 1} for code in codes]
    return "\n".join(
        "".join(
            HALVES[bool(on & set(top)), bool(on & set(bottom))]
            for on in lit
            for top, bottom in zip(upper, lower, strict=True)
        )
        for upper, lower in zip(PIXELS[::2], PIXELS[1::2], strict=True)
    )


def leds(lit: Container[str]) -> Text:
    lamps, names = Text(), Text()
    for led in LEDS:
        colour = LED_COLOURS[led] if led in lit else LED_OFF
        lamps.append(("●" if led in lit else "○").center(7), colour)
        names.append(led.center(7), f"bold {colour}" if led in lit else "#8a92a0")
    return Text("\n").join([lamps, names])


def oled(pixels: Sequence[str]) -> str:
    def cell(left: int, top: int) -> str:
        lit = (DOTS[x][y] for x in range(2) for y in range(4) if pixels[top + y][left + x] == "#")
        return chr(BRAILLE + sum(lit))

    lefts, tops = range(0, len(pixels[0]), 2), range(0, len(pixels), 4)
    return "\n".join("".join(cell(left, top) for left in lefts) for top in tops)
