"""Which flash cards are still to be learnt, and when each comes back."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.record.entries import Decision, cell_of
from bjbox.strategy.questions import Spot

GAPS = (2, 6, 15, 40)
"""Cards between one showing and the next. A quick right answer after the last gap is learnt."""
SLOW_SECONDS = 5


class Lapse(Struct, frozen=True):
    spot: Spot
    level: int
    """Its place in GAPS."""
    due: int
    streak: int = 0
    """Right answers in a row since the miss, whether or not the card was due."""
    count: str = ""
    """The count at which it was missed."""


class Pile(Struct, frozen=True):
    """Time is counted in answers, so a week in a drawer or a wrong clock changes nothing."""

    answers: int = 0
    lapses: dict[str, Lapse] = {}
    """By chart cell."""

    @property
    def due(self) -> list[Spot]:
        """The longest overdue first."""
        by_age = sorted(self.lapses.values(), key=lambda lapse: lapse.due)
        return [lapse.spot for lapse in by_age if lapse.due <= self.answers]

    def answered(self, decision: Decision) -> Self:
        pile, lapse = (
            replace(self, answers=self.answers + 1),
            self.lapses.get(cell_of(decision.spot)),
        )
        slow, new = decision.seconds > SLOW_SECONDS, Lapse(decision.spot, 0, 0, 0, decision.count)
        if not decision.correct:
            return pile._waiting(new, 0)
        if lapse is None:
            return pile._waiting(new, 1) if slow else pile
        lapse = replace(lapse, streak=lapse.streak + 1)
        if lapse.due > self.answers:
            # It was dealt before its time, which proves little, so its wait stands.
            return pile._with(lapse)
        return pile._waiting(lapse, lapse.level + (not slow))

    def missed_in_play(self, decision: Decision) -> Self:
        """It is due at once, as a hand that has not been split."""
        spot = decision.spot
        if len(spot.ranks) == 2 and len(set(spot.ranks)) == 1 and Action.INSURE not in spot.legal:
            spot = replace(spot, legal=(Action.SPLIT,))
        return self._with(Lapse(spot, 0, self.answers, 0, decision.count))

    def _waiting(self, lapse: Lapse, level: int) -> Self:
        others = {cell: each for cell, each in self.lapses.items() if cell != cell_of(lapse.spot)}
        pile = replace(self, lapses=others)
        if level == len(GAPS):
            return pile
        return pile._with(replace(lapse, level=level, due=self.answers + GAPS[level]))

    def _with(self, lapse: Lapse) -> Self:
        return replace(self, lapses=self.lapses | {cell_of(lapse.spot): lapse})
