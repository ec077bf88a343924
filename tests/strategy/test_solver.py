"""The solver against a brute force through the real engine, on shoes small enough for one."""

import random

import pytest
from msgspec.structs import replace

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import DECK, count_ranks, full_shoe, name_of, rank_of
from bjbox.schema import settings_of
from bjbox.strategy.questions import Spot
from bjbox.strategy.solver import endgame, split
from bjbox.strategy.solver.exact import round_value, spot_values, spot_values_in
from bjbox.strategy.values import spot_of
from tests.strategy.brute import Brute, RanDry

STAND, HIT, DOUBLE, SPLIT = Action.STAND, Action.HIT, Action.DOUBLE, Action.SPLIT
peeks = pytest.mark.parametrize("peeks", [True, False])
HOME_RULES = {
    "early_surrender": "ten",
    "original_bets_only": True,
    "charlie": 5,
    "hit_split_aces": True,
    "double_after_hit": True,
    "dealer_wins_ties": True,
}


def any_rules(dice, peeks):
    """Every rule at random, a new one too. The tests bring their own shoes."""
    drawn = {name: dice.choice(rule.options) for name, rule in settings_of(Rules).items()}
    return Rules(**drawn | {"decks": 8, "dealer_peeks": peeks})


def values(rules, hand, upcard, unseen):
    return spot_values(rules, spot_of(rules, hand, upcard), count_ranks(unseen))


@peeks
@pytest.mark.parametrize("pair", [True, False])
def test_a_shoe_that_cannot_run_dry_is_exact_however_small(peeks, pair):
    dice, checked = random.Random(1), 0
    while checked < 30:
        rules = any_rules(dice, peeks)
        ranks = [*dice.sample("A23456789", 2), "T"]
        upcard, first, second, *unseen = dice.choices(ranks, k=dice.randint(5, 15))
        hand, brute = [first, first if pair else second], Brute(rules)
        if sorted(hand) == ["A", "T"] or not brute.plays_on(upcard, count_ranks(unseen)):
            continue
        try:
            expected = brute.decision(hand, upcard, count_ranks(unseen))
        except RanDry:
            continue
        assert values(rules, hand, upcard, unseen) == pytest.approx(expected, abs=1e-12)
        checked += 1


@peeks
@pytest.mark.parametrize("cards", ["AA556699TTTTTT", "AA8888TTTTTT", "99TTTTT"])
def test_a_small_shoes_round_is_exact(peeks, cards):
    hands = 2 if len(cards) != 12 else 3
    rules = Rules(dealer_peeks=peeks, surrender=True, hit_soft_17=True, max_hands=hands)
    shoe = count_ranks(cards)
    assert round_value(rules, shoe) == pytest.approx(Brute(rules).round(shoe), abs=1e-12)


@peeks
@pytest.mark.parametrize("cards", ["AAAA222TTTTTTTTT", "A22233999TTTTT"])
def test_a_round_is_exact_under_any_mix_of_rules(peeks, cards):
    dice, shoe = random.Random(cards + str(peeks)), count_ranks(cards)
    rules = replace(any_rules(dice, peeks), max_hands=2, charlie=5)
    assert round_value(rules, shoe) == pytest.approx(Brute(rules).round(shoe), abs=1e-12)


@peeks
@pytest.mark.parametrize("after_split", [True, False])
@pytest.mark.parametrize("pair", ["AA", "22"])
def test_split_hands_that_draw_and_double_to_a_charlie_are_exact(peeks, after_split, pair):
    rules = Rules(dealer_peeks=peeks, double_after_split=after_split, max_hands=2, **HOME_RULES)
    unseen = "AA333" + "T" * 10
    expected = Brute(rules).decision(pair, "T", count_ranks(unseen))
    assert values(rules, pair, "T", unseen) == pytest.approx(expected, abs=1e-12)
    assert values(replace(rules, charlie=0), pair, "T", unseen)[SPLIT] < expected[SPLIT]


@peeks
@pytest.mark.parametrize("unseen", ["", "5", "2T", "A23", "2236T"])
@pytest.mark.parametrize(("hand", "upcard"), [("T6", "T"), ("T9", "A"), ("T7", "8")])
def test_a_shoe_that_runs_dry_goes_on_from_the_discards(peeks, hand, upcard, unseen):
    rules = any_rules(random.Random(hand + unseen), peeks)
    expected = Brute(rules, refills=True).decision(hand, upcard, count_ranks(unseen))
    assert values(rules, hand, upcard, unseen) == pytest.approx(expected, abs=1e-12)


@peeks
@pytest.mark.parametrize("house", [{}, HOME_RULES, HOME_RULES | {"double_after_split": False}])
def test_the_endgame_and_the_arrays_agree_where_both_apply(peeks, house, monkeypatch):
    rules = Rules(dealer_peeks=peeks, resplit_aces=True, surrender=True, **house)
    shoe = count_ranks("AAA2236668899TTTTTTT")
    by_arrays = round_value(rules, shoe)
    monkeypatch.setattr(endgame, "may_run_dry", lambda *_: True)
    assert round_value(rules, shoe) == pytest.approx(by_arrays, abs=1e-12)


def test_no_cards_at_all_is_like_a_very_large_shoe():
    endless = tuple(1e4 * cards for cards in full_shoe(1))
    assert round_value(Rules(), (0,) * 10) == pytest.approx(round_value(Rules(), endless), abs=1e-5)


def test_a_peek_that_the_cards_contradict_forgets_them():
    assert values(Rules(), "T6", "A", "TTTT") == values(Rules(), "T6", "A", "")


def test_with_no_hole_card_a_certain_blackjack_takes_every_bet():
    rules = Rules(dealer_peeks=False, surrender=True, max_hands=2)
    assert values(rules, "88", "A", "T" * 9) == pytest.approx(
        {STAND: -1, HIT: -1, DOUBLE: -2, SPLIT: -2, Action.SURRENDER: -1}
    )


@pytest.mark.parametrize("by_tags", [False, True])
def test_the_last_cards_of_a_shoe_give_values_that_a_hand_could_win(by_tags):
    dice = random.Random(2)
    for _ in range(100):
        rules = any_rules(dice, dice.random() < 0.5)
        upcard, first, second, *rest = dice.sample(DECK, dice.randint(3, 20))
        hand = [first, dice.choice([second, name_of(rank_of(first))])]
        unseen = count_ranks(rest)
        if by_tags:
            low, zero, high = sum(unseen[1:6]), sum(unseen[6:9]), unseen[0] + unseen[9]
            unseen = (high / 5, *[low / 5] * 5, *[zero / 3] * 3, high * 4 / 5)
        spot = spot_of(rules, hand, upcard)
        for action, value in spot_values(rules, spot, unseen).items():
            most = {HIT: 1 + rules.double_after_hit, DOUBLE: 2, SPLIT: 2 * rules.max_hands}
            assert abs(value) <= (2 if spot.legal == (STAND,) else most.get(action, 1))


def test_fractions_of_the_last_cards_never_promise_more_than_the_bet():
    high_cards = (0.8, *[0] * 8, 3.2)
    for upcard in range(2, 7):
        assert spot_values(Rules(), Spot((10, 10), upcard, (STAND,)), high_cards)[STAND] <= 1


@pytest.mark.parametrize(("hands", "room"), [(2, 3), (3, 2)])
def test_a_split_hand_has_only_the_resplits_that_remain(hands, room):
    unseen, legal = (24,) * 7 + (20, 24, 96), (STAND, HIT, SPLIT)
    resplit = spot_values(Rules(), Spot((8, 8), 6, legal, hands), unseen)
    assert resplit == spot_values(Rules(max_hands=room), Spot((8, 8), 6, legal), unseen)
    assert resplit[SPLIT] < spot_values(Rules(), Spot((8, 8), 6, legal), unseen)[SPLIT]


def test_21_after_a_split_is_no_natural():
    after_split = spot_values(Rules(), Spot((1, 10), 6, (STAND,), hands=2), full_shoe(5))
    assert after_split == spot_values(Rules(), Spot((7, 7, 7), 6, (STAND,)), full_shoe(5))
    assert after_split[STAND] < 1


def any_shoe(dice, kind):
    """Really dealt, lopsided, or with fractions of a card."""
    if kind == 0:
        return count_ranks(dice.sample(DECK * 8, dice.randint(20, 400)))
    between = dice.randint if kind == 1 else dice.uniform
    return tuple(between(0, dice.choice([3, most, most])) for most in full_shoe(8))


@pytest.mark.parametrize("seed", range(24))
def test_leaving_hopeless_splits_unsolved_changes_no_round(seed, monkeypatch):
    dice = random.Random(seed)
    rules, shoe = any_rules(dice, peeks=seed % 2 == 0), any_shoe(dice, seed % 3)
    value = round_value(rules, shoe)
    monkeypatch.setattr(split, "_SHORT", 99)
    assert round_value(rules, shoe) == pytest.approx(value, abs=1e-13)


@pytest.mark.parametrize("seed", range(12))
def test_shoes_solved_together_have_their_own_values(seed):
    dice = random.Random(seed)
    rules, first = any_rules(dice, peeks=seed % 2 == 0), dice.choice("A234589")
    spot = spot_of(rules, [first, dice.choice([first, "6"])], dice.choice("A26T"))
    shoes = [any_shoe(dice, 0) for _ in range(3)] + [count_ranks("A55T")] * (seed % 4 == 0)
    alone = [spot_values(rules, spot, shoe) for shoe in shoes]
    for rough, within in ((False, 1e-13), (True, 1e-5)):
        together = spot_values_in(rules, spot, shoes, rough)
        assert together == [pytest.approx(values, abs=within) for values in alone]
