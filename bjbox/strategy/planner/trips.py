"""The chances for a short trip, found by playing many such trips.

The formulas in chances.py take large and small bets to be evenly mixed. But large bets come in
runs, and a few shoes may bring none, so over an hour the formulas can be ten points out.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from bjbox.strategy.planner.kinds import Singles
from bjbox.strategy.planner.rounds import Rounds
from bjbox.strategy.planner.shoes import Shoes
from bjbox.strategy.planner.totals import SimulatedTable
from bjbox.strategy.solver.draws import Floats, Ints

TRIP_SHOES, TRIPS = 16_384, 20_000
"""Each trip is made of shoes picked at random from so many."""
LONGEST_TRIP = 250
"""In shoes. Over more than this, the bets are well enough mixed for the formulas."""


class Trips:
    def __init__(self, table: SimulatedTable, hands: Ints, seed: int) -> None:
        self._table, self._hands, self._seed = table, hands, seed
        self._luck = np.zeros(len(hands))
        """[row]"""
        self._rounds: list[tuple[NDArray[np.int16], NDArray[np.int16], Singles]] = []
        """For each round of a shoe: the shoes that reach it, their rows, and what a unit wins."""

    def play(self, shoes: Shoes) -> Iterator[int]:
        """Plays them to the end, and after each round yields at how many tables it was dealt."""
        game, worths, players, rows, cut_card = self._table
        while len(shoes):
            row = rows.of(shoes.tags_unseen(), shoes.remaining)
            won = Rounds(game, worths, players, shoes, self._hands.take(row) > 1).play()
            self._rounds.append(
                (shoes.numbers.astype(np.int16), row.astype(np.int16), won.astype(np.float32))
            )
            self._luck += np.bincount(row, shoes.luck, len(self._luck))
            yield len(shoes)
            shoes.begin_round(cut_card)

    def chances(self, bets: Floats, bankroll: float, rounds: int) -> tuple[float, float]:
        """Of losing the bankroll, and of ending ahead without having lost it. `bets` are by row."""
        paths, lengths = self._paths(bets)
        lows, random = np.minimum.accumulate(paths, axis=1), np.random.default_rng(self._seed)
        (won, lowest), left = np.zeros((2, TRIPS)), np.full(TRIPS, rounds)
        while left.any():
            shoe = random.integers(len(paths), size=TRIPS)
            played = np.minimum(left, lengths[shoe])
            lowest = np.minimum(lowest, won + lows[shoe, played])
            won += paths[shoe, played]
            left -= played
        # Real results move in half bets, so each limit is put half way between two of them.
        margin = bets[bets > 0].min() / 4
        lost = lowest < margin - bankroll
        return float(lost.mean()), float(np.mean((won > margin) & ~lost))

    def _paths(self, bets: Floats) -> tuple[Floats, Ints]:
        """[shoe, rounds played]: what has been won so far. And how many rounds each shoe has."""
        # These shoes are a little luckier or unluckier than the game, and every trip shares that.
        luck = self._luck @ bets / (sum(bets[row].sum() for _, row, _ in self._rounds) or 1)
        results, lengths = (
            np.zeros((TRIP_SHOES, len(self._rounds) + 1)),
            np.zeros(TRIP_SHOES, np.intp),
        )
        for number, (shoes, row, won) in enumerate(self._rounds, start=1):
            results[shoes, number], lengths[shoes] = bets[row] * (won - luck), number
        return results.cumsum(axis=1, out=results), lengths
