"""The player's own way of working out a true count, and the ramps and indices that go by it."""

from itertools import product
from typing import get_args

import pytest

from bjbox.blackjack import Action
from bjbox.strategy.arithmetic import Arithmetic, Rounding
from bjbox.strategy.counts import COUNTS, HI_LO, mean_shoe, mean_shoe_running
from bjbox.strategy.questions import Index
from tests.strategy.shell import Shell


@pytest.mark.parametrize(
    ("decks_to", "judged"),
    [
        ("card", [3, 19, 20, 38, 39, 77, 78]),
        ("quarter", [13, 13, 26, 39, 39, 78, 78]),
        ("half", [26, 26, 26, 26, 52, 78, 78]),
        ("whole", [52, 52, 52, 52, 52, 52, 104]),
    ],
)
def test_decks_go_to_the_nearest_step_with_halves_upward_and_never_to_none(decks_to, judged):
    cards = (3, 19, 20, 38, 39, 77, 78)
    assert [Arithmetic(decks_to).cards_judged(each) for each in cards] == judged


@pytest.mark.parametrize(
    ("rounding", "counts"),
    [
        ("down", [-2, -1, -1, 0, 1, 2]),
        ("toward-zero", [-1, -1, 0, 0, 1, 2]),
        ("nearest", [-1, -1, 0, 1, 2, 2]),
    ],
)
def test_a_quotient_becomes_a_whole_count(rounding, counts):
    quotients = (-1.5, -1, -0.5, 0.5, 1.6, 2)
    assert [Arithmetic(rounding=rounding).whole(each) for each in quotients] == counts


@pytest.mark.parametrize("rounding", get_args(Rounding))
def test_a_whole_index_goes_by_the_players_whole_count(rounding):
    count = HI_LO.worked_out("half", rounding)
    for cards, running, number in product((30, 100, 104, 208), range(-9, 10), range(-3, 4)):
        unseen = mean_shoe_running(count, cards, running)
        for when in (">=", "<"):
            index = Index("16", "T", Action.STAND, number, when)
            assert index.holds(count, unseen) == ((count.whole(unseen) < number) == index.below)
    for whole in range(-3, 4):
        assert count.arithmetic.whole(count.arithmetic.middle_of(whole)) == whole


def test_an_index_that_needs_a_fraction_goes_by_the_quotient():
    count = HI_LO.worked_out(None, "nearest")

    def holds(number, when, true_count):
        return Index("16", "T", Action.STAND, number, when).holds(
            count, mean_shoe(count, 156, true_count)
        )

    assert holds(0, ">", 0.2) and not holds(0, ">", 0)
    assert holds(2.4, ">=", 2.4) and not holds(2.4, ">=", 2.3)
    assert holds(-1, "<=", -0.7) and not holds(-1, "<=", -0.5)


def test_a_player_who_never_divides_is_not_affected():
    ko, index = COUNTS["ko"], Index("insurance", "A", Action.INSURE, 3)
    for running in range(-6, 9):
        unseen = mean_shoe_running(ko, 70, running)
        assert index.holds(ko.worked_out("whole", "nearest"), unseen) == index.holds(ko, unseen)


def test_the_settings_reach_the_advised_bet_and_play(capsys, tmp_path):
    shell, config = Shell(capsys), tmp_path / "box.toml"
    config.write_text('[advisor]\nrounding = "nearest"\nramp = "$15 2x$40"\n')
    bet = shell.json(f"edge --tc 1.6 --config {config}")
    assert (bet["bet"], bet["hands"]) == (40, 2)
    assert "$40 on each of two hands" in shell.text(f"edge --tc 1.6 --config {config}")
    line = "advise T 2 --vs 2 --tc 2.6 --play indices"
    assert shell.json(line)["action"] == "hit"
    assert shell.json(f"{line} --config {config}")["action"] == "stand"
