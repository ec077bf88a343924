"""The printable keypad overlay, in millimetres."""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from bjbox.frame import KEYPAD


class Meaning(NamedTuple):
    play: str = ""
    advisor: str = ""
    held: str = ""


MEANINGS = {
    "1": Meaning(advisor="ace"),
    "5": Meaning(advisor="tag: low"),
    "8": Meaning(advisor="tag: zero"),
    "0": Meaning("surrender", "ten · high"),
    "A": Meaning("hit · deal · yes", "I hit"),
    "B": Meaning("stand", "I stood", "park"),
    "C": Meaning("clear · no", "undo", "retype"),
    "D": Meaning("double", "I doubled · up", "explain"),
    "*": Meaning("split", "I split"),
    "#": Meaning("hint", "new hand", "menu"),
}

WIDTH, HEIGHT = 69, 77
"""The common membrane keypad."""
ACROSS, DOWN, GAP = 16.3, 17.6, 0.9
MARGIN = 8
PAGE = (168, HEIGHT + 2 * MARGIN)
FELT, PLAY, ADVISOR, HELD, INK = "#12452f", "#0b6b3a", "#1c4fa1", "#9a3412", "#1b1b1b"

NOTES = (
    (PLAY, "Play", "Digits type a bank or a bet, and A confirms it."),
    (PLAY, "", "To surrender, press 0 and then A."),
    (PLAY, "", "Insurance: A is yes, C is no."),
    (ADVISOR, "Advisor", "A digit is a card: 1 is the ace, 0 is any ten."),
    (ADVISOR, "", "# opens a hand: your two cards, then the upcard."),
    (ADVISOR, "", "D before a digit marks it as the upcard (“up”)."),
    (ADVISOR, "", "A, B, D and * say what you did instead of the advice."),
    (ADVISOR, "", "With tags entry, 5 is low, 8 is zero and 0 is high."),
    (HELD, "Hold", "# opens the menu from anywhere. In the advisor:"),
    (HELD, "", "B parks your hand while others draw, and resumes it;"),
    (HELD, "", "C takes your hand back, to retype; D explains."),
)


def _text(x: float, y: float, size: float, colour: str, words: str, extra: str = "") -> str:
    place = f'x="{x:.2f}" y="{y:.2f}" font-size="{size}"'
    return f'<text {place} fill="{colour}"{extra}>{escape(words)}</text>'


def _key(key: str, x: float, y: float) -> Iterator[str]:
    width, height = ACROSS - GAP, DOWN - GAP
    middle = x + width / 2
    meaning = MEANINGS.get(key, Meaning())
    face = "#ffffff" if key.isdigit() else "#fbf3dc"
    yield "<g>"
    yield (
        f'<rect x="{x:.2f}" y="{y:.2f}" width="{width:.2f}" height="{height:.2f}" rx="1.8" '
        f'fill="{face}"/>'
    )
    # The ordinary asterisk is small and sits high.
    size, drop = (10, 9.6) if key == "*" else (6.6, 6.8)
    yield _text(middle, y + drop, size, INK, key, ' font-weight="bold"')
    if meaning.play:
        yield _text(middle, y + 9.8, 2.1, PLAY, meaning.play, ' font-weight="bold"')
    if meaning.advisor:
        yield _text(middle, y + 12.6, 2.1, ADVISOR, meaning.advisor)
    if meaning.held:
        yield _text(middle, y + 15.4, 2.1, HELD, f"hold: {meaning.held}", ' font-style="italic"')
    yield "</g>"


def _pad() -> Iterator[str]:
    yield f'<rect width="{WIDTH}" height="{HEIGHT}" rx="3" fill="{FELT}"/>'
    left, top = (WIDTH - 4 * ACROSS + GAP) / 2, (HEIGHT - 4 * DOWN + GAP) / 2
    for row, keys in enumerate(KEYPAD):
        for column, key in enumerate(keys):
            yield from _key(key, left + column * ACROSS, top + row * DOWN)


def _legend() -> Iterator[str]:
    yield _text(0, 6, 6, FELT, "bjbox", ' font-weight="bold"')
    y = 10.0
    for colour, heading, note in NOTES:
        y += 6.4 if heading else 3.9
        if heading:
            yield _text(0, y, 2.8, colour, heading, ' font-weight="bold"')
        yield _text(13, y, 2.6, INK, note)
    yield f'<path d="M0 {HEIGHT - 7} v2 h50 v-2" fill="none" stroke="{INK}" stroke-width="0.3"/>'
    yield _text(0, HEIGHT - 1, 2.6, INK, "Print at 100%: this line is 50 mm long.")


def draw() -> str:
    width, height = PAGE
    return "\n".join(
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
            f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif">',
            f'<rect width="{width}" height="{height}" fill="#ffffff"/>',
            f'<g transform="translate({MARGIN} {MARGIN})" text-anchor="middle">',
            *_pad(),
            "</g>",
            f'<g transform="translate({WIDTH + 2 * MARGIN} {MARGIN})">',
            *_legend(),
            "</g>",
            "</svg>\n",
        )
    )
