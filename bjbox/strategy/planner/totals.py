"""Plays shoes to the cut card, and keeps each count's totals."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bjbox.strategy.planner.rounds import Player, Rounds
from bjbox.strategy.planner.rows import Rows
from bjbox.strategy.planner.rule_arrays import RuleArrays
from bjbox.strategy.planner.shoes import Shoes
from bjbox.strategy.planner.worths import Worths
from bjbox.strategy.solver.draws import Floats, Ints

GROUPS = 64
"""The rounds of one shoe are not independent, so errors come from comparing groups of shoes."""


class ByCount(NamedTuple):
    """Each is [sample, row]. Sample 0 is all the groups, and each of the rest leaves one out."""

    frequency: Floats
    edge: Floats
    square: Floats
    """The mean square of a round's result: its variance plus its edge squared."""


def error(samples: Floats) -> Floats:
    """The standard error of a figure that has been worked out for every sample: the jackknife."""
    errors: Floats = np.sqrt((GROUPS - 1) * samples[1:].var(axis=0))
    return errors


class Totals:
    def __init__(
        self, game: RuleArrays, players: Sequence[Player], rows: Rows, cut_card: int
    ) -> None:
        self._game, self._players, self._rows, self._cut_card = game, players, rows, cut_card
        self._worths = Worths(game)
        totals = np.zeros((4, GROUPS, len(rows.counts)))
        self._rounds, self._won, self._squares, self._readings = totals

    @property
    def rounds(self) -> int:
        return int(self._rounds.sum())

    def play(self, shoes: Shoes) -> None:
        """A shoe and its upside-down twin must fall in one group: give a multiple of 2 * GROUPS."""
        kinds, rows = self._game.kinds, self._rows
        groups = shoes.numbers % GROUPS * len(rows.counts)
        _add(self._readings, (rows.readings(shoes.cards) + groups).ravel())
        while len(shoes):
            tags = shoes.left @ kinds.tags
            cells = groups.take(shoes.numbers) + rows.of(tags, shoes.remaining)
            bands = self._worths.band(kinds.true(tags, shoes.remaining))
            won = Rounds(self._game, self._worths, self._players, shoes, bands).play()
            _add(self._rounds, cells)
            _add(self._won, cells, won - shoes.luck)
            _add(self._squares, cells, won * won)
            shoes.begin_round(self._cut_card)

    def by_count(self) -> ByCount:
        rounds, won, squares, readings = map(
            _samples, (self._rounds, self._won, self._squares, self._readings)
        )
        expected = self._rows.expected_readings
        lucky = _shares(readings) - expected / expected.sum()
        frequency = _shares((_shares(rounds) - lucky).clip(min=0) * (rounds > 0))
        return ByCount(frequency, won / rounds.clip(min=1), squares / rounds.clip(min=1))


def _add(totals: Floats, cells: Ints, amounts: Floats | None = None) -> None:
    totals += np.bincount(cells, amounts, totals.size).reshape(totals.shape)


def _samples(groups: Floats) -> Floats:
    total = groups.sum(axis=0)
    return np.vstack([total, total - groups])


def _shares(amounts: Floats) -> Floats:
    shares: Floats = amounts / amounts.sum(axis=1, keepdims=True)
    return shares
