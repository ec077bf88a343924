"""The planner's figures against a plain simulator, the solver, other seeds and real bankrolls."""

import json
from pathlib import Path

import numpy as np
import pytest

from bjbox.blackjack import Rules
from bjbox.strategy import plan_bets, round_value
from bjbox.strategy.bets import Ramp
from bjbox.strategy.counts import HI_LO
from bjbox.strategy.planner.players import ChartPlayer, ExactPlayer
from bjbox.strategy.planner.rounds import Rounds
from bjbox.strategy.planner.rule_arrays import RuleArrays
from bjbox.strategy.planner.shoes import Kinds, Shoes
from bjbox.strategy.planner.worths import Worths

# Two billion rounds of each game, on an independent simulator in C, with Hi-Lo and one player.
# A row is the true count, its frequency, its edge and its variance.
SIMULATED = [*map(json.loads, Path(__file__).with_name("simulated.jsonl").read_text().splitlines())]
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
    units = Ramp.parse(RAMP).units_at
    win = 100 * sum(frequency * edge * units(count) for count, frequency, edge, _ in game["counts"])
    assert plan.win_per_100 == pytest.approx(win, abs=0.04, rel=0.03)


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
    won = Rounds(game, Worths(game), [player], shoes, np.full(512, 3)).play()
    assert np.mean(won - shoes.luck) == pytest.approx(round_value(), abs=0.005)


@pytest.mark.parametrize("peeks", [True, False])
def test_luck_averages_nothing_even_when_the_shoe_runs_dry(peeks):
    """With worths that are mere noise, any slip in the chances of the cards would show."""
    rules = Rules(decks=1, dealer_peeks=peeks)
    game, random = RuleArrays(rules, Kinds(HI_LO)), np.random.default_rng(1)
    worths, players = Worths(game), [ChartPlayer(game)] * 2
    for table in vars(worths).values():
        if isinstance(table, np.ndarray):
            table[:] = (table != 0) * (np.arange(10) + random.random(10))
    shoes, luck = Shoes.shuffled(16_384, 1, game.kinds, random), []
    while len(shoes):
        Rounds(game, worths, players, shoes, np.zeros(len(shoes), int)).play()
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


def played_shoes(rules, ramp, many, random):
    """Each shoe's result in units, and the lowest that it went on the way."""
    game = RuleArrays(rules, Kinds(HI_LO))
    worths, players = Worths(game), [ChartPlayer(game)]
    shoes = Shoes.shuffled(many, rules.decks, game.kinds, random)
    (result, lowest), luck = np.zeros((2, many)), 0
    while len(shoes):
        counts = game.kinds.true(shoes.left @ game.kinds.tags, shoes.remaining)
        units = np.array([ramp.units_at(n) for n in range(9)])[counts.astype(int).clip(0, 8)]
        won = Rounds(game, worths, players, shoes, worths.band(counts)).play()
        result[shoes.numbers] += units * won
        lowest, luck = np.minimum(lowest, result), luck + units @ shoes.luck
        shoes.begin_round(75)
    # So few shoes are luckier or unluckier than the game is, and every bankroll would share that.
    return result - luck / many, lowest


def test_the_risk_of_ruin_matches_simulated_bankrolls():
    # A generous game, in which a bankroll is soon lost or safe.
    rules, random = Rules(blackjack_pays="2:1"), np.random.default_rng(1)
    plan = plan_bets(rules=rules, play="basic", ramp=RAMP, bankroll=100, unit=1, error=0.04)
    result, lowest = played_shoes(rules, Ramp.parse(RAMP), 16_384, random)
    banks = np.full(10_000, 100.0)
    for _ in range(1000):
        shoes = random.integers(len(result), size=len(banks))
        banks = (banks + result[shoes])[banks + lowest[shoes] > 0]
    assert 0.15 < plan.risk_of_ruin < 0.4
    # The formula takes bets to be tiny. With so small a bankroll, it reads a point high.
    assert 1 - len(banks) / 10_000 == pytest.approx(plan.risk_of_ruin, abs=0.03)
