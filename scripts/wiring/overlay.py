"""The printable overlays, in millimetres. Their words are read from the box's own screens."""

from collections.abc import Iterator
from functools import cache
from html import escape
from random import Random
from typing import NamedTuple

from bjbox import config as configuration
from bjbox.blackjack.cards import parse_cards
from bjbox.daemon.start import open_box
from bjbox.frame import HOLD, Key, parse_keys
from bjbox.game.commands import Mode
from bjbox.sim.simulated import SimulatedBox
from bjbox.terminal.keypads import DrawnKeypad, keypad_of
from bjbox.ui.keymap import KEYMAPS, spoken


class Overlay(NamedTuple):
    settings: dict[str, object]
    width: float
    height: float
    scale: float = 1


# The common membrane keypads are all one size. A number pad's labels must fit its keycaps.
OVERLAYS = {
    "overlay.svg": Overlay({}, 69, 77),
    "overlay-3x4.svg": Overlay({"keypad": {"columns": [12, 16, 20]}}, 69, 77),
    "overlay-usb.svg": Overlay(
        {"keypad": {"enabled": False}, "usb_pad": {"device": "0000:0000"}}, 69, 94, scale=0.82
    ),
}

BORDER, GAP, MARGIN = 2.4, 0.9, 8
PAGE = (168, 93)
FELT, PLAY, ADVISOR, HELD, INK = "#12452f", "#0b6b3a", "#1c4fa1", "#9a3412", "#1b1b1b"

NOTES = (
    (PLAY, "Play", "Digits type a bank or a bet, and {yes} confirms it."),
    (PLAY, "", "To a question, {yes} is yes and {no} is no."),
    (ADVISOR, "Advisor", "A digit is a card: 1 is the ace, 0 is any ten."),
    (ADVISOR, "", "“My hand” takes your two cards, then the upcard."),
    (ADVISOR, "", "Follow the advice by entering the next card."),
    (ADVISOR, "", "Hit, stand, double and split say what you did instead."),
    (ADVISOR, "", "With tags entry, 5 is low, 8 is zero and 0 is high."),
    (ADVISOR, "Seats", "With Real seats set, enter every card as it is dealt."),
    (ADVISOR, "", "Enter every stand, and others' doubles and splits."),
    (ADVISOR, "", "In the deal, {out} passes over a seat that sits out."),
    (ADVISOR, "", "{onward} goes to the dealer's turn, as for a blackjack."),
    (HELD, "Hold", "The menu opens from anywhere."),
    (HELD, "", "The rest are the advisor's. “Fix” corrects a slip."),
)


def _labels(overlay: Overlay, mode: Mode, script: str) -> dict[Key, str]:
    """What each key does after this script, in a hand of 8,8 that allows every play."""
    config = configuration.from_table({"rules": {"surrender": True}, **overlay.settings})
    cards = parse_cards("8S 6D 8H TC")
    box = open_box(config, None, mode, cards, random=Random(0))
    with SimulatedBox(box, None, config.parts) as simulated:
        for key in parse_keys(script):
            simulated.run(simulated.daemon.ready(key))
            simulated.daemon.tap(key)  # A remote tap can be a letter, even on a 3x4.
        simulated.settle()
        assert simulated.daemon.snapshot
        return {key: label.lower() for key, label in simulated.daemon.snapshot.keys.items()}


def _text(x: float, y: float, size: float, colour: str, words: str, extra: str = "") -> str:
    place = f'x="{x:.2f}" y="{y:.2f}" font-size="{size}"'
    return f'<text {place} fill="{colour}"{extra}>{escape(words)}</text>'


def _keys(overlay: Overlay, keypad: DrawnKeypad) -> Iterator[str]:
    play = _labels(overlay, "play", "100A 10A")
    for key, answer in ((keypad.enter, "yes"), (keypad.backspace, "no")):
        play[key] = " · ".join(filter(None, (play.get(key), answer)))
    advisor = _labels(overlay, "advisor", "# 8 8 6")
    across = (overlay.width - 2 * BORDER + GAP) / len(keypad.rows[0])
    down = (overlay.height - 2 * BORDER + GAP) / len(keypad.rows)
    for row, keys in enumerate(keypad.rows):
        for column, key in enumerate(keys):
            if key != " ":
                x, y = BORDER + column * across, BORDER + row * down
                words = play.get(key, ""), advisor.get(key, ""), advisor.get(HOLD + key, "")
                yield from _key(keypad.name(key), words, x, y, across - GAP, down - GAP)


def _key(
    name: str, words: tuple[str, str, str], x: float, y: float, width: float, height: float
) -> Iterator[str]:
    middle, (play, advisor, held) = x + width / 2, words
    face = "#ffffff" if name.isdigit() else "#fbf3dc"
    yield "<g>"
    yield (
        f'<rect x="{x:.2f}" y="{y:.2f}" width="{width:.2f}" height="{height:.2f}" rx="1.8" '
        f'fill="{face}"/>'
    )
    # The ordinary asterisk is small and sits high.
    size, drop = (10, 9.6) if name == "*" else (6.6, 6.8)
    yield _text(middle, y + drop, size, INK, name, ' font-weight="bold"')
    if play:
        yield _text(
            middle, y + 9.8, 2.1 if len(play) < 12 else 1.8, PLAY, play, ' font-weight="bold"'
        )
    if advisor:
        yield _text(middle, y + 12.6, 2.1, ADVISOR, advisor)
    if held:
        size = 2.1 if len(held) < 8 else 1.8
        yield _text(middle, y + 15.4, size, HELD, f"hold: {held}", ' font-style="italic"')
    yield "</g>"


def _notes(keypad: DrawnKeypad) -> Iterator[str]:
    yield _text(0, 6, 6, FELT, "bjbox", ' font-weight="bold"')
    yes, no = keypad.name(keypad.enter), keypad.name(keypad.backspace)
    keymap = KEYMAPS[len(keypad.rows[0])]
    out, onward = (spoken(keymap[role], keypad.printed) for role in ("sit_out", "onward"))
    y = 7.0
    for colour, heading, note in NOTES:
        y += 5.4 if heading else 3.6
        if heading:
            yield _text(0, y, 2.8, colour, heading, ' font-weight="bold"')
        yield _text(13, y, 2.6, INK, note.format(yes=yes, no=no, out=out, onward=onward))
    yield f'<path d="M0 70 v2 h50 v-2" fill="none" stroke="{INK}" stroke-width="0.3"/>'
    yield _text(0, 76, 2.6, INK, "Print at 100%: this line is 50 mm long.")


def _draw(overlay: Overlay) -> str:
    width, height = PAGE
    keypad = keypad_of(configuration.from_table(overlay.settings).parts)
    place = f"translate({MARGIN} {MARGIN}) scale({overlay.scale})"
    return "\n".join(
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
            f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif">',
            f'<rect width="{width}" height="{height}" fill="#ffffff"/>',
            f'<g transform="{place}" text-anchor="middle">',
            f'<rect width="{overlay.width}" height="{overlay.height}" rx="3" fill="{FELT}"/>',
            *_keys(overlay, keypad),
            "</g>",
            f'<g transform="translate({overlay.width + 2 * MARGIN} {MARGIN})">',
            *_notes(keypad),
            "</g>",
            "</svg>\n",
        )
    )


@cache
def overlays() -> dict[str, str]:
    return {name: _draw(overlay) for name, overlay in OVERLAYS.items()}
