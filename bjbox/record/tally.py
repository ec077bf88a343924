"""Running totals of the log, so that no screen or report has to read all of it."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.blackjack import Rules
from bjbox.blackjack.money import Cents
from bjbox.blackjack.payouts import outcome
from bjbox.record.days import Day, days_after
from bjbox.record.entries import Decision, Entry, Finish, Guess, Played, Tested, cell_of, kind_of
from bjbox.record.side_totals import SideTotal, side_totals_after

POINTS = 128


class Score(Struct, frozen=True):
    asked: int = 0
    right: int = 0
    cost: float = 0
    """Of the mistakes, in bets."""
    cents: float = 0
    """Of the mistakes made with money on the table."""

    def __add__(self, other: "Score") -> "Score":
        return Score(
            self.asked + other.asked,
            self.right + other.right,
            self.cost + other.cost,
            self.cents + other.cents,
        )


class RunningTotal(Struct, frozen=True):
    """It is sampled every `stride` steps. The stride doubles, so the size is bounded."""

    steps: int = 0
    total: int = 0
    stride: int = 1
    samples: tuple[int, ...] = ()

    def plus(self, amount: int) -> Self:
        steps, total = self.steps + 1, self.total + amount
        samples = self.samples if steps % self.stride else (*self.samples, total)
        if len(samples) == POINTS:
            return type(self)(steps, total, 2 * self.stride, samples[1::2])
        return type(self)(steps, total, self.stride, samples)

    @property
    def points(self) -> list[tuple[int, int]]:
        """Steps and totals, from the origin to now."""
        points = [(place * self.stride, total) for place, total in enumerate((0, *self.samples))]
        return [*points, (self.steps, self.total)] if self.steps % self.stride else points


class Exposure(Struct, frozen=True):
    """What was bet under one set of rules: enough to tell the house's edge from luck."""

    rules: Rules
    wagered: Cents = 0
    count_weighted: float = 0
    """The sum of each bet times the Hi-Lo true count that it was made at."""


class Tally(Struct, frozen=True):
    net: RunningTotal = RunningTotal()
    """Cents won, a step for each round."""
    rights: RunningTotal = RunningTotal()
    """Right answers, a step for each decision or number asked."""
    outcomes: dict[str, int] = {}
    exposures: tuple[Exposure, ...] = ()
    kinds: dict[str, Score] = {}
    sources: dict[str, Score] = {}
    mistakes: dict[str, Score] = {}
    """By chart cell, for the misses alone."""
    side_bets: dict[str, SideTotal] = {}
    """By name. What they won is part of `net`."""
    days: tuple[Day, ...] = ()

    @property
    def decisions(self) -> Score:
        return sum(self.kinds.values(), Score())

    @property
    def answers(self) -> Score:
        """The decisions and the numbers asked, together."""
        return sum(self.sources.values(), Score())

    def costliest(self, many: int | None = None) -> list[tuple[str, Score]]:
        """In bets and not in money, so that a miss in a drill weighs as much as one in Play."""
        worst_first = sorted(self.mistakes.items(), key=lambda at: (-at[1].cost, -at[1].asked))
        return worst_first[:many]

    def after(self, entry: Entry) -> Self:
        match entry:
            case Finish():
                return self
            case Played():
                return self._after_round(entry)
            case Tested():
                tally = self
            case Decision():
                tally = self._after_decision(entry)
            case Guess():
                score = Score(1, int(entry.correct))
                sources = _add(self.sources, entry.source, score)
                tally = replace(self, rights=self.rights.plus(score.right), sources=sources)
        return replace(tally, days=days_after(self.days, entry))

    def _after_round(self, played: Played) -> Self:
        round = played.round
        outcomes = dict(self.outcomes)
        hands = [hand for hand in round.hands if hand.seat in played.players]
        for hand in hands:
            result = outcome(round, hand)
            outcomes[result] = outcomes.get(result, 0) + 1
        wagered = sum({hand.seat: hand.bet for hand in hands}.values())
        exposures = {exposure.rules: exposure for exposure in self.exposures}
        old = exposures.get(round.rules, Exposure(round.rules))
        exposures[round.rules] = Exposure(
            round.rules, old.wagered + wagered, old.count_weighted + wagered * played.true_count
        )
        net = self.net.plus(sum(played.nets.values()))
        tally = replace(self, side_bets=side_totals_after(self.side_bets, played))
        return replace(tally, net=net, outcomes=outcomes, exposures=tuple(exposures.values()))

    def _after_decision(self, decision: Decision) -> Self:
        score = Score(1, int(decision.correct), decision.cost, decision.cents)
        mistakes = self.mistakes
        if not decision.correct:
            mistakes = _add(mistakes, cell_of(decision.spot), score)
        return replace(
            self,
            rights=self.rights.plus(score.right),
            kinds=_add(self.kinds, kind_of(decision.spot), score),
            sources=_add(self.sources, decision.source, score),
            mistakes=mistakes,
        )


def _add(scores: dict[str, Score], name: str, score: Score) -> dict[str, Score]:
    return scores | {name: scores.get(name, Score()) + score}
