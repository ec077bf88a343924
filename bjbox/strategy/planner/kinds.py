"""The kinds of card that a plan tells apart, and the count of many shoes at once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bjbox.blackjack.cards import DECK, RANKS, CardName, Counts, rank_of
from bjbox.strategy.counts import Count
from bjbox.strategy.solver.draws import Ints

Singles = NDArray[np.float32]

NUDGE = 1e-4
"""Less than any real gap between a count and a whole number, and more than rounding leaves."""
_MOST_CARDS = 8 * len(DECK)


class _Division:
    """Turns the sum of the unseen cards' tags into a true count."""

    def __init__(self, count: Count, divisors: Sequence[float]) -> None:
        """`divisors` says, for each number of unseen cards, how many the player takes it to be."""
        self._imbalance = np.float32(count.imbalance)
        self._per_tag = np.array([52 / cards if cards else 0 for cards in divisors], np.float32)

    def __call__(self, tags_unseen: Singles, cards_unseen: Ints) -> Singles:
        counts: Singles = -tags_unseen * self._per_tag.take(cards_unseen)
        if self._imbalance:
            counts += self._imbalance * (cards_unseen > 0)
        return counts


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
        sizes = range(_MOST_CARDS + 1)
        self._exact = _Division(count, sizes)
        self._judged = _Division(count, [count.arithmetic.cards_judged(size) for size in sizes])

    def __len__(self) -> int:
        return len(self.cards)

    def running(self, tags_unseen: Singles) -> Singles:
        """`Count.running`, from the sum of the unseen cards' tags."""
        return np.float32(self.count.running((0,) * len(RANKS))) - tags_unseen

    def true(self, tags_unseen: Singles, cards_unseen: Ints) -> Singles:
        """`Count.true`, likewise."""
        return self._exact(tags_unseen, cards_unseen)

    def quotient(self, tags_unseen: Singles, cards_unseen: Ints) -> Singles:
        """`Count.quotient`, likewise."""
        return self._judged(tags_unseen, cards_unseen)

    def by_rank(self, unseen: Singles) -> Counts:
        """One table's unseen cards, as the solver takes them."""
        return tuple(np.bincount(self.ranks - 1, unseen).tolist())
