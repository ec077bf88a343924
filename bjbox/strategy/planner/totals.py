"""Plays shoes to the cut card, and keeps each count's totals."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bjbox.strategy.planner.next_card import NextCardValues
from bjbox.strategy.planner.rounds import Rounds, Strategy
from bjbox.strategy.planner.rows import Rows
from bjbox.strategy.planner.rule_arrays import RuleArrays
from bjbox.strategy.planner.shoes import Shoes
from bjbox.strategy.solver.draws import Floats, Ints

GROUPS = 256
"""The rounds of one shoe are not independent, so errors come from comparing groups of shoes."""


class ByCount(NamedTuple):
    """Each is [sample, row]. Sample 0 is all the groups, and each of the rest leaves one out."""

    frequency: Floats
    edge: Floats
    """What a round wins with one unit on each hand."""
    square: Floats
    """The mean square of a round's result: its variance plus its edge squared."""


def error(samples: Floats) -> Floats:
    """The standard error of a figure that has been worked out for every sample: the jackknife."""
    errors: Floats = np.sqrt((GROUPS - 1) * samples[1:].var(axis=0))
    return errors


class SimulatedTable(NamedTuple):
    """All that dealing needs, apart from the shoes."""

    game: RuleArrays
    worths: NextCardValues
    players: Sequence[Strategy]
    rows: Rows
    cut_card: int


class Totals:
    def __init__(self, table: SimulatedTable, hands: Ints) -> None:
        """`hands` is how many the player plays in each row."""
        self._table, self.hands = table, hands
        self.shoes, self.rounds = 0, 0
        """`rounds` includes those that were dealt again."""
        totals = np.zeros((5, GROUPS, len(hands)))
        self._met, self._readings, self._weights, self._won, self._squares = totals

    @property
    def met(self) -> int:
        """The rounds that the shoes held, each counted once."""
        return int(self._met.sum())

    def play(self, shoes: Shoes, repeats: Floats) -> Iterator[int]:
        """Plays them to the end, and after each round yields at how many tables it was dealt.

        A shoe and its upside-down twin must fall in one group, so give a multiple of 2 * GROUPS.
        `repeats` says for each row how many times a round should be dealt, at an average depth.
        """
        game, worths, players, rows, cut_card = self._table
        groups = shoes.numbers % GROUPS * len(rows.counts)
        for reading in rows.readings(shoes.cards):
            _add(self._readings, groups + reading)
        self.shoes += len(shoes)
        noise = _noise(shoes.size, cut_card)
        while len(shoes):
            row = rows.of(shoes.tags_unseen(), shoes.remaining)
            cells, wanted = groups.take(shoes.numbers) + row, repeats.take(row)
            times = (wanted * noise.take(shoes.remaining) + 0.5).astype(np.intp).clip(1, None)
            # Rounds of one row must weigh the same at any depth, however often they are dealt.
            weights = wanted.clip(min=1)
            _add(self._met, cells)
            _add(self._weights, cells, weights)
            tables = shoes.repeat(times)
            cells, weights = cells.take(tables), (weights / times).take(tables)
            two_hands = (self.hands.take(row) > 1).take(tables)
            won = Rounds(game, worths, players, shoes, two_hands).play()
            _add(self._won, cells, (won - shoes.luck) * weights)
            _add(self._squares, cells, won * won * weights)
            self.rounds += len(shoes)
            shoes.begin_round(cut_card)
            yield len(tables)

    def by_count(self) -> ByCount:
        met, readings, weights, won, squares = map(
            _samples, (self._met, self._readings, self._weights, self._won, self._squares)
        )
        expected = self._table.rows.expected_readings
        lucky = _shares(readings) - expected / expected.sum()
        frequency = _shares((_shares(met) - lucky).clip(min=0) * (met > 0))
        return ByCount(frequency, won / weights.clip(min=1), squares / weights.clip(min=1))


def _noise(size: int, cut_card: int) -> Floats:
    """By the cards left, the luck that the worths fail to take out, where 1 is the average.

    It grows with how far the shares of the ranks have strayed from those of a full shoe.
    """
    left = np.arange(size + 1).clip(min=12)
    noise = np.sqrt((size - left + 6) / (left - 4))
    relative: Floats = noise / noise[size - size * cut_card // 100 :].mean()
    # Without a limit, the last cards of a shoe would be copied so often that memory ran short.
    return relative.clip(max=2)


def _add(totals: Floats, cells: Ints, amounts: Floats | None = None) -> None:
    totals += np.bincount(cells, amounts, totals.size).reshape(totals.shape)


def _samples(groups: Floats) -> Floats:
    total = groups.sum(axis=0)
    return np.vstack([total, total - groups])


def _shares(amounts: Floats) -> Floats:
    shares: Floats = amounts / amounts.sum(axis=1, keepdims=True)
    return shares
