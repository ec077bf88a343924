"""What may become of a bankroll, taking it to move as Brownian motion does. No NumPy."""

import math
from typing import NamedTuple


class Walk(NamedTuple):
    """The mean and the variance of one round's result. All amounts are in the same units."""

    win: float
    variance: float

    def ruin(self, bankroll: float) -> float:
        """The chance of ever losing the bankroll."""
        return math.exp(-max(self._pull, 0) * bankroll)

    def bankroll_for(self, ruin: float) -> float:
        return -math.log(ruin) / self._pull if self.win > 0 else math.inf

    def ruin_within(self, bankroll: float, rounds: float) -> float:
        """The chance of being down by the whole bankroll at any time in so many rounds."""
        bankroll += self._overshoot
        ends_ruined = 1 - self._ends_above(-bankroll, rounds)
        return min(ends_ruined + self._recovers(bankroll, -bankroll, rounds), 1)

    def ahead_after(self, bankroll: float, rounds: float) -> float:
        """The chance of ending ahead, without having lost the bankroll on the way."""
        recovers = self._recovers(bankroll + self._overshoot, 0, rounds)
        return max(self._ends_above(0, rounds) - recovers, 0)

    def reaches(self, goal: float, bankroll: float) -> float:
        """The chance of winning the goal before losing the bankroll."""
        goal, bankroll = goal + self._overshoot, bankroll + self._overshoot
        if not (pull := abs(self._pull)):
            return bankroll / (bankroll + goal)
        with_the_edge = math.expm1(-pull * bankroll) / math.expm1(-pull * (bankroll + goal))
        return with_the_edge if self.win > 0 else with_the_edge * math.exp(-pull * goal)

    @property
    def _overshoot(self) -> float:
        """A bankroll moves a round at a time, so it passes a limit by about this much.

        This is Siegmund's correction for a walk with normal steps.
        """
        return 0.583 * math.sqrt(max(self.variance, 0))

    @property
    def _pull(self) -> float:
        return 2 * self.win / max(self.variance, 1e-300)

    def _deviations(self, amount: float, rounds: float) -> float:
        """How far an amount is above the mean result of so many rounds."""
        return (amount - self.win * rounds) / math.sqrt(max(self.variance, 1e-300) * rounds)

    def _ends_above(self, amount: float, rounds: float) -> float:
        return math.erfc(self._deviations(amount, rounds) / math.sqrt(2)) / 2

    def _recovers(self, bankroll: float, amount: float, rounds: float) -> float:
        """The chance of losing the bankroll, and of then ending above the amount if play went on.

        Each such path has a mirror image that starts two bankrolls down.
        """
        far = self._deviations(amount + 2 * bankroll, rounds)
        # One factor can be huge while the other is tiny, so their logarithms are added.
        if far < 30:
            log_chance = math.log(self._ends_above(amount + 2 * bankroll, rounds))
        else:
            log_chance = -far * far / 2 - math.log(far * math.sqrt(2 * math.pi))
        return math.exp(min(log_chance - self._pull * bankroll, 0))
