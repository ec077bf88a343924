"""Basic strategy, derived one cell at a time."""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple, Self

from bjbox.blackjack import Action, Round, Rules
from bjbox.blackjack.cards import (
    ACE,
    RANKS,
    TEN,
    Rank,
    Total,
    full_shoe,
    name_of,
    total_of,
    without,
)
from bjbox.strategy.questions import Chart, Spot
from bjbox.strategy.solver.by_cards import mean_values
from bjbox.strategy.solver.exact import spot_values_in

UPCARDS = (*range(2, TEN + 1), ACE)
PRECEDENCE = (Action.SURRENDER, Action.SPLIT, Action.DOUBLE, Action.STAND, Action.HIT)
"""The order in which a player settles a hand: each play is weighed against those after it."""
LETTERS = dict(zip(PRECEDENCE, "RPDSH", strict=True))


class Row(NamedTuple):
    """A line of a chart: a total, or a pair that may be split."""

    points: int
    soft: bool = False
    pair: Rank | None = None
    cards: int = 2
    """Two stands for any number of cards that has no row of its own."""

    @classmethod
    def of(cls, ranks: tuple[Rank, ...], *, pair: bool = False) -> Self:
        return cls(*total_of(tuple(map(name_of, ranks))), ranks[0] if pair else None)

    @property
    def name(self) -> str:
        if self.pair:
            return f"{name_of(self.pair)},{name_of(self.pair)}"
        total = f"A,{name_of(self.points - 11)}" if self.soft else str(self.points)
        return total if self.cards == 2 else f"{total} ({self.cards} cards)"

    @property
    def hands(self) -> list[tuple[Rank, ...]]:
        """The hands that stand for it. Only a pair makes hard 4, hard 20 or soft 12."""
        if self.pair:
            return [(self.pair, self.pair)]
        hands = _hands_of(self.cards).get(Total(self.points, self.soft), [])
        return [hand for hand in hands if len(hand) > 2 or hand[0] != hand[1]] or list(hands)

    def spot(self, rules: Rules, hand: tuple[Rank, ...], upcard: Rank) -> Spot:
        legal = Round.facing(rules, tuple(map(name_of, hand)), name_of(upcard)).legal
        return Spot(hand, upcard, tuple(a for a in legal if self.pair or a is not Action.SPLIT))


ChartCell = tuple[Row, Rank]
"""A row and an upcard."""
CellProgress = Callable[[Sequence[ChartCell]], Iterable[ChartCell]]
"""Hands the places back one at a time, and so learns how far the work has got."""
Grid = dict[Row, list[str]]
"""Each row's cells, for the UPCARDS."""

HARD = [Row(points) for points in range(5, 22)]
SOFT = [Row(points, soft=True) for points in range(13, 22)]
PAIRS = [Row.of((rank, rank), pair=True) for rank in UPCARDS]


def rows(rules: Rules) -> list[Row]:
    """Every row of the chart. Near a Charlie, some totals are played by their number of cards."""
    longer = [row._replace(cards=n) for n in range(3, rules.charlie) for row in (*HARD, *SOFT)]
    return [*HARD, *SOFT, *PAIRS, *(row for row in longer if _is_exception(rules, row))]


def row_of(rules: Rules, spot: Spot) -> Row:
    row = Row.of(spot.ranks, pair=Action.SPLIT in spot.legal)
    longer = row._replace(cards=len(spot.ranks))
    return longer if _is_exception(rules, longer) else row


@lru_cache(maxsize=4096)
def row_values(rules: Rules, row: Row, upcard: Rank) -> dict[Action, float]:
    """What each legal play wins off the top of the shoe, over the row's hands by their odds."""
    if row.cards > 2:
        # One deck cannot deal four aces against a fifth. Any answer will do for that.
        means = mean_values(rules, Total(row.points, row.soft), row.cards, upcard)
        means = means or row_values(rules, row._replace(cards=2), upcard)
        return {play: means[play] for play in row.spot(rules, row.hands[0], upcard).legal}
    if row.pair and rules.why_not_split(row.pair, 1):
        return row_values(rules, row._replace(pair=None), upcard)
    shoe = without(full_shoe(rules.decks), [name_of(upcard)])
    odds = [shoe[first - 1] * shoe[second - 1] for first, second in row.hands]
    # All that tells the hands of a total apart is which cards they have left in the shoe.
    shoes = [without(shoe, map(name_of, hand)) for hand in row.hands]
    solved = spot_values_in(rules, row.spot(rules, row.hands[0], upcard), shoes)
    return {
        play: sum(won[play] * often for won, often in zip(solved, odds, strict=True)) / sum(odds)
        for play in solved[0]
    }


def ranking(rules: Rules, row: Row, upcard: Rank) -> list[Action]:
    """The legal plays, from best to worst."""
    if row.points == 21:
        return [Action.STAND]
    won = row_values(rules, row, upcard)
    return sorted(won, key=lambda play: -won[play])


def from_on(play: Action, legal: Container[Action] = PRECEDENCE) -> tuple[Action, ...]:
    """The plays still open when it is the turn of this one to be weighed."""
    return tuple(each for each in PRECEDENCE[PRECEDENCE.index(play) :] if each in legal)


def chart_play(rules: Rules, row: Row, upcard: Rank, among: Container[Action]) -> Action:
    return next(play for play in ranking(rules, row, upcard) if play in among)


def basic_play(rules: Rules, spot: Spot) -> Action:
    if Action.INSURE in spot.legal:
        return Action.DECLINE
    return chart_play(rules, row_of(rules, spot), spot.upcard, spot.legal)


def cell(rules: Rules, row: Row, upcard: Rank) -> str:
    """The best play's letter and, for one that is often not allowed, what to do instead."""
    best, *rest = (LETTERS[play] for play in ranking(rules, row, upcard))
    if best not in "DR":
        return best
    # Whatever stops a double, a third card or a short bank, stops a split too.
    instead = "HS" if best == "D" else "HSP"
    return best + next(letter for letter in rest if letter in instead).lower()


def grid(rules: Rules, progress: CellProgress = iter) -> Grid:
    for row, upcard in progress(mixed([*HARD, *SOFT, *PAIRS])):
        ranking(rules, row, upcard)  # It is remembered.
    return {row: [cell(rules, row, upcard) for upcard in UPCARDS] for row in rows(rules)}


def mixed(rows: Sequence[Row]) -> list[ChartCell]:
    """Every place of these rows, with the slow and the quick mixed so that progress is even."""
    places = list(product(rows, UPCARDS))
    # Steps of the golden ratio spread any run of neighbours evenly.
    return [places[at] for at in sorted(range(len(places)), key=lambda at: at * 0.618034 % 1)]


def chart(rules: Rules, progress: CellProgress = iter) -> Chart:
    cells = grid(rules, progress)
    return Chart(
        hard={str(row.points): cells[row] for row in HARD},
        soft={str(row.points): cells[row] for row in SOFT},
        pairs={name_of(rank): cells[row] for rank, row in zip(UPCARDS, PAIRS, strict=True)},
        by_cards={row.name: line for row, line in cells.items() if row.cards > 2},
    )


@lru_cache(maxsize=512)
def _is_exception(rules: Rules, row: Row) -> bool:
    """Whether so many cards are, against some upcard, played otherwise than two of that total."""
    if not (2 < row.cards < rules.charlie and row.points < 21 and row.hands):
        return False
    rankings = {upcard: ranking(rules, row, upcard) for upcard in UPCARDS}
    return any(
        chart_play(rules, row._replace(cards=2), upcard, among) is not among[0]
        for upcard, plays in rankings.items()
        for among in (plays, [play for play in plays if play is not Action.DOUBLE])
    )


@lru_cache(maxsize=8)
def _hands_of(cards: int) -> dict[Total, list[tuple[Rank, ...]]]:
    hands: dict[Total, list[tuple[Rank, ...]]] = {}
    for hand in combinations_with_replacement(RANKS, cards):
        if sum(hand) <= 21:
            hands.setdefault(total_of(tuple(map(name_of, hand))), []).append(hand)
    return hands
