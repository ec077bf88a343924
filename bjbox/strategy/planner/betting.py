"""From each count's frequency, edge and variance to bets, and to what they win and risk."""

import math
from typing import NamedTuple, Self

import numpy as np

from bjbox.errors import Refused
from bjbox.strategy.bets import Ramp
from bjbox.strategy.planner.plans import MOST_RISK, CountRow, Plan, Verdict, WhatPlan
from bjbox.strategy.planner.rows import FACTOR
from bjbox.strategy.planner.totals import ByCount, error
from bjbox.strategy.planner.wording import places, summary
from bjbox.strategy.solver.draws import Bools, Floats, Ints


class Bets(NamedTuple):
    unit: int
    wanted: Ints
    """[row]: the ramp's whole units."""
    dollars: Ints
    """[row]: what is really bet, within the table's limits."""

    @classmethod
    def at_table(cls, what: WhatPlan, unit: int, wanted: Ints) -> Self:
        return cls(unit, wanted, (unit * wanted).clip(what.min_bet, what.max_bet) * (wanted > 0))

    @property
    def units(self) -> Floats:
        return self.dollars / self.unit


def bets_of(what: WhatPlan, counts: range, by_count: ByCount) -> Bets:
    """The unit, and the bet in each row."""
    whole = ByCount(*(each[0] for each in by_count))
    played = np.array([what.sit_out is None or count > what.sit_out for count in counts])
    if ramp := FACTOR if what.ramp == "factor" else what.ramp:
        unit, wanted = what.unit, played * np.array([ramp.units_at(count) for count in counts])
    else:
        # The best ramp starts at one unit, so the unit must be a bet that the table allows.
        unit = what.min_bet if what.risk else min(max(what.unit, what.min_bet), what.max_bet)
        spread = min(what.spread, what.max_bet // unit)
        wanted = best_units(whole, spread, played, what.bankroll / unit, what.risk or 100)
    if not wanted @ whole.frequency:
        raise Refused("no shoe reached a count that has a bet; sit out less, or bet sooner")
    if what.risk:
        unit = _unit_for(what, what.risk, wanted, whole)
    return Bets.at_table(what, unit, wanted)


def _unit_for(what: WhatPlan, risk: float, wanted: Ints, by_count: ByCount) -> int:
    """The largest unit that keeps to the risk, but never one that starts below the minimum."""
    win, variance = win_and_variance(by_count, wanted)
    unit = math.floor(what.bankroll / units_needed(win, variance, risk)) if win > 0 else what.unit
    bets = wanted[(wanted > 0) & (by_count.frequency > 0)]
    return int(max(min(unit, what.max_bet // bets.max()), math.ceil(what.min_bet / bets.min())))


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
    safe = (win > 0) & (risk_of_ruin(win, variance, bankroll_units) <= risk / 100)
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


def risk_of_ruin(win: Floats, variance: Floats, bankroll_units: float) -> Floats:
    """The chance of ever losing the bankroll, playing on for good with the same unit."""
    risk: Floats = np.exp(-2 * win.clip(min=0) * bankroll_units / variance.clip(min=1e-300))
    return risk


def units_needed(win: Floats, variance: Floats, risk: float) -> float:
    """The bankroll that has this risk of ruin, in percent."""
    return float(variance * -math.log(risk / 100) / (2 * win))


def plan_of(what: WhatPlan, counts: range, by_count: ByCount, rounds: int) -> Plan:
    bets = bets_of(what, counts, by_count)
    unit, units = bets.unit, bets.units
    win, variance = win_and_variance(by_count, units)
    deviation, hour = np.sqrt(variance.clip(min=0)), what.rounds_per_hour
    wins = bool(win[0] > 0)
    bearable = what.risk or 100 * MOST_RISK
    needed = unit * units_needed(win[0], variance[0], bearable) if wins else math.inf
    verdict: Verdict
    if abs(win[0]) < 2 * error(win):
        verdict = "too close"
    elif wins:
        verdict = "wins" if needed <= what.bankroll else "bankroll too small"
    else:
        verdict = "loses"

    def ramp_of(amounts: Ints) -> Ramp:
        return Ramp.of(dict(zip(counts, amounts.tolist(), strict=True)), what.by != "true_count")

    limited = bool((bets.dollars != unit * bets.wanted) @ by_count.frequency[0])
    played = by_count.frequency @ (units > 0)
    per_100, per_hour = _rounded(100 * win), _rounded(hour * win)
    n0 = _rounded(variance / (win**2).clip(min=1e-300)) if wins else (None, None)
    score = _rounded(1e6 * win**2 / variance.clip(min=1e-300)) if wins else (None, None)
    risk = _rounded(risk_of_ruin(win, variance, what.bankroll / unit)) if wins else (1.0, 0.0)
    return Plan(
        by=what.by,
        counts=_rows(counts, by_count, bets),
        ramp=ramp_of(bets.wanted),
        steps=tuple(ramp_of(bets.dollars).rows()),
        verdict=verdict,
        summary=summary(what, verdict, unit, needed, limited),
        mean_bet=round(float(by_count.frequency[0] @ units / played[0]), 3),
        played=round(float(played[0]), 4),
        win_per_100=per_100[0],
        error_per_100=per_100[1],
        deviation_per_100=_rounded(10 * deviation)[0],
        win_per_hour=per_hour[0],
        error_per_hour=per_hour[1],
        deviation_per_hour=_rounded(math.sqrt(hour) * deviation)[0],
        n0=n0[0],
        n0_error=n0[1],
        score=score[0],
        score_error=score[1],
        bankroll=what.bankroll,
        unit=unit,
        risk_of_ruin=risk[0],
        risk_error=risk[1],
        rounds=rounds,
    )


def _rows(counts: range, by_count: ByCount, bets: Bets) -> tuple[CountRow, ...]:
    frequency, edge, square = by_count
    return tuple(
        CountRow(
            count,
            *_rounded(frequency[:, row]),
            *_rounded(edge[:, row]),
            *_rounded(square[:, row] - edge[:, row] ** 2),
            int(units) if units.is_integer() else round(units, 3),
            int(bets.dollars[row]),
        )
        for row, (count, units) in enumerate(zip(counts, bets.units.tolist(), strict=True))
        if frequency[0, row]
    )


def _rounded(samples: Floats) -> tuple[float, float]:
    """A figure and its error, with one digit more than is worth printing."""
    off = float(error(samples))
    digits = places(off) + 1
    return round(float(samples[0]), digits), round(off, digits)
