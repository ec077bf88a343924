"""Picks out the cases worth measuring, from whole shoes in which every hand is solved at once."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle, islice, product

import numpy as np
from msgspec.structs import replace

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import ACE, RANKS, TEN, full_shoe
from bjbox.strategy.counts import HI_LO
from bjbox.strategy.solver.draws import DRAWS, SIZE, Floats
from bjbox.strategy.solver.split import hands_allowed, split
from bjbox.strategy.solver.tree import Tree
from scripts.index_sweep.cases import LIMIT, Case, levels, random_shoes

_OPENINGS = np.flatnonzero(SIZE == 2)
_HANDS = [tuple(np.repeat(RANKS, draw).tolist()) for draw in DRAWS[_OPENINGS]]
CELLS = [(hand, upcard) for hand, upcard in product(_HANDS, RANKS) if hand != (ACE, TEN)]


def suspects(rules: Rules, shoes: int, seed: int) -> Iterator[Case]:
    """The cases whose loss, fitted over the counts, comes within two errors of the limit."""
    left, plays, stakes = _whole_shoes(replace(rules, surrender=True), shoes, seed)
    tags, powers = np.array(HI_LO.tags), np.vander(np.array(levels(rules)) + 0.5, 3)
    for hand, upcard in CELLS:
        cases = [Case(rules, hand, upcard, level) for level in levels(rules)]
        made = np.array([case.play for case in cases])
        running = tags[np.array([*hand, upcard]) - 1].sum() - left @ tags
        true_counts = 52 * running / (left.sum(axis=1) - 3)
        at = (slice(None), _HANDS.index(hand), upcard - 1)
        met = (stakes[at] > 1e-12) & (np.abs(true_counts) < 13)
        stake, worst = stakes[at][met], np.zeros(len(cases))
        for play, other in product(map(Action, set(made)), cases[0].spot.legal):
            gain = (plays[other][at] - plays[play][at])[met] / stake
            fit, spread = np.polyfit(true_counts[met], gain, 2, w=stake**0.5, cov=True)
            error = np.sqrt(((powers @ spread) * powers).sum(axis=1))
            worst = np.maximum(worst, (powers @ fit + 2 * error) * (made == play))
        yield from (case for case, loss in zip(cases, worst, strict=True) if loss > LIMIT)


@lru_cache(maxsize=1)
def _whole_shoes(
    rules: Rules, shoes: int, seed: int
) -> tuple[Floats, dict[Action, Floats], Floats]:
    """Random shoes of every count, what each play wins in them, and what is staked.

    The last two are arrays by [shoe, hand, upcard].
    """
    # A shoe must hold a whole round with its splits, or the arrays do not apply.
    full, fewest = full_shoe(rules.decks), max(13 * rules.decks, 20)
    wanted = enumerate(islice(cycle(levels(rules, 11)), shoes))
    left = [next(random_shoes(full, fewest, level, [seed, n])) for n, level in wanted]
    solved, stakes = [], []
    for shoe in left:
        tree = Tree(rules, [shoe], tuple(RANKS), held=())
        plays = tree.plays(_OPENINGS) | {Action.SURRENDER: tree.surrender(_OPENINGS)}
        plays[Action.SPLIT] = np.zeros_like(plays[Action.STAND])
        for pair in RANKS:
            won = split(tree, pair, hands_allowed(rules, pair))
            plays[Action.SPLIT][_HANDS.index((pair, pair))] = won
        solved.append(plays)
        stakes.append(tree.stake(_OPENINGS))
    by_play = {play: np.array([plays[play] for plays in solved]) for play in solved[0]}
    return np.array(left), by_play, np.array(stakes)
