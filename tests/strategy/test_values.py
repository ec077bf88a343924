"""The two functions against other people's figures, and what they refuse."""

import doctest
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from bjbox.blackjack import Rules
from bjbox.errors import Refused
from bjbox.strategy import action_values, round_value
from tests.strategy.published import HOUSE_EDGES

# Computed with Eric Farmer's analyser, github.com/possibly-wrong/blackjack.
FARMER = list(map(json.loads, Path(__file__).with_name("farmer.jsonl").read_text().splitlines()))
# Round values under the rarer rules, with no splitting, from a separately written recursion.
HOUSE = list(map(json.loads, Path(__file__).with_name("house.jsonl").read_text().splitlines()))
DOCS = Path(__file__).parents[2] / "docs"
ONE_DECK = Rules(decks=1)


@pytest.mark.parametrize("case", FARMER)
def test_agrees_with_farmers_analyser(case):
    game = {"rules": Rules(**case["rules"]), "shoe": case["shoe"]}
    if "player" in case:
        value = action_values(case["player"], case["dealer"], **game)
    else:
        value = round_value(**game)
    assert value == pytest.approx(case["ev"], abs=1e-12)


@pytest.mark.parametrize("case", HOUSE)
def test_agrees_with_a_separate_recursion_under_the_rarer_rules(case):
    value = round_value(rules=Rules(**case["rules"]), shoe=case["shoe"])
    assert value == pytest.approx(case["ev"], abs=1e-12)


@pytest.mark.parametrize(
    ("rule", "against", "points"),
    [
        ({"early_surrender": "ten"}, {}, 0.24),
        ({"early_surrender": "any"}, {"early_surrender": "ten"}, 0.39),
        ({"hit_split_aces": True}, {}, 0.19),
        ({"charlie": 6}, {}, 0.16),
    ],
)
def test_a_rule_is_worth_what_the_wizard_of_odds_says(rule, against, points):
    new, old = (round_value(rules=Rules(decks=8, **each)) for each in (rule, against))
    assert 100 * (new - old) == pytest.approx(points, abs=0.025)


@pytest.mark.parametrize("others", [{}, {"surrender": True, "charlie": 5, "resplit_aces": True}])
def test_original_bets_only_is_worth_exactly_what_a_peek_is(others):
    original = Rules(dealer_peeks=False, original_bets_only=True, **others)
    assert round_value(rules=original) == round_value(rules=Rules(**others))


def test_values_are_for_before_the_peek_while_an_early_surrender_is_open():
    rules, no_blackjack = Rules(early_surrender="ten", surrender=True), 1 - 24 / 309
    before, after = action_values("T 6", "T", rules=rules), action_values("T 6", "T")
    assert before.pop("surrender") == pytest.approx(-0.5)
    assert before == pytest.approx({k: no_blackjack * (v + 1) - 1 for k, v in after.items()})
    for hand, upcard in [("T 6", "A"), ("T 4 2", "T")]:
        late = action_values(hand, upcard, rules=Rules(surrender=True))
        assert action_values(hand, upcard, rules=rules) == late


@pytest.mark.parametrize(("rules", "percent"), HOUSE_EDGES.items())
def test_house_edge_is_the_published_one(rules, percent):
    assert -100 * round_value(rules=rules) == pytest.approx(percent, abs=0.002)


def test_21_can_only_stand_and_a_natural_is_worth_its_payout():
    assert action_values("A K", "A", rules=Rules(blackjack_pays="6:5")) == {"stand": 1.2}
    assert list(action_values("7 7 7", "T")) == ["stand"]
    no_peek = action_values("A K", "A", rules=Rules(decks=1, dealer_peeks=False))
    assert no_peek == {"stand": pytest.approx(1.5 * 34 / 49)}


@pytest.mark.parametrize("hand", ["T 6", "10,6", " k ; 6h ", ["q", "6"], (10, 6), ["K♠", "6"]])
def test_cards_are_read_as_people_type_them(hand):
    assert action_values(hand, 10) == action_values(["T", "6"], "T")


def test_a_shoe_may_be_an_array():
    shoe = [4] * 9 + [15]
    assert round_value(shoe=np.array(shoe)) == round_value(shoe=shoe)


@pytest.mark.parametrize(
    ("hand", "upcard", "shoe", "reason"),
    [
        ("A A A A", "A", None, "takes 5 of A, but the shoe holds 4"),
        ("AS 5", "AS", None, "that many of AS"),
        ("T 6 7", "5", None, "bust at 23"),
        ("T", "5", None, "at least two cards"),
        ("T X", "5", None, "'X' is not a card"),
        ("T 6", "", None, "is not one card"),
        ("T 6", "5", [4] * 9 + [0], "takes 1 of T, but the shoe holds 0"),
    ],
)
def test_an_impossible_hand_is_refused(hand, upcard, shoe, reason):
    with pytest.raises(Refused, match=reason):
        action_values(hand, upcard, rules=ONE_DECK, shoe=shoe)


@pytest.mark.parametrize("aces", [[], [4, 4], [5], [-1], [float("nan")], ["4"], [None]])
def test_an_impossible_shoe_is_refused(aces):
    shoe = [*aces, *[4] * 8, 16]
    with pytest.raises(Refused, match="shoe"):
        round_value(rules=ONE_DECK, shoe=shoe)
    with pytest.raises(Refused, match="shoe"):
        action_values("T 6", "T", rules=ONE_DECK, shoe=shoe)


def test_the_manuals_examples_run():
    result = doctest.testfile(str(DOCS / "api.md"), module_relative=False)
    assert result.attempted and not result.failed


def test_counts_and_questions_come_without_numpy():
    modules = ", ".join(
        f"bjbox.strategy.{m}" for m in ("bets", "counts", "own_indices", "questions")
    )
    subprocess.run(
        [sys.executable, "-c", f"import sys, {modules}; sys.exit('numpy' in sys.modules)"],
        check=True,
    )
