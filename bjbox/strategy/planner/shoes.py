"""Thousands of shoes, dealt side by side. Each is at a table of its own."""

from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from bjbox.blackjack.cards import DECK
from bjbox.strategy.planner.kinds import Kinds, Singles
from bjbox.strategy.solver.draws import Bools, Ints

T = TypeVar("T", bound=np.generic)
Cards = NDArray[np.uint8]
Tables = Ints | None
"""Some of the tables, by their places in the arrays. None is all of them."""

_SHUFFLED_AT_ONCE = 256
_BOTTOM = 255
"""Lies under each shoe's last card."""


def pick(array: NDArray[T], tables: Tables) -> NDArray[T]:
    return array if tables is None else array.take(tables, axis=0)


class Shoes:
    """Deals cards, and adds up the luck that they bring.

    A card's luck is its worth, less the mean worth of all those that could have come instead.
    That averages nothing whatever the worths are, so taking it off a result adds no bias.
    """

    def __init__(self, cards: Cards, kinds: Kinds, random: np.random.Generator) -> None:
        """`cards` is [shoe, place], with the top card first and one spare place at the end."""
        self._kinds, self._random = kinds, random
        shoes, self.size = len(cards), cards.shape[1] - 1
        cards[:, -1] = _BOTTOM
        self.cards = cards
        """A table whose shoe runs dry is given a new row, for its shuffled discards."""
        self.numbers = np.arange(shoes)
        """Which of the shoes each table began with."""
        self._next = self.numbers * (self.size + 1)
        """[table]: where its next card is, in all the rows run together."""
        self.remaining: Ints = np.full(shoes, self.size)
        full = kinds.in_a_deck * self.size / len(DECK)
        self.left = np.tile(full.astype(np.float32), (shoes, 1))
        """[table, kind]"""
        self.hole: Ints | None = None
        self._originals = shoes
        self._begin()

    @classmethod
    def shuffled(cls, shoes: int, decks: int, kinds: Kinds, random: np.random.Generator) -> Self:
        """The second half are the first half upside down, which saves shuffling them."""
        cards = np.empty((shoes, decks * len(DECK) + 1), np.uint8)
        first, second = np.split(cards[:, :-1], 2)
        for start in range(0, shoes // 2, _SHUFFLED_AT_ONCE):
            some = first[start : start + _SHUFFLED_AT_ONCE]
            some[:] = random.permuted(np.tile(kinds.deck, (len(some), decks)), axis=1)
        second[:] = first[:, ::-1]
        return cls(cards, kinds, random)

    def __len__(self) -> int:
        return len(self.numbers)

    def begin_round(self, cut_card: int) -> None:
        """Close the copies, and the tables whose cut card has come out."""
        stay = (100 * (self.size - self.remaining) < cut_card * self.size) & ~self._refilled
        self._keep(np.flatnonzero(stay[: self._originals]))
        self._originals = len(self)
        self._begin()

    def repeat(self, times: Ints) -> Ints:
        """Has this round dealt so many times at each table. Returns the table that each copies.

        Each copy has its unseen cards cut at another depth. They are as likely to lie in that
        order as in any other, so it deals one more fair round from the same cards.
        """
        originals = np.arange(len(self))
        copies = np.repeat(originals, times - 1)
        turn = np.arange(1, len(copies) + 1) - (np.cumsum(times - 1) - (times - 1)).take(copies)
        tables = np.concatenate([originals, copies])
        if copies.size:
            depths = turn * self.remaining.take(copies) // times.take(copies)
            self._keep(tables)
            self._begin()
            self._next[len(originals) :] += depths
        return tables

    def _keep(self, tables: Ints) -> None:
        self.numbers, self._next = self.numbers.take(tables), self._next.take(tables)
        self.remaining, self.left = self.remaining.take(tables), self.left.take(tables, axis=0)

    def _begin(self) -> None:
        self.luck = np.zeros(len(self), np.float32)
        self._refilled = np.zeros(len(self), bool)
        self._first = self._next.copy()
        """[table]: where the cards began that were left before this round."""
        self._starts = np.arange(len(self)) * len(self._kinds)

    def draw(self, tables: Tables = None, worths: Singles | None = None) -> Ints:
        """The next card at each table. With `worths`, by [table, kind], its luck is added up."""
        cards, places, remaining = self._top(tables)
        if worths is not None:
            self._add_luck(tables, worths, cards, remaining)
        starts = self._starts if tables is None else tables * len(self._kinds)
        np.subtract.at(self.left.ravel(), starts + cards, np.float32(1))
        if tables is None:
            self._next += 1
            self.remaining -= 1
        else:
            self._next[tables], self.remaining[tables] = places + 1, remaining - 1
        return cards

    def add_luck(self, tables: Tables, worths: Singles) -> None:
        """Adds the luck of the card that is about to be drawn. A table may be given many times."""
        cards, _, remaining = self._top(tables)
        self._add_luck(tables, worths, cards, remaining)

    def deal_hole(self, sought: Ints, worth: Singles) -> Ints:
        """Until it is turned, all that matters is whether it is the kind that has this `worth`."""
        self.refill()
        chance = self.left.take(self._starts + sought) / self.remaining.astype(np.float32)
        self.hole = self.draw()
        self.luck += worth * ((self.hole == sought) - chance)
        return self.hole

    def add_hole_luck(self, tables: Ints, worths: Singles, ruled_out: Ints, peeked: Bools) -> None:
        """The hole card is any unseen card, except the kind that is ruled out where `peeked`."""
        assert self.hole is not None
        hole, left = self.hole.take(tables), self.left.take(tables, axis=0)
        starts = self._starts_of(len(tables))
        worth = worths.take(starts + hole)
        possible = (self.remaining.take(tables) + 1).astype(np.float32)
        possible -= left.take(starts + ruled_out) * peeked
        mean = (np.einsum("ij,ij->i", worths, left) + worth) / possible
        # After a refill, the hole card did not come from the cards that are left.
        counted = ~(peeked & (hole == ruled_out) | self._refilled.take(tables))
        np.add.at(self.luck, tables, (worth - mean) * counted)

    def turn_hole(self) -> Ints:
        hole, self.hole = self.hole, None
        assert hole is not None
        return hole

    def unseen(self, tables: Ints) -> Singles:
        """[table, kind]: what is left, and the hole card."""
        unseen = self.left.take(tables, axis=0)
        if self.hole is not None:
            unseen.ravel()[self._starts[: len(tables)] + self.hole.take(tables)] += 1
        return unseen

    def cards_unseen(self, tables: Tables = None) -> Ints:
        return pick(self.remaining, tables) + int(self.hole is not None)

    def tags_unseen(self, tables: Tables = None) -> Singles:
        tags: Singles = pick(self.left, tables) @ self._kinds.tags
        return tags if self.hole is None else tags + self._kinds.tags.take(pick(self.hole, tables))

    def refill(self, tables: Tables = None) -> None:
        """Where a shoe has run dry, shuffle its discards and go on, as the game's dealer does."""
        if pick(self.remaining, tables).all():
            return
        dry = np.flatnonzero(pick(self.remaining, tables) == 0)
        dry = dry if tables is None else np.unique(tables[dry])
        shoe, dealt = np.divmod(self._first[dry], self.size + 1)
        # With every card on the table there are no discards, and the dealer opens another deck.
        discards = np.where(dealt > 0, dealt, self.size)
        is_discard = np.arange(self.size + 1) < discards[:, None]
        cards = self.cards[shoe]
        for start in range(0, len(dry), _SHUFFLED_AT_ONCE):
            some = slice(start, start + _SHUFFLED_AT_ONCE)
            keys = np.where(is_discard[some], self._random.random(cards[some].shape), 1)
            cards[some] = np.take_along_axis(cards[some], keys.argsort(kind="stable"), axis=1)
        for kind in range(len(self._kinds)):
            self.left[dry, kind] = ((cards == kind) & is_discard).sum(axis=1)
        self._first[dry] = self._next[dry] = self.cards.size + np.arange(len(dry)) * (self.size + 1)
        self.cards = np.concatenate([self.cards, cards])
        self.remaining[dry], self._refilled[dry] = discards, True

    def _top(self, tables: Tables) -> tuple[Ints, Ints, Ints]:
        """Each table's next card, where that is, and how many cards the table has."""
        if not (remaining := pick(self.remaining, tables)).all():
            self.refill(tables)
            remaining = pick(self.remaining, tables)
        places = pick(self._next, tables)
        cards = self.cards.take(places)
        # A shoe that was cut goes on from the bottom to the cards that lay above the cut.
        if (ended := np.flatnonzero(cards == _BOTTOM)).size:
            places[ended] = self._first[ended if tables is None else tables[ended]]
            cards[ended] = self.cards.take(places[ended])
        return cards.astype(np.intp), places, remaining

    def _add_luck(self, tables: Tables, worths: Singles, cards: Ints, remaining: Ints) -> None:
        mean = np.einsum("ij,ij->i", worths, pick(self.left, tables))
        mean /= remaining.astype(np.float32)
        luck = worths.take(self._starts_of(len(cards)) + cards) - mean
        if tables is None:
            self.luck += luck
        else:
            np.add.at(self.luck, tables, luck)

    def _starts_of(self, rows: int) -> Ints:
        """Where each row begins in an array by [row, kind]."""
        return self._starts[:rows] if rows <= len(self) else np.arange(rows) * len(self._kinds)
