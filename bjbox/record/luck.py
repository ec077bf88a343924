"""How much of the net was the house's edge, how much mistakes, and how much luck."""

from collections.abc import Callable
from typing import NamedTuple

from bjbox.blackjack import Rules
from bjbox.blackjack.money import Cents
from bjbox.record.tally import Tally

EDGE_PER_TRUE_COUNT = 0.005
"""The counter's rule of thumb for Hi-Lo. The exact edge of every round would cost too much."""


class Shares(NamedTuple):
    """They add up to the net."""

    expected: Cents
    """What these bets, made at these counts, are worth with no mistakes."""
    mistakes: Cents
    luck: Cents


def shares(tally: Tally, edge_of: Callable[[Rules], float], sides: float = 0) -> Shares:
    """`edge_of` gives the player's edge off the top of a shoe, and `sides` is what the side bets
    were worth, in cents."""
    expected = round(
        sides
        + sum(
            bets.wagered * edge_of(bets.rules) + bets.count_weighted * EDGE_PER_TRUE_COUNT
            for bets in tally.exposures
        )
    )
    mistakes = -round(tally.decisions.cents)
    return Shares(expected, mistakes, tally.net.total - expected - mistakes)
