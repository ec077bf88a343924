"""The course, a test's report and the days of practice, as the faces see them."""

from typing import Literal, Self

from msgspec import Struct

from bjbox.blackjack import Action
from bjbox.blackjack.cards import CardName
from bjbox.blackjack.money import in_dollars
from bjbox.record.course import COURSE, Course, CourseStage
from bjbox.record.days import Day
from bjbox.record.entries import Tested
from bjbox.settings import Settings

StageState = Literal["passed", "next", "later", "not needed"]


class ShownStage(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    short: str
    drill: str
    state: StageState
    pass_answers: int
    """The pass mark is for the latest so many answers. 0 for the test, which has its own length."""
    pass_percent: int
    pass_seconds: float
    asked: int
    """How many of those answers have been given."""
    right: int
    seconds: float


def stages(course: Course, settings: Settings) -> tuple[ShownStage, ...]:
    """One of them is "next", until all that are needed have been passed."""
    needed = [stage for stage in COURSE if _is_needed(stage, settings)]
    to_pass = [stage for stage in needed if stage.name not in course.passed]

    def state_of(stage: CourseStage) -> StageState:
        if stage in to_pass:
            return "next" if stage is to_pass[0] else "later"
        return "passed" if stage in needed else "not needed"

    return tuple(
        ShownStage(
            name=stage.name,
            title=stage.title,
            short=stage.short,
            drill=stage.drill,
            state=state_of(stage),
            pass_answers=stage.answers,
            pass_percent=stage.percent,
            pass_seconds=stage.seconds,
            **course.marks(stage)._asdict(),
        )
        for stage in COURSE
    )


def _is_needed(stage: CourseStage, settings: Settings) -> bool:
    if stage.drill in ("decks", "true count"):
        return not settings.count.by_running
    return stage.drill != "index" or settings.knows_an_index


class Slip(Struct, frozen=True, kw_only=True):
    """An error in the test."""

    shoe: int
    round: int
    """Counted through the whole test, from 1."""
    kind: Literal["play", "bet", "count"]
    asked: str
    """A chart cell, "bet" or "running count"."""
    cards: tuple[CardName, ...]
    """The hand. For a bet or a count, every card of the round that had just been played."""
    upcard: CardName | None = None
    count: str
    """The true count, or the running count for one who goes by that: "TC+2"."""
    running_count: float
    decks_left: float
    given: Action | float
    right: Action | float
    given_hands: int = 1
    right_hands: int = 1
    index: str = ""
    """The index for the right play or the given one, if there is one: "Stand if TC>=+4"."""
    cost: float
    """What it loses on average, in dollars. A wrong count costs only through the bets and plays."""


class ShownReport(Struct, frozen=True, kw_only=True):
    passed: bool
    finished: bool
    rounds: int
    asked: int
    right: int
    seconds: float
    """The mean time for an answer."""
    errors: tuple[Slip, ...]
    cost_per_100: float
    """What the errors cost, in dollars for each 100 rounds."""
    win_per_100: float | None
    """What the strategy wins in the long run with no error. None until the planner has it."""


class ShownTest(Struct, frozen=True):
    """A test that was taken."""

    passed: bool
    finished: bool
    rounds: int
    asked: int
    right: int
    seconds: float
    cost_per_100: float

    @classmethod
    def of(cls, test: Tested) -> Self:
        cost = in_dollars(round(100 * test.cents / test.rounds))
        marks = test.rounds, test.asked, test.right, test.seconds
        return cls(test.passed, test.finished, *marks, cost)


class ShownPractice(Struct, frozen=True):
    asked: int
    right: int
    accuracy: float
    seconds: float | None
    """The mean for an answer. In the counting and real deck drills it is for a deck of cards."""
    best: float | None
    """The quickest right answer."""


class ShownDay(Struct, frozen=True):
    day: int
    """From 1, for the first day of practice."""
    date: str | None
    """None if the box's clock could not be trusted."""
    drills: dict[str, ShownPractice]
    tests: list[ShownTest]

    @classmethod
    def of(cls, number: int, day: Day) -> Self:
        drills = {
            name: ShownPractice(
                it.asked, it.right, round(it.right / it.asked, 4), it.mean_seconds, it.best
            )
            for name, it in day.drills.items()
        }
        return cls(number, day.date, drills, [ShownTest.of(test) for test in day.tests])


def shown_days(days: tuple[Day, ...], last: int = 0) -> list[ShownDay]:
    """All of them, or the last so many."""
    return [ShownDay.of(*each) for each in list(enumerate(days, start=1))[-last:]]
