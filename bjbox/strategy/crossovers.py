"""When to make each play of a chart cell: derived from its values, or as the player wrote."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import ACE, Rank, name_of
from bjbox.strategy.charts import HARD, PAIRS, PRECEDENCE, SOFT, Row, chart_play, from_on
from bjbox.strategy.counts import Count, half_shoe
from bjbox.strategy.curves import Curves, insurance_curves, levels, play_curves
from bjbox.strategy.questions import Index, Method, OwnIndex, Spot, When
from bjbox.strategy.solver.draws import Bools, Floats

Condition = tuple[Index, ...] | None
"""The indices that must all hold for a play to be made. With none it always is; None is never."""
Cell = Mapping[Action, Condition]

INSURANCE_ROW = "insurance"
APART = 0.015
"""A pair or a long hand has its own index where its total's would cost this share of the bet."""
SPREAD = 4
"""Roughly how far the Hi-Lo true count strays from zero in one deck, where it strays most."""
UNSPLIT = (Action.DOUBLE, Action.STAND)
_OPPOSITE: dict[When, When] = {">=": "<", "<": ">=", ">": "<=", "<=": ">"}


def index_rows(rules: Rules) -> list[Row]:
    pairs = [row for row in PAIRS if row.pair and not rules.why_not_split(row.pair, 1)]
    longer = [row._replace(cards=n) for n in range(3, rules.charlie) for row in (*HARD, *SOFT)]
    totals = (Row(4), *HARD, Row(12, soft=True), *SOFT)
    return [row for row in (*totals, *pairs, *longer) if row.points < 21 and row.hands]


def index_row(rules: Rules, spot: Spot) -> Row:
    """The number of cards matters only on the way to a Charlie."""
    row = Row.of(spot.ranks, pair=Action.SPLIT in spot.legal)
    return row._replace(cards=len(spot.ranks)) if rules.charlie else row


def total_row(row: Row) -> Row:
    return Row(row.points, row.soft)


def insurance_condition(rules: Rules, method: Method) -> Condition:
    if not rules.insurance:
        return None
    for own in _written(method, INSURANCE_ROW, ACE)[-1:]:
        return (_as_index(own, method.count, own.action, own.when or ">="),)
    gain = insurance_curves(rules, method.count)[Action.INSURE]
    return _where_it_gains(gain, method.count, INSURANCE_ROW, ACE, Action.INSURE)


@lru_cache(maxsize=2048)
def conditions(rules: Rules, method: Method, row: Row, upcard: Rank) -> Cell:
    """For every play but hitting. A pair or a long hand has only those unlike its total's."""
    count = method.count
    curves = play_curves(rules, count, row, upcard)
    cell = _derived(curves, count, row, upcard)
    if row != total_row(row):
        cell = {play: cell[play] for play in _unlike_total(cell, rules, count, row, upcard)}
    for own in _written(method, row.name, upcard):
        if own.action in curves:
            index = _placed(own, rules, count, curves)
            cell[index.action] = (index,)
            if index.action is Action.SPLIT is not own.action:
                # The player has said what the pair does unsplit, whatever its total would do.
                cell |= {play: () if play is own.action else None for play in UNSPLIT}
    return cell


def resolved(rules: Rules, method: Method, row: Row, upcard: Rank) -> Cell:
    """The row's conditions, and its total's where it has none."""
    of_total, of_row = (conditions(rules, method, each, upcard) for each in (total_row(row), row))
    if method.top == "own" and not any(map(is_own, of_row.values())):
        # One who knows only "10 v T double" uses it for 5,5 too.
        return {**of_total, **of_row, **{play: at for play, at in of_total.items() if is_own(at)}}
    return {**of_total, **of_row}


def is_own(condition: Condition) -> bool:
    return any(index.own for index in condition or ())


def charted(rules: Rules, row: Row, upcard: Rank, play: Action) -> Condition:
    """Always or never, as basic strategy has it."""
    return () if chart_play(rules, row, upcard, from_on(play)) is play else None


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


def _unlike_total(cell: Cell, rules: Rules, count: Count, row: Row, upcard: Rank) -> list[Action]:
    """One deck's 7,7 stands against a ten where other 14s hit, but most pairs are their total."""
    total, curves = total_row(row), play_curves(rules, count, row, upcard)
    of_total = _derived(play_curves(rules, count, total, upcard), count, total, upcard)

    def differs(play: Action) -> bool:
        if row.cards > 2 and charted(rules, row, upcard, play) != charted(
            rules, total, upcard, play
        ):
            return True
        # An earlier surrender or double cannot be relied on, since it is not always allowed.
        left = {each: curves[each] for each in curves if each in (Action.SPLIT, *from_on(play))}
        as_total = values_by({**cell, play: of_total[play]}, left, rules, count)
        return bool((values_by(cell, left, rules, count) - as_total).max() > APART)

    return [play for play in cell if play not in of_total or differs(play)]


def _where_it_gains(gain: Floats, count: Count, hand: str, upcard: Rank, play: Action) -> Condition:
    """The one run of counts in which the play gains most. A few gain at both ends of the range."""
    floored = levels(count)
    often = np.exp(-(((floored + 0.5) / max(SPREAD * count.scale, 1)) ** 2) / 2)
    so_far = np.append(0, np.cumsum(often * gain))
    after = int((so_far - np.minimum.accumulate(so_far)).argmax())
    if not after:
        return None
    first = int(so_far[:after].argmin())
    starts = [Index(hand, name_of(upcard), play, int(floored[first]))] if first else []
    stops = [Index(hand, name_of(upcard), play, at, "<") for at in floored[after:][:1].tolist()]
    return (*starts, *stops)


def _written(method: Method, hand: str, upcard: Rank) -> list[OwnIndex]:
    return [own for own in method.own if (own.hand, own.dealer) == (hand, name_of(upcard))]


def _placed(own: OwnIndex, rules: Rules, count: Count, curves: Curves) -> Index:
    """An index chooses between two plays. Restate it for the one that a chart decides first.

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
