"""A plan's figures as text, with no more digits than their errors allow. No NumPy."""

import math
from collections.abc import Iterator

from bjbox.strategy.arithmetic import Arithmetic
from bjbox.strategy.bets import Wager
from bjbox.strategy.counts import signed
from bjbox.strategy.planner.plans import MOST_RISK, CountRow, Plan, WhatPlan
from bjbox.strategy.questions import Method

BY = {"true_count": "True count", "running_count": "Running count", "factor": "Factor"}


def places(error: float) -> int:
    """The decimal place of an error's first digit, or of its second if the first is a 1."""
    return -math.floor(math.log10(error / 2) + 1e-9) if error > 1e-12 else 0


def figure(value: float, error: float, sign: str = "") -> str:
    """The value alone: 1234.5 with an error of 30 is "1,230"."""
    digits = places(error)
    return f"{round(value, digits) + 0:{sign},.{max(digits, 0)}f}"


def with_error(value: float, error: float, sign: str = "") -> str:
    return f"{figure(value, error, sign)} ± {figure(error, error)}"


def game(what: WhatPlan) -> list[str]:
    others = {0: "no other players", 1: "1 other player"}.get(what.others)
    arithmetic = what.method.count.arithmetic
    return [
        *what.rules.in_words(),
        f"cut card at {what.cut_card}%",
        others or f"{what.others} other players",
        f"{what.rounds_per_hour} rounds an hour",
        *[arithmetic.in_words()]
        * (arithmetic != Arithmetic() and not what.method.count.by_running),
    ]


def method(method: Method) -> str:
    named: dict[object, str] = {None: "indices", 0: "the chart"}
    named["own"] = "own indices" if method.own else "the chart"
    indices = named.get(method.top, f"top {method.top} indices")
    play = {"basic": "the chart", "indices": indices, "exact": "exact play"}[method.standard]
    return f"{method.count.title}, {play}"


def row(row: CountRow) -> tuple[str, str, str]:
    """Its frequency, edge and variance."""
    # Two decimals at most, so that the columns line up.
    frequency, edge, variance = (
        max(error, 0.02)
        for error in (100 * row.frequency_error, 100 * row.error, row.variance_error)
    )
    error = math.ceil(round(10_000 * row.error, 6)) / 100
    return (
        f"{figure(100 * row.frequency, frequency)}%",
        f"{figure(100 * row.edge, edge, '+')}% ± {figure(error, edge)}",
        figure(row.variance, variance),
    )


def count(plan: Plan, row: CountRow) -> str:
    """The first and the last row hold all that lies beyond them."""
    if len(plan.counts) == 1:
        return "any"
    return "<=" * (row is plan.counts[0]) + ">=" * (row is plan.counts[-1]) + signed(row.count)


def units(row: CountRow) -> str:
    return f"{row.hands}x" * (row.hands > 1) + f"{row.units:g}"


def bet(bet: Wager) -> str:
    return f"{bet.hands}x" * (bet.hands > 1) + f"${bet.amount:,}" if bet.amount else "sit out"


def risk(plan: Plan) -> str:
    if plan.n0 is None:
        return "certain"
    if plan.risk_of_ruin < 0.0001:
        return "under 0.01%"
    return with_error(100 * plan.risk_of_ruin, 100 * plan.risk_error) + "%"


def figures(plan: Plan) -> dict[str, str]:
    """Each figure by its label, in the order in which to show them."""
    swing = plan.unit * plan.deviation_per_hour
    shown = {
        "Mean bet, units": f"{plan.mean_bet:.2f}",
        "Rounds played": f"{plan.played:.0%}",
        "Win in 100 rounds, units": with_error(plan.win_per_100, plan.error_per_100, "+"),
        "Deviation in 100 rounds": figure(plan.deviation_per_100, plan.deviation_per_100 / 200),
        "Unit": f"${plan.unit:,}",
        "Win in an hour, $": hourly_win(plan),
        "Deviation in an hour, $": figure(swing, swing / 200),
        "N0, rounds": with_error(plan.n0, plan.n0_error) if plan.n0 and plan.n0_error else "none",
        "SCORE": score(plan),
        f"Risk of losing ${plan.bankroll:,}": risk(plan),
    }
    if plan.hours:
        trip, swing = hours(plan.hours), plan.unit * (plan.trip_deviation or 0)
        won, error = plan.unit * (plan.trip_win or 0), plan.unit * plan.error_per_hour * plan.hours
        shown |= {
            f"Win over {trip}, $": with_error(won, error, "+"),
            f"Deviation over {trip}, $": figure(swing, swing / 200),
            f"Risk within {trip}": chance(plan.trip_risk or 0),
            f"Ahead after {trip}": chance(plan.trip_ahead or 0),
        }
    if plan.goal:
        shown[f"Chance of winning ${plan.goal:,}"] = chance(plan.goal_chance or 0)
    return shown


def hourly_win(plan: Plan) -> str:
    return with_error(plan.unit * plan.win_per_hour, plan.unit * plan.error_per_hour, "+")


def score(plan: Plan) -> str:
    return with_error(plan.score, plan.score_error or 0) if plan.score else "none"


def betting(plan: Plan) -> str:
    """From the smallest bet to the largest."""
    bets = sorted((each for _, each in plan.steps if each.amount), key=math.prod)
    return " to ".join(dict.fromkeys(map(bet, (bets[0], bets[-1]))))


def hours(many: float) -> str:
    return "1 hour" if many == 1 else f"{many:,g} hours"


def chance(share: float) -> str:
    """The chances for a trip and a goal are good to a point or two, so no decimals are shown."""
    return "under 1%" if share < 0.005 else "over 99%" if share >= 0.995 else f"{share:.0%}"


def summary(
    what: WhatPlan, plan: Plan, needed: float, limited: bool, flat_risk: float | None
) -> str:
    """`needed` is the bankroll that these bets take. `limited` says that a limit changed one."""
    spread = min(what.spread, what.max_bet // plan.unit)
    said = [*_chances(plan, flat_risk), *_verdict(what, plan, needed, spread)]
    limits, unit = f"${what.min_bet:,} to ${what.max_bet:,}", plan.unit
    if limited:
        said.append(f"The bets are held within the table's limits of {limits}.")
    elif not what.ramp and (spread < what.spread or (unit != what.wanted_unit and not what.risk)):
        bets = _from_to(unit, unit * spread)
        said.append(f"The table's limits are {limits}, so this plan is for bets of {bets}.")
    return " ".join(said)


def _chances(plan: Plan, flat_risk: float | None) -> Iterator[str]:
    if plan.hours:
        yield (
            f"Betting {betting(plan)} for {hours(plan.hours)}, the chance of ending ahead is "
            f"{chance(plan.trip_ahead or 0)}, and the risk of losing all ${plan.bankroll:,} is "
            f"{chance(plan.trip_risk or 0)}."
        )
    if flat_risk is not None and chance(flat_risk) != chance(plan.trip_risk or 0):
        yield f"Betting {bet(plan.steps[0][1])} every time, that risk is {chance(flat_risk)}."
    if plan.goal:
        yield (
            f"The chance of winning ${plan.goal:,} before losing ${plan.bankroll:,} is "
            f"{chance(plan.goal_chance or 0)}."
        )


def _verdict(what: WhatPlan, plan: Plan, needed: float, spread: int) -> Iterator[str]:
    if plan.verdict == "too close":
        yield "This is too close to call: the win is within two of its errors of nothing."
    elif plan.verdict == "bankroll too small":
        risk = f"{what.risk:g}%" if what.risk else chance(MOST_RISK)
        for_good = "to keep up these bets for good" if plan.hours else "for these bets"
        yield f"A bankroll of ${what.bankroll:,} is too small {for_good}."
        yield (
            f"They win in the long run, but at ${plan.unit:,} a unit it takes about "
            f"${_rounded_up(needed):,} to bring the risk of ruin down to {risk}."
        )
    elif what.ramp:
        yield f"These bets {'beat' if plan.verdict == 'wins' else 'do not beat'} this game."
    else:
        within = "betting flat" if spread == 1 else f"with bets of 1 to {spread} units"
        within += " on one hand or two" * (what.hands > 1)
        yield f"This game {'can' if plan.verdict == 'wins' else 'cannot'} be beaten {within}."
    if plan.verdict == "loses":
        yield "Played for long enough, it takes any bankroll."


def _from_to(least: int, most: int) -> str:
    return f"${least:,}" if least == most else f"${least:,} to ${most:,}"


def _rounded_up(dollars: float) -> int:
    """To two digits, and never down to a bankroll that has just been called too small."""
    step: int = 10 ** max(len(str(math.ceil(dollars))) - 2, 0)
    return math.ceil(dollars / step) * step
