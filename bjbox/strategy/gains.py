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
from bjbox.strategy.charts import UPCARDS, Row, chart_play, from_on
from bjbox.strategy.counts import Count, half_shoe, mean_shoe
from bjbox.strategy.crossovers import (
    ROWS,
    Condition,
    conditions,
    holds,
    insurance_condition,
    values_by,
)
from bjbox.strategy.curves import insurance_curves, levels, play_curves
from bjbox.strategy.questions import Index, Method
from bjbox.strategy.ramps import derived_ramp
from bjbox.strategy.solver.draws import Floats

DEALT = np.linspace(0.05, 0.7, 14)
"""The shares of a shoe that are gone at a decision, with a cut card at three quarters."""


class Gain(NamedTuple):
    indices: tuple[Index, ...]
    """Of one play: where it starts, where it stops, or both."""
    per_100: float
    """Units won in 100 rounds by adding just this to the chart, betting the default ramp."""


@lru_cache(maxsize=8)
def ranked(rules: Rules, method: Method) -> tuple[Gain, ...]:
    """From the most that an index gains to the least."""
    if method.top is not None:
        return ranked(rules, replace(method, top=None))[: method.top]
    count = method.count
    shares = np.array([mean_shoe(count, 1, level + 0.5) for level in levels(count).tolist()]).T
    staked = 100 * _units_staked(rules, count)
    gains = [
        Gain(indices, float(staked @ (shares[upcard - 1] * won)))
        for upcard in UPCARDS
        for indices, won in _won_against(rules, method, upcard, shares)
    ]
    return tuple(sorted(gains, key=lambda gain: -gain.per_100))


def best_plays(rules: Rules, method: Method) -> list[tuple[Index, ...]]:
    return [gain.indices for gain in ranked(rules, method)]


def _units_staked(rules: Rules, count: Count) -> Floats:
    """How often each level comes up, times the bet there."""
    true_counts, ramp = levels(count) + 0.5, derived_ramp(rules, count)
    # At any one depth the true count is close to normal.
    variances = 52 * count.covariance(count) * DEALT / (1 - DEALT) / rules.decks + 1e-3
    often = np.exp(-(true_counts[:, None] ** 2) / 2 / variances)
    often = (often / often.sum(axis=0)).mean(axis=1)
    if ramp.running:
        true_counts = np.array([count.running_at(at, half_shoe(rules)) for at in true_counts])
    staked: Floats = often * [ramp.units_at(at) for at in true_counts]
    return staked


def _won_against(
    rules: Rules, method: Method, upcard: Rank, shares: Floats
) -> Iterator[tuple[tuple[Index, ...], Floats]]:
    """What each index wins at each level, in a round with this upcard."""
    count = method.count
    if upcard == ACE and (insure := insurance_condition(rules, method)):
        yield insure, holds(insure, rules, count) * insurance_curves(rules, count)[Action.INSURE]
    under = {ACE: shares[TEN - 1], TEN: shares[ACE - 1]}
    played = 1 - under[upcard] if rules.dealer_peeks and upcard in under else 1
    dealt, drawn = _hands_met(rules, upcard, shares)

    for row in ROWS:
        curves = play_curves(rules, count, row, upcard)
        later = {play: curves[play] for play in (Action.STAND, Action.HIT)}
        chart: dict[Action, Condition] = {
            play: () if chart_play(rules, row, upcard, from_on(play)) is play else None
            for play in curves
        }
        for play, indices in conditions(rules, method, row, upcard).items():
            if indices:
                won = sum(
                    often * values_by(chart | {play: indices}, legal, rules, count)
                    - often * values_by(chart, legal, rules, count)
                    for often, legal in ((dealt[row], curves), (drawn[row], later))
                )
                yield indices, played * np.asarray(won)


def _hands_met(
    rules: Rules, upcard: Rank, shares: Floats
) -> tuple[dict[Row, Floats], dict[Row, Floats]]:
    """How often each row is dealt, and how often the chart draws to it. Splits are left out."""
    dealt: dict[Row, Floats] = defaultdict(lambda: np.zeros(shares.shape[1]))
    drawn: dict[Row, Floats] = defaultdict(lambda: np.zeros(shares.shape[1]))
    for hand in product(RANKS, repeat=2):
        odds, row = shares[hand[0] - 1] * shares[hand[1] - 1], Row.of(hand, pair=True)
        if hand[0] == hand[1]:
            dealt[row] += odds
        if hand[0] != hand[1] or chart_play(rules, row, upcard, from_on(Action.SPLIT)) != "split":
            dealt[Row.of(hand)] += odds

    totals = [row for row in ROWS if not row.pair]
    for row in sorted(totals, key=lambda row: row.points - 10 * row.soft):
        first = chart_play(rules, row, upcard, from_on(Action.SURRENDER))
        later = chart_play(rules, row, upcard, from_on(Action.STAND))
        hits = dealt[row] * (first is Action.HIT) + drawn[row] * (later is Action.HIT)
        for rank in RANKS:
            drawn[Row.of((*row.hands[0], rank))] += hits * shares[rank - 1]
    return dealt, drawn
