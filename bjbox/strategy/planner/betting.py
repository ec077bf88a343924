"""From each count's frequency, edge and variance to the bets."""

import math
from typing import NamedTuple

import numpy as np

from bjbox.errors import Refused
from bjbox.strategy.bets import Wager
from bjbox.strategy.planner.chances import Walk
from bjbox.strategy.planner.plans import WhatPlan
from bjbox.strategy.planner.rows import FACTOR
from bjbox.strategy.planner.totals import ByCount, Totals
from bjbox.strategy.solver.draws import Bools, Floats, Ints


class Bets(NamedTuple):
    """Each array is by row, and is for each hand."""

    unit: int
    written: Ints
    """As the ramp has it: whole units, or dollars."""
    wanted: Ints
    """In dollars."""
    dollars: Ints
    """What is really bet, within the table's limits."""

    @property
    def units(self) -> Floats:
        return self.dollars / self.unit


def given_bets(what: WhatPlan, counts: range) -> list[Wager]:
    """In each row, the bet of the ramp to judge. With no such ramp it is one unit, if anything."""
    ramp = FACTOR if what.ramp == "factor" else what.ramp
    played = [what.sit_out is None or count > what.sit_out for count in counts]
    bets = [ramp.at(count) if ramp else Wager(1) for count in counts]
    return [bet if plays else Wager(0) for bet, plays in zip(bets, played, strict=True)]


def bets_of(what: WhatPlan, counts: range, by_count: ByCount) -> Bets:
    """The unit, and the bet in each row."""
    whole = ByCount(*(each[0] for each in by_count))
    unit, written = what.wanted_unit, np.array([bet.amount for bet in given_bets(what, counts)])
    if not what.ramp:
        # The best ramp starts at one unit, so the unit must be a bet that the table allows.
        unit = what.min_bet if what.risk else min(max(unit, what.min_bet), what.max_bet)
        spread = min(what.spread, what.max_bet // unit)
        written = best_units(whole, spread, written > 0, what.bankroll / unit, what.risk or 100)
    if not written @ whole.frequency:
        raise Refused("no shoe reached a count that has a bet; sit out less, or bet sooner")
    if what.risk and not what.in_money:
        unit = _unit_for(what, what.risk, written, whole)
    wanted = written if what.in_money else unit * written
    return Bets(unit, written, wanted, wanted.clip(what.min_bet, what.max_bet) * (wanted > 0))


def _unit_for(what: WhatPlan, risk: float, units: Ints, by_count: ByCount) -> int:
    """The largest unit that keeps to the risk, but never one that starts below the minimum."""
    walk = Walk(*map(float, win_and_variance(by_count, units)))
    needed = walk.bankroll_for(risk / 100)
    unit = math.floor(what.bankroll / needed) if walk.win > 0 else what.wanted_unit
    bets = units[(units > 0) & (by_count.frequency > 0)]
    return int(max(min(unit, what.max_bet // bets.max()), math.ceil(what.min_bet / bets.min())))


def best_hands(what: WhatPlan, counts: range, one: Totals, two: Totals) -> Ints:
    """How many to play in each row: one up to some count, and two from there.

    It is judged from shoes that were played with one hand throughout, and others with two. Two
    hands use up a shoe sooner, so a count lasts for fewer rounds.
    """
    alone, paired = one.by_count(), two.by_count()
    # A hand's edge does not depend on the other hand, so both lots of shoes help to measure it.
    edge = (alone.edge * one.rounds + paired.edge * two.rounds) / (
        one.rounds + two.hands * two.rounds
    )

    def merit(hands: Ints) -> tuple[bool, float]:
        rounds = np.where(
            hands > 1,
            paired.frequency * two.met / two.shoes,
            alone.frequency * one.met / one.shoes,
        )
        square = np.where(hands > 1, paired.square, alone.square)
        mixed = ByCount(rounds / rounds.sum(axis=1, keepdims=True), edge * hands, square)
        bets = bets_of(what, counts, mixed)
        walk = Walk(*(float(each[0]) for each in win_and_variance(mixed, bets.units)))
        ruin = walk.ruin(what.bankroll / bets.unit)
        if what.risk and ruin > what.risk / 100:
            return False, -ruin
        return True, max(walk.win, 0) ** 2 / walk.variance

    rows = np.arange(len(counts))
    return max(
        (np.where(rows >= first, two.hands, 1) for first in range(len(rows), -1, -1)), key=merit
    )


def best_units(
    by_count: ByCount, spread: int, played: Bools, bankroll_units: float = 1, risk: float = 100
) -> Ints:
    """The whole bets with the highest SCORE that never fall, and that keep to the risk in percent.

    If none keeps to it, they are the safest. With no advantage, they are one unit throughout.

    For some scale, each is the nearest whole number to scale * edge / square that the spread
    allows. So it is enough to try every scale at which some bet changes.
    """
    frequency, edge, square = by_count
    kelly = _never_falling(frequency * edge * played, frequency * square * played)
    scales = np.sort(np.outer(np.arange(1.5, spread), 1 / np.unique(kelly[kelly > 0])), axis=None)
    ramps = played * np.rint(np.outer([0, *scales * (1 + 1e-9)], kelly)).clip(1, spread)
    win, variance = win_and_variance(by_count, ramps)
    variance = variance.clip(min=1e-300)
    ruin = [Walk(*each).ruin(bankroll_units) for each in zip(win, variance, strict=True)]
    safe = (win > 0) & (np.array(ruin) <= risk / 100)
    merit = safe * win / np.sqrt(variance) if safe.any() else win.clip(min=0) / variance
    best: Ints = ramps[merit.argmax()].astype(np.intp)
    return best


def _never_falling(amounts: Floats, weights: Floats) -> Floats:
    """amounts / weights, with neighbours pooled wherever that would fall."""
    pools: list[tuple[float, float, int]] = []
    for amount, weight in zip(amounts.tolist(), weights.tolist(), strict=True):
        rows = 1
        while pools and pools[-1][0] * weight >= amount * pools[-1][1]:
            last = pools.pop()
            amount, weight, rows = amount + last[0], weight + last[1], rows + last[2]
        pools.append((amount, weight, rows))
    return np.array([amount / (weight or 1) for amount, weight, rows in pools for _ in range(rows)])


def win_and_variance(by_count: ByCount, units: Ints | Floats) -> tuple[Floats, Floats]:
    """Of one round, in units."""
    frequency, edge, square = by_count
    win = (frequency * edge * units).sum(axis=-1)
    return win, (frequency * square * units**2).sum(axis=-1) - win**2
