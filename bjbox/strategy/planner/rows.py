"""The rows of a plan: which count a shoe is at, and how often a shoe truly reaches each.

How often a count comes up is the noisiest thing in a simulation, since a shoe that turns good
stays good for many rounds. But at a fixed depth the count's distribution is known exactly. So
each shoe is also read at every fourth card, and a row that was lucky there is marked down.
"""

from collections.abc import Iterator

import numpy as np

from bjbox.strategy.arithmetic import Arithmetic
from bjbox.strategy.bets import Ramp, Wager
from bjbox.strategy.planner.kinds import NUDGE, Kinds, Singles
from bjbox.strategy.planner.plans import WhatPlan
from bjbox.strategy.planner.shoes import Cards
from bjbox.strategy.solver.draws import Floats, Ints

_STRIDE = 4
_LOW_TAIL, _HIGH_TAIL = 0.005, 0.001
"""About how much of the time the end rows hold. High counts carry the large bets."""
_LARGEST_TAG = 4
"""Odd custom tags are rounded to whole numbers this large. The readings need only be close."""
FACTOR = Ramp.of({count: Wager(count) for count in range(1, 10)}, running=True)


class Rows:
    def __init__(self, what: WhatPlan, kinds: Kinds) -> None:
        self._by, self._kinds, self._size = what.by, kinds, 52 * what.rules.decks
        self._depths = np.arange(0, self._size * what.cut_card / 100, _STRIDE, dtype=np.intp)
        halves = not (2 * kinds.tags % 1).any() and abs(kinds.tags).max() <= 2
        scale = 1 + (kinds.tags % 1).any() if halves else _LARGEST_TAG / abs(kinds.tags).max()
        self._tags = np.rint(kinds.tags * scale).astype(np.int16)

        shoe = np.repeat(self._tags.astype(np.intp), kinds.in_a_deck * what.rules.decks)
        sums, chances = _sums_dealt(shoe, self._depths)
        unseen = ((shoe.sum() - sums) / scale).astype(np.float32)
        counts = self._count(unseen[None], self._size - self._depths[:, None])
        low, high = self._ends(what, counts, chances / len(chances))
        self.counts = range(low, high + 1)
        self._rows = counts.clip(low, high) - low
        """[reading, sum of the tags dealt]"""
        self.expected_readings = np.bincount(self._rows.ravel(), chances.ravel(), len(self.counts))
        """[row], for one shoe."""

    def of(self, tags_unseen: Singles, cards_unseen: Ints) -> Ints:
        counts = self._count(tags_unseen, cards_unseen)
        return (counts - self.counts[0]).clip(0, len(self.counts) - 1)

    def readings(self, cards: Cards) -> Iterator[Ints]:
        """At each depth that is read, the row of every shoe."""
        dealt = np.zeros(len(cards), np.int16)
        for rows, depth in zip(self._rows, self._depths, strict=True):
            yield rows.take(dealt)
            for card in cards[:, :-1].T[depth : depth + _STRIDE]:
                dealt += self._tags.take(card)

    def _count(self, tags_unseen: Singles, cards_unseen: Ints) -> Ints:
        kinds = self._kinds
        if self._by == "true_count":
            return _whole(kinds.count.arithmetic, kinds.quotient(tags_unseen, cards_unseen))
        if self._by == "running_count":
            count = kinds.running(tags_unseen) * (cards_unseen > 0)
        else:
            running = kinds.running(tags_unseen) - np.float32(kinds.count.moved)
            count = running * (3 * cards_unseen <= self._size)
        return _whole(Arithmetic(), count)

    def _ends(self, what: WhatPlan, counts: Ints, chances: Floats) -> tuple[int, int]:
        """The counts of the first and last rows. No bet changes beyond them."""
        if what.ramp == "factor":
            return FACTOR.steps[0][0], FACTOR.steps[-1][0]
        least = counts.min()
        up_to = np.bincount((counts - least).ravel(), chances.ravel()).cumsum()
        needed = (least + up_to.searchsorted([_LOW_TAIL, 1 - _HIGH_TAIL])).tolist()
        if what.by == "true_count":
            needed += [-6, 8]
        if what.ramp and len(what.ramp.steps) > 1:
            needed += [what.ramp.steps[1][0] - 1, what.ramp.steps[-1][0]]
        if what.sit_out is not None:
            needed += [what.sit_out, what.sit_out + 1]
        return min(needed), max(needed)


def _whole(arithmetic: Arithmetic, quotients: Singles) -> Ints:
    """`Arithmetic.whole`, allowing for what single precision has lost."""
    if arithmetic.rounding == "toward-zero":
        return (quotients + np.copysign(np.float32(NUDGE), quotients)).astype(np.intp)
    start, _ = arithmetic.start_of(0)
    whole: Ints = np.floor(quotients + np.float32(NUDGE - start)).astype(np.intp)
    return whole


def _sums_dealt(tags: Ints, depths: Ints) -> tuple[Ints, Floats]:
    """Each sum that the cards dealt can have, and [depth, sum] its chance.

    Negative sums come last, so that a sum is its own index.
    """
    sums = np.concatenate(
        [np.arange(tags.clip(min=0).sum() + 1), np.arange(tags.clip(max=0).sum(), 0)]
    )
    ways = np.zeros((depths[-1] + 1, len(sums)))
    ways[0, 0] = 1
    for cards, tag in enumerate(tags.tolist(), start=1):
        ways[1 : cards + 1] += np.roll(ways[:-1][:cards], tag, axis=1)
    return sums, ways[depths] / ways[depths].sum(axis=1, keepdims=True)
