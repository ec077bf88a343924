"""What each play of a chart cell is worth at each true count."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations

import numpy as np

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import ACE, RANKS, Counts, Rank, full_shoe, name_of, without
from bjbox.blackjack.hand import INSURANCE
from bjbox.strategy.charts import Row
from bjbox.strategy.counts import Count, mean_shoe
from bjbox.strategy.questions import Spot
from bjbox.strategy.solver.draws import Floats, Ints
from bjbox.strategy.solver.exact import spot_values_in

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
    return _curves(rules, count, Spot((), ACE, INSURANCE), [among])[0]


@lru_cache(maxsize=2048)
def _play_curves(rules: Rules, tags: tuple[float, ...], row: Row, upcard: Rank) -> Curves:
    count, spot = Count("", tags), row.spot(rules, row.hands[0], upcard)
    shoe = _shoe_after(rules, row.hands, upcard)
    if row == Row(row.points) and 12 <= row.points <= 16:
        # These are often drawn to, with small cards, and one index must serve those hands too.
        drawn_to = _drawn_to(row, most_hit=9 if 2 <= upcard <= 6 else 16)
        among = _shoe_after(rules, [*row.hands, *drawn_to], upcard)
        curves, every = _curves(rules, count, spot, [shoe, among])
        stand = curves[Action.HIT] + every[Action.STAND] - every[Action.HIT]
        return curves | {Action.STAND: stand}
    pair = Row.of(spot.ranks, pair=True)
    if pair != row and pair.hands == row.hands and not rules.why_not_split(spot.ranks[0], 1):
        # Only a pair makes hard 4, hard 20 or soft 12, so solving the pair solves these too.
        curves = _play_curves(rules, tags, pair, upcard)
        return {play: curves[play] for play in spot.legal}
    return _curves(rules, count, spot, [shoe])[0]


def _shoe_after(rules: Rules, hands: Sequence[tuple[Rank, ...]], upcard: Rank) -> Counts:
    """The shoe less the upcard and the average of these hands.

    Given the cards that are left, every hand of a total is worth the same. All that tells the
    hands apart is which cards they took.
    """
    shoe = np.array(without(full_shoe(rules.decks), [name_of(upcard)]))
    taken = _cards_of(tuple(hands))
    odds = ((shoe / shoe.sum()) ** taken).prod(axis=1)
    return tuple((shoe - odds @ taken / odds.sum()).clip(0).tolist())


@cache
def _cards_of(hands: tuple[tuple[Rank, ...], ...]) -> Ints:
    """[hand, rank]"""
    return np.array([[hand.count(rank) for rank in RANKS] for hand in hands])


@cache
def _drawn_to(row: Row, most_hit: int) -> list[tuple[Rank, ...]]:
    """The row's three-card hands, from two cards that total `most_hit` or less."""
    return [
        (low, high, third)
        for low, high in combinations(RANKS, 2)
        if Row.of((low, high)).points <= most_hit
        for third in RANKS
        if Row.of((low, high, third)) == row
    ]


def _curves(rules: Rules, count: Count, spot: Spot, shoes: Sequence[Counts]) -> list[Curves]:
    """For the cards being drawn from each of these shoes."""
    # A floored count stands for all those up to the next, so it is valued half way there.
    true_counts = levels(count) + 0.5
    solved_at = SOLVED_AT * true_counts[-1]
    unseen = [
        mean_shoe(count, left * sum(among), at, among)
        for among in shoes
        for at, left in zip(solved_at.tolist(), SHARE_LEFT, strict=True)
    ]
    # Joining the values adds an error of about a thousandth, so six digits of each are plenty.
    rough = spot_values_in(rules, spot, unseen, rough=True)
    solved = np.array([[won[play] for play in spot.legal] for won in rough])
    # The one polynomial through the solved values, read off at every level.
    joined = np.vander(true_counts / true_counts[-1], len(SOLVED_AT)) @ _COEFFICIENTS
    return [
        dict(zip(spot.legal, (joined @ values).T, strict=True))
        for values in solved.reshape(len(shoes), len(SOLVED_AT), -1)
    ]
