"""Graded answers and players' records, as the faces see them."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.blackjack.money import in_dollars
from bjbox.game.progress import ShownDay, shown_days
from bjbox.game.shown_sides import ShownSideTotal
from bjbox.record.days import BY_THE_DECK, best_times
from bjbox.record.entries import Decision, Finish, Guess, PlayerId, cell_of
from bjbox.record.pile import SLOW_SECONDS
from bjbox.record.record import Record, Weakness
from bjbox.record.tally import Score
from bjbox.strategy.questions import Standard

DAYS = 90


class ShownAnswer(Struct, frozen=True, kw_only=True):
    """A play or a number that someone gave, beside the right one."""

    player: PlayerId | None
    source: str
    asked: str
    """A chart cell, or the name of a number."""
    given: Action | float
    right: Action | float | None
    """None where it would give away a count that is about to be asked for."""
    given_hands: int = 1
    right_hands: int = 1
    correct: bool
    seconds: float
    slow: bool = False
    """It was right, but took so long that the card will come back."""
    close_call: Action | None = None
    """The standard's play, where the one given differs but loses nothing with these very cards."""
    taken_back: bool = False
    """The coach held it up, and a right play was made instead."""
    hand: tuple[int, ...] = ()
    """Its ranks."""
    upcard: int | None = None
    count: str
    decks_left: float | None = None
    standard: Standard | None = None
    cost_in_bets: float | None = None
    cost: float | None = None
    """Where there was money on the hand."""
    values: dict[Action, float] = {}
    working: str = ""

    @classmethod
    def of(cls, entry: Decision | Guess, working: str = "") -> Self:
        is_play = isinstance(entry, Decision)
        shown = cls(
            player=entry.player,
            source=entry.source,
            asked=cell_of(entry.spot) if isinstance(entry, Decision) else entry.asked,
            given=entry.chosen if isinstance(entry, Decision) else entry.given,
            right=entry.right,
            correct=entry.correct,
            seconds=entry.seconds,
            slow=is_play and entry.correct and entry.seconds > SLOW_SECONDS,
            count=entry.count,
            working=working,
        )
        if isinstance(entry, Guess):
            hands = {"given_hands": entry.given_hands, "right_hands": entry.right_hands}
            return replace(shown, decks_left=entry.decks_left, **hands)
        return replace(
            shown,
            hand=entry.spot.ranks,
            upcard=entry.spot.upcard,
            standard=entry.standard,
            cost_in_bets=entry.cost,
            cost=in_dollars(round(entry.cents)) if entry.bet else None,
            taken_back=entry.second_cost == 0,
        )

    def without_count(self) -> Self:
        return replace(self, count="", right=self.right if self.standard else None)


class ShownScore(Struct, frozen=True):
    name: str
    asked: int
    right: int
    cost_in_bets: float
    cost: float
    count: str = ""
    """For a weak hand whose play depends on the count, the count at which it was last missed."""

    @classmethod
    def of(cls, name: str, score: Score, count: str = "") -> Self:
        cost = in_dollars(round(score.cents))
        return cls(name, score.asked, score.right, score.cost, cost, count)


class ShownFinish(Struct, frozen=True):
    place: int
    entrants: int
    rounds: int
    chips: float

    @classmethod
    def of(cls, finish: Finish) -> Self:
        return cls(finish.place, finish.entrants, finish.rounds, in_dollars(finish.chips))


class ShownRecord(Struct, frozen=True, kw_only=True):
    player: PlayerId | None
    """None for everyone together."""
    net: list[tuple[int, float]]
    """Rounds and the dollars won by then, from the start to now."""
    right: list[tuple[int, int]]
    """Answers and how many of them were right, in the same way."""
    mistakes_cost: float
    outcomes: dict[str, int]
    side_bets: list[ShownSideTotal]
    finishes: list[ShownFinish]
    """In tournaments, the newest first."""
    kinds: list[ShownScore]
    drills: list[ShownScore]
    weakest: list[ShownScore]
    cells: dict[str, tuple[int, int]]
    mistakes: list[ShownAnswer]
    """The newest first."""
    days: list[ShownDay]
    """The latest, oldest first."""
    best_decks: dict[str, float]
    """For each drill that counts a deck, the fewest seconds in which it was counted rightly."""
    in_test: bool = False
    """The player is taking the test, so all that would tell of its errors is left out."""

    @classmethod
    def of(
        cls, player: PlayerId | None, record: Record, hidden: set[str], *, in_test: bool
    ) -> "ShownRecord":
        """`hidden` has the sources whose counts must not be given away just now."""
        tally, mistakes = record.tally, map(ShownAnswer.of, reversed(record.recent))
        best = best_times(tally.days)
        shown = cls(
            player=player,
            net=[(rounds, in_dollars(cents)) for rounds, cents in tally.net.points],
            right=tally.rights.points,
            mistakes_cost=in_dollars(round(tally.decisions.cents)),
            outcomes=tally.outcomes,
            finishes=[ShownFinish.of(each) for each in reversed(record.finishes)],
            side_bets=[ShownSideTotal.of(*each) for each in tally.side_bets.items()],
            kinds=[ShownScore.of(*each) for each in tally.kinds.items()],
            drills=[ShownScore.of(*each) for each in tally.sources.items()],
            weakest=[_weak(each, hide_count=bool(hidden)) for each in record.weakest],
            cells=record.cells,
            mistakes=[each.without_count() if each.source in hidden else each for each in mistakes],
            days=shown_days(tally.days, DAYS),
            best_decks={drill: best[drill] for drill in BY_THE_DECK if drill in best},
        )
        return _without_the_test(shown) if in_test else shown


def _without_the_test(record: ShownRecord) -> ShownRecord:
    days = [
        replace(day, drills={name: it for name, it in day.drills.items() if name != "test"})
        for day in record.days
    ]
    return replace(
        record,
        in_test=True,
        right=[(0, 0)],
        kinds=[],
        weakest=[],
        cells={},
        drills=[each for each in record.drills if each.name != "test"],
        mistakes=[each for each in record.mistakes if each.source != "test"],
        days=days,
    )


def _weak(weak: Weakness, *, hide_count: bool) -> ShownScore:
    count = "by the count" if hide_count or not weak.lapse.count else weak.lapse.count
    return ShownScore.of(weak.cell, weak.misses, count if weak.by_count else "")
