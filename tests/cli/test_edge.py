import json

import pytest

from bjbox.blackjack.cards import DECK
from bjbox.cli import invoke


def test_a_new_shoe_favours_the_house(shell):
    assert "Edge -0.403%, in favour of the house Bet $10, by ramp" in shell.text("edge")
    assert shell.json("edge")["edge"] == pytest.approx(-0.0040287023611541, abs=1e-15)


def test_a_rich_shoe_raises_the_bet(shell):
    edge = shell.json("edge --rule decks=1 --seen '5 5 6'")
    assert edge["edge"] > 0.02
    assert (edge["running_count"], edge["cards_left"], edge["bet"]) == (3, 49, 60)


def test_a_kelly_bet_comes_from_the_edge(shell, tmp_path):
    config = tmp_path / "c.toml"
    config.write_text('[advisor]\nbet = "kelly"\nbankroll = 13300\nkelly = 1\n')
    edge = shell.json(f"edge --rule decks=1 --seen '5 5 6' --config {config}")
    assert (edge["bet_by"], edge["bet"]) == ("kelly", int(10_000 * edge["edge"]))


def test_an_empty_shoe_still_has_an_edge(shell):
    assert -0.01 < shell.json(f"edge --rule decks=1 --seen {','.join(DECK)}")["edge"] < 0


def test_a_fifth_ace_is_refused(shell):
    assert "takes 5 of A" in shell.refusal("edge --rule decks=1 --seen a,a,a,a,a")


def test_a_true_count_stands_in_for_the_cards(shell):
    edge = shell.json("edge --tc 3")
    assert (edge["true_count"], edge["bet"]) == (3, 40) and 0.01 < edge["edge"] < 0.015
    assert shell.json("edge --count ko --rc +4")["bet"] == 60


def test_six_to_five_is_not_worth_a_raise_at_plus_three(shell):
    edge = shell.json("edge --rule blackjack_pays=6:5 --seen " + "2 3 4 5 6 " * 4)
    assert (round(edge["edge"], 4), edge["bet"]) == (-0.0019, 10)


def test_a_count_that_is_high_while_the_cards_favour_the_house_gets_one_unit_and_the_reason(shell):
    text = shell.text("edge --rule decks=1 --count hi-opt-1 --seen A A A A 3 3 6")
    assert "Bet $10" in text and "these cards favour the house" in text


def test_a_ramp_may_sit_out(shell, tmp_path):
    config = tmp_path / "c.toml"
    config.write_text('[advisor]\nramp = "TC -1:0 0:1 2:4"\n')
    assert "sit out" in shell.text(f"edge --tc -0.5 --config {config}")
    assert shell.json(f"edge --tc -0.5 --config {config}")["bet"] == 0


def test_red_7_counts_a_seven_by_suit_where_one_is_given(shell):
    assert shell.json("edge --count red-7 --seen 7h 7d 7c 7")["running_count"] == -12 + 2.5


@pytest.mark.parametrize(("typed", "title"), [("HiLo", "Hi-Lo"), ("Hi-Opt I", "Hi-Opt I")])
def test_a_count_is_named_as_people_write_it(capsys, typed, title):
    assert invoke(["edge", "--json", "--rule", "decks=1", "--count", typed]) == 0
    assert json.loads(capsys.readouterr().out)["count"] == title
