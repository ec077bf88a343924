import msgspec
import pytest

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import full_shoe, name_of, without
from bjbox.strategy.answers import answer
from bjbox.strategy.charts import Row, basic_play, row_values
from bjbox.strategy.questions import WhatChart
from bjbox.strategy.solver.exact import spot_values
from bjbox.strategy.values import spot_of
from tests.strategy.published import CHARTS


def cells(rules):
    chart = msgspec.to_builtins(answer(WhatChart(rules)))
    return {
        (section, row, upcard): cell
        for section, rows in chart.items()
        for row, line in rows.items()
        for upcard, cell in zip("23456789TA", line, strict=True)
    }


@pytest.mark.parametrize("rules", CHARTS)
def test_equals_the_published_chart_cell_for_cell(rules):
    published = {
        (section, row, upcard): cell
        for section, rows, *line in map(str.split, CHARTS[rules].strip().splitlines())
        for row in rows.split(",")
        for upcard, cell in zip("23456789TA", line, strict=True)
    }
    assert list(cells(rules).items()) == list(published.items())


def test_no_hole_card_puts_no_more_money_out_against_a_likely_blackjack():
    changes = dict(cells(Rules(dealer_peeks=False)).items() - cells(Rules()).items())
    assert changes == {
        ("hard", "11", "T"): "H",
        ("pairs", "8", "T"): "H",
        ("pairs", "8", "A"): "H",
        ("pairs", "A", "A"): "H",
    }


def test_doubles_only_where_the_rules_allow():
    doubles = {key[:2] for key, cell in cells(Rules(double="10-11")).items() if cell[0] == "D"}
    assert doubles == {("hard", "10"), ("hard", "11"), ("pairs", "5")}


@pytest.mark.parametrize("peeks", [True, False])
def test_early_surrender_is_the_published_list(peeks):
    chart = cells(Rules(early_surrender="any", dealer_peeks=peeks))
    given_up = {up: [] for up in "23456789TA"}
    for (section, row, upcard), cell in chart.items():
        if cell[0] == "R":
            given_up[upcard].append(row + "s" * (section == "pairs"))
    assert {up: " ".join(hands) for up, hands in given_up.items() if hands} == {
        "9": "16",
        "T": "14 15 16 7s 8s",
        "A": "5 6 7 12 13 14 15 16 17 3s 6s 7s 8s",
    }


def test_with_no_splitting_a_pair_is_its_total():
    chart = answer(WhatChart(Rules(decks=1, max_hands=1)))
    assert (chart.pairs["7"], chart.pairs["8"]) == (chart.hard["14"], chart.hard["16"])


def test_a_hand_one_card_from_a_charlie_has_a_row_of_its_own():
    rules = Rules(charlie=6)
    by_cards = answer(WhatChart(rules)).by_cards
    assert " ".join(by_cards["17 (5 cards)"]) == "S S S S S S S H H H"
    assert set(by_cards["A,9 (5 cards)"]) == {"H"}
    assert "18 (5 cards)" not in by_cards
    plays = [basic_play(rules, spot_of(rules, hand, "T")) for hand in ("T7", "2357", "22337")]
    assert plays == [Action.STAND, Action.STAND, Action.HIT]
    assert not answer(WhatChart(Rules())).by_cards


@pytest.mark.parametrize("no_hole_card", [{}, {"dealer_peeks": False, "original_bets_only": True}])
def test_a_row_of_three_cards_is_worth_what_its_only_hand_is(no_hole_card):
    rules, row = Rules(decks=1, charlie=5, double_after_hit=True, **no_hole_card), Row(7, cards=3)
    [hand] = row.hands
    unseen = without(full_shoe(1), [*map(name_of, hand), "T"])
    alone = spot_values(rules, row.spot(rules, hand, 10), unseen)
    assert row_values(rules, row, 10) == pytest.approx(alone)
