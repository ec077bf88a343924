"""Basic strategy, derived one cell at a time."""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple, Self

from bjbox.blackjack import Action, Round, Rules
from bjbox.blackjack.cards import ACE, RANKS, TEN, Rank, full_shoe, name_of, total_of, without
from bjbox.strategy.questions import Chart, Spot
from bjbox.strategy.solver.exact import spot_values

UPCARDS = (*range(2, TEN + 1), ACE)
PRECEDENCE = (Action.SURRENDER, Action.SPLIT, Action.DOUBLE, Action.STAND, Action.HIT)
"""The order in which a player settles a hand: each play is weighed against those after it."""
LETTERS = dict(zip(PRECEDENCE, "RPDSH", strict=True))


class Row(NamedTuple):
    """A line of a chart: a total, or a pair that may be split."""

    points: int
    soft: bool = False
    pair: Rank | None = None

    @classmethod
    def of(cls, ranks: tuple[Rank, ...], *, pair: bool = False) -> Self:
        return cls(*total_of(tuple(map(name_of, ranks))), ranks[0] if pair else None)

    @property
    def name(self) -> str:
        if self.pair:
            return f"{name_of(self.pair)},{name_of(self.pair)}"
        return f"A,{name_of(self.points - 11)}" if self.soft else str(self.points)

    @property
    def hands(self) -> list[tuple[Rank, Rank]]:
        """The two-card hands that stand for it. Only a pair makes hard 4, hard 20 or soft 12."""
        total = self._replace(pair=None)
        pairs = [(rank, rank) for rank in RANKS if Row.of((rank, rank)) == total]
        unpaired = [hand for hand in combinations(RANKS, 2) if Row.of(hand) == total]
        return pairs if self.pair else unpaired or pairs

    def spot(self, rules: Rules, hand: tuple[Rank, Rank], upcard: Rank) -> Spot:
        legal = Round.facing(rules, tuple(map(name_of, hand)), name_of(upcard)).legal
        return Spot(hand, upcard, tuple(a for a in legal if self.pair or a is not Action.SPLIT))


Progress = Callable[[Sequence[Row]], Iterable[Row]]
"""Hands the rows back one at a time, and so learns how far the work has got."""

HARD = [Row(points) for points in range(5, 22)]
SOFT = [Row(points, soft=True) for points in range(13, 22)]
PAIRS = [Row.of((rank, rank), pair=True) for rank in UPCARDS]


@lru_cache(maxsize=2048)
def ranking(rules: Rules, row: Row, upcard: Rank) -> tuple[Action, ...]:
    """The plays from best to worst off the top of the shoe, over the row's hands by their odds."""
    if row.points == 21:
        return (Action.STAND,)
    shoe = without(full_shoe(rules.decks), [name_of(upcard)])
    won: dict[Action, float] = {}
    for low, high in row.hands:
        unseen = without(shoe, [name_of(low), name_of(high)])
        for play, value in spot_values(rules, row.spot(rules, (low, high), upcard), unseen).items():
            won[play] = won.get(play, 0) + shoe[low - 1] * shoe[high - 1] * value
    return tuple(sorted(won, key=lambda play: -won[play]))


def from_on(play: Action, legal: Container[Action] = PRECEDENCE) -> tuple[Action, ...]:
    """The plays still open when it is the turn of this one to be weighed."""
    return tuple(each for each in PRECEDENCE[PRECEDENCE.index(play) :] if each in legal)


def chart_play(rules: Rules, row: Row, upcard: Rank, among: Container[Action]) -> Action:
    return next(play for play in ranking(rules, row, upcard) if play in among)


def basic_play(rules: Rules, spot: Spot) -> Action:
    if Action.INSURE in spot.legal:
        return Action.DECLINE
    row = Row.of(spot.ranks, pair=Action.SPLIT in spot.legal)
    return chart_play(rules, row, spot.upcard, spot.legal)


def cell(rules: Rules, row: Row, upcard: Rank) -> str:
    """The best play's letter and, for one that is often not allowed, what to do instead."""
    best, *rest = (LETTERS[play] for play in ranking(rules, row, upcard))
    if best not in "DR":
        return best
    # Whatever stops a double, a third card or a short bank, stops a split too.
    instead = "HS" if best == "D" else "HSP"
    return best + next(letter for letter in rest if letter in instead).lower()


def chart(rules: Rules, progress: Progress = iter) -> Chart:
    rows = progress([*HARD, *SOFT, *PAIRS])
    cells = {row: [cell(rules, row, upcard) for upcard in UPCARDS] for row in rows}
    return Chart(
        hard={str(row.points): cells[row] for row in HARD},
        soft={str(row.points): cells[row] for row in SOFT},
        pairs={name_of(rank): cells[row] for rank, row in zip(UPCARDS, PAIRS, strict=True)},
    )
