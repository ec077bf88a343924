"""The planner's figures against a plain simulator, the solver, other seeds and real bankrolls."""

import json
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from bjbox.blackjack import Rules
from bjbox.strategy import plan_bets, round_value
from bjbox.strategy.bets import Ramp
from bjbox.strategy.counts import HI_LO
from bjbox.strategy.planner.kinds import Kinds
from bjbox.strategy.planner.next_card import NextCardValues
from bjbox.strategy.planner.players import ChartPlayer, ExactPlayer
from bjbox.strategy.planner.rounds import Rounds
from bjbox.strategy.planner.rule_arrays import RuleArrays
from bjbox.strategy.planner.shoes import Shoes

# Two billion rounds of each game, on an independent simulator in C, with Hi-Lo and one player.
# A row is the true count, its frequency, its edge and its variance.
SIMULATED = [*map(json.loads, Path(__file__).with_name("simulated.jsonl").read_text().splitlines())]
# A billion rounds of each of these, on another simulator, with the chart and no insurance.
PLANS = [*map(json.loads, Path(__file__).with_name("plans.jsonl").read_text().splitlines())]
RAMP = "1 2 4 6 8"


@pytest.mark.parametrize("game", SIMULATED, ids=lambda game: f"{game['play']} {game['rules']}")
def test_the_counts_and_the_win_match_a_plain_simulator(game):
    rules = Rules(**game["rules"])
    error = 0.01 if rules.decks == 6 else 0.015
    plan = plan_bets(
        rules=rules, cut_card=game["cut_card"], play=game["play"], ramp=RAMP, error=error
    )
    rows = {row.count: row for row in plan.counts}
    assert min(rows) <= -6 and max(rows) >= 8 and plan.error_per_100 <= error
    for count, frequency, edge, variance in game["counts"]:
        if frequency >= 0.01:
            assert rows[count].edge == pytest.approx(edge, abs=0.0008 + 3 * rows[count].error)
            assert rows[count].frequency == pytest.approx(frequency, rel=0.03)
            assert rows[count].variance == pytest.approx(variance, rel=0.03)
    bet = Ramp.parse(RAMP).at
    win = 100 * sum(often * edge * bet(count).amount for count, often, edge, _ in game["counts"])
    assert plan.win_per_100 == pytest.approx(win, abs=0.04, rel=0.03)


@pytest.mark.parametrize("game", PLANS, ids=lambda game: game["ramp"])
def test_two_hands_rough_counts_and_trips_match_a_plain_simulator(game):
    plan = plan_bets(
        rules=Rules(**game["rules"]),
        play="basic",
        **{name: game[name] for name in ("cut_card", "ramp", "decks_to", "rounding")},
        unit=1,
        bankroll=game["trip_bankroll_units"],
        hours=game["trip_rounds"] / 100,
        error=0.015,
    )
    errors = np.hypot(plan.error_per_100, game["error_per_100"])
    assert plan.win_per_100 == pytest.approx(game["win_per_100"], abs=0.02 + 3 * errors)
    assert plan.deviation_per_100 == pytest.approx(game["deviation_per_100"], rel=0.02)
    assert plan.trip_risk == pytest.approx(game["trip_risk"], abs=0.015)


def test_the_best_ramp_with_two_hands_beats_the_usual_ones_and_wins_what_it_says():
    def planned(**asked):
        return plan_bets(play="basic", error=0.04, **asked)

    best = planned(hands=2)
    hands = [row.hands for row in best.counts]
    assert hands == sorted(hands) and hands[-1] == 2 and best.counts[-1].units == 8
    for other in (planned(), planned(ramp="0:1 1:2x2 2:2x4 3:2x8")):
        assert best.score > other.score
    again = planned(ramp=str(best.ramp), seed=1)
    errors = np.hypot(best.error_per_100, again.error_per_100)
    assert again.win_per_100 == pytest.approx(best.win_per_100, abs=3 * errors)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(decks=1, early_surrender="any", charlie=5, double_after_hit=True),
        Rules(decks=1, dealer_peeks=False, hit_split_aces=True, dealer_wins_ties=True),
    ],
)
def test_exact_play_from_a_new_shoe_wins_what_the_solver_says(rules):
    plan = plan_bets(rules=rules, play="exact", cut_card=1, ramp="1", error=0.03)
    assert plan.error_per_100 <= 0.03
    assert abs(plan.win_per_100 - 100 * round_value(rules=rules)) < 3 * plan.error_per_100


def test_the_solver_charges_exact_play_for_its_mistakes(monkeypatch):
    """A player who always stands gives up about 16%, and checking every choice finds all of it."""
    monkeypatch.setattr(ExactPlayer, "CHECKED", 1000)
    game, random = RuleArrays(Rules(), Kinds(HI_LO)), np.random.default_rng(1)
    player = ExactPlayer(game, random)
    player._linear[:, 0] = 5
    shoes = Shoes.shuffled(512, 6, game.kinds, random)
    won = Rounds(game, NextCardValues(game), [player], shoes).play()
    assert np.mean(won - shoes.luck) == pytest.approx(round_value(), abs=0.005)


@pytest.mark.parametrize("peeks", [True, False])
def test_luck_averages_nothing_even_when_the_shoe_runs_dry(peeks):
    """With worths that are mere noise, any slip in the chances of the cards would show."""
    rules = Rules(decks=1, dealer_peeks=peeks)
    game, random = RuleArrays(rules, Kinds(HI_LO)), np.random.default_rng(1)
    worths, players = NextCardValues(game), [ChartPlayer(game)] * 2
    for table in (worths.first, worths.upcard, worths.second, worths.hand, worths.dealer):
        # They differ from band to band, so a band that gave away the hole card would show too.
        by_band = table.reshape(len(worths.first), -1, 10)
        by_band[:] = (by_band != 0) * (np.arange(10) + 9 * random.random((len(by_band), 1, 10)))
    shoes, luck = Shoes.shuffled(16_384, 1, game.kinds, random), []
    while len(shoes):
        shoes.repeat(random.integers(1, 3, len(shoes)))
        Rounds(game, worths, players, shoes, random.random(len(shoes)) < 0.5).play()
        luck += shoes.luck.tolist()
        shoes.begin_round(100)
    assert abs(np.mean(luck)) < 3 * np.std(luck) / len(luck) ** 0.5


def test_the_stated_errors_match_the_scatter_over_seeds():
    plans = [plan_bets(play="basic", ramp=RAMP, error=0.15, seed=seed) for seed in range(24)]
    rows = [next(row for row in plan.counts if row.count == 2) for plan in plans]
    for pairs in (
        [(plan.win_per_100, plan.error_per_100) for plan in plans],
        [(row.edge, row.error) for row in rows],
        [(row.frequency, row.frequency_error) for row in rows],
    ):
        figures, errors = np.array(pairs).T
        assert 0.65 < figures.std(ddof=1) / np.sqrt(np.mean(errors**2)) < 1.4
    assert plans[0] == plan_bets(play="basic", ramp=RAMP, error=0.15, seed=0) != plans[1]


@cache
def played_shoes(rules, ramp):
    """[shoe, round]: what the ramp wins in units, with the chart. NaN is after the cut card."""
    game, random, ramp = RuleArrays(rules, Kinds(HI_LO)), np.random.default_rng(1), Ramp.parse(ramp)
    worths, players = NextCardValues(game), [ChartPlayer(game)]
    shoes, rounds, luck = Shoes.shuffled(16_384, rules.decks, game.kinds, random), [], 0
    while len(shoes):
        counts = game.kinds.true(shoes.tags_unseen(), shoes.remaining).astype(int).clip(0, 8)
        units, hands = np.array([ramp.at(count) for count in range(9)])[counts].T
        rounds.append(np.full(16_384, np.nan))
        rounds[-1][shoes.numbers] = units * Rounds(game, worths, players, shoes, hands > 1).play()
        luck += units @ shoes.luck
        shoes.begin_round(75)
    # So few shoes are luckier or unluckier than the game is, and every bankroll would share that.
    results = np.array(rounds).T
    return results - luck / np.isfinite(results).sum()


def first_limit_met(results, goal, bankroll, many=10_000):
    """The share of so many bankrolls that reach the goal, playing these shoes at random."""
    random, paths = np.random.default_rng(1), np.nancumsum(results, axis=1)
    won, reached = np.zeros(many), 0
    while len(won):
        path = won[:, None] + paths[random.integers(len(paths), size=len(won))]
        outside = (path >= goal) | (path <= -bankroll)
        reached += (path[np.arange(len(won)), outside.argmax(axis=1)] >= goal).sum()
        won = path[~outside.any(axis=1), -1]
    return reached / many


def test_the_risk_of_ruin_matches_simulated_bankrolls():
    # A generous game, in which a bankroll is soon lost or safe.
    rules = Rules(blackjack_pays="2:1")
    plan = plan_bets(rules=rules, play="basic", ramp=RAMP, bankroll=100, unit=1, error=0.04)
    assert 0.15 < plan.risk_of_ruin < 0.4
    # The formula takes bets to be tiny. With so small a bankroll, it reads a point high.
    lost = 1 - first_limit_met(played_shoes(rules, RAMP), goal=500, bankroll=100)
    assert lost == pytest.approx(plan.risk_of_ruin, abs=0.03)


@pytest.mark.parametrize(
    ("ramp", "bankroll", "hours", "goal"),
    [("1", 30, 3, 10), ("1", 10, 1, 20), (RAMP, 30, 1, 100), ("1 2x2 2x3 2x6", 100, 10, 50)],
)
def test_a_trip_and_a_goal_match_simulated_bankrolls(ramp, bankroll, hours, goal):
    asked = {"ramp": ramp, "bankroll": bankroll, "hours": hours, "goal": goal}
    plan, results = (
        plan_bets(play="basic", unit=1, error=0.04, **asked),
        played_shoes(Rules(), ramp),
    )
    random, rounds, trips = np.random.default_rng(1), 100 * hours, []
    for shoes in random.integers(len(results), size=(10_000, rounds // 25 + 1)):
        played = results[shoes].ravel()
        trips.append(played[np.isfinite(played)][:rounds].cumsum())
    ends, lost = np.array(trips)[:, -1], np.min(trips, axis=1) <= -bankroll + 0.1
    assert lost.mean() == pytest.approx(plan.trip_risk, abs=0.02)
    assert np.mean((ends > 0) & ~lost) == pytest.approx(plan.trip_ahead, abs=0.025)
    assert ends.std() == pytest.approx(plan.trip_deviation, rel=0.06)
    assert ends.mean() == pytest.approx(plan.trip_win, abs=4 * ends.std() / 100)
    assert first_limit_met(results, goal, bankroll) == pytest.approx(plan.goal_chance, abs=0.025)


def test_a_trip_too_long_to_play_out_takes_up_where_the_played_ones_end():
    def planned(hours):
        return plan_bets(play="basic", ramp=RAMP, bankroll=300, unit=1, hours=hours, error=0.03)

    played, by_formula = planned(108), planned(111)
    assert by_formula.trip_risk == pytest.approx(played.trip_risk, abs=0.025)
    assert by_formula.trip_ahead == pytest.approx(played.trip_ahead, abs=0.025)
    assert played.win_per_100 == by_formula.win_per_100
