import msgspec
import pytest

from bjbox.blackjack import Rules
from bjbox.strategy.answers import answer
from bjbox.strategy.questions import WhatChart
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
