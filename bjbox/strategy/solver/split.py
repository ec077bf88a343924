"""What a split wins, with every resplit, from the value of one hand that is never resplit."""

import numpy as np

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import ACE, RANKS, Rank
from bjbox.strategy.solver.draws import LEVELS, NOTHING, WITH, Bools, Floats, Ints, orderings
from bjbox.strategy.solver.odds import MOST_CARDS, Scale, falling, one_in
from bjbox.strategy.solver.tree import Tree, beats

TERMS = {
    2: ((2,), (2,)),
    3: ((2, 4, -2), (0, 5, -2)),
    4: ((2, 4, 8, -12, 4), (0, 0, 14, -14, 4)),
}
"""By the hands allowed: how often to count a hand with 1, 2, 3... pair cards dealt to the others.

The first terms are for a hand whose second card is of another rank, the second for a new pair.
"""


def hands_allowed(rules: Rules, pair: Rank, hands: int = 1) -> int:
    """How many hands this pair may become, when the seat holds so many already."""
    return 2 if pair == ACE and not rules.resplit_aces else max(2, rules.max_hands - hands + 1)


def split(tree: Tree, pair: Rank, allowed: int) -> Floats:
    """By upcard, weighted as the pair is. The tree holds one of the pair's cards, or nothing."""
    # From here on a draw is what joins one pair card, and `rows` finds it in the tree.
    draws = LEVELS[21 - pair].stop
    rows = np.arange(draws) if tree.held else WITH[:draws, pair - 1]
    seconds, is_pair = WITH[NOTHING], np.array(RANKS) == pair
    unpaired, paired = (_scale(tree, pair, terms) for terms in TERMS[allowed])
    won = _hand(tree, pair, rows, seconds[~is_pair], unpaired)
    return won + _hand(tree, pair, rows, seconds[is_pair], paired)


def _hand(tree: Tree, pair: Rank, rows: Ints, seconds: Ints, scale: Scale) -> Floats:
    """One split hand that starts with any of these second cards, played as it would be unsplit."""
    hits = tree.hits[rows] & (pair != ACE)
    doubles = _doubles(tree, rows[seconds]) & (pair != ACE and tree.rules.double_after_split)
    starts = np.zeros(hits.shape)
    starts[seconds] = ~doubles
    bets = orderings(starts, hits)
    # A double stands on its third card, with two bets.
    for second, doubled in zip(seconds, doubles, strict=True):
        thirds = WITH[second]
        bets[thirds[(thirds >= 0) & (thirds < len(rows))]] += 2 * doubled

    ends = np.flatnonzero(bets.any(axis=1))
    returns = bets[ends] * tree.returns(rows[ends], scale)
    stakes = (1 + doubles) * tree.stake(rows[seconds], scale)
    won: Floats = returns.sum(axis=0) - stakes.sum(axis=0)
    return won


def _doubles(tree: Tree, rows: Ints) -> Bools:
    plays = tree.plays(rows)
    otherwise = np.where(tree.hits[rows], plays[Action.HIT], plays[Action.STAND])
    return tree.may_double(rows) & beats(plays[Action.DOUBLE], otherwise, tree.stake(rows))


def _scale(tree: Tree, pair: Rank, terms: tuple[int, ...]) -> Scale:
    """Order is no matter, so deal the other hands' pair cards last, and add up all the terms."""
    gone = np.arange(float(MOST_CARDS))
    others = slice(1, len(terms) + 1)
    pair_cards = falling(tree.shoe[pair - 1] - gone)[:, others]
    any_cards = one_in(sum(tree.shoe) - gone)[:, others]
    return Scale(pair, (pair_cards * terms) @ any_cards.T * tree.odds.one_in)
