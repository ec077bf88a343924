"""How a player gets from a running count to the whole true count that ramps and indices go by."""

import math
from typing import Literal

from msgspec import Struct

from bjbox.errors import Refused

DecksTo = Literal["card", "quarter", "half", "whole"]
Rounding = Literal["down", "toward-zero", "nearest"]

_CARDS_IN_A_STEP: dict[DecksTo, int] = {"card": 1, "quarter": 13, "half": 26, "whole": 52}
_DECKS_TO = {
    "card": "card",
    "quarter": "quarter deck",
    "half": "half deck",
    "whole": "whole deck",
}
_ROUNDED = {"down": "down", "toward-zero": "toward zero", "nearest": "to the nearest"}


class Arithmetic(Struct, frozen=True):
    """The player judges the decks left, divides the running count by that, and rounds."""

    decks_to: DecksTo = "card"
    rounding: Rounding = "down"

    def __post_init__(self) -> None:
        for name, choices in (("decks_to", _DECKS_TO), ("rounding", _ROUNDED)):
            if (value := getattr(self, name)) not in list(choices):
                raise Refused(f"{name} cannot be {value!r}; use {', '.join(choices)}")

    def cards_judged(self, cards: float) -> float:
        """So many unseen cards to the nearest step, halves upward, and never less than one step."""
        if self.decks_to == "card":
            return cards  # An average shoe may hold a fraction of a card, which is kept.
        step = _CARDS_IN_A_STEP[self.decks_to]
        return step * max(math.floor(round(cards, 9) / step + 0.5), 1) if cards else 0

    def whole(self, quotient: float) -> int:
        match self.rounding:
            case "down":
                return math.floor(quotient)
            case "toward-zero":
                return math.trunc(quotient)
            case "nearest":
                return math.floor(quotient + 0.5)

    def start_of(self, whole: int) -> tuple[float, bool]:
        """The quotient at which this whole count begins, and whether that quotient itself is it."""
        if self.rounding == "toward-zero" and whole <= 0:
            return whole - 1, False
        return whole - 0.5 * (self.rounding == "nearest"), True

    def middle_of(self, whole: int) -> float:
        """The quotient half way through this whole count."""
        return (self.start_of(whole)[0] + self.start_of(whole + 1)[0]) / 2

    @property
    def rounded(self) -> str:
        """The words that follow "round" or "rounded"."""
        return _ROUNDED[self.rounding]

    def in_words(self) -> str:
        return f"true count to the {_DECKS_TO[self.decks_to]}, rounded {self.rounded}"
