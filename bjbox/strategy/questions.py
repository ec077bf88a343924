"""What the screens ask of the solver, and what comes back. No NumPy: the daemon imports this."""

import math
from typing import Generic, Literal, Self, TypeVar

from msgspec import Struct

from bjbox.blackjack import Action, Round, Rules
from bjbox.blackjack.cards import Counts, Rank, rank_of
from bjbox.strategy.counts import Count

Standard = Literal["exact", "indices", "basic"]
A = TypeVar("A", covariant=True)


class Index(Struct, frozen=True):
    """Take `action` at or above this true count."""

    hand: str
    """A total such as "16", a soft hand "A,7", a pair "T,T", or "insurance"."""
    dealer: str
    action: Action
    index: int
    running: bool = False
    """It is a running count instead, as an index learnt for an unbalanced count is."""

    def margin(self, count: Count, unseen: Counts) -> float:
        """How far the count is past it: the action is taken at 0 or more."""
        return (count.running(unseen) if self.running else count.floored(unseen)) - self.index

    def shown(self, count: Count, cards_left: float) -> int:
        """As its users know it: with an unbalanced count, the running count that reaches it."""
        if self.running or not count.imbalance:
            return self.index
        running = count.imbalance + (self.index - count.imbalance) * cards_left / 52
        return math.ceil(round(running, 9))


def best_of(values: dict[Action, float]) -> Action:
    """Of plays that differ only by rounding, the first: stand comes before hit."""
    return max(values, key=lambda action: round(values[action], 12))


class Advice(Struct, frozen=True):
    action: Action
    """The play by the standard that was asked for."""
    values: dict[Action, float]
    """The exact value of each legal action, per unit of the hand's bet."""
    index: Index | None = None
    """The index that bears on this play, when the standard is "indices" and there is one."""

    @property
    def best(self) -> Action:
        return best_of(self.values)

    @property
    def cost(self) -> float:
        """What the advised play gives up against the exact one, per unit of the hand's bet."""
        return round(self.values[self.best] - self.values[self.action], 12)


class Chart(Struct, frozen=True):
    """Each row has a cell ("H", "Dh", "Rp") for the upcards 2 to 9, T and A."""

    hard: dict[str, list[str]]
    soft: dict[str, list[str]]
    pairs: dict[str, list[str]]


class Question(Struct, Generic[A], frozen=True):
    """Equal questions have equal answers, so answers are remembered but never saved."""


class Spot(Struct, frozen=True):
    """A choice that a player faces: a play, or insurance."""

    ranks: tuple[Rank, ...]
    upcard: Rank
    legal: tuple[Action, ...]
    hands: int = 1
    """How many hands the seat holds; more than one means that this came from a split."""

    @classmethod
    def of(cls, round: Round) -> Self:
        ranks = tuple(rank_of(card) for card in round.hand.cards)
        hands = len(round.hands_of(round.hand.seat))
        return cls(ranks, rank_of(round.dealer[0]), round.legal, hands)


class Method(Struct, frozen=True):
    """How a play is chosen."""

    standard: Standard
    count: Count
    learnt: tuple[Index, ...] = ()
    """The player's own indices, which replace the derived ones."""


class WhatToPlay(Question[Advice], frozen=True):
    rules: Rules
    spot: Spot
    unseen: Counts
    """With this hand and the upcard already gone, and the hole card still in."""
    method: Method


class WhatEdge(Question[float], frozen=True):
    """The exact value of the next round, per unit bet."""

    rules: Rules
    unseen: Counts


class WhatChart(Question[Chart], frozen=True):
    rules: Rules
