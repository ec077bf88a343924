"""What each play is worth to someone who makes every later choice by the indices too.

An exact value assumes that the rest of the hand is played exactly. Deep in one deck that adds
several percent to a split or a hit, which nobody who plays by indices can collect.
"""

from functools import cache

import numpy as np

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import RANKS, Counts, Rank
from bjbox.strategy.charts import Row
from bjbox.strategy.counts import HI_LO, mean_shoe
from bjbox.strategy.indices import index_play
from bjbox.strategy.questions import Method, Spot
from bjbox.strategy.solver.draws import DRAWS, LEVELS, NOTHING, SIZE, WITH, Bools, Floats
from bjbox.strategy.solver.exact import spot_values
from bjbox.strategy.solver.split import hands_allowed, split
from bjbox.strategy.solver.tree import Tree

REACH = 12
"""No index lies beyond this count."""


def values_by_indices(rules: Rules, spot: Spot, unseen: Counts) -> dict[Action, float]:
    values = spot_values(rules, spot, unseen)
    tree, here = _tree(rules, spot, unseen, held=spot.ranks), np.array([NOTHING])
    hit = _after_a_hit(tree, _chosen(tree, unseen, Action.HIT))
    values[Action.HIT] = hit / tree.stake(here).item() - 1
    if Action.SPLIT in spot.legal:
        pair = spot.ranks[0]
        tree = _tree(rules, spot, unseen, held=(pair,))
        doubles = _chosen(tree, unseen, Action.DOUBLE)
        doubles &= tree.may_double(np.arange(len(doubles)), pair)
        hits = _chosen(tree, unseen, Action.HIT) & ~doubles & (not rules.why_not_hit(pair))
        won = split(tree, pair, hands_allowed(rules, pair), (hits, doubles))
        values[Action.SPLIT] = won.item() / tree.stake(WITH[here, pair - 1]).item()
    return values


def _tree(rules: Rules, spot: Spot, unseen: Counts, held: tuple[Rank, ...]) -> Tree:
    put_back = (spot.upcard, *spot.ranks[len(held) :])
    shoe = tuple(cards + put_back.count(rank) for rank, cards in zip(RANKS, unseen, strict=True))
    return Tree(rules, [shoe], (spot.upcard,), held)


def _chosen(tree: Tree, unseen: Counts, play: Action) -> Bools:
    """Where the indices make this play, by the count after each draw."""
    draws = len(tree.points)
    running = DRAWS[:draws] @ np.array(HI_LO.tags) + HI_LO.running(unseen)
    floored = 52 * running // np.maximum(sum(unseen) - SIZE[:draws], 1)
    column = floored.clip(-REACH, REACH).astype(int) + REACH
    made = _table(tree.rules, tree.upcards[0], play)[tree.points, tree.soft.astype(int), column]
    chosen: Bools = (made & tree.has_choice)[:, None]
    return chosen


@cache
def _table(rules: Rules, upcard: Rank, play: Action) -> Bools:
    """Whether the indices make this play, by [points, soft, count]."""
    table, method = np.zeros((22, 2, 2 * REACH + 1), bool), Method("indices", HI_LO)
    shoes = [mean_shoe(HI_LO, 52, level + 0.5) for level in range(-REACH, REACH + 1)]
    legal = tuple({Action.STAND, Action.HIT, play})
    for row in (*map(Row, range(4, 21)), *(Row(points, soft=True) for points in range(12, 21))):
        spot = Spot(row.hands[0], upcard, legal)
        plays = [index_play(rules, spot, shoe, method)[0] for shoe in shoes]
        table[row.points, int(row.soft)] = [each is play for each in plays]
    return table


def _after_a_hit(tree: Tree, hits: Bools) -> float:
    """What the hand returns after a hit. Like the tree's figures, it is weighted by its chance."""
    returns: Floats = np.vstack([tree.returns(np.arange(len(hits))), [0]])
    for level in reversed(LEVELS[1 : 21 - sum(tree.held)]):
        hit = returns.take(tree.next[:, level], axis=0).sum(axis=0)
        np.copyto(returns[level], hit, where=hits[level])
    return float(returns[tree.next[:, NOTHING]].sum())
