"""Play by a count's indices, and list them."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import Counts, Rank
from bjbox.strategy.charts import PRECEDENCE, UPCARDS, CellProgress, Row, basic_play, from_on, mixed
from bjbox.strategy.crossovers import (
    UNSPLIT,
    Condition,
    charted,
    conditions,
    index_row,
    index_rows,
    insurance_condition,
    is_own,
    resolved,
    total_row,
)
from bjbox.strategy.gains import ranked
from bjbox.strategy.questions import Index, Method, Spot


class Step(NamedTuple):
    """Take the action if all the indices hold."""

    action: Action
    indices: tuple[Index, ...] = ()


def all_indices(rules: Rules, method: Method, progress: CellProgress = iter) -> tuple[Index, ...]:
    """Insurance first, and then in the chart's order."""
    method = replace(method, count=method.count.plain)
    # Which indices are kept makes no difference to what they are.
    rows, every = index_rows(rules), replace(method, top=None)
    cells = {place: conditions(rules, every, *place) for place in progress(mixed(rows))}
    found = [insurance_condition(rules, method)]
    for place in product(rows, UPCARDS):
        found += cells[place].values()
    kept = [each for each in found if each and _is_kept(rules, method, each)]
    # "A,A" names both the pair and soft 12, so an index of the player's may be in two rows.
    return tuple(dict.fromkeys(index for each in kept for index in each))


def index_play(
    rules: Rules, spot: Spot, unseen: Counts, method: Method
) -> tuple[Action, Index | None]:
    """The play, and the index that comes nearest to changing it, if any count could."""

    def distance(index: Index) -> float:
        return abs(index.level(method.count, unseen) - index.index)

    missed: list[Index] = []
    for step in steps(rules, spot, method):
        failed = [index for index in step.indices if not index.holds(method.count, unseen)]
        if not failed:
            break
        missed += failed
    return step.action, min([*step.indices, *missed], key=distance, default=None)


def steps(rules: Rules, spot: Spot, method: Method) -> Iterator[Step]:
    """The first step whose indices all hold is the play. The last has none."""
    for play, condition in _weighed(rules, spot, replace(method, count=method.count.plain)):
        if condition is not None:
            yield Step(play, condition)
        if condition == ():
            return


def condition_of(rules: Rules, method: Method, row: Row, upcard: Rank, play: Action) -> Condition:
    """When a hand of this row makes the play, if it has made none of those before it."""
    cell = resolved(rules, method, row, upcard)
    condition, split = cell.get(play), cell.get(Action.SPLIT)
    # The player's own index for a pair may also say what the pair does when it is not split.
    unsplit = not condition and play in UNSPLIT and is_own(split) and _is_kept(rules, method, split)
    kept = unsplit or _is_kept(rules, method, condition)
    return condition if kept else charted(rules, row, upcard, play)


def when_to_insure(rules: Rules, method: Method) -> Condition:
    """Never, unless its index is one of those that the player knows."""
    condition = insurance_condition(rules, method)
    return condition if condition and _is_kept(rules, method, condition) else None


def _weighed(rules: Rules, spot: Spot, method: Method) -> Iterator[tuple[Action, Condition]]:
    if Action.INSURE in spot.legal:
        yield Action.INSURE, when_to_insure(rules, method)
        yield Action.DECLINE, ()
        return
    if Action.HIT not in spot.legal:
        # Split aces: the index of A,A weighs a split against hitting, which they cannot do.
        yield basic_play(rules, spot), ()
        return
    row = index_row(rules, spot)
    for play in from_on(PRECEDENCE[0], spot.legal)[:-1]:
        condition = condition_of(rules, method, row, spot.upcard, play)
        yield play, condition
        if play is Action.SPLIT and Action.SURRENDER in spot.legal and is_own(condition):
            # 8,8 that the player's own index keeps from splitting may still surrender as a 16.
            total, surrender = total_row(row), Action.SURRENDER
            yield surrender, condition_of(rules, method, total, spot.upcard, surrender)
    yield Action.HIT, ()


def _is_kept(rules: Rules, method: Method, condition: Condition) -> bool:
    if method.top == "own":
        return is_own(condition)
    return method.top is None or any(gain.indices == condition for gain in ranked(rules, method))
