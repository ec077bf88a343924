"""What each play of a chart cell is worth at each true count."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import numpy as np

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import ACE, RANKS, Counts, Rank, full_shoe, name_of, without
from bjbox.blackjack.hand import INSURANCE
from bjbox.strategy.charts import Row
from bjbox.strategy.counts import Count, mean_shoe
from bjbox.strategy.questions import Spot
from bjbox.strategy.solver.draws import Floats, Ints
from bjbox.strategy.solver.exact import spot_values

Curves = dict[Action, Floats]
"""Each play's value at each of a count's `levels`."""

REACH = 10
"""How far from zero a Hi-Lo index is looked for. Other counts reach as far in their own units."""
SOLVED_AT = np.array([-1, -0.5, 0, 0.5, 1])
"""Values change smoothly with the count, so these shares of the reach are solved, and joined."""
SHARE_LEFT = (0.4, 0.5, 0.7, 0.5, 0.4)
"""How much of a shoe is typically left at each of those: extreme counts come late."""
_COEFFICIENTS = np.linalg.inv(np.vander(SOLVED_AT))


def levels(count: Count) -> Ints:
    """The floored true counts that are looked at."""
    reach = round(REACH * count.scale)
    return np.arange(-reach - 1, reach + 1)


def play_curves(rules: Rules, count: Count, row: Row, upcard: Rank) -> Curves:
    return _play_curves(rules, count.tags, row, upcard)


def insurance_curves(rules: Rules, count: Count) -> Curves:
    among = without(full_shoe(rules.decks), [name_of(ACE)])
    return _curves(rules, count, Spot((), ACE, INSURANCE), among)


@lru_cache(maxsize=2048)
def _play_curves(rules: Rules, tags: tuple[float, ...], row: Row, upcard: Rank) -> Curves:
    count, spot = Count("", tags), row.spot(rules, row.hands[0], upcard)
    curves = _curves(rules, count, spot, _shoe_after(rules, row.hands, upcard))
    if row == Row(row.points) and 12 <= row.points <= 16:
        # These are often drawn to, with small cards, and one index must serve those hands too.
        among = _shoe_after(rules, [*row.hands, *_drawn_to(row, upcard)], upcard)
        every = _curves(rules, count, spot, among)
        curves[Action.STAND] = curves[Action.HIT] + every[Action.STAND] - every[Action.HIT]
    return curves


def _shoe_after(rules: Rules, hands: Sequence[tuple[Rank, ...]], upcard: Rank) -> Counts:
    """The shoe less the upcard and the average of these hands.

    Given the cards that are left, every hand of a total is worth the same. All that tells the
    hands apart is which cards they took.
    """
    shoe = np.array(without(full_shoe(rules.decks), [name_of(upcard)]))
    taken = np.array([[hand.count(rank) for rank in RANKS] for hand in hands])
    odds = ((shoe / shoe.sum()) ** taken).prod(axis=1)
    return tuple((shoe - np.average(taken, axis=0, weights=odds)).clip(0).tolist())


def _drawn_to(row: Row, upcard: Rank) -> list[tuple[Rank, ...]]:
    """The row's three-card hands, from two that are commonly hit."""
    most_hit = 9 if 2 <= upcard <= 6 else 16
    return [
        (low, high, third)
        for low, high, third in product(RANKS, repeat=3)
        if low < high and Row.of((low, high)).points <= most_hit
        if Row.of((low, high, third)) == row
    ]


def _curves(rules: Rules, count: Count, spot: Spot, among: Counts) -> Curves:
    # A floored count stands for all those up to the next, so it is valued half way there.
    true_counts = levels(count) + 0.5
    solved_at = SOLVED_AT * true_counts[-1]
    solved = [
        spot_values(rules, spot, mean_shoe(count, left * sum(among), at, among))
        for at, left in zip(solved_at.tolist(), SHARE_LEFT, strict=True)
    ]
    # The one polynomial through the solved values, read off at every level.
    joined = np.vander(true_counts / true_counts[-1], len(solved)) @ _COEFFICIENTS
    return {play: joined @ [values[play] for values in solved] for play in spot.legal}
