"""Makes a plan: derives the plays, then deals until the win is known well enough."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

import bjbox.strategy.solver  # noqa: F401  (keeps NumPy to one thread, so it must come first)

# isort: split
import numpy as np

from bjbox.errors import Refused
from bjbox.strategy.arithmetic import DecksTo, Rounding
from bjbox.strategy.bets import Ramp
from bjbox.strategy.charts import chart
from bjbox.strategy.counts import COUNTS, Count, CountName
from bjbox.strategy.indices import all_indices
from bjbox.strategy.planner.betting import best_hands, bets_of, given_bets, win_and_variance
from bjbox.strategy.planner.figures import plan_of
from bjbox.strategy.planner.kinds import Kinds
from bjbox.strategy.planner.next_card import NextCardValues
from bjbox.strategy.planner.plans import Plan, Progress, WhatPlan
from bjbox.strategy.planner.players import ChartPlayer, ExactPlayer, IndexPlayer
from bjbox.strategy.planner.rounds import Strategy
from bjbox.strategy.planner.rows import Rows
from bjbox.strategy.planner.rule_arrays import RuleArrays
from bjbox.strategy.planner.shoes import Shoes
from bjbox.strategy.planner.totals import GROUPS, SimulatedTable, Totals, error
from bjbox.strategy.planner.trips import LONGEST_TRIP, TRIP_SHOES, Trips
from bjbox.strategy.questions import Method, Standard
from bjbox.strategy.solver.draws import Floats, Ints

T = TypeVar("T")

TABLES = 32_768
"""Dealt at once, copies included: enough that NumPy's cost for each call hardly counts."""
FEWEST_ROUNDS, MOST_ROUNDS = 1_600_000, 20_000_000
"""For the usual error. Fewer leave rare counts vague, and more would keep a wide spread waiting."""
FIRST_LOOK = 0.2
"""The share of the fewest rounds that is dealt before anything is known about the game."""
MOST_REPEATS = 2
"""On average. With more, too few different shoes are seen, and the error falls more slowly."""
_CHART, _INDICES = 900_000, 2_000_000
"""Deriving each takes about as long as dealing so many rounds to one seat."""


def plan_bets(
    *,
    count: CountName | Count = "hi-lo",
    play: Standard = "indices",
    top: int | None = None,
    ramp: str | Sequence[int] | None = None,
    decks_to: DecksTo | None = None,
    rounding: Rounding | None = None,
    **game: Any,
) -> Plan:
    """`bjbox plan` for programs. The other keywords are the fields of `WhatPlan`."""
    if not isinstance(count, Count):
        if count not in COUNTS:
            raise Refused(f"there is no count {count!r}; use {', '.join(COUNTS)}")
        count = COUNTS[count]
    if play not in ("basic", "indices", "exact"):
        raise Refused(f"there is no play {play!r}; use basic, indices, exact")
    if top is not None and (type(top) is not int or top < 0):
        raise Refused(f"top cannot be {top!r}; use a whole number of indices")
    if ramp is not None:
        game["ramp"] = "factor" if ramp == "factor" else Ramp.parse(ramp)
    return plan(
        WhatPlan(method=Method(play, count.worked_out(decks_to, rounding), top=top), **game)
    )


def plan(what: WhatPlan, progress: Progress = lambda _: None) -> Plan:
    return _Planner(what, progress).plan()


class _Planner:
    def __init__(self, what: WhatPlan, progress: Progress) -> None:
        self._what, self._progress, self._done = what, progress, 0.0
        self._random, self._kinds = np.random.default_rng(what.seed), Kinds(what.method.count)
        self._rows = Rows(what, self._kinds)
        effort = (WhatPlan().error / what.error) ** 2
        self._fewest, self._most = FEWEST_ROUNDS * min(effort, 1), MOST_ROUNDS * effort
        self._cost = 1 + 0.2 * what.others + 0.6 * (what.most_hands - 1)
        """Of a round at this table, where one with one seat is 1."""
        self._work_left = self._cost * min(max(self._first_guess(), self._fewest), self._most)
        self._has_short_trip = 0 < what.trip_rounds <= LONGEST_TRIP * self._rounds_a_shoe(1)
        self._work_left += self._has_short_trip * self._cost * TRIP_SHOES * self._rounds_a_shoe(1)

    def plan(self) -> Plan:
        what, counts = self._what, self._rows.counts
        game = RuleArrays(what.rules, self._kinds)
        table = SimulatedTable(
            game, NextCardValues(game), self._players(game), self._rows, what.cut_card
        )
        totals = Totals(table, self._hands(table))
        played_trips = self._trips(table, totals.hands)
        self._deal(totals, FIRST_LOOK * self._fewest)

        # A round is dealt again in proportion to its bet, which is where the error comes from.
        # That can halve the rounds needed. It starts once the fewest rounds would not do.
        units, frequency, needed = self._look(totals)
        mean_repeats = min(max(needed / self._fewest - 1, 0), MOST_REPEATS)
        repeats = mean_repeats * units / (frequency @ units)
        growth = float(frequency @ repeats.clip(min=1))
        needed /= 1 + mean_repeats / 2
        while (left := self._rounds_left(totals, needed, growth)) > 0:
            self._work_left = self._cost * left
            # What is needed is only an estimate, so it is not all dealt before another look.
            self._deal(totals, min(left, totals.rounds * 4), repeats, growth)
            needed = self._look(totals)[2]
        self._progress(1.0)
        return plan_of(what, counts, totals.by_count(), totals.hands, totals.rounds, played_trips)

    def _look(self, totals: Totals) -> tuple[Floats, Floats, float]:
        """The units and the frequency of each row, and how many rounds the error will take."""
        by_count = totals.by_count()
        units = bets_of(self._what, self._rows.counts, by_count).units
        win, _ = win_and_variance(by_count, units)
        # An error falls with the square root of the rounds.
        needed = totals.rounds * (100 * float(error(win)) / self._what.error) ** 2
        return units * totals.hands, by_count.frequency[0], needed

    def _rounds_left(self, totals: Totals, needed: float, growth: float) -> float:
        return max(min(needed, self._most) - totals.rounds, (self._fewest - totals.met) * growth)

    def _deal(
        self, totals: Totals, rounds: float, repeats: Floats | None = None, growth: float = 1
    ) -> None:
        """Plays one batch of shoes: about so many rounds, if there is room for them."""
        what = self._what
        rounds_a_shoe = growth * self._rounds_a_shoe(float(totals.hands.mean()))
        # A little more than seems needed saves many small last batches.
        shoes = min(1.03 * rounds / rounds_a_shoe, TABLES / growth / totals.hands.max())
        many = math.ceil(shoes / (2 * GROUPS)) * 2 * GROUPS
        batch = Shoes.shuffled(many, what.rules.decks, self._kinds, self._random)
        for dealt in totals.play(
            batch, np.zeros(len(totals.hands)) if repeats is None else repeats
        ):
            self._worked(self._cost * dealt)

    def _rounds_a_shoe(self, hands: float) -> float:
        what = self._what
        cards_a_round = 2.7 * (what.others + 1 + hands)
        return max(0.5 + 0.52 * what.rules.decks * what.cut_card / cards_a_round, 1)

    def _trips(self, table: SimulatedTable, hands: Ints) -> Trips | None:
        """Played shoes to make trips of, if a short trip was asked about."""
        if not self._has_short_trip:
            return None
        # They have their own generator, so that asking about a trip changes no other figure.
        what, random = self._what, np.random.default_rng([self._what.seed, 1])
        trips = Trips(table, hands, what.seed)
        for dealt in trips.play(Shoes.shuffled(TRIP_SHOES, what.rules.decks, self._kinds, random)):
            self._worked(self._cost * dealt)
        return trips

    def _hands(self, table: SimulatedTable) -> Ints:
        """How many to play in each row."""
        what, counts = self._what, self._rows.counts
        bets = given_bets(what, counts)
        if what.ramp or what.hands == 1:
            return np.array([bet.hands for bet in bets])
        played = np.array([bet.amount > 0 for bet in bets])
        one, two = (Totals(table, np.where(played, hands, 1)) for hands in (1, 2))
        rounds = FIRST_LOOK * FEWEST_ROUNDS
        self._work_left += 2 * self._cost * rounds
        for totals in (one, two):
            while totals.rounds < rounds:
                self._deal(totals, rounds - totals.rounds)
        return best_hands(what, counts, one, two)

    def _players(self, game: RuleArrays) -> list[Strategy]:
        what, standard = self._what, self._what.method.standard
        needs_chart = standard == "basic" or what.others or what.method.top is not None
        self._work_left += _CHART * bool(needs_chart) + _INDICES * (standard == "indices")
        # What these derive is remembered, and the players then find it.
        if needs_chart:
            chart(what.rules, lambda cells: self._reported(cells, _CHART))
        me: Strategy
        if standard == "indices":
            all_indices(what.rules, what.method, lambda cells: self._reported(cells, _INDICES))
            me = IndexPlayer(game, what.method)
        else:
            me = ChartPlayer(game) if standard == "basic" else ExactPlayer(game, self._random)
        return [*[ChartPlayer(game)] * what.others, me] if what.others else [me]

    def _first_guess(self) -> float:
        """The rounds that the error will take, fitted to measured games. It only paces progress."""
        what, often = self._what, self._rows.expected_readings
        amounts = np.array([bet.amount * bet.hands for bet in given_bets(what, self._rows.counts)])
        mean_bet = float(often @ amounts / often.sum()) / (what.wanted_unit if what.in_money else 1)
        mean_bet *= 1 if what.ramp else what.hands**0.7 * (1 + 0.17 * (what.spread - 1))
        noise: float = 0.165 * what.rules.decks**-0.65 * what.cut_card / 75
        return (100 * mean_bet * noise / what.error) ** 2

    def _reported(self, items: Sequence[T], work: float) -> Iterator[T]:
        for item in items:
            yield item
            self._worked(work / len(items))

    def _worked(self, work: float) -> None:
        """Whatever is left of the bar is spread over the work that now seems to be left."""
        self._work_left = max(self._work_left - work, 0)
        before = self._done
        self._done += (0.99 - before) * work / (work + self._work_left)
        if int(100 * self._done) > int(100 * before):
            self._progress(self._done)
