"""What each play is worth by the total and the number of cards, off the top of the shoe."""

import math
from functools import lru_cache

import numpy as np

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import RANKS, Rank, Total, full_shoe
from bjbox.strategy.solver.draws import DRAWS
from bjbox.strategy.solver.tree import Tree


def mean_values(rules: Rules, total: Total, cards: int, upcard: Rank) -> dict[Action, float]:
    """Over all such hands, by their odds. Empty if the shoe can deal none."""
    return _table(rules).get((total, cards, upcard), {})


@lru_cache(maxsize=2)
def _table(rules: Rules) -> dict[tuple[Total, int, Rank], dict[Action, float]]:
    tree = Tree(rules, [full_shoe(rules.decks)], tuple(RANKS), held=())
    every = np.flatnonzero(tree.has_choice & (tree.cards > 2))
    plays, dealt, stake = tree.plays(every), tree.dealt(every), tree.stake(every)
    weights, lost = (stake, 0) if rules.dealer_peeks else (dealt, dealt - stake)
    won = {play: values - lost for play, values in plays.items()}
    # Hands of one size have this many orders, give or take a factor that they share.
    orders = np.array([1 / math.prod(map(math.factorial, draw)) for draw in DRAWS[every].tolist()])

    kinds = np.column_stack([tree.points[every], tree.soft[every], tree.cards[every]])
    table = {}
    for points, soft, cards in np.unique(kinds, axis=0).tolist():
        these = orders * (kinds == (points, soft, cards)).all(axis=1)
        weight, sums = these @ weights, {play: these @ values for play, values in won.items()}
        for at in np.flatnonzero(weight).tolist():
            means = {play: float(sums[play][at] / weight[at]) for play in sums}
            table[Total(points, bool(soft)), cards, RANKS[at]] = means
    return table
