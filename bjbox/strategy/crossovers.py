"""When to make each play of a chart cell: derived from its values, or as the player wrote."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import ACE, Rank, name_of
from bjbox.strategy.charts import HARD, PAIRS, PRECEDENCE, SOFT, Row, from_on
from bjbox.strategy.counts import Count, half_shoe
from bjbox.strategy.curves import Curves, insurance_curves, levels, play_curves
from bjbox.strategy.questions import Index, Method, OwnIndex, When
from bjbox.strategy.solver.draws import Bools, Floats

Condition = tuple[Index, ...] | None
"""The indices that must all hold for a play to be made. With none it always is; None is never."""
Cell = Mapping[Action, Condition]

ROWS = [row for row in (*HARD, *SOFT, *PAIRS) if row.points < 21]
INSURANCE_ROW = "insurance"
PAIR_APART = 0.015
"""A pair has indices of its own where its total's would cost this share of the bet."""
_OPPOSITE: dict[When, When] = {">=": "<", "<": ">=", ">": "<=", "<=": ">"}


def insurance_condition(rules: Rules, method: Method) -> Condition:
    for own in _written(method, INSURANCE_ROW, ACE)[-1:]:
        return (_as_index(own, method.count, own.action, own.when or ">="),)
    gain = insurance_curves(rules, method.count)[Action.INSURE]
    return _where_it_gains(gain, method.count, INSURANCE_ROW, ACE, Action.INSURE)


@lru_cache(maxsize=2048)
def conditions(rules: Rules, method: Method, row: Row, upcard: Rank) -> Cell:
    """For every play but hitting. A pair leaves out those in which it goes by its total."""
    count = method.count
    curves = play_curves(rules, count, row, upcard)
    cell = _of_pair(rules, count, row, upcard) if row.pair else _derived(curves, count, row, upcard)
    for own in _written(method, row.name, upcard):
        if own.action in curves:
            index = _placed(own, rules, count, curves)
            cell[index.action] = (index,)
    return cell


def values_by(cell: Cell, curves: Curves, rules: Rules, count: Count) -> Floats:
    """What a hand is worth at each count, played by these conditions."""
    won = curves[Action.HIT]
    for play in reversed(from_on(PRECEDENCE[0], cell.keys() & curves.keys())):
        won = np.where(holds(cell[play], rules, count), curves[play], won)
    return won


def holds(condition: Condition, rules: Rules, count: Count) -> Bools:
    """At each of the count's levels. Running counts are taken half way through the shoe."""
    true_counts = levels(count) + 0.5
    held = np.full(len(true_counts), condition is not None)
    for index in condition or ():
        at = count.true_at(index.index, half_shoe(rules)) if index.running else index.index
        held &= (true_counts < at) == index.below
    return held


def _derived(curves: Curves, count: Count, row: Row, upcard: Rank) -> dict[Action, Condition]:
    cell = {}
    for play in from_on(PRECEDENCE[0], curves)[:-1]:
        otherwise = np.max([curves[later] for later in from_on(play, curves)[1:]], axis=0)
        cell[play] = _where_it_gains(curves[play] - otherwise, count, row.name, upcard, play)
    return cell


def _of_pair(rules: Rules, count: Count, pair: Row, upcard: Rank) -> dict[Action, Condition]:
    """One deck's 7,7 stands against a ten where other 14s hit, but most pairs are their total."""
    total, curves = pair._replace(pair=None), play_curves(rules, count, pair, upcard)
    own = _derived(curves, count, pair, upcard)
    of_total = _derived(play_curves(rules, count, total, upcard), count, total, upcard)

    def differs(play: Action) -> bool:
        as_total = values_by(own | {play: of_total[play]}, curves, rules, count)
        return bool((values_by(own, curves, rules, count) - as_total).max() > PAIR_APART)

    return {play: own[play] for play in own if play not in of_total or differs(play)}


def _where_it_gains(gain: Floats, count: Count, hand: str, upcard: Rank, play: Action) -> Condition:
    """The run of counts at which it gains. Should there be two, the one nearer to zero."""
    floored = levels(count).tolist()
    gaining = {level for level, gained in zip(floored, gain, strict=True) if gained > 0}
    if not gaining:
        return None
    low = high = min(gaining, key=lambda level: abs(level + 0.5))
    while low - 1 in gaining:
        low -= 1
    while high in gaining:
        high += 1
    starts = [Index(hand, name_of(upcard), play, low)] if low > floored[0] else []
    stops = [Index(hand, name_of(upcard), play, high, "<")] if high <= floored[-1] else []
    return (*starts, *stops)


def _written(method: Method, hand: str, upcard: Rank) -> list[OwnIndex]:
    return [own for own in method.own if (own.hand, own.dealer) == (hand, name_of(upcard))]


def _placed(own: OwnIndex, rules: Rules, count: Count, curves: Curves) -> Index:
    """As an index of whichever is settled first, of the two plays that it parts.

    "13 v 2 hit" is about standing, and "8,8 v T stand" about splitting: left as it was written,
    it would never come up.
    """
    true_count = count.true_at(own.index, half_shoe(rules)) if count.by_running else own.index
    at = int(np.abs(levels(count) + 0.5 - true_count).argmin())
    others: list[Action] = [play for play in curves if play not in (own.action, Action.SURRENDER)]
    rival = max(others, key=lambda play: curves[play][at])
    if own.action is Action.HIT and Action.SURRENDER in curves:
        # 15 v T is hit instead of surrendered, and 16 v T instead of stood on.
        gaps = {play: abs(curves[play][at] - curves[Action.HIT][at]) for play in curves}
        rival = min([rival, Action.SURRENDER], key=gaps.__getitem__)
    if rival in from_on(own.action):
        return _as_index(own, count, own.action, own.when or ">=")
    if own.when:
        return _as_index(own, count, rival, _OPPOSITE[own.when])
    # A bare number only says where the plays change. Their values say which way.
    lead = curves[rival] - curves[own.action]
    return _as_index(own, count, rival, ">=" if np.gradient(lead)[at] >= 0 else "<")


def _as_index(own: OwnIndex, count: Count, play: Action, when: When) -> Index:
    return Index(own.hand, own.dealer, play, own.index, when, count.by_running, own=True)
