"""Where a person's own chart differs from basic strategy, and what each difference costs."""

from collections.abc import Iterator

from msgspec import Struct

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import Rank, name_of
from bjbox.strategy.charts import LETTERS, UPCARDS, Row, cell, ranking, row_values, rows

OwnChart = dict[tuple[Row, Rank], tuple[Action, ...]]
"""For each cell, the play and then what to do when that is not allowed.

A pair has none if the chart only says not to split it.
"""


class Difference(Struct, frozen=True):
    hand: str
    dealer: str
    yours: str
    chart: str
    cost: float
    """Per unit bet, each time that the cell decides a hand."""
    fallback: bool
    """The first play is right: only what is done when it is not allowed differs."""


class Comparison(Struct, frozen=True):
    compared: int
    differences: list[Difference]
    """The costliest first."""
    missing: list[str]
    """The rows that the person's chart does not cover."""


def compare(rules: Rules, own: OwnChart) -> Comparison:
    stated = {key: plays for key, plays in own.items() if _is_a_choice(rules, key[0])}
    found = [each for key, plays in stated.items() for each in _differences(rules, *key, plays)]
    return Comparison(
        compared=len(stated),
        differences=sorted(found, key=lambda each: (-round(each.cost, 12), each.hand, each.dealer)),
        missing=[
            row.name
            for row in rows(rules)
            if _is_a_choice(rules, row) and any((row, up) not in stated for up in UPCARDS)
        ],
    )


def _is_a_choice(rules: Rules, row: Row) -> bool:
    return row.points < 21 and not rules.is_charlie(row.cards) and bool(row.hands)


def _differences(
    rules: Rules, row: Row, upcard: Rank, plays: tuple[Action, ...]
) -> Iterator[Difference]:
    values, ranked = row_values(rules, row, upcard), ranking(rules, row, upcard)
    best, plays = ranked[0], plays or (next(play for play in ranked if play is not Action.SPLIT),)
    allowed = [play for play in plays if play in values]
    if not allowed:
        # The rules forbid the chart's play, and it names no fallback. Charts mean a hit by that,
        # except that a pair which may not be split is compared in the row for its total.
        if plays[-1] is Action.SPLIT:
            return
        allowed = [Action.HIT]
    ours = cell(rules, row, upcard)
    theirs, fallback = allowed[0], allowed[0] is best
    if fallback:
        if len(allowed) == 1 or len(ours) == 1:
            return
        theirs, best = allowed[1], next(play for play in values if LETTERS[play] == ours[1].upper())
    if values[best] > values[theirs]:
        yours = "".join(LETTERS[play] for play in plays).capitalize()
        yield Difference(
            row.name, name_of(upcard), yours, ours, values[best] - values[theirs], fallback
        )
