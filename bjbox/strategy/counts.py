"""Counting systems, and the running and true count of a shoe."""

import math
from typing import Literal

from msgspec import Struct

from bjbox.blackjack.cards import Counts, full_shoe

CountName = Literal["hi-lo", "ko", "hi-opt-1", "hi-opt-2", "omega-2", "zen", "halves", "custom"]


class Count(Struct, frozen=True):
    title: str
    tags: tuple[float, ...]
    """What each rank adds to the running count, ace first."""

    @property
    def imbalance(self) -> float:
        """What a whole deck counts to: 0 for a balanced count."""
        return self.sum_of(full_shoe(1))

    def sum_of(self, cards: Counts) -> float:
        # Rounding clears the dust that fractional cards and tags leave.
        return round(sum(tag * many for tag, many in zip(self.tags, cards, strict=True)), 9)

    def running(self, unseen: Counts) -> float:
        """An unbalanced count starts low enough to end the shoe on its imbalance, as KO does."""
        return self.imbalance - self.sum_of(unseen)

    def true(self, unseen: Counts) -> float:
        """The running count for each deck unseen, with an unbalanced count's tags centred."""
        left = sum(unseen)
        return round(self.imbalance - 52 * self.sum_of(unseen) / left, 9) if left else 0.0

    def floored(self, unseen: Counts) -> int:
        """The true count as indices and ramps take it: -0.3 is -1."""
        return math.floor(self.true(unseen))


COUNTS: dict[CountName, Count] = {
    "hi-lo": Count("Hi-Lo", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)),
    "ko": Count("KO", (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1)),
    "hi-opt-1": Count("Hi-Opt I", (0, 0, 1, 1, 1, 1, 0, 0, 0, -1)),
    "hi-opt-2": Count("Hi-Opt II", (0, 1, 1, 2, 2, 1, 1, 0, 0, -2)),
    "omega-2": Count("Omega II", (0, 1, 1, 2, 2, 2, 1, 0, -1, -2)),
    "zen": Count("Zen", (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2)),
    "halves": Count("Halves", (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1)),
}
HI_LO = COUNTS["hi-lo"]
