"""The course for counters: its stages, and how far one player has got. docs/trainer.md has more."""

from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.record.entries import Decision, Guess, Tested


class CourseStage(NamedTuple):
    """It is passed when the latest `answers` are accurate and quick enough together."""

    name: str
    title: str
    short: str
    """For a 16x2 LCD."""
    drill: str
    answers: int
    """0 for the test, which is marked as a whole."""
    percent: int
    seconds: float
    """The mean time allowed for an answer. In the counting drill it is for a deck of cards."""


COURSE = (
    CourseStage("chart", "The chart", "Chart", "flash", 50, 98, 3),
    CourseStage("tags", "The tags", "Tags", "tags", 30, 100, 2),
    CourseStage("running count", "The running count", "Count", "counting", 5, 100, 30),
    CourseStage("decks left", "The decks left", "Decks", "decks", 20, 90, 5),
    CourseStage("true count", "The true count", "True count", "true count", 20, 95, 5),
    CourseStage("bets", "The bets", "Bets", "ramp", 20, 100, 4),
    CourseStage("indices", "The indices", "Indices", "index", 40, 95, 4),
    CourseStage("test", "The test", "Test", "test", 0, 99, 6),
)
BY_DRILL = {stage.drill: stage for stage in COURSE}
TEST = BY_DRILL["test"]

FASTER = 0.85
"""Each step of the counting drill's pace shows a card for this share of the time before."""
FASTEST = 0.2


class Marks(NamedTuple):
    asked: int
    right: int
    seconds: float
    """The mean."""

    def meet(self, stage: CourseStage) -> bool:
        accurate = 100 * self.right >= stage.percent * self.asked
        return self.asked >= max(1, stage.answers) and accurate and self.seconds <= stage.seconds


class Pace(Struct, frozen=True):
    """How far the counting drill has sped up from the pace that the settings gave."""

    set_to: float = 0
    steps: int = 0
    streak: int = 0

    def seconds(self, set_to: float) -> float:
        """A new pace in the settings starts everyone from there."""
        steps = self.steps if set_to == self.set_to else 0
        return max(FASTEST, round(set_to * FASTER**steps, 2))

    def after(self, run: Guess) -> Self:
        steps, streak = (self.steps, self.streak) if run.pace == self.set_to else (0, 0)
        if not run.correct:
            return type(self)(run.pace, max(0, steps - 1))
        # At the pass mark it waits for as many right runs as the stage needs. If it sped up after
        # each, it would always run on until the player failed.
        stage = BY_DRILL["counting"]
        waits = 0 < run.seconds <= stage.seconds and streak + 1 < stage.answers
        if waits or type(self)(run.pace, steps).seconds(run.pace) <= FASTEST:
            return type(self)(run.pace, steps, streak + 1)
        return type(self)(run.pace, steps + 1)


class Course(Struct, frozen=True):
    latest: dict[str, tuple[tuple[bool, float], ...]] = {}
    """For each stage, whether each of its latest answers was right, and the seconds it took."""
    last_test: Tested | None = None
    passed: tuple[str, ...] = ()
    """A stage stays passed."""

    def marks(self, stage: CourseStage) -> Marks:
        if stage is TEST and (test := self.last_test):
            return Marks(test.asked, test.right, test.seconds)
        latest = self.latest.get(stage.name, ())
        seconds = sum(seconds for _, seconds in latest) / max(1, len(latest))
        return Marks(len(latest), sum(right for right, _ in latest), round(seconds, 1))

    def after(self, entry: Decision | Guess | Tested) -> Self:
        if isinstance(entry, Tested):
            return replace(self, last_test=entry)._passing(TEST, entry.passed)
        if (stage := _stage_of(entry)) is None:
            return self
        latest = (*self.latest.get(stage.name, ()), (entry.correct, entry.seconds))
        course = replace(self, latest=self.latest | {stage.name: latest[-stage.answers :]})
        return course._passing(stage, course.marks(stage).meet(stage))

    def _passing(self, stage: CourseStage, met: bool) -> Self:
        is_news = met and stage.name not in self.passed
        return replace(self, passed=(*self.passed, stage.name)) if is_news else self


def _stage_of(answer: Decision | Guess) -> CourseStage | None:
    """An answer counts if it was timed, and drawn from all that the stage teaches."""
    stage = BY_DRILL.get(answer.source)
    if stage is TEST or answer.at is None or not answer.seconds:
        return None
    if isinstance(answer, Decision):
        return None if answer.pack else stage
    # The true count drill goes on to ask the bet, with the ramp on show.
    return None if (answer.source, answer.asked) == ("true count", "bet") else stage
