"""What the screens ask of the solver, and what comes back. No NumPy: the daemon imports this."""

import math
from typing import Generic, Literal, Self, TypeVar

from msgspec import Struct
from msgspec.structs import force_setattr

from bjbox.blackjack import Action, Round, Rules
from bjbox.blackjack.cards import Counts, Rank, rank_of
from bjbox.strategy.bets import Ramp
from bjbox.strategy.counts import Count, signed

Standard = Literal["exact", "indices", "basic"]
When = Literal[">=", ">", "<", "<="]
A = TypeVar("A", covariant=True)

_IN_WORDS = {
    ">=": "at a {} count of {} or more",
    ">": "above a {} count of {}",
    "<": "below a {} count of {}",
    "<=": "at a {} count of {} or less",
}


class Index(Struct, frozen=True):
    """Take `action` when the true count is at or above `index`, or as `when` says."""

    hand: str
    """A total such as "16", a soft hand "A,7", a pair "T,T", or "insurance"."""
    dealer: str
    action: Action
    index: float
    when: When = ">="
    running: bool = False
    """It is a running count instead."""
    own: bool = False
    """The player wrote it."""

    @property
    def below(self) -> bool:
        return self.when in ("<", "<=")

    def level(self, count: Count, unseen: Counts) -> float:
        """The count that it goes by, before any rounding."""
        if self.running:
            return count.running(unseen)
        # A player who never divides is given the running count that reaches the true count.
        return count.true(unseen) if count.by_running else count.quotient(unseen)

    def boundary(self, count: Count) -> tuple[float, bool]:
        """The `level` at which the play changes, and whether that level is on the upper side."""
        included = self.when in (">=", "<")
        # No whole count can tell +2.5 from +2.4, or say whether a count is positive, as "0+" asks.
        needs_fractions = self.index % 1 or (self.index == 0 and not included)
        if needs_fractions or count.by_running or count.arithmetic.rounding == "down":
            return self.index, included
        return count.arithmetic.start_of(int(self.index) + (not included))

    def holds(self, count: Count, unseen: Counts) -> bool:
        level, (boundary, included) = self.level(count, unseen), self.boundary(count)
        return (level >= boundary if included else level > boundary) != self.below

    def shown(self, count: Count, cards_left: float) -> float:
        """As its players know it: for some counts, the running count that reaches it."""
        if self.running or not count.by_running:
            return self.index
        return math.ceil(count.running_at(self.index, cards_left))

    def condition(self, count: Count, cards_left: float, *, words: bool = False) -> str:
        """When it holds: "TC>=+3", or in words "at a true count of +3 or more"."""
        number = signed(self.shown(count, cards_left))
        if words:
            return _IN_WORDS[self.when].format("running" if count.by_running else "true", number)
        return f"{'RC' if count.by_running else 'TC'}{self.when}{number}"


class OwnIndex(Struct, frozen=True):
    """An index as the player wrote it, naming the play on either side of that count."""

    hand: str
    dealer: str
    action: Action
    index: float
    when: When | None = None
    """None for a bare number."""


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


class Chart(Struct, frozen=True, omit_defaults=True):
    """Each row has a cell ("H", "Dh", "Rp") for the upcards 2 to 9, T and A."""

    hard: dict[str, list[str]]
    soft: dict[str, list[str]]
    pairs: dict[str, list[str]]
    by_cards: dict[str, list[str]] = {}
    """The rows that a Charlie changes: "16 (4 cards)", "A,8 (3 cards)"."""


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
    own: tuple[OwnIndex, ...] = ()
    """The player's own indices, which replace the derived ones."""
    top: int | Literal["own"] | None = None
    """Use only so many indices, those that gain most, or only the player's own. Every other hand
    is played by the chart."""


class WhatToPlay(Question[Advice], frozen=True):
    rules: Rules
    spot: Spot
    unseen: Counts
    """With this hand and the upcard already gone, and the hole card still in."""
    method: Method


class WhatByEye(Question[set[Action]], frozen=True):
    """The plays that the indices give a player who can only judge the decks left."""

    asked: WhatToPlay


class BustOdds(Struct, frozen=True):
    hit_busts: float
    dealer_busts: float
    standing_needs_a_bust: bool


class WhatBustOdds(Question[BustOdds], frozen=True):
    """The chances that a hint gives as its reason."""

    rules: Rules
    spot: Spot
    unseen: Counts


class WhatEdge(Question[float], frozen=True):
    """The exact value of the next round, per unit bet."""

    rules: Rules
    unseen: Counts


class WhatSideEdges(Question[dict[str, float]], frozen=True):
    """The exact value of each of these side bets, per unit bet."""

    names: tuple[str, ...]
    decks: int
    seen: tuple[str, ...]


class WhatRamp(Question[Ramp], frozen=True):
    """The default bet ramp."""

    rules: Rules
    count: Count

    def __post_init__(self) -> None:
        # What changes no ramp must not make it a new question.
        force_setattr(self, "count", self.count.plain)


class WhatIndices(Question[tuple[Index, ...]], frozen=True):
    """The indices that a method keeps, from the one that gains most."""

    rules: Rules
    method: Method


class WhatChart(Question[Chart], frozen=True):
    rules: Rules
