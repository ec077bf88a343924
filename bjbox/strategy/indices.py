"""The true counts at which plays change, derived for any count and rules, and play by them."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import ACE, Counts, Rank, name_of
from bjbox.blackjack.hand import INSURANCE
from bjbox.strategy.charts import (
    HARD,
    PAIRS,
    PRECEDENCE,
    SOFT,
    UPCARDS,
    Progress,
    Row,
    basic_play,
    chart_play,
    from_on,
)
from bjbox.strategy.counts import HI_LO, Count, half_shoe, mean_shoe
from bjbox.strategy.questions import Index, Method, Spot
from bjbox.strategy.solver.exact import spot_values

REACH = 10
"""How far from zero a Hi-Lo index is looked for. Other counts reach as far in their own units."""
ROWS = [row for row in (*HARD, *SOFT, *PAIRS) if row.points < 21]


def all_indices(rules: Rules, method: Method, progress: Progress = iter) -> tuple[Index, ...]:
    insurance = _insurance(rules, method)
    plays = (index for row in progress(ROWS) for index in _row_indices(rules, method, row))
    return (insurance, *plays) if insurance else tuple(plays)


def _row_indices(rules: Rules, method: Method, row: Row) -> Iterator[Index]:
    for upcard in UPCARDS:
        legal = row.spot(rules, row.hands[0], upcard).legal
        for play in from_on(PRECEDENCE[0], legal)[:-1]:
            index = _learnt(method, row.name, upcard, play)
            if not index and (not row.pair or _is_pairs_own(rules, row, upcard, play)):
                index = _derived(rules, method.count, row, upcard, play)
            if index:
                yield index


def index_play(
    rules: Rules, spot: Spot, unseen: Counts, method: Method
) -> tuple[Action, Index | None]:
    """The play, and the index that called for it or else came nearest to changing it."""

    def margin(index: Index) -> float:
        return index.margin(method.count, unseen)

    if Action.INSURE in spot.legal:
        index = _insurance(rules, method)
        return Action.INSURE if index and margin(index) >= 0 else Action.DECLINE, index
    if Action.HIT not in spot.legal:
        # Split aces: the index of A,A weighs a split against hitting, which they cannot do.
        return basic_play(rules, spot), None

    missed: list[Index] = []
    for row, play in _steps(rules, spot):
        index = _index_for(rules, method, row, spot.upcard, play)
        if index and margin(index) >= 0:
            return play, index
        if index:
            missed.append(index)
        elif chart_play(rules, row, spot.upcard, from_on(play, spot.legal)) is play:
            break
    return play, max(missed, key=margin, default=None)


def _steps(rules: Rules, spot: Spot) -> Iterator[tuple[Row, Action]]:
    row = Row.of(spot.ranks, pair=Action.SPLIT in spot.legal)
    for play in from_on(PRECEDENCE[0], spot.legal):
        yield row, play
        # 8,8 that the count says not to split is a 16, and may surrender as one.
        after_split = play is Action.SPLIT and Action.SURRENDER in spot.legal
        if after_split and _is_pairs_own(rules, row, spot.upcard, Action.SURRENDER):
            yield Row.of(spot.ranks), Action.SURRENDER


def _index_for(rules: Rules, method: Method, row: Row, upcard: Rank, play: Action) -> Index | None:
    if play is Action.HIT:
        return None
    if learnt := _learnt(method, row.name, upcard, play):
        return learnt
    if not row.pair or _is_pairs_own(rules, row, upcard, play):
        return _derived(rules, method.count, row, upcard, play)
    # A pair that is not split goes by its total, unless the chart tells them apart, as it does
    # when one deck's 7,7 stands against a ten.
    total, among = row._replace(pair=None), set(from_on(play)) - {Action.SPLIT}
    if chart_play(rules, row, upcard, among) is chart_play(rules, total, upcard, among):
        return _index_for(rules, method, total, upcard, play)
    return None


def _is_pairs_own(rules: Rules, pair: Row, upcard: Rank, play: Action) -> bool:
    """Splitting is, and so is a surrender that gives up a split, as 8,8's does."""
    if play is Action.SURRENDER:
        return chart_play(rules, pair, upcard, from_on(Action.SPLIT)) is Action.SPLIT
    return play is Action.SPLIT


def _insurance(rules: Rules, method: Method) -> Index | None:
    if learnt := _learnt(method, "insurance", ACE, Action.INSURE):
        return learnt
    index = _crossover(rules, method.count, Spot((), ACE, INSURANCE), Action.INSURE)
    return None if index is None else Index("insurance", "A", Action.INSURE, index)


def _learnt(method: Method, hand: str, upcard: Rank, play: Action) -> Index | None:
    for index in reversed(method.learnt):
        if (index.hand, index.dealer, index.action) == (hand, name_of(upcard), play):
            # Those who keep an unbalanced count learn running counts.
            return replace(index, running=bool(method.count.imbalance))
    return None


@lru_cache(maxsize=4096)
def _derived(rules: Rules, count: Count, row: Row, upcard: Rank, play: Action) -> Index | None:
    # The mean shoe is what remains after the hand, so any hand of the row gives the same answer.
    spot = row.spot(rules, row.hands[0], upcard)
    index = _crossover(rules, count, replace(spot, legal=from_on(play, spot.legal)), play)
    return None if index is None else Index(row.name, name_of(upcard), play, index)


def _crossover(rules: Rules, count: Count, spot: Spot, play: Action) -> int | None:
    """The whole true count nearest to where `play` becomes the best."""

    def best_above(index: int) -> bool:
        values = spot_values(rules, spot, mean_shoe(count, half_shoe(rules), index + 0.5))
        return values.pop(play) > max(values.values())

    reach = round(REACH * math.sqrt(count.covariance(count) / HI_LO.covariance(HI_LO)))
    if not reach:
        return None
    # Look to one side of zero: at the far end of the other, a third play may have taken over.
    if best_above(0):
        low, high, changes = -reach, 0, not best_above(-reach - 1)
    else:
        low, high, changes = 1, reach, best_above(reach)
    return low + bisect_left(range(low, high), True, key=best_above) if changes else None
