"""Counting systems, and the running and true count of a shoe."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.blackjack import Rules
from bjbox.blackjack.cards import CardName, Counts, full_shoe, rank_of
from bjbox.strategy.arithmetic import Arithmetic, DecksTo, Rounding

CountName = Literal[
    "hi-lo", "ko", "red-7", "ace-five", "hi-opt-1", "hi-opt-2", "omega-2", "zen", "halves", "custom"
]

_DECK = full_shoe(1)
_SHARES = tuple(cards / 52 for cards in _DECK)
_RED_SEVEN = {"7H": 1, "7D": 1, "7S": 0, "7C": 0}


class Count(Struct, frozen=True):
    title: str
    tags: tuple[float, ...]
    """What each rank adds to the running count, ace first."""
    ends_on: float | None = None
    """The running count after a shoe's last card, if that is not what one deck counts to."""
    red_sevens: bool = False
    """A red seven is 1 and a black one 0. The tag, a half, is for a seven of unknown suit."""
    never_divided: bool = False
    """Its players go by the running count, although it is balanced."""
    moved: float = 0
    """How far the player's own starting value is from the usual one."""
    by_suit: float = 0
    """What the suits of the sevens seen so far add to their tags."""
    arithmetic: Arithmetic = Arithmetic()
    """How the player works out a true count."""

    @property
    def imbalance(self) -> float:
        """What a whole deck counts to: 0 for a balanced count."""
        return _imbalance(self.tags)

    @property
    def by_running(self) -> bool:
        """Whether its players bet and play by the running count, and work out no true count."""
        return self.never_divided or bool(self.imbalance)

    @property
    def centred(self) -> list[float]:
        """The tags shifted so that a whole deck counts to 0."""
        shift = self.imbalance / 52
        return [tag - shift for tag in self.tags]

    @property
    def scale(self) -> float:
        """How far its true count swings, where Hi-Lo's is 1."""
        return _scale(self.tags)

    def covariance(self, other: "Count") -> float:
        """Of the two counts' tags, for a card drawn at random."""
        ranks = zip(_SHARES, self.centred, other.centred, strict=True)
        return sum(share * mine * theirs for share, mine, theirs in ranks)

    @property
    def plain(self) -> Self:
        """Without the suits seen or the player's arithmetic, which change no index or ramp."""
        return replace(self, by_suit=0, arithmetic=Arithmetic())

    def tag(self, card: CardName) -> float:
        of_rank = self.tags[rank_of(card) - 1]
        return _RED_SEVEN.get(card, of_rank) if self.red_sevens else of_rank

    def start(self, decks: int) -> float:
        return self.running(full_shoe(decks))

    def starting_at(self, start: float, decks: int) -> Self:
        return replace(self, moved=self.moved + start - self.start(decks))

    def worked_out(self, decks_to: DecksTo | None, rounding: Rounding | None) -> Self:
        """With whichever of these is given."""
        mine = self.arithmetic
        arithmetic = Arithmetic(decks_to or mine.decks_to, rounding or mine.rounding)
        return replace(self, arithmetic=arithmetic)

    def having_seen(self, cards: Iterable[CardName]) -> Self:
        """The count of one who saw the suits of these cards: all those since the shuffle."""
        return replace(self, by_suit=self._suits_add(cards))

    def with_unseen(self, cards: Iterable[CardName]) -> Self:
        """The count of one who saw the suit of every card but these."""
        return replace(self, by_suit=-self._suits_add(cards))

    def doubt(self, decks: int, sevens: float) -> float:
        """How far off the running count may be, after so many sevens of unknown suit."""
        return min(sevens, 4 * decks - sevens) / 2 if self.red_sevens else 0

    def sum_of(self, cards: Counts) -> float:
        # Rounding clears the dust that fractional cards and tags leave.
        return round(sum(tag * many for tag, many in zip(self.tags, cards, strict=True)), 9)

    def running(self, unseen: Counts) -> float:
        return self._end - self.sum_of(unseen) + self.by_suit

    def true(self, unseen: Counts) -> float:
        """The running count for each deck unseen, with an unbalanced count's tags centred."""
        return self.true_at(self.running(unseen), sum(unseen))

    def true_at(self, running: float, cards_left: float) -> float:
        if not cards_left:
            return 0.0
        return round(self.imbalance + 52 * (running - self._end) / cards_left, 9)

    def running_at(self, true_count: float, cards_left: float) -> float:
        return round(self._end + (true_count - self.imbalance) * cards_left / 52, 9)

    def quotient(self, unseen: Counts) -> float:
        """The true count by the decks that the player judges to be left, before it is rounded."""
        return self.true_at(self.running(unseen), self.arithmetic.cards_judged(sum(unseen)))

    def whole(self, unseen: Counts) -> int:
        """The whole true count that the player arrives at, which indices and ramps go by."""
        return self.arithmetic.whole(self.quotient(unseen))

    @property
    def _end(self) -> float:
        return (self.imbalance if self.ends_on is None else self.ends_on) + self.moved

    def _suits_add(self, cards: Iterable[CardName]) -> float:
        return sum(self.tag(card) - self.tag(card[0]) for card in cards) if self.red_sevens else 0


COUNTS: dict[CountName, Count] = {
    "hi-lo": Count("Hi-Lo", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)),
    "ko": Count("KO", (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1)),
    "red-7": Count("Red 7", (-1, 1, 1, 1, 1, 1, 0.5, 0, 0, -1), ends_on=0, red_sevens=True),
    "ace-five": Count("Ace-Five", (-1, 0, 0, 0, 1, 0, 0, 0, 0, 0), never_divided=True),
    "hi-opt-1": Count("Hi-Opt I", (0, 0, 1, 1, 1, 1, 0, 0, 0, -1)),
    "hi-opt-2": Count("Hi-Opt II", (0, 1, 1, 2, 2, 1, 1, 0, 0, -2)),
    "omega-2": Count("Omega II", (0, 1, 1, 2, 2, 2, 1, 0, -1, -2)),
    "zen": Count("Zen", (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2)),
    "halves": Count("Halves", (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1)),
}
HI_LO = COUNTS["hi-lo"]
GROUPS = {1.0: "low", 0.0: "zero", -1.0: "high"}
"""The cards of each Hi-Lo tag."""


def group_of(card: CardName) -> str:
    return GROUPS[HI_LO.tags[rank_of(card) - 1]]


def tenths(true_count: float) -> float:
    """A true count to show. +1.96 must not read as the +2 that an index is waiting for."""
    return math.floor(round(true_count * 10, 6)) / 10


@lru_cache(maxsize=32)
def _imbalance(tags: tuple[float, ...]) -> float:
    return Count("", tags).sum_of(_DECK)


@lru_cache(maxsize=32)
def _scale(tags: tuple[float, ...]) -> float:
    count = Count("", tags)
    return math.sqrt(count.covariance(count) / HI_LO.covariance(HI_LO))


def signed(count: float) -> str:
    """As counts are written: "+2", "0", "-1.5"."""
    return f"{count:+g}" if count else "0"


def half_shoe(rules: Rules) -> int:
    """The cards left at the depth that stands for a whole shoe's play."""
    return 26 * rules.decks


def mean_shoe(count: Count, cards: float, true_count: float, among: Counts = _DECK) -> Counts:
    """The average make-up of so many unseen cards at this true count.

    `among` is what they are drawn from: a shoe, less the cards that are known to be out of it.
    """
    shares = [many / sum(among) for many in among]
    mean = sum(share * tag for share, tag in zip(shares, count.tags, strict=True))
    ranks = [(share, tag - mean) for share, tag in zip(shares, count.tags, strict=True)]
    variance = sum(share * tag * tag for share, tag in ranks)
    # Each rank is thinned in proportion to its tag, until the cards left give the count.
    tilt = (true_count - count.imbalance + 52 * mean) / 52 / variance if variance else 0
    return tuple(cards * share * max(1 - tag * tilt, 0) for share, tag in ranks)


def mean_shoe_running(count: Count, cards: float, running: float, among: Counts = _DECK) -> Counts:
    """The same, at this running count."""
    return mean_shoe(count, cards, count.true_at(running - count.by_suit, cards), among)


def decks_by_eye(decks: int, cards_left: float) -> float:
    """The decks left as a player would judge them: to a half, or to a quarter in a small shoe."""
    step = 26 if decks > 2 else 13
    return max(1, math.floor(cards_left / step + 0.5)) * step / 52


def shoes_by_eye(count: Count, decks: int, unseen: Counts) -> list[Counts]:
    """What a player with the right running count may fairly take the shoe to be: it has the half
    deck on either side of the truth left in it, or in a small shoe the nearest quarter."""
    halves = round(sum(unseen)) / 26
    sizes = {26 * math.floor(halves), 26 * math.ceil(halves), 52 * decks_by_eye(decks, sum(unseen))}
    return [mean_shoe_running(count, size, count.running(unseen)) for size in sorted(sizes - {0})]
