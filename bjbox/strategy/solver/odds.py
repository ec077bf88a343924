"""The chance that a shoe deals the player one set of cards and the dealer another.

Any one order of those cards has the same chance, whoever gets which:

    the product over ranks of falling(in the shoe, dealt) / falling(all cards, all dealt)

This is the inner loop, so it is done for many draws, several shoes and every dealer's hand at once.
"""

from typing import NamedTuple

import numpy as np

from bjbox.blackjack.cards import RANKS, Rank
from bjbox.strategy.solver.dealer import Dealer
from bjbox.strategy.solver.draws import DRAWS, PIPS, SIZE, Bools, Floats, Ints, rows_of

MOST_CARDS = 44
"""More than a player, a dealer and the other hands of a split can hold."""
_MOST_DEALERS = 14
"""More cards than a dealer can hold."""
_DEALT = np.arange(MOST_CARDS)
_BLOCK = 320_000
"""The bytes worked on at a time: few enough to stay in the processor's cache."""


class _Step(NamedTuple):
    """Adds one more rank to the parts of the draws."""

    rank: Rank
    rows: Ints
    """[part]: the draws that hold no rank but this one and those before it."""
    many: Ints
    """[part]: its cards of this rank."""
    before: Ints
    """[part]: where the rest of it is among the last step's parts."""


def _steps(ranks: tuple[Rank, ...]) -> tuple[list[_Step], Ints]:
    """The steps that list all that draws hold of these ranks, and where each draw's part is."""
    steps, place = [], np.zeros(len(DRAWS), np.intp)
    for added, rank in enumerate(ranks, start=1):
        parts = rows_of(DRAWS * np.isin(RANKS, ranks[:added]))
        rows, after = np.unique(parts, return_inverse=True)
        steps.append(_Step(rank, rows, DRAWS[rows, rank - 1], place[rows]))
        place = after
    return steps, place


# Thousands of draws are made of a few hundred low parts and high parts.
_LOW, _LOW_PART = _steps((1, 2))
_HIGH, _HIGH_PART = _steps((10, 9, 8, 7, 6, 5, 4, 3))


def falling(cards: Floats, most: int = MOST_CARDS) -> Floats:
    """[..., k] is cards * (cards - 1) * ... with k factors: the ways to deal k of them in order."""
    factors = cards[..., None] - (_DEALT[:most] - 1)
    factors[..., 0] = 1
    return factors.cumprod(axis=-1)


def one_in(cards: Floats, most: int = MOST_CARDS) -> Floats:
    """1 / falling, and 0 past the last card."""
    possible = _DEALT[:most] < cards[..., None] + 0.5
    return np.divide(1, falling(cards, most), out=np.zeros(possible.shape), where=possible)


class Following(NamedTuple):
    """More cards of some rank are to be dealt after the draws, which changes their chances."""

    ranks: Ints
    """[case]"""
    tables: Floats
    """[shoe, case, dealt of its rank, all dealt]: what stands in for 1 / falling."""
    case: Ints
    """[row]"""

    def of(self, rows: Ints | Bools) -> "Following":
        return self._replace(case=self.case[rows])


class Odds:
    """Results are [row, column]. The columns are the first shoe's upcards, then the second's..."""

    def __init__(self, shoes: Floats, dealer: Dealer, draws: int, rough: bool = False) -> None:
        """`shoes` is [shoe, rank]. It is ready for the first so many draws.

        `rough` works in single precision, which keeps six digits and takes half the time.
        """
        self.dealer, self._shoes, self._draws = dealer, len(shoes), draws
        self._sizes = dealer.hands.sum(axis=1)
        self._type = np.float32 if rough else np.float64
        # The ways would overflow single precision, so they are divided by so much for each card,
        # and the scales are multiplied by the same. A power of two loses no digits.
        self._shrunk = 2.0 ** (int(shoes.sum(axis=1).max() / 13).bit_length() * _DEALT)
        by_rank = self._by_both(falling(shoes.T) / self._shrunk)
        self._low, self._high = self._ways_of(_LOW, by_rank), self._ways_of(_HIGH, by_rank)
        by_size = self._by_both(one_in(shoes.sum(axis=1)) * self._shrunk)
        self._by_size = by_size.take(self._sizes, axis=2)

    def weigh(self, rows: Ints, ledger: Floats, following: Following | None = None) -> Floats:
        """The ledger's entries, each times the chance of its hand and that draw."""
        return self._weigh(rows, ledger, *self._scales(rows, len(ledger), following))

    def returns(self, rows: Ints, strength: Ints, following: Following | None = None) -> Floats:
        """What comes back from standing. Each row is weighed by the ledger for its `strength`."""
        scales, kinds = self._scales(rows, len(self._sizes), following)
        returns = np.empty((len(rows), self._shoes * self.dealer.dealt.shape[1]))
        for mine, ledger in self.dealer.returns.items():
            (these,) = (strength == mine).nonzero()
            if these.size:
                returns[these] = self._weigh(rows[these], ledger, scales, kinds[these])
        return returns

    def _weigh(self, rows: Ints, ledger: Floats, scales: Floats, kinds: Ints) -> Floats:
        shoes, (hands, upcards) = self._shoes, ledger.shape
        low, high, scales = (table[..., -hands:] for table in (self._low, self._high, scales))
        lows, highs = _LOW_PART[rows], _HIGH_PART[rows]
        ledger = ledger.astype(self._type, copy=False)
        weighed = np.empty((len(rows), shoes * upcards), self._type)
        step = _BLOCK // (shoes * hands * ledger.itemsize) + 1
        for start in range(0, len(rows), step):
            block = slice(start, start + step)
            chances = low[lows[block]]
            chances *= high[highs[block]]
            chances *= scales[kinds[block]]
            np.dot(chances.reshape(-1, hands), ledger, out=weighed[block].reshape(-1, upcards))
        return weighed.astype(float, copy=False)

    def _scales(self, rows: Ints, hands: int, following: Following | None) -> tuple[Floats, Ints]:
        """What turns ways into chances, by [kind of draw, shoe, dealer's hand]; each row's kind."""
        if following is None:
            return self._by_size, SIZE[rows]
        ranks, tables, case = following
        mine = (case * MOST_CARDS + DRAWS[rows, ranks[case] - 1]) * MOST_CARDS + SIZE[rows]
        dealers = self.dealer.hands[-hands:, ranks - 1].T * MOST_CARDS + self._sizes[-hands:]
        kinds, place = np.unique(mine, return_inverse=True)
        flat = (tables * self._shrunk).reshape(len(tables), -1)
        scales = flat.take(kinds[:, None] + dealers[kinds // MOST_CARDS**2], axis=1)
        return scales.swapaxes(0, 1).astype(self._type, order="C", copy=False), place

    def _ways_of(self, steps: list[_Step], by_rank: Floats) -> Floats:
        """[part of a draw, shoe, dealer's hand]: the ways to deal their cards of these ranks."""
        ways = np.ones((1, self._shoes, len(self._sizes)), self._type)
        for rank, rows, many, before in steps:
            parts = rows.searchsorted(self._draws)
            dealers = self.dealer.hands[:, rank - 1]
            of_rank = by_rank[rank - 1, : PIPS[self._draws - 1] // rank + 1].take(dealers, axis=2)
            ways = ways.take(before[:parts], axis=0)
            ways *= of_rank.take(many[:parts], axis=0)
        return ways

    def _by_both(self, table: Floats) -> Floats:
        """From [..., shoe, cards] to [..., the player's cards, shoe, the dealer's cards]."""
        both = table[..., _DEALT[: PIPS[self._draws - 1] + 1, None] + _DEALT[:_MOST_DEALERS]]
        return both.swapaxes(-2, -3).astype(self._type, order="C")
