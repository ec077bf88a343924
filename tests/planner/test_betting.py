"""From the counts' figures to bets, and the words for them."""

import math
import random
from itertools import combinations_with_replacement

import numpy as np
import pytest

from bjbox.settings import AdvisorSettings, Settings, TableSettings
from bjbox.strategy.bets import Ramp
from bjbox.strategy.counts import COUNTS, HI_LO, Count, mean_shoe
from bjbox.strategy.planner import WhatPlan, wording
from bjbox.strategy.planner.betting import best_units
from bjbox.strategy.planner.figures import plan_of
from bjbox.strategy.planner.kinds import Kinds
from bjbox.strategy.planner.rows import Rows
from bjbox.strategy.planner.shoes import Shoes
from bjbox.strategy.planner.totals import GROUPS, ByCount
from bjbox.strategy.questions import Method

FREQUENCY, EDGE = np.array([0.6, 0.2, 0.12, 0.08]), np.array([-0.008, 0.004, 0.012, 0.025])
SQUARE = np.array([1.3, 1.32, 1.35, 1.4])
MONEY = Ramp.parse("0:$15 1:$40 2:$125")


def planned(edge=EDGE, noise=1e-6, **changes):
    noises = np.random.default_rng(1).normal(0, noise, (3, GROUPS + 1, 4))
    noises[:, 0] = 0
    by_count = ByCount(*(np.array([FREQUENCY, edge, SQUARE])[:, None] + noises))
    return plan_of(WhatPlan(**changes), range(4), by_count, np.ones(4, int), rounds=1)


def ratio(frequency, edge, square, units):
    win = frequency * edge @ units
    return win / math.sqrt(frequency * square @ np.square(units) - win**2)


@pytest.mark.parametrize("seed", range(20))
def test_no_whole_ramp_that_never_falls_beats_the_best(seed):
    random = np.random.default_rng(seed)
    edge = np.linspace(-0.005, 0.03, 5) + random.normal(0, 0.008, 5)  # not always rising
    rows = random.dirichlet(np.ones(5)), edge, random.uniform(1.2, 1.5, 5)
    ramps = list(combinations_with_replacement(range(1, 8), 5))
    units = best_units(ByCount(*rows), 7, np.ones(5, bool))
    assert tuple(units) in ramps
    assert ratio(*rows, units) == pytest.approx(max(ratio(*rows, ramp) for ramp in ramps))


def test_the_figures_follow_from_the_rows():
    plan = planned(sit_out=0, bankroll=3000, unit=5, rounds_per_hour=64)
    units = np.array([row.units for row in plan.counts])
    win = FREQUENCY * EDGE @ units
    variance = FREQUENCY * SQUARE @ units**2 - win**2
    assert units[0] == 0 < units[1] and plan.played == 0.4
    assert plan.mean_bet == pytest.approx(FREQUENCY @ units / 0.4)
    assert (plan.win_per_100, plan.deviation_per_100, plan.n0, plan.score) == pytest.approx(
        (100 * win, 10 * variance**0.5, variance / win**2, 1e6 * win**2 / variance), rel=1e-3
    )
    assert (plan.win_per_hour, plan.deviation_per_hour, plan.risk_of_ruin) == pytest.approx(
        (64 * win, 8 * variance**0.5, math.exp(-2 * win * 600 / variance)), rel=1e-3
    )


def test_the_unit_is_the_largest_that_keeps_to_the_risk_and_the_limits():
    plan = planned(risk=5, bankroll=50_000)
    assert plan.risk_of_ruin <= 0.05 < planned(unit=plan.unit + 1, bankroll=50_000).risk_of_ruin
    assert planned(risk=5, bankroll=50_000, max_bet=100).unit == 100 // 8
    short = planned(risk=5, bankroll=500, min_bet=10)
    assert short.unit == 10 and short.risk_of_ruin > 0.05
    assert short.verdict == "bankroll too small"


@pytest.mark.parametrize("seed", range(60))
def test_every_figure_is_for_the_bets_that_the_box_would_then_make(seed):
    pick = random.Random(seed).choice
    low = pick([1, 5, 10, 25, 100])
    limits = {"min_bet": low, "max_bet": low * pick([1, 2, 5, 40]) + pick([0, 7])}
    bankroll, risk = pick([50, 3000, 20_000, 500_000]), pick([None, 1, 5, 40])
    ramp = pick([None, None, Ramp.parse("0:1 1:2 3:12"), Ramp.parse("0:0 1:2 2:3"), MONEY])
    plan = planned(**limits, bankroll=bankroll, risk=risk, ramp=ramp, unit=pick([1, 10, 30, 500]))

    box = Settings(table=TableSettings(**limits), advisor=AdvisorSettings(unit=plan.unit))
    shoes = [mean_shoe(HI_LO, 156, count + 0.5) for count in range(4)]
    bets = np.array([box.bet(HI_LO, 6, shoe, plan.ramp).amount for shoe in shoes])
    assert [row.bet for row in plan.counts] == bets.tolist()
    assert {bet.amount for _, bet in plan.steps} == set(bets)
    win = FREQUENCY * EDGE @ bets
    variance = FREQUENCY * SQUARE @ bets**2 - win**2
    ruin = min(math.exp(-2 * win * bankroll / variance), 1)
    assert plan.unit * plan.win_per_100 == pytest.approx(100 * win, rel=0.01)
    assert plan.risk_of_ruin == pytest.approx(ruin, abs=0.001 + plan.risk_error)
    too_small = win > 0 and plan.verdict != "too close" and ruin > (risk / 100 if risk else 1 / 3)
    assert (plan.verdict == "bankroll too small") == too_small == ("too small" in plan.summary)


def test_the_best_ramp_is_the_best_that_the_limits_allow():
    plan = planned(min_bet=25, max_bet=100, bankroll=100_000)
    assert (plan.unit, plan.ramp) == (25, planned(spread=4).ramp)
    assert plan.summary == (
        "This game can be beaten with bets of 1 to 4 units. "
        "The table's limits are $25 to $100, so this plan is for bets of $25 to $100."
    )
    assert planned(min_bet=25, max_bet=100, risk=5, bankroll=100_000).ramp == plan.ramp


def test_a_bankroll_is_too_small_only_if_no_ramp_keeps_to_the_risk():
    def ruin(units, bankroll):
        win = FREQUENCY * EDGE @ units
        return math.exp(-2 * win * bankroll / 10 / (FREQUENCY * SQUARE @ np.square(units) - win**2))

    ramps = list(combinations_with_replacement(range(1, 9), 4))
    for bankroll in range(4000, 12_000, 250):
        plan = planned(min_bet=10, risk=5, bankroll=bankroll)
        possible = min(ruin(ramp, bankroll) for ramp in ramps) <= 0.05
        assert (plan.verdict == "wins") == possible == (plan.risk_of_ruin <= 0.05)


def test_a_game_that_cannot_be_beaten_is_bet_flat_and_ruins_anyone():
    plan = planned(edge=EDGE - 0.015, risk=5)
    assert (plan.verdict, plan.n0, plan.score, plan.risk_of_ruin) == ("loses", None, None, 1)
    assert {row.units for row in plan.counts} == {1}
    assert plan.summary.startswith("This game cannot be beaten with bets of 1 to 8 units.")


def test_a_win_within_its_error_is_too_close_to_call():
    assert planned(noise=0.002).verdict == "too close"


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [
        (0.40853, 0.0087, "0.409 ± 0.009"),
        (15.512, 0.13, "15.51 ± 0.13"),
        (308_712, 24_200, "310,000 ± 20,000"),
        (-0.001, 0.04, "0.00 ± 0.04"),
    ],
)
def test_a_figure_has_the_digits_that_its_error_allows(value, error, text):
    assert wording.with_error(value, error) == text


@pytest.mark.parametrize(
    "count",
    [
        COUNTS["halves"],
        HI_LO.worked_out("whole", "toward-zero"),
        COUNTS["zen"].worked_out("quarter", "nearest"),
        COUNTS["halves"].worked_out("half", "down"),
        COUNTS["ko"].starting_at(0, decks=6),
        COUNTS["red-7"],
        Count("Custom", (-0.6, 0.4, 0.4, 0.6, 0.8, 0.4, 0.3, 0, -0.3, -0.5)),
    ],
    ids=lambda count: count.title,
)
def test_a_row_is_the_advisors_count_and_is_read_as_often_as_expected(count):
    what, kinds = WhatPlan(method=Method("basic", count)), Kinds(count)
    rows, shoes = Rows(what, kinds), Shoes.shuffled(4096, 6, kinds, np.random.default_rng(1))
    readings = np.concatenate(list(rows.readings(shoes.cards)))
    seen = np.bincount(readings, minlength=len(rows.counts)) / len(shoes)
    assert seen == pytest.approx(rows.expected_readings, rel=0.05, abs=0.08)

    for _ in range(104):
        shoes.draw()
    found = rows.of(shoes.left @ kinds.tags, shoes.remaining)
    for shoe in range(200):
        mine = count.with_unseen(np.repeat(kinds.cards, shoes.left[shoe].astype(int)))
        unseen = kinds.by_rank(shoes.left[shoe])
        level = math.floor(mine.running(unseen)) if count.by_running else mine.whole(unseen)
        assert rows.counts[found[shoe]] == min(max(level, rows.counts[0]), rows.counts[-1])
