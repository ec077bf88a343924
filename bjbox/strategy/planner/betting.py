"""From each count's frequency, edge and variance to bets, and to what they win and risk."""

import math

import numpy as np

from bjbox.errors import Refused
from bjbox.strategy.bets import Ramp
from bjbox.strategy.planner.plans import CountRow, Plan, Verdict, WhatPlan
from bjbox.strategy.planner.rows import FACTOR
from bjbox.strategy.planner.totals import ByCount, error
from bjbox.strategy.planner.wording import places, summary
from bjbox.strategy.solver.draws import Bools, Floats, Ints


def units_of(what: WhatPlan, counts: range, by_count: ByCount) -> Ints:
    """The bet in each row."""
    played = np.array([what.sit_out is None or count > what.sit_out for count in counts])
    ramp = FACTOR if what.ramp == "factor" else what.ramp
    if ramp:
        units: Ints = played * np.array([ramp.units_at(count) for count in counts])
    else:
        units = best_units(ByCount(*(each[0] for each in by_count)), what.spread, played)
    if not units @ by_count.frequency[0]:
        raise Refused("no shoe reached a count that has a bet; sit out less, or bet sooner")
    return units


def best_units(by_count: ByCount, spread: int, played: Bools) -> Ints:
    """The whole bets with the highest SCORE that never fall. With no advantage, one unit.

    For some scale, each is the nearest whole number to scale * edge / square that the spread
    allows. So it is enough to try every scale at which some bet changes.
    """
    frequency, edge, square = by_count
    kelly = _never_falling(frequency * edge * played, frequency * square * played)
    scales = np.sort(np.outer(np.arange(1.5, spread), 1 / np.unique(kelly[kelly > 0])), axis=None)
    ramps = played * np.rint(np.outer([0, *scales * (1 + 1e-9)], kelly)).clip(1, spread)
    win, variance = win_and_variance(by_count, ramps)
    ratio = win / np.sqrt(variance.clip(min=1e-300))
    best: Ints = ramps[ratio.argmax() if ratio.max() > 0 else 0].astype(np.intp)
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


def plan_of(what: WhatPlan, counts: range, by_count: ByCount, rounds: int) -> Plan:
    units = units_of(what, counts, by_count)
    win, variance = win_and_variance(by_count, units)
    deviation, hour = np.sqrt(variance.clip(min=0)), what.rounds_per_hour
    wins = bool(win[0] > 0)
    verdict: Verdict = "too close" if abs(win[0]) < 2 * error(win) else "wins" if wins else "loses"

    bets = units[(units > 0) & (by_count.frequency[0] > 0)]
    unit, needed = what.unit, None
    if what.risk and wins:
        needed = variance[0] * -math.log(what.risk / 100) / (2 * win[0])
        unit = min(math.floor(what.bankroll / needed), what.max_bet // bets.max())
        unit = int(max(unit, math.ceil(what.min_bet / bets.min())))

    played = by_count.frequency @ (units > 0)
    per_100, per_hour = _rounded(100 * win), _rounded(hour * win)
    n0 = _rounded(variance / (win**2).clip(min=1e-300)) if wins else (None, None)
    score = _rounded(1e6 * win**2 / variance.clip(min=1e-300)) if wins else (None, None)
    risk = _rounded(risk_of_ruin(win, variance, what.bankroll / unit)) if wins else (1.0, 0.0)
    return Plan(
        by=what.by,
        counts=_rows(counts, by_count, units),
        ramp=Ramp.of(dict(zip(counts, units.tolist(), strict=True)), what.by != "true_count"),
        verdict=verdict,
        summary=summary(what, verdict, unit, (bets.min(), bets.max()), needed),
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


def _rows(counts: range, by_count: ByCount, units: Ints) -> tuple[CountRow, ...]:
    frequency, edge, square = by_count
    return tuple(
        CountRow(
            count,
            *_rounded(frequency[:, row]),
            *_rounded(edge[:, row]),
            *_rounded(square[:, row] - edge[:, row] ** 2),
            int(units[row]),
        )
        for row, count in enumerate(counts)
        if frequency[0, row]
    )


def _rounded(samples: Floats) -> tuple[float, float]:
    """A figure and its error, with one digit more than is worth printing."""
    off = float(error(samples))
    digits = places(off) + 1
    return round(float(samples[0]), digits), round(off, digits)
