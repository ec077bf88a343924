"""The formulas for a trip and a goal, at the ends of their ranges."""

import math
from itertools import product

import pytest

from bjbox.strategy.planner.chances import Walk


def test_every_chance_is_a_chance_and_they_fit_together():
    wins, sums, trips = (-0.5, -0.004, 0, 1e-12, 0.01, 3), (0.001, 1, 30, 1e9), (0.1, 300, 1e8)
    for win, variance, bankroll, rounds in product(wins, (0.01, 1.3, 900), sums, trips):
        walk = Walk(win, variance)
        lost, ahead = walk.ruin_within(bankroll, rounds), walk.ahead_after(bankroll, rounds)
        assert 0 <= lost <= walk.ruin(bankroll) + 1e-9 and 0 <= ahead <= 1 - lost + 1e-9
        assert lost <= walk.ruin_within(bankroll, 2 * rounds) + 1e-9
        for goal in sums:
            reached, the_houses = walk.reaches(goal, bankroll), Walk(-win, variance)
            assert reached + the_houses.reaches(bankroll, goal) == pytest.approx(1)
            assert 1 - walk.ruin(bankroll) - 1e-9 <= reached <= 1


def test_an_endless_trip_or_goal_comes_to_the_risk_of_ruin():
    walk = Walk(0.01, 9)
    assert walk.ruin(1000) == pytest.approx(math.exp(-20 / 9))
    assert walk.ruin_within(1000, 1e9) == pytest.approx(walk.ruin(1000), rel=0.01)
    assert 1 - walk.reaches(1e9, 1000) == pytest.approx(walk.ruin(1000), rel=0.01)
    assert walk.ruin(walk.bankroll_for(0.05)) == pytest.approx(0.05)
