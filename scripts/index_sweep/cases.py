"""One hand, upcard and count, and what its index play loses over random shoes."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import ACE, TEN, Counts, Rank, full_shoe, name_of, without
from bjbox.strategy.counts import HI_LO, mean_shoe
from bjbox.strategy.crossovers import index_row
from bjbox.strategy.indices import index_play
from bjbox.strategy.questions import Method, Spot
from bjbox.strategy.solver.draws import Floats
from bjbox.strategy.solver.exact import spot_values
from bjbox.strategy.values import spot_of

LIMIT = 0.02
BATCH, MOST_BATCHES = 20, 12
METHOD = Method("indices", HI_LO)

Valuer = Callable[[Rules, Spot, Counts], dict[Action, float]]


class Case(NamedTuple):
    rules: Rules
    hand: tuple[Rank, ...]
    upcard: Rank
    level: int
    """The floored Hi-Lo true count, with the hand and the upcard counted."""

    @property
    def spot(self) -> Spot:
        return _spot(self.rules, self.hand, self.upcard)

    @property
    def play(self) -> Action:
        return index_play(self.rules, self.spot, _shoe_at(self.level), METHOD)[0]

    @property
    def shoe(self) -> Counts:
        return without(full_shoe(self.rules.decks), map(name_of, (*self.hand, self.upcard)))


class Loss(NamedTuple):
    mean: float
    error: float
    better: Action

    def __str__(self) -> str:
        return f"{self.mean:.1%} ± {self.error:.1%}"


def levels(rules: Rules, reach: int = 8) -> list[int]:
    """With less than a deck left, a running count of -1 is already a true count below -1."""
    return [level for level in range(-reach, reach + 1) if level != -1 or rules.decks > 1]


def random_shoes(shoe: Counts, fewest: int, level: int, seed: list[int]) -> Iterator[Counts]:
    """Random shoes, each dealt to a random depth at which its floored true count is `level`."""
    dice, cards = np.random.default_rng(seed), np.repeat(np.arange(10), np.array(shoe, int))
    sizes, tags = np.arange(1, len(cards) + 1), np.array(HI_LO.tags, int)
    while True:
        orders = dice.permuted(np.tile(cards, (200, 1)), axis=1)
        at_level = (-52 * tags[orders].cumsum(axis=1) // sizes == level) & (sizes >= fewest)
        # A shuffle is taken in proportion to how many of its depths are at this count. Otherwise
        # shuffles that only touch the count would weigh as much as those that stay at it.
        taken = dice.random(len(orders)) * len(cards) < at_level.sum(axis=1)
        for order, stays in zip(orders[taken], at_level[taken], strict=True):
            yield tuple(np.bincount(order[: dice.choice(sizes[stays])], minlength=10).tolist())


def loss_of_hand(case: Case, seed: int, most_batches: int = MOST_BATCHES) -> Loss:
    return _measured(case, {case.hand: 1}, spot_values, seed, most_batches)


def loss_of_row(case: Case, seed: int, valuer: Valuer = spot_values) -> Loss:
    """The average loss of all the hands that share this one's index. An index cannot suit each."""
    shoe = without(full_shoe(case.rules.decks), [name_of(case.upcard)])
    shares = mean_shoe(HI_LO, 1, case.level + 0.5, among=shoe)
    hands = index_row(case.rules, case.spot).hands
    odds = {hand: shares[hand[0] - 1] * shares[hand[1] - 1] for hand in hands}
    return _measured(case, odds, valuer, seed, MOST_BATCHES)


def _measured(
    case: Case, odds: dict[tuple[Rank, ...], float], valuer: Valuer, seed: int, most_batches: int
) -> Loss:
    """Measure the loss on more and more shoes, until it is clearly over or under the limit."""
    made, weights = case.play, list(odds.values())
    for batches in range(1, most_batches + 1):
        each = [_values(case._replace(hand=hand), valuer, seed, batches) for hand in odds]
        won = {play: np.average([v[play] for v in each], 0, weights) for play in case.spot.legal}
        better = max((play for play in won if play is not made), key=lambda play: won[play].mean())
        gain = won[better] - won[made]
        loss = Loss(gain.mean(), gain.std(ddof=1) / math.sqrt(len(gain)), better)
        if abs(loss.mean - LIMIT) > 2.5 * loss.error:
            break
    return loss


def _values(case: Case, valuer: Valuer, seed: int, batches: int) -> dict[Action, Floats]:
    # Rules that cannot change these values are set alike, so that their cases share the work.
    rules = replace(
        case.rules,
        surrender=True,
        double_after_split=case.rules.double_after_split or Action.SPLIT not in case.spot.legal,
        dealer_peeks=case.rules.dealer_peeks or case.upcard not in (ACE, TEN),
    )
    shared = case._replace(rules=rules)
    solved = [values for batch in range(batches) for values in _batch(shared, valuer, seed, batch)]
    return {play: np.array([values[play] for values in solved]) for play in case.spot.legal}


@cache
def _batch(case: Case, valuer: Valuer, seed: int, batch: int) -> list[dict[Action, float]]:
    own_seed = [seed, batch, case.level + 99, case.upcard, *case.hand]
    shoes = random_shoes(case.shoe, 13 * case.rules.decks, case.level, own_seed)
    return [valuer(case.rules, case.spot, shoe) for shoe in islice(shoes, BATCH)]


@cache
def _spot(rules: Rules, hand: tuple[Rank, ...], upcard: Rank) -> Spot:
    return spot_of(rules, [name_of(rank) for rank in hand], name_of(upcard))


@cache
def _shoe_at(level: int) -> Counts:
    return mean_shoe(HI_LO, 52, level + 0.5)
