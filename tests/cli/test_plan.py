import pytest

from bjbox.errors import Refused
from bjbox.strategy import plan_bets

ROUGH = "plan --play basic --error 0.1"


def test_the_best_ramp_is_shown_with_its_figures(shell):
    text, plan = shell.text(ROUGH), shell.json(ROUGH)
    assert f"Ramp {plan['ramp']}" in text and "Risk of losing $10,000" in text
    assert "This game can be beaten with bets of 1 to 8 units." in text
    units = [row["units"] for row in plan["counts"]]
    assert units == sorted(units) and (units[0], units[-1]) == (1, 8)
    assert plan["win_per_100"] == plan_bets(play="basic", error=0.1).win_per_100


def test_a_given_ramp_is_judged_and_may_sit_out(shell):
    plan = shell.json(f"{ROUGH} --ramp '1, 3, 5' --sit-out -2")
    units = {row["true_count"]: row["units"] for row in plan["counts"]}
    assert [units[count] for count in range(-3, 5)] == [0, 0, 1, 1, 1, 3, 5, 5]
    flat = shell.json(f"{ROUGH} --ramp 1")
    assert (flat["n0"], flat["score"], flat["risk_of_ruin"]) == (None, None, 1)


def test_the_boxs_own_bets_can_be_judged(shell, tmp_path):
    (tmp_path / "box.toml").write_text("[advisor]\nramp = [1, 5]\nunit = 25\n")
    plan = shell.json(f"{ROUGH} --ramp current --config {tmp_path}/box.toml")
    assert (plan["ramp"], plan["unit"]) == ("TC +1:1 +2:5", 25)
    assert shell.json(f"{ROUGH} --ramp Factor")["mean_bet"] == pytest.approx(1.22, abs=0.04)


def test_a_plan_keeps_to_the_tables_limits(shell, tmp_path):
    (tmp_path / "box.toml").write_text("[table]\nmin_bet = 25\nmax_bet = 100\n")
    line = f"{ROUGH} --config {tmp_path}/box.toml"
    for flags in ("", "--risk 5", "--ramp '1 2 4 8 16'"):
        bets = [row["bet"] for row in shell.json(f"{line} {flags}")["counts"]]
        assert (bets[0], bets[-1]) == (25, 100)
    assert "A bankroll of $10,000 is too small" in shell.text(f"{line} --risk 5")


def test_a_night_with_300_dollars_is_answered_in_a_sentence(shell):
    line = f"{ROUGH} --ramp '$10' --bankroll '$300' --hours 3h --goal 100"
    assert "ending ahead is 47%, and the risk of losing all $300 is 14%." in shell.text(line)
    plan, plain = shell.json(line), shell.json(ROUGH)
    assert plan["trip_win"] == pytest.approx(3 * plan["win_per_100"], abs=0.01)
    assert 0.6 < plan["goal_chance"] < 0.75
    assert not {"trip_risk", "goal_chance"} & plain.keys()


def test_a_ramp_in_money_is_the_same_ramp_in_units(shell):
    money = shell.json(f"{ROUGH} --ramp 'TC 1:$15 2:$30 3:2x$90'")
    units = shell.json(f"{ROUGH} --ramp '1 2 2x6' --unit 15")
    assert money["ramp"] == "TC +1:$15 +2:$30 +3:2x$90"
    assert money == units | {"ramp": money["ramp"]}
    assert (money["counts"][-1]["bet"], money["counts"][-1]["hands"]) == (90, 2)


def test_the_arithmetic_comes_from_the_settings_or_the_options(shell, tmp_path):
    (tmp_path / "box.toml").write_text('[advisor]\ndecks_to = "whole"\nrounding = "nearest"\n')
    plan = shell.json(f"{ROUGH} --config {tmp_path}/box.toml --rounding Toward-Zero")
    same = plan_bets(play="basic", error=0.1, decks_to="whole", rounding="toward-zero")
    assert plan["win_per_100"] == same.win_per_100
    assert next(row["frequency"] for row in plan["counts"] if row["true_count"] == 0) > 0.35


def test_counts_are_set_side_by_side_each_by_its_own_kind_of_count(shell):
    line = f"{ROUGH} --count hi-lo --count KO"
    hi_lo, ko = shell.json(line)
    assert hi_lo == shell.json(ROUGH) and ko["ramp"].startswith("RC")
    assert max(ko["counts"], key=lambda row: row["frequency"])["running_count"] == -20
    assert "Hi-Lo KO the chart the chart" in shell.text(line)


def test_numbers_are_read_as_people_write_them(shell):
    typed = "--bankroll '$20,000' --risk 2.5% --spread 1-12 --cut-card '80 %' --others 1"
    plan = shell.json(f"plan --play basic --error 0.3 {typed}")
    clean = {"bankroll": 20_000, "risk": 2.5, "spread": 12, "cut_card": 80, "others": 1}
    same = plan_bets(play="basic", error=0.3, **clean)
    assert (plan["unit"], plan["win_per_100"]) == (same.unit, same.win_per_100)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--ramp '1 2' --spread 4", "one or the other"),
        ("--unit 5 --risk 5", "one or the other"),
        ("--ramp ''", "is not a ramp"),
        ("--ramp '5 0 00'", "single quotes"),
        ("--ramp '1 2' --hands 2", "write a bet as 2x6"),
        ("--hands 3", "from 1 to 2"),
        ("--hands 2 --others 6", "7 seats"),
        ("--hours 0", "hours cannot be 0"),
        ("--rounding up", "is not one of"),
        ("--risk 2,5", "is not a number"),
        ("--bankroll 10.000", "may mark thousands"),
        ("--risk 100", "risk cannot be 100"),
        ("--cut-card 0.75", "whole number from 1 to 100"),
        ("--others 7", "from 0 to 6"),
        ("--error nan", "error cannot be nan"),
        ("--play basic --top 18", "--play indices"),
        ("--count custom", "advisor.tags"),
    ],
)
def test_bad_input_gets_one_line(shell, flags, cause):
    assert cause in shell.refusal(f"plan {flags}")


@pytest.mark.parametrize(
    "bad", [{"count": "hilo"}, {"play": "best"}, {"top": -1}, {"unit": "5"}, {"decks_to": 0.5}]
)
def test_the_function_refuses_too(bad):
    with pytest.raises(Refused, match="use "):
        plan_bets(**bad)
