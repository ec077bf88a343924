"""The true counts at which plays change, derived for any count and rules, and play by them."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import ACE, Counts, Rank, full_shoe, name_of
from bjbox.blackjack.hand import INSURANCE
from bjbox.strategy.charts import HARD, PAIRS, PRECEDENCE, SOFT, UPCARDS, Row, chart_takes
from bjbox.strategy.counts import HI_LO, Count
from bjbox.strategy.questions import Index, Method, Spot
from bjbox.strategy.solver.exact import spot_values

REACH = 10
"""How far from zero a Hi-Lo index is looked for. Other counts reach as far in their own units."""
ROWS = [row for row in (*HARD, *SOFT, *PAIRS) if row.points < 21]

_SHARES = tuple(cards / 52 for cards in full_shoe(1))


def mean_shoe(count: Count, cards: float, true_count: float) -> Counts:
    """The average make-up of so many unseen cards at this true count."""
    tilt = true_count / 52 / _variance(count)
    shares = zip(_SHARES, _centred(count), strict=True)
    return tuple(cards * share * max(1 - tag * tilt, 0) for share, tag in shares)


@lru_cache(maxsize=4096)
def derived(rules: Rules, count: Count, row: Row, upcard: Rank, play: Action) -> Index | None:
    spot = row.spot(rules, row.hands[0], upcard)
    if play not in spot.legal:
        return None
    open_ = tuple(each for each in spot.legal if each in PRECEDENCE[PRECEDENCE.index(play) :])
    index = _crossover(rules, count, Spot(spot.ranks, upcard, open_), play)
    return None if index is None else Index(row.name, name_of(upcard), play, index)


def insurance_index(rules: Rules, count: Count) -> Index | None:
    index = _crossover(rules, count, Spot((), ACE, INSURANCE), Action.INSURE)
    return None if index is None else Index("insurance", "A", Action.INSURE, index)


def row_indices(rules: Rules, count: Count, row: Row) -> Iterator[Index]:
    for upcard in UPCARDS:
        for play in PRECEDENCE[:-1]:
            listed = not row.pair or _is_pairs_own(rules, row, upcard, play)
            if listed and (index := derived(rules, count, row, upcard, play)):
                yield index


def all_indices(rules: Rules, count: Count, learnt: tuple[Index, ...] = ()) -> tuple[Index, ...]:
    found = [insurance_index(rules, count)]
    found += [index for row in ROWS for index in row_indices(rules, count, row)]
    found += [_as_learnt(index, count) for index in learnt]
    return tuple({(i.hand, i.dealer, i.action): i for i in found if i}.values())


def index_play(
    rules: Rules, spot: Spot, unseen: Counts, method: Method
) -> tuple[Action, Index | None]:
    """The play, and the index that called for it or else came nearest to changing it."""
    count = method.count
    if Action.INSURE in spot.legal:
        index = _learnt(method, "insurance", ACE, Action.INSURE) or insurance_index(rules, count)
        insures = index and index.margin(count, unseen) >= 0
        return Action.INSURE if insures else Action.DECLINE, index

    *plays, last = (play for play in PRECEDENCE if play in spot.legal)
    missed: list[Index] = []
    for play in plays:
        row = _row_for(rules, spot, play)
        index = _index_for(rules, spot, method, row, play)
        if index and index.margin(count, unseen) >= 0:
            return play, index
        if index:
            missed.append(index)
        elif chart_takes(rules, row, spot.upcard, play):
            last = play
            break
    return last, max(missed, key=lambda index: index.margin(count, unseen), default=None)


def _row_for(rules: Rules, spot: Spot, play: Action) -> Row:
    if Action.SPLIT in spot.legal:
        pair = Row.of(spot.ranks, pair=True)
        if _is_pairs_own(rules, pair, spot.upcard, play):
            return pair
    return Row.of(spot.ranks)


def _is_pairs_own(rules: Rules, pair: Row, upcard: Rank, play: Action) -> bool:
    """A pair that is not split is played as its total, but 8,8 surrenders only to save a split."""
    if play is Action.SURRENDER:
        return chart_takes(rules, pair, upcard, Action.SPLIT)
    return play is Action.SPLIT


def _index_for(rules: Rules, spot: Spot, method: Method, row: Row, play: Action) -> Index | None:
    as_typed = Row.of(spot.ranks, pair=spot.ranks == spot.ranks[:1] * 2)
    return (
        _learnt(method, as_typed.name, spot.upcard, play)
        or _learnt(method, row.name, spot.upcard, play)
        or derived(rules, method.count, row, spot.upcard, play)
    )


def _learnt(method: Method, hand: str, upcard: Rank, play: Action) -> Index | None:
    for index in reversed(method.learnt):
        if (index.hand, index.dealer, index.action) == (hand, name_of(upcard), play):
            return _as_learnt(index, method.count)
    return None


def _as_learnt(index: Index, count: Count) -> Index:
    """Those who keep an unbalanced count learn running counts."""
    return replace(index, running=bool(count.imbalance))


def _crossover(rules: Rules, count: Count, spot: Spot, play: Action) -> int | None:
    """The whole true count nearest to where `play` becomes the best, with half the shoe left."""

    def best_above(index: int) -> bool:
        values = spot_values(rules, spot, mean_shoe(count, 26 * rules.decks, index + 0.5))
        return values[play] >= max(values.values())

    reach = math.ceil(REACH * math.sqrt(_variance(count) / _variance(HI_LO)))
    if not best_above(reach) or best_above(-reach - 1):
        return None
    return bisect_left(range(-reach, reach), True, key=best_above) - reach


def _centred(count: Count) -> list[float]:
    return [tag - count.imbalance / 52 for tag in count.tags]


def _variance(count: Count) -> float:
    return sum(share * tag**2 for share, tag in zip(_SHARES, _centred(count), strict=True))
