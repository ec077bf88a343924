"""What differs between plans that are set side by side. No NumPy."""

from collections.abc import Sequence

from bjbox.strategy.counts import signed
from bjbox.strategy.planner import wording
from bjbox.strategy.planner.plans import Plan, WhatPlan

CellsByLabel = dict[str, list[str]]
"""For each label, a cell for each plan."""

NOT_ASKED = "\N{EN DASH}"


def differences(plans: Sequence[tuple[WhatPlan, Plan]]) -> tuple[CellsByLabel, CellsByLabel]:
    """Between the questions, and between the answers. What all the plans share is left out."""
    rules = [what.rules.in_words() for what, _ in plans]
    shared = {
        phrase for each in rules for phrase in each if all(phrase in other for other in rules)
    }
    asked = [_asked(what, plan, shared) for what, plan in plans]
    return _differing(asked), _differing([_results(plan) for _, plan in plans])


def _differing(columns: Sequence[dict[str, str]]) -> CellsByLabel:
    lines = {label: [each[label] for each in columns] for column in columns for label in column}
    return {label: cells for label, cells in lines.items() if len(set(cells)) > 1}


def _asked(what: WhatPlan, plan: Plan, shared_rules: set[str]) -> dict[str, str]:
    best = f"the best from 1 to {what.spread}" + ", on one hand or two" * (what.hands > 1)
    return {
        "Bankroll": f"${what.bankroll:,}",
        "Unit": f"for a risk of {what.risk:g}%" if what.risk else f"${plan.unit:,}",
        "Trip": wording.hours(what.hours) if what.hours else NOT_ASKED,
        "Goal": f"${what.goal:,}" if what.goal else NOT_ASKED,
        "Ramp": str(what.ramp or best),
        "Sits out": "never" if what.sit_out is None else f"at {signed(what.sit_out)} or less",
        "Count and play": wording.method(what.method),
        "Decks judged to": plan.decks_to,
        "Rounded": what.method.count.arithmetic.rounded,
        "Rules": ", ".join(each for each in what.rules.in_words() if each not in shared_rules),
        "Limits": f"${what.min_bet:,} to ${what.max_bet:,}",
        "Cut card at": f"{what.cut_card}%",
        "Other players": str(what.others),
        "Rounds an hour": str(what.rounds_per_hour),
    }


def _results(plan: Plan) -> dict[str, str]:
    def chance(share: float | None) -> str:
        return NOT_ASKED if share is None else wording.chance(share)

    return {
        "Bets": wording.betting(plan),
        "Ends the trip ahead": chance(plan.trip_ahead),
        "Loses it all on the trip": chance(plan.trip_risk),
        "Reaches the goal": chance(plan.goal_chance),
        "Win in an hour, $": wording.hourly_win(plan),
        "Risk of ruin": wording.risk(plan),
        "SCORE": wording.score(plan),
    }
