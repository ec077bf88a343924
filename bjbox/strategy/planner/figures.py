"""From the bets to what they win and risk: the finished plan."""

import math
from typing import Any

import numpy as np
from msgspec.structs import replace

from bjbox.strategy.bets import Ramp, Wager
from bjbox.strategy.planner.betting import Bets, bets_of, win_and_variance
from bjbox.strategy.planner.chances import Walk
from bjbox.strategy.planner.plans import MOST_RISK, CountRow, Plan, Verdict, WhatPlan
from bjbox.strategy.planner.totals import ByCount, error
from bjbox.strategy.planner.trips import Trips
from bjbox.strategy.planner.wording import places, summary
from bjbox.strategy.solver.draws import Floats, Ints


def plan_of(
    what: WhatPlan,
    counts: range,
    by_count: ByCount,
    hands: Ints,
    rounds: int,
    trips: Trips | None = None,
) -> Plan:
    """Without `trips`, the chances for a trip come from the formulas."""
    bets = bets_of(what, counts, by_count)
    win, variance = win_and_variance(by_count, bets.units)
    walks = [Walk(*each) for each in zip(win.tolist(), variance.tolist(), strict=True)]
    walk, bankroll = walks[0], what.bankroll / bets.unit
    needed = bets.unit * walk.bankroll_for(what.risk / 100 if what.risk else MOST_RISK)

    def chances(units: Floats) -> tuple[float, float]:
        """Of losing the bankroll on the trip, and of ending it ahead."""
        if trips:
            return trips.chances(units, bankroll, math.ceil(what.trip_rounds))
        walk = Walk(*(float(each[0]) for each in win_and_variance(by_count, units)))
        rounds = what.trip_rounds
        return walk.ruin_within(bankroll, rounds), walk.ahead_after(bankroll, rounds)

    def ramp_of(amounts: Ints, money: bool) -> Ramp:
        steps = zip(counts, map(Wager, amounts.tolist(), hands.tolist()), strict=True)
        return Ramp.of(dict(steps), what.by != "true_count", money)

    frequency, wins = by_count.frequency[0], walk.win > 0
    played = float(frequency @ (bets.dollars > 0))
    deviation, hour = np.sqrt(variance.clip(min=0)), what.rounds_per_hour
    per_100, per_hour = _rounded(100 * win), _rounded(hour * win)
    n0 = _rounded(variance / (win**2).clip(min=1e-300)) if wins else (None, None)
    score = _rounded(1e6 * win**2 / variance.clip(min=1e-300)) if wins else (None, None)
    risk = _rounded(np.array([each.ruin(bankroll) for each in walks])) if wins else (1.0, 0.0)
    plan = Plan(
        by=what.by,
        decks_to=what.method.count.arithmetic.decks_to,
        rounding=what.method.count.arithmetic.rounding,
        counts=_rows(counts, by_count, bets, hands),
        ramp=ramp_of(bets.written, what.in_money),
        steps=tuple(ramp_of(bets.dollars, money=True).spans()),
        verdict=_verdict(win, enough=needed <= what.bankroll),
        summary="",
        mean_bet=round(float(frequency @ (bets.units * hands)) / played, 3),
        played=round(played, 4),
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
        unit=bets.unit,
        risk_of_ruin=risk[0],
        risk_error=risk[1],
        **_trip(what, walk, chances(bets.units)) if what.hours else {},
        goal=what.goal,
        goal_chance=round(walk.reaches(what.goal / bets.unit, bankroll), 4) if what.goal else None,
        rounds=rounds,
    )
    limited = bool((bets.dollars != bets.wanted) @ frequency)
    # Someone who was given a ramp may not have meant to count, so flat betting is set beside it.
    raises = not what.ramp and hands.max() == 1 and 0 < bets.units.min() < bets.units.max()
    flat = np.full(len(hands), bets.units.min())
    flat_risk = chances(flat)[0] if what.hours and raises else None
    return replace(plan, summary=summary(what, plan, needed, limited, flat_risk))


def _verdict(win: Floats, enough: bool) -> Verdict:
    if abs(win[0]) < 2 * error(win):
        return "too close"
    if win[0] <= 0:
        return "loses"
    return "wins" if enough else "bankroll too small"


def _trip(what: WhatPlan, walk: Walk, chances: tuple[float, float]) -> dict[str, Any]:
    return {
        "hours": what.hours,
        "trip_risk": round(chances[0], 3),
        "trip_ahead": round(chances[1], 3),
        "trip_win": round(walk.win * what.trip_rounds, 3),
        "trip_deviation": round(math.sqrt(walk.variance * what.trip_rounds), 2),
    }


def _rows(counts: range, by_count: ByCount, bets: Bets, hands: Ints) -> tuple[CountRow, ...]:
    frequency, edge, square = by_count.frequency, by_count.edge / hands, by_count.square / hands**2
    return tuple(
        CountRow(
            count,
            *_rounded(frequency[:, row]),
            *_rounded(edge[:, row]),
            *_rounded(square[:, row] - edge[:, row] ** 2),
            int(units) if units.is_integer() else round(units, 3),
            int(bets.dollars[row]),
            int(hands[row]),
        )
        for row, (count, units) in enumerate(zip(counts, bets.units.tolist(), strict=True))
        if frequency[0, row]
    )


def _rounded(samples: Floats) -> tuple[float, float]:
    """A figure and its error, with one digit more than is worth printing."""
    off = float(error(samples))
    digits = places(off) + 1
    return round(float(samples[0]), digits), round(off, digits)
