"""What each index wins over the chart, so that a player can learn the best ones first."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import ACE, RANKS, TEN, Rank
from bjbox.strategy.charts import UPCARDS, Row, chart_play
from bjbox.strategy.counts import Count, half_shoe, mean_shoe
from bjbox.strategy.crossovers import (
    charted,
    holds,
    insurance_condition,
    is_own,
    resolved,
    values_by,
)
from bjbox.strategy.curves import insurance_curves, levels, play_curves
from bjbox.strategy.questions import Index, Method
from bjbox.strategy.ramps import derived_ramp
from bjbox.strategy.solver.draws import Floats
from bjbox.strategy.solver.exact import is_after_peek

DEALT = np.linspace(0.05, 0.7, 14)
"""The shares of a shoe that are gone at a decision, with a cut card at three quarters."""
MOST_CARDS = 6
"""Choices with so many cards or more are too rare to weigh."""


class Gain(NamedTuple):
    indices: tuple[Index, ...]
    """Of one play: where it starts, where it stops, or both."""
    per_100: float
    """Units won in 100 rounds by adding just this to the chart, betting the default ramp."""


@lru_cache(maxsize=8)
def ranked(rules: Rules, method: Method) -> tuple[Gain, ...]:
    """From the most that an index gains to the least."""
    if isinstance(method.top, int):
        return ranked(rules, replace(method, top=None))[: method.top]
    count = method.count
    shares = np.array([mean_shoe(count, 1, level + 0.5) for level in levels(count).tolist()]).T
    staked = 100 * _units_staked(rules, count)
    gains: dict[tuple[Index, ...], float] = defaultdict(float)
    for upcard in UPCARDS:
        for indices, won in _won_against(rules, method, upcard, shares):
            gains[indices] += float(staked @ (shares[upcard - 1] * won))
    kept = [Gain(*each) for each in gains.items() if method.top is None or is_own(each[0])]
    return tuple(sorted(kept, key=lambda gain: -gain.per_100))


def _units_staked(rules: Rules, count: Count) -> Floats:
    """How often each level comes up, times the bet there."""
    true_counts, ramp = levels(count) + 0.5, derived_ramp(rules, count)
    # At any one depth the true count is close to normal.
    variances = 52 * count.covariance(count) * DEALT / (1 - DEALT) / rules.decks + 1e-3
    often = np.exp(-(true_counts[:, None] ** 2) / 2 / variances)
    often = (often / often.sum(axis=0)).mean(axis=1)
    if ramp.running:
        true_counts = np.array([count.running_at(at, half_shoe(rules)) for at in true_counts])
    staked: Floats = often * [ramp.at(at).amount for at in true_counts]
    return staked


def _won_against(
    rules: Rules, method: Method, upcard: Rank, shares: Floats
) -> Iterator[tuple[tuple[Index, ...], Floats]]:
    """What each index wins at each level, in a round with this upcard."""
    count = method.count
    if upcard == ACE and (insure := insurance_condition(rules, method)):
        yield insure, holds(insure, rules, count) * insurance_curves(rules, count)[Action.INSURE]
    # Values are for after any peek, so the rounds that it ends must be left out.
    under = {ACE: shares[TEN - 1], TEN: shares[ACE - 1]}.get(upcard, 0)

    for met, often in _hands_met(rules, upcard, shares).items():
        row = met if rules.charlie else met._replace(cards=2)
        spot = row.spot(rules, row.hands[0], upcard)
        played = often * (1 - under * is_after_peek(rules, spot))
        curves, legal = play_curves(rules, count, row, upcard), _legal(rules, met, upcard)
        curves = {play: curves[play] for play in legal}
        chart = {play: charted(rules, row, upcard, play) for play in legal}
        by_chart = values_by(chart, curves, rules, count)
        for play, indices in resolved(rules, method, row, upcard).items():
            if indices and play in legal:
                by_index = values_by(chart | {play: indices}, curves, rules, count)
                yield indices, played * (by_index - by_chart)


def _hands_met(rules: Rules, upcard: Rank, shares: Floats) -> dict[Row, Floats]:
    """How often the chart meets each row with each number of cards. Split hands are left out."""
    met: dict[Row, Floats] = {}
    hands: dict[Row, Floats] = defaultdict(lambda: np.zeros(shares.shape[1]))
    for first, second in product(RANKS, repeat=2):
        pair = first == second and not rules.why_not_split(first, 1)
        hands[Row.of((first, second), pair=pair)] += shares[first - 1] * shares[second - 1]

    for cards in range(3, (rules.charlie or MOST_CARDS) + 1):
        choosing = {row: often for row, often in hands.items() if row.points < 21}
        met |= choosing
        hands.clear()
        for row, often in choosing.items():
            charted_as = row if rules.charlie else row._replace(cards=2)
            if chart_play(rules, charted_as, upcard, _legal(rules, row, upcard)) is Action.HIT:
                for rank in RANKS:
                    drawn = Row.of((*row.hands[0], rank))._replace(cards=cards)
                    hands[drawn] += often * shares[rank - 1]
    return met


def _legal(rules: Rules, row: Row, upcard: Rank) -> tuple[Action, ...]:
    return row.spot(rules, row.hands[0], upcard).legal
