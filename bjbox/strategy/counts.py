"""Counting systems, and the running and true count of a shoe."""

import math
from typing import Literal

from msgspec import Struct

from bjbox.blackjack import Rules
from bjbox.blackjack.cards import Counts, full_shoe

CountName = Literal["hi-lo", "ko", "hi-opt-1", "hi-opt-2", "omega-2", "zen", "halves", "custom"]

_SHARES = tuple(cards / 52 for cards in full_shoe(1))


class Count(Struct, frozen=True):
    title: str
    tags: tuple[float, ...]
    """What each rank adds to the running count, ace first."""

    @property
    def imbalance(self) -> float:
        """What a whole deck counts to: 0 for a balanced count."""
        return self.sum_of(full_shoe(1))

    @property
    def centred(self) -> list[float]:
        """The tags shifted so that a whole deck counts to 0."""
        shift = self.imbalance / 52
        return [tag - shift for tag in self.tags]

    def covariance(self, other: "Count") -> float:
        """Of the two counts' tags, for a card drawn at random."""
        ranks = zip(_SHARES, self.centred, other.centred, strict=True)
        return sum(share * mine * theirs for share, mine, theirs in ranks)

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

    def tenths(self, unseen: Counts) -> float:
        """The true count to show. +1.96 must not read as the +2 that an index is waiting for."""
        return math.floor(round(self.true(unseen) * 10, 6)) / 10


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


def half_shoe(rules: Rules) -> int:
    """The cards left at the depth that indices are derived for."""
    return 26 * rules.decks


def mean_shoe(count: Count, cards: float, true_count: float) -> Counts:
    """The average make-up of so many unseen cards at this true count."""
    tilt = true_count / 52 / count.covariance(count)
    shares = zip(_SHARES, count.centred, strict=True)
    return tuple(cards * share * max(1 - tag * tilt, 0) for share, tag in shares)


def mean_shoe_running(count: Count, cards: float, running: float) -> Counts:
    """The same, at this running count."""
    return mean_shoe(count, cards, count.imbalance + (running - count.imbalance) * 52 / cards)
