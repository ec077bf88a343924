"""The default bet ramp, derived from the edge that each count brings under the rules."""

import math
from functools import lru_cache

import numpy as np

from bjbox.blackjack import Rules
from bjbox.strategy.bets import Ramp, Wager
from bjbox.strategy.counts import Count, half_shoe, mean_shoe
from bjbox.strategy.solver.exact import round_value

EDGE_PER_STEP = 0.005
UNITS = (1, 2, 4, 6, 8)
"""The bet with no step of edge, with one, with two and so on."""
STRIDE, REACH = 4, 20
"""In Hi-Lo true counts: how far apart exact edges are taken, and how far from zero."""


@lru_cache(maxsize=32)
def derived_ramp(rules: Rules, count: Count) -> Ramp:
    edges = _edges(rules, count)
    true_counts = sorted(edges)
    ends, cards = (true_counts[0], true_counts[-1]), half_shoe(rules)
    low, high = (count.running_at(end, cards) for end in ends) if count.by_running else ends

    units, steps = {}, 0
    for level in range(math.floor(low) - 1, math.ceil(high) + 1):
        # A floored true count stands for all those up to the next.
        true_count = count.true_at(level, cards) if count.by_running else level + 0.5
        edge = np.interp(true_count, true_counts, [edges[at] for at in true_counts])
        steps = min(max(steps, math.floor(edge / EDGE_PER_STEP)), len(UNITS) - 1)
        units[level] = Wager(UNITS[steps])
    return Ramp.of(units, count.by_running)


def _edges(rules: Rules, count: Count) -> dict[float, float]:
    """The edge at a few true counts, from one that bets least to one that bets most."""

    def edge(true_count: float) -> float:
        # A whole shoe's worth of cards: fewer, in an average mix, would flatter the player.
        return round_value(rules, mean_shoe(count, 52 * rules.decks, true_count))

    edges = {0.0: edge(0)}
    further = [hi_lo * count.scale for hi_lo in range(STRIDE, REACH + 1, STRIDE) if count.scale]
    for true_count in further:
        if edges[max(edges)] < EDGE_PER_STEP * (len(UNITS) - 1):
            edges[true_count] = edge(true_count)
        if edges[min(edges)] >= EDGE_PER_STEP:
            edges[-true_count] = edge(-true_count)
    return edges
