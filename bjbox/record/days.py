"""Practice day by day. The days keep the order of the log, whatever the clock said."""

from datetime import date, timedelta
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.record.entries import Decision, Guess, Tested

DAY = 24 * 3600
SLIP_SECONDS = 60
"""A clock that goes back further than this was reset, as a Pi's is when it starts with no time."""
FIRST_REAL_DATE = date(2024, 1, 1)
"""A clock that gives an earlier date has never been set."""
BY_THE_DECK = ("counting", "real deck")
"""The drills whose time is for counting a whole deck."""


class Practice(Struct, frozen=True):
    """One drill on one day."""

    asked: int = 0
    right: int = 0
    timed: int = 0
    seconds: float = 0
    """Of the timed answers together."""
    best: float | None = None
    """The quickest right answer."""

    @property
    def mean_seconds(self) -> float | None:
        return round(self.seconds / self.timed, 1) if self.timed else None

    def after(self, answer: Decision | Guess) -> Self:
        times = filter(None, (self.best, answer.seconds * answer.correct))
        return type(self)(
            self.asked + 1,
            self.right + answer.correct,
            self.timed + bool(answer.seconds),
            round(self.seconds + answer.seconds, 1),
            min(times, default=None),
        )


class Day(Struct, frozen=True):
    at: int
    """The time of its latest answer."""
    doubted: bool = False
    """The clock had gone back since the day before, so its date cannot be trusted."""
    drills: dict[str, Practice] = {}
    tests: tuple[Tested, ...] = ()

    @property
    def date(self) -> str | None:
        said = date(1970, 1, 1) + timedelta(days=self.at // DAY)
        return None if self.doubted or said < FIRST_REAL_DATE else said.isoformat()


def days_after(days: tuple[Day, ...], entry: Decision | Guess | Tested) -> tuple[Day, ...]:
    if entry.at is None:
        return days
    went_back = bool(days) and entry.at < days[-1].at - SLIP_SECONDS
    if not days or went_back or entry.at // DAY > days[-1].at // DAY:
        days = (*days, Day(entry.at, doubted=went_back))
    day = replace(days[-1], at=max(entry.at, days[-1].at))
    if isinstance(entry, Tested):
        return (*days[:-1], replace(day, tests=(*day.tests, entry)))
    practice = day.drills.get(entry.source, Practice()).after(entry)
    return (*days[:-1], replace(day, drills=day.drills | {entry.source: practice}))


def best_times(days: tuple[Day, ...]) -> dict[str, float]:
    """For each drill, the quickest right answer on any day."""
    best: dict[str, float] = {}
    for drill, practice in (each for day in days for each in day.drills.items()):
        if practice.best:
            best[drill] = min(practice.best, best.get(drill, practice.best))
    return best
