"""Indices: derived for the cards on the table, written by a player, and ranked."""

from itertools import islice

import numpy as np
import pytest

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import full_shoe, parse_cards, without
from bjbox.blackjack.hand import INSURANCE
from bjbox.errors import Refused
from bjbox.strategy.counts import COUNTS, HI_LO, mean_shoe, mean_shoe_running
from bjbox.strategy.curves import insurance_curves, levels
from bjbox.strategy.gains import ranked
from bjbox.strategy.indices import all_indices, index_play
from bjbox.strategy.own_indices import parse_index
from bjbox.strategy.questions import Index, Method, OwnIndex, Spot
from bjbox.strategy.solver.exact import spot_values
from bjbox.strategy.values import spot_of
from scripts.index_sweep import cases
from scripts.index_sweep.cases import Case
from scripts.index_sweep.later import values_by_indices

USUAL, SURRENDER = Rules(), Rules(surrender=True)
H17 = Rules(hit_soft_17=True, surrender=True)


def play(hand, true_count, rules=USUAL, own=None, top=None):
    """The play for a hand such as "T6 v T", or for "insurance"."""
    *cards, upcard = parse_cards(hand.replace(" v", "")) if " v " in hand else "A"
    spot = spot_of(rules, cards, upcard) if cards else Spot((), 1, INSURANCE)
    written = tuple(parse_index(*entry) for entry in (own or {}).items())
    unseen = mean_shoe(HI_LO, 26 * rules.decks, true_count)
    return index_play(rules, spot, unseen, Method("indices", HI_LO, written, top))[0]


@pytest.mark.parametrize(("decks", "crossover", "index"), [(1, 1.4, 1), (2, 2.4, 2), (6, 3.0, 3)])
def test_insurance_comes_sooner_with_fewer_decks(decks, crossover, index):
    rules = Rules(decks=decks)
    worth = insurance_curves(rules, HI_LO)[Action.INSURE]
    assert np.interp(0, worth, levels(HI_LO) + 0.5) == pytest.approx(crossover, abs=0.05)
    assert [play("insurance", index + step, rules) for step in (-0.1, 0)] == ["decline", "insure"]


def test_a_pair_that_is_not_split_goes_by_its_total():
    rules = Rules(decks=2, hit_soft_17=True, double_after_split=False)
    assert {play("66 v 3", count / 2, rules) for count in range(-20, 21)} == {"hit", "split"}


@pytest.mark.parametrize(("hand", "at_four"), [("T7 v A", "stand"), ("88 v A", "split")])
def test_a_surrender_can_stop_as_the_count_rises(hand, at_four):
    assert [play(hand, count, H17) for count in (-2, 4)] == ["surrender", at_four]


@pytest.mark.parametrize(
    "case",
    [
        Case(Rules(decks=2, hit_soft_17=True, double_after_split=False), (6, 6), 3, -3),
        Case(H17, (7, 10), 1, 4),
        Case(H17, (8, 8), 1, 4),
        Case(Rules(decks=1), (7, 7), 10, 5),
        Case(Rules(decks=1), (5, 6), 1, 0),
        Case(Rules(decks=1, double_after_split=False), (3, 3), 3, 8),
        Case(Rules(decks=1, dealer_peeks=False), (8, 8), 10, -6),
    ],
    ids=lambda case: f"{case.hand} v {case.upcard} at {case.level}",
)
def test_a_sample_of_the_sweep_loses_under_two_percent(case):
    assert cases.loss_of_hand(case, seed=1, most_batches=4).mean < cases.LIMIT


def test_the_sweep_notices_a_bad_index(monkeypatch):
    stubborn = Method("indices", HI_LO, (parse_index("12 v 4 stand", -9),))
    monkeypatch.setattr(cases, "METHOD", stubborn)
    loss = cases.loss_of_hand(Case(USUAL, (2, 10), 4, -6), seed=1)
    assert loss.better == "hit" and loss.mean > 0.05


@pytest.mark.parametrize("hand", [(2, 2), (2, 3)])
def test_later_choices_by_the_indices_give_up_a_little_deep_in_one_deck(hand):
    case = Case(Rules(decks=1), hand, 4, 2)
    new, deep = case.shoe, next(cases.random_shoes(case.shoe, 13, 8, [3]))
    exact, by_indices = (
        [valuer(case.rules, case.spot, shoe)[case.play] for shoe in (new, deep)]
        for valuer in (spot_values, values_by_indices)
    )
    assert by_indices[0] == pytest.approx(exact[0], abs=0.015) and by_indices[1] < exact[1] - 1e-4


def test_the_sweeps_shoes_are_at_the_count_asked_for():
    shoes = islice(cases.random_shoes(full_shoe(2), 26, -3, [1]), 20)
    assert {HI_LO.whole(shoe) for shoe in shoes} == {-3}


@pytest.mark.parametrize(
    ("rules", "hands"),
    [
        (Rules(early_surrender="any"), "T4 v T, 52 v A, 88 v T, T3 v T, AA v A"),
        (Rules(early_surrender="ten", dealer_peeks=False), "T4 v T, 88 v A, 65 v T, T6 v A"),
        (Rules(dealer_peeks=False, original_bets_only=True), "65 v T, 88 v T, AA v A"),
        (Rules(charlie=5), "2345 v 3, 2356 v 5, A234 v 6, AA35 v 6, 246 v 4, 2348 v A, A2 v 5"),
        (Rules(charlie=6, double_after_hit=True), "22233 v 4, 22345 v 2, A2A3 v 6, 234 v 4"),
        (Rules(double_after_hit=True), "236 v T, 234 v 2, A24 v 3, 23 v 6, A2 v 5"),
        (Rules(dealer_wins_ties=True), "T5 v T, T2 v 2, 64 v 9, 99 v 8, A7 v 8"),
        (Rules(max_hands=1, double="none"), "88 v T, AA v 6, 66 v 4, 22 v 5, A7 v A"),
        (Rules(hit_split_aces=True, double="10-11"), "AA v A, 54 v 5, A7 v 4"),
    ],
    ids=lambda value: value[:6] if isinstance(value, str) else "",
)
def test_under_every_house_rule_the_index_play_is_near_the_best(rules, hands):
    for hand in hands.split(", "):
        *cards, upcard = parse_cards(hand.replace(" v", ""))
        among = without(full_shoe(rules.decks), [*cards, upcard])
        for count in (-7.5, -3.5, 0.5, 3.5, 7.5):
            unseen = mean_shoe(HI_LO, 208, count, among)
            values = spot_values(rules, spot_of(rules, cards, upcard), unseen)
            assert max(values.values()) - values[play(hand, count, rules)] < 0.015, (hand, count)


@pytest.mark.parametrize(
    ("text", "hand", "dealer", "action"),
    [
        ("16 v T stand", "16", "T", "stand"),
        (" 16 VS. 10: Stand ", "16", "T", "stand"),
        ("16v10 stand", "16", "T", "stand"),
        ("hard 13 against 2, hit", "13", "2", "hit"),
        ("k,q v 5 split", "T,T", "5", "split"),
        ("10-10 v 5 split", "T,T", "5", "split"),
        ("88 v ace surrender", "8,8", "A", "surrender"),
        ("8,A vs 6 double", "A,8", "6", "double"),
        ("soft 19 v 6 double down", "A,8", "6", "double"),
        ("16 (4 cards) v 2 stand", "16 (4 cards)", "2", "stand"),
        ("Insurance", "insurance", "A", "insure"),
    ],
)
def test_a_play_is_read_as_players_write_it(text, hand, dealer, action):
    assert parse_index(text, 2) == OwnIndex(hand, dealer, Action(action), 2)


@pytest.mark.parametrize(
    "text", ["16 v T", "16 v T split", "25 v T stand", "9,7 v T stand", "A,T v 6 double", ""]
)
def test_what_is_not_a_play_is_refused_by_name(text):
    with pytest.raises(Refused, match=f"'{text}' is not a play; "):
        parse_index(text, 0)


@pytest.mark.parametrize("value", ["high", True, [1], 1e9, float("nan"), ">3+", ""])
def test_what_is_not_a_count_is_refused_by_its_plays_name(value):
    with pytest.raises(Refused, match="'16 v T stand' cannot be"):
        parse_index("16 v T stand", value)


@pytest.mark.parametrize(
    ("entry", "value", "hand", "rules", "plays"),
    [
        ("insurance", 2.5, "insurance", USUAL, {2.4: "decline", 2.5: "insure"}),
        ("16 v T stand", "0+", "T6 v T", USUAL, {0: "hit", 0.1: "stand"}),
        ("16 v T stand", "3+", "T6 v T", USUAL, {2.9: "hit", 3: "stand"}),
        ("16 v T stand", 0, "T6 v T", SURRENDER, {1: "surrender"}),
        ("16 v T hit", 2, "T24 v T", SURRENDER, {1: "hit", 2: "stand"}),
        ("13 v 2 hit", -3, "T3 v 2", USUAL, {-3.1: "hit", -3: "stand"}),
        ("13 v 2 hit", "-3-", "T3 v 2", USUAL, {-3: "hit", -2.9: "stand"}),
        ("12 v 4 hit", "0-", "T2 v 4", USUAL, {-0.1: "hit", 0: "stand"}),
        ("15 v T hit", "0-", "T5 v T", SURRENDER, {-0.1: "hit", 0: "surrender"}),
        ("15 v T hit", "0-", "T23 v T", SURRENDER, {1: "hit"}),
        ("9 v 2 hit", 3, "54 v 2", USUAL, {2: "hit", 3: "double"}),
        ("17 v A surrender", "< 5", "T7 v A", H17, {4.9: "surrender", 5: "stand"}),
        ("8,8 v T stand", 8, "88 v T", USUAL, {7: "split", 9: "stand"}),
        ("8,8 v 9 stand", "2+", "88 v 9", USUAL, {1: "split", 2: "stand"}),
        ("T,T v 5 stand", 3, "TT v 5", USUAL, {2: "stand", 3: "split"}),
        ("6,6 v 6 hit", "<2", "66 v 6", USUAL, {1: "hit", 2: "split"}),
        ("A,8 v 6 stand", "<3", "A8 v 6", USUAL, {2: "stand", 3: "double"}),
        ("A,8 v 6 stand", "<3", "A53 v 6", USUAL, {2: "stand", 3: "stand"}),
    ],
)
def test_an_own_index_is_played_as_a_printed_chart_means_it(entry, value, hand, rules, plays):
    assert {count: play(hand, count, rules, {entry: value}) for count in plays} == plays


def test_an_index_words_its_condition():
    below, ko = Index("17", "A", Action.SURRENDER, 2, "<"), COUNTS["ko"]
    assert below.condition(HI_LO, 156) == "TC<+2"
    assert below.condition(ko, 156, words=True) == "below a running count of -2"
    spans = [mean_shoe_running(ko, 156, running) for running in (-3, -2)]
    assert [below.holds(ko, unseen) for unseen in spans] == [True, False]


def test_the_indices_that_gain_most_are_those_that_counters_learn_first():
    method = Method("indices", HI_LO)
    gains = ranked(USUAL, method)
    best = [(gain.indices[0].hand, gain.indices[0].dealer) for gain in gains]
    assert best[:2] == [("insurance", "A"), ("16", "T")]
    assert {("T,T", "5"), ("T,T", "6"), ("15", "T"), ("12", "3")} <= set(best[:8])
    assert {index for gain in gains for index in gain.indices} <= set(all_indices(USUAL, method))
    # Two billion rounds with the same ramp win 0.409 by the chart and 0.757 by indices.
    assert sum(gain.per_100 for gain in gains) == pytest.approx(0.348, abs=0.05)


def test_beyond_the_top_few_the_chart_is_played():
    hands = ("insurance", "T6 v T", "T5 v T", "TT v 6")
    assert [play(hand, 6, top=2) for hand in hands] == ["insure", "stand", "hit", "stand"]
    assert len(all_indices(USUAL, Method("indices", HI_LO, top=2))) == 2
