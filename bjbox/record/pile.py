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
        pile, spot = replace(self, answers=self.answers + 1), decision.spot
        lapse = self.lapses.get(cell_of(spot))
        if not decision.correct:
            return pile._with(spot, 0)
        if lapse and lapse.due > self.answers:
            # Dealt by chance before its time, which proves little.
            return pile
        if decision.seconds > SLOW_SECONDS:
            return pile._with(spot, lapse.level if lapse else 1)
        return pile._with(spot, lapse.level + 1) if lapse else pile

    def missed_in_play(self, spot: Spot) -> Self:
        """It is due at once, as a hand that has not been split."""
        if len(spot.ranks) == 2 and len(set(spot.ranks)) == 1 and Action.INSURE not in spot.legal:
            spot = replace(spot, legal=(Action.SPLIT,))
        return replace(self, lapses=self.lapses | {cell_of(spot): Lapse(spot, 0, self.answers)})

    def _with(self, spot: Spot, level: int) -> Self:
        lapses = {cell: lapse for cell, lapse in self.lapses.items() if cell != cell_of(spot)}
        if level < len(GAPS):
            lapses[cell_of(spot)] = Lapse(spot, level, self.answers + GAPS[level])
        return replace(self, lapses=lapses)
