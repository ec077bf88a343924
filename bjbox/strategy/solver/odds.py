"""The chance that a shoe deals the player one set of cards and the dealer another.

Any one order of those cards has the same chance, whoever gets which:

    the product over ranks of falling(in the shoe, dealt) / falling(all cards, all dealt)

This is the inner loop, so it is done for many draws and every dealer's hand at once.
"""

from typing import NamedTuple

import numpy as np

from bjbox.blackjack.cards import RANKS, Counts, Rank
from bjbox.strategy.solver.dealer import Dealer
from bjbox.strategy.solver.draws import DRAWS, SIZE, Floats, Ints, rows_of

MOST_CARDS = 44
"""More than a player, a dealer and the other hands of a split can hold."""
_BLOCK = 24_000
"""Products worked on at a time: few enough to stay in the processor's cache."""


class _Half(NamedTuple):
    """Some of the ranks. Thousands of draws are made of a few hundred low and high halves."""

    ranks: range
    rows: Ints
    """The draws that hold no other rank."""
    place: Ints
    """For every draw, where its half is in `rows`."""

    @classmethod
    def of(cls, ranks: range) -> "_Half":
        return cls(ranks, *np.unique(rows_of(DRAWS * np.isin(RANKS, ranks)), return_inverse=True))


_LOW, _HIGH = _Half.of(range(1, 4)), _Half.of(range(4, 11))


def falling(cards: Floats) -> Floats:
    """[..., k] is cards * (cards - 1) * ... with k factors: the ways to deal k of them in order."""
    factors = cards[..., None] - np.arange(-1, MOST_CARDS - 1)
    factors[..., 0] = 1
    return factors.cumprod(axis=-1)


def one_in(cards: Floats) -> Floats:
    """1 / falling, and 0 past the last card."""
    possible = np.arange(MOST_CARDS) < cards[..., None] + 0.5
    return np.divide(1, falling(cards), out=np.zeros(possible.shape), where=possible)


class Scale(NamedTuple):
    """Stands in for 1 / falling(all cards, all dealt), when more cards of a rank are to follow."""

    rank: Rank
    table: Floats
    """[dealt of that rank, all dealt]"""


class Odds:
    def __init__(self, shoe: Counts, dealer: Dealer, draws: int) -> None:
        """Ready for the first so many draws."""
        self._hands = dealer.hands
        self._sizes = dealer.hands.sum(axis=1)
        self._ways = falling(np.array(shoe, float))
        self.one_in = one_in(np.array(sum(shoe), float))
        self._per_size = self.one_in[np.arange(SIZE[:draws].max() + 1)[:, None] + self._sizes]
        self._low, self._high = self._ways_of(_LOW, draws), self._ways_of(_HIGH, draws)

    def weigh(self, rows: Ints, ledger: Floats, scale: Scale | None = None) -> Floats:
        """[row, upcard]: the ledger's entries, each times the chance of its hand and that draw."""
        hands = slice(-len(ledger), None)
        low, high = self._low[:, hands], self._high[:, hands]
        scales, place = self._scales(rows, hands, scale)
        lows, highs = _LOW.place[rows], _HIGH.place[rows]
        weighed = np.empty((len(rows), ledger.shape[1]))
        step = _BLOCK // len(ledger)
        for start in range(0, len(rows), step):
            block = slice(start, start + step)
            chances = low[lows[block]]
            chances *= high[highs[block]]
            chances *= scales[place[block]]
            weighed[block] = chances @ ledger
        return weighed

    def _ways_of(self, half: _Half, draws: int) -> Floats:
        """[half of a draw, dealer's hand]: the ways to deal both their cards of these ranks."""
        halves = DRAWS[half.rows[half.rows < draws]]
        ways = np.ones((len(halves), len(self._hands)))
        for rank in half.ranks:
            mine, dealers = halves[:, rank - 1], self._hands[:, rank - 1]
            ways *= self._ways[rank - 1][np.arange(mine.max() + 1)[:, None] + dealers][mine]
        return ways

    def _scales(self, rows: Ints, hands: slice, scale: Scale | None) -> tuple[Floats, Ints]:
        """[kind of draw, dealer's hand], and which kind each of the rows is."""
        if scale is None:
            return self._per_size[:, hands], SIZE[rows]
        mine = DRAWS[rows, scale.rank - 1] * MOST_CARDS + SIZE[rows]
        dealers = self._hands[hands, scale.rank - 1] * MOST_CARDS + self._sizes[hands]
        kinds, place = np.unique(mine, return_inverse=True)
        return scale.table.take(kinds[:, None] + dealers), place
