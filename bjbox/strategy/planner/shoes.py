"""Thousands of shoes, dealt side by side. Each is at a table of its own."""

from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from bjbox.blackjack.cards import DECK, RANKS, CardName, Counts, rank_of
from bjbox.strategy.counts import Count
from bjbox.strategy.solver.draws import Ints

T = TypeVar("T", bound=np.generic)
Singles = NDArray[np.float32]
Cards = NDArray[np.uint8]
Tables = Ints | None
"""Some of the tables, by their places in the arrays. None is all of them."""

_SHUFFLED_AT_ONCE = 256


class Kinds:
    """The cards that the rules or the count tell apart: ten ranks, and Red 7's second seven."""

    def __init__(self, count: Count) -> None:
        examples = {(rank_of(card), count.tag(card)): card for card in reversed(DECK)}
        keys = sorted(examples)
        self.count = count
        self.cards: list[CardName] = [examples[key] for key in keys]
        """Ace first and ten last."""
        self.ranks = np.array([rank for rank, _ in keys])
        self.tags = np.array([tag for _, tag in keys], np.float32)
        self.deck = np.array([keys.index((rank_of(card), count.tag(card))) for card in DECK])
        self.in_a_deck = np.bincount(self.deck)

    def __len__(self) -> int:
        return len(self.cards)

    def running(self, tags_unseen: Singles) -> Singles:
        """`Count.running`, from the sum of the unseen cards' tags."""
        return np.float32(self.count.running((0,) * len(RANKS))) - tags_unseen

    def true(self, tags_unseen: Singles, cards_unseen: Ints) -> Singles:
        """`Count.true`, likewise."""
        per_deck = 52 * tags_unseen / np.maximum(cards_unseen, 1).astype(np.float32)
        return np.where(cards_unseen > 0, np.float32(self.count.imbalance) - per_deck, 0)

    def as_seen(self, unseen: Singles) -> tuple[Count, Counts]:
        """One table's unseen cards by rank, and the count of a player who noticed the suits."""
        cards = np.repeat(self.cards, unseen.astype(int)) if self.count.red_sevens else ()
        by_rank = np.bincount(self.ranks - 1, unseen)
        return self.count.with_unseen(cards), tuple(by_rank.tolist())


def pick(array: NDArray[T], tables: Tables) -> NDArray[T]:
    return array if tables is None else array.take(tables, axis=0)


class Shoes:
    """Deals cards, and adds up the luck that they bring.

    A card's luck is its worth, less the mean worth of all those that could have come instead.
    That averages nothing whatever the worths are, so taking it off a result adds no bias.
    """

    def __init__(self, cards: Cards, kinds: Kinds, random: np.random.Generator) -> None:
        """`cards` is [place, shoe], with the top card last."""
        self.cards, self._kinds, self._random = cards, kinds, random
        self.size, shoes = cards.shape
        self.numbers = np.arange(shoes)
        """Which of the shoes each table has."""
        self.remaining: Ints = np.full(shoes, self.size)
        self.left = np.tile(
            (kinds.in_a_deck * self.size / len(DECK)).astype(np.float32), (shoes, 1)
        )
        """[table, kind]"""
        self.refilled = np.zeros(shoes, bool)
        self.hole: Ints | None = None
        self._row_starts = np.arange(shoes) * len(kinds)
        self.begin_round(cut_card=100)

    @classmethod
    def shuffled(cls, shoes: int, decks: int, kinds: Kinds, random: np.random.Generator) -> Self:
        """The second half are the first half upside down, which saves shuffling them."""
        cards = np.empty((decks * len(DECK), shoes), np.uint8)
        first, second = np.split(cards, 2, axis=1)
        for start in range(0, shoes // 2, _SHUFFLED_AT_ONCE):
            some = first[:, start : start + _SHUFFLED_AT_ONCE].T
            some[:] = random.permuted(np.tile(kinds.deck, (len(some), decks)), axis=1)
        second[:] = first[::-1]
        return cls(cards, kinds, random)

    def __len__(self) -> int:
        return len(self.numbers)

    def begin_round(self, cut_card: int) -> None:
        """Close the tables whose cut card has come out."""
        stay = (100 * (self.size - self.remaining) < cut_card * self.size) & ~self.refilled
        if not stay.all():
            self.numbers, self.remaining = self.numbers[stay], self.remaining[stay]
            self.left, self.refilled = self.left[stay], self.refilled[stay]
        self.luck = np.zeros(len(self), np.float32)
        self._before_round = self.remaining.copy()

    def draw(self, tables: Tables = None, worths: Singles | None = None) -> Ints:
        """The next card at each table. `worths` is [table, kind]."""
        self.refill(tables)
        these = slice(None) if tables is None else tables
        remaining = pick(self.remaining, tables)
        places = (remaining - 1) * self.cards.shape[1] + pick(self.numbers, tables)
        cards: Ints = self.cards.take(places).astype(np.intp)
        if worths is not None:
            mean = np.einsum("ij,ij->i", worths, pick(self.left, tables))
            mean /= remaining.astype(np.float32)
            self.luck[these] += worths.take(self._row_starts[: len(cards)] + cards) - mean
        self.left.ravel()[pick(self._row_starts[: len(self)], tables) + cards] -= 1
        self.remaining[these] = remaining - 1
        return cards

    def turn_hole(self, worths: Singles, ruled_out: Singles) -> Ints:
        """The hole card is any unseen card but those that the peek has `ruled_out`."""
        hole, self.hole = self.hole, None
        assert hole is not None
        at_hole = self._row_starts[: len(self)] + hole
        worth = worths.take(at_hole)
        possible = (self.remaining + 1).astype(np.float32)
        possible -= np.einsum("ij,ij->i", ruled_out, self.left)
        mean = (np.einsum("ij,ij->i", worths, self.left) + worth) / possible
        # After a refill, the hole card did not come from the cards that are left.
        self.luck += (worth - mean) * ((ruled_out.take(at_hole) == 0) & ~self.refilled)
        return hole

    def unseen(self, tables: Ints) -> Singles:
        """[table, kind]: what is left, and the hole card."""
        unseen = self.left.take(tables, axis=0)
        if self.hole is not None:
            unseen.ravel()[self._row_starts[: len(tables)] + self.hole.take(tables)] += 1
        return unseen

    def cards_unseen(self, tables: Ints) -> Ints:
        return pick(self.remaining, tables) + int(self.hole is not None)

    def refill(self, tables: Tables = None) -> None:
        """Where a shoe has run dry, shuffle its discards and go on, as the game's dealer does."""
        if pick(self.remaining, tables).all():
            return
        dry = np.flatnonzero(pick(self.remaining, tables) == 0)
        dry = dry if tables is None else tables[dry]
        # With every card on the table there are no discards, and the dealer opens another deck.
        in_play = self._before_round[dry, None] % self.size
        keys = self._random.random((len(dry), self.size)) + (np.arange(self.size) < in_play)
        cards = np.take_along_axis(self.cards[:, self.numbers[dry]].T, keys.argsort(), axis=1)
        discards = np.arange(self.size) < self.size - in_play
        self.cards[:, self.numbers[dry]] = cards.T
        for kind in range(len(self._kinds)):
            self.left[dry, kind] = ((cards == kind) & discards).sum(axis=1)
        self.remaining[dry] = discards.sum(axis=1)
        self._before_round[dry], self.refilled[dry] = self.size, True
