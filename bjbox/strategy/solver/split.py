"""What a split wins, with every resplit, from the value of one hand that is never resplit."""

import numpy as np

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import RANKS, Rank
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
    return max(2, rules.most_hands(pair) - hands + 1)


def split(tree: Tree, pair: Rank, allowed: int, play: tuple[Bools, Bools] | None = None) -> Floats:
    """By upcard, weighted as the pair is. The tree holds one of the pair's cards, or nothing.

    `play` says where a split hand hits and where it doubles, if that is not to be the best play.
    """
    # From here on a draw is what joins one pair card, and `rows` finds it in the tree.
    draws = LEVELS[21 - pair].stop
    rows = np.arange(draws) if tree.held else WITH[:draws, pair - 1]
    seconds, is_pair = WITH[NOTHING], np.array(RANKS) == pair
    hits, doubles = play or _play(tree, pair, rows)
    unpaired, paired = (_scale(tree, pair, terms) for terms in TERMS[allowed])
    won = _hand(tree, rows, seconds[~is_pair], hits, doubles, unpaired)
    return won + _hand(tree, rows, seconds[is_pair], hits, doubles, paired)


def _play(tree: Tree, pair: Rank, rows: Ints) -> tuple[Bools, Bools]:
    """Where a split hand hits and where it doubles, taking no note of the other hands' cards."""
    drawing, seconds = tree.drawing(pair), WITH[NOTHING]
    hits, doubles = drawing.hits[rows] & (not tree.rules.why_not_hit(pair)), drawing.doubles[rows]
    plays = tree.plays(rows[seconds], pair)
    otherwise = np.where(hits[seconds], plays[Action.HIT], plays[Action.STAND])
    better = beats(plays[Action.DOUBLE], otherwise, tree.stake(rows[seconds]))
    doubles[seconds] = better & tree.may_double(rows[seconds], pair)
    return hits & ~doubles, doubles


def _hand(
    tree: Tree, rows: Ints, seconds: Ints, hits: Bools, doubles: Bools, scale: Scale
) -> Floats:
    """What one split hand wins, when it starts with any of these second cards."""
    starts = np.zeros(hits.shape)
    starts[seconds] = 1
    stops = orderings(starts, hits)
    doubled = stops * doubles
    # A double stands on its next card, with two bets.
    bets, where = stops - doubled, np.flatnonzero(doubled.any(axis=1))
    before, card = np.nonzero((WITH[where] >= 0) & (WITH[where] < len(rows)))
    np.add.at(bets, WITH[where[before], card], 2 * doubled[where[before]])

    stakes = starts + doubled
    ends, staked = np.flatnonzero(bets.any(axis=1)), np.union1d(seconds, where)
    returns = bets[ends] * tree.returns(rows[ends], scale)
    costs = stakes[staked] * tree.stake(rows[staked], scale)
    won: Floats = returns.sum(axis=0) - costs.sum(axis=0)
    return won


def _scale(tree: Tree, pair: Rank, terms: tuple[int, ...]) -> Scale:
    """Order is no matter, so deal the other hands' pair cards last, and add up all the terms."""
    gone = np.arange(float(MOST_CARDS))
    others = slice(1, len(terms) + 1)
    pair_cards = falling(tree.shoe[pair - 1] - gone)[:, others]
    any_cards = one_in(sum(tree.shoe) - gone)[:, others]
    return Scale(pair, (pair_cards * terms) @ any_cards.T * tree.odds.one_in)
