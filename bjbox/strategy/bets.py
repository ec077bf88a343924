"""How much to bet on the next round, in dollars, before the table's limits."""

import math
from collections.abc import Sequence

from bjbox.blackjack.cards import Counts
from bjbox.strategy.counts import HI_LO, Count

VARIANCE = 1.33
"""Of one round, in squared bets. It varies little with the rules."""
HI_LO_RAMP = (1, 2, 4, 6, 8)


def ramp_units(ramp: Sequence[int], count: Count, true_count: int) -> int:
    """A ramp lists the units for a true count of +1 or less, +2, +3 and so on.

    With none given it is Hi-Lo's, at the Hi-Lo count that goes with this one on average. A count
    with larger tags runs higher for the same edge, and would otherwise bet far too much.
    """
    if not ramp:
        scale = count.covariance(HI_LO) / count.covariance(count)
        ramp, true_count = HI_LO_RAMP, round(true_count * scale)
    return ramp[min(max(true_count, 1), len(ramp)) - 1]


def kelly_dollars(edge: float, bankroll: int, fraction: float) -> int:
    return math.floor(bankroll * fraction * edge / VARIANCE)


def factor(count: Count, decks: int, unseen: Counts) -> int | None:
    """The running count held within -9 to +9, or None until two thirds of the shoe are dealt."""
    if 3 * round(sum(unseen)) > 52 * decks:
        return None
    return min(max(math.floor(count.running(unseen)), -9), 9)
