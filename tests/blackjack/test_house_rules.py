"""The rules of home games and European tables, as they are dealt and paid."""

from typing import get_args

import pytest
from msgspec.structs import replace

from bjbox import config
from bjbox.blackjack import Action, Need, Rules
from bjbox.blackjack.payouts import nets, outcome
from bjbox.errors import Refused
from bjbox.presets import PRESETS, PresetName
from tests.blackjack.test_table import deal, faces, play

ORIGINAL = {"dealer_peeks": False, "original_bets_only": True}


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "net", "dealer"),
    [
        ({"early_surrender": "ten"}, "T T 6 A", "surrender", -500, "TA"),
        ({"early_surrender": "ten"}, "T 9 6 A", "surrender", -500, "9A"),
        ({"early_surrender": "ten", "surrender": True}, "T A 6 T", "decline", -1000, "AT"),
        ({"early_surrender": "any"}, "T A 6 T", "insure surrender", 500, "AT"),
        ({"early_surrender": "any"}, "A T T A", "", 0, "TA"),
        ({"early_surrender": "any"}, "6 T 5 9 T", "double", 2000, "T9"),
        ({"early_surrender": "ten", "dealer_peeks": False}, "T T 6", "surrender", -500, "T"),
        (ORIGINAL, "6 T 5 9 A", "double", -1000, "TA"),
        (ORIGINAL, "T T 2 T A", "double", -1000, "TA"),
        (ORIGINAL, "T T 2 T 5", "double", -2000, "T5"),
        (ORIGINAL, "8 T 8 5 T 6 T A", "split hit hit", -1000, "TA"),
        (ORIGINAL, "T T 6 T", "hit", -1000, "T"),
        ({"charlie": 5}, "2 T 3 6 2 3 4", "hit hit hit", 1000, "T6"),
        ({"charlie": 5}, "2 T 3 6 4 5 T", "hit hit hit", -1000, "T6"),
        ({"charlie": 5}, "A T 2 A", "", -1000, "TA"),
        ({"charlie": 5}, "A T 2 6 3 5 5", "hit hit", 0, "T65"),
        ({"charlie": 5, "dealer_peeks": False}, "2 T 3 2 3 4 A", "hit hit hit", -1000, "TA"),
        ({"charlie": 5, "double_after_hit": True}, "2 T 3 T 2 3 4", "hit hit double", 2000, "TT"),
        ({"charlie": 5}, "2 T 2 T 3 2 3 4 T", "split hit hit hit stand", 0, "TT"),
        ({"hit_split_aces": True}, "A T A 9 5 4 9 A", "split hit stand double", 3000, "T9"),
        ({"double_after_hit": True}, "2 T 4 9 5 T", "hit double", 2000, "T9"),
        ({"dealer_wins_ties": True}, "T T 9 9", "stand", -1000, "T9"),
        ({"dealer_wins_ties": True}, "A T T A", "", -1000, "TA"),
        ({"blackjack_pays": "7:5"}, "A 9 T 9", "", 1400, "99"),
        ({"blackjack_pays": "2:1"}, "A 9 T 9", "", 2000, "99"),
    ],
)
def test_a_round_is_dealt_and_paid(rules, cards, actions, net, dealer):
    table = play(deal(cards, **rules), *actions.split())
    assert (table.over, nets(table.round), faces(table.round.dealer)) == (True, {0: net}, dealer)


@pytest.mark.parametrize("action", ["hit", "stand", "double", "split"])
def test_a_play_chosen_before_the_peek_is_never_made_against_a_blackjack(action):
    dealt = deal("8 T 8 A", early_surrender="ten")
    table = play(dealt, action)
    assert (table.over, table.round.hands, table.shoe) == (True, dealt.round.hands, dealt.shoe)


def test_the_peek_waits_for_every_seat_and_takes_first_bets_only():
    table = deal("8 T T A T 8 6 T T A 3 9 T", seats=4, early_surrender="ten")
    table = play(table, "split", "double", "stand", "surrender")
    assert (table.round.need, table.round.hand.seat, table.round.hole) == (Need.PLAY, 2, "down")
    round = play(table, "stand").round
    assert nets(round) == {0: -1000, 1: -500, 2: -1000, 3: 0}
    assert [outcome(round, hand) for hand in round.hands_of(0)] == ["lose", "push"]


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "reason"),
    [
        ({"max_hands": 1}, "8 6 8 T", "split", "No splitting"),
        ({"double": "none"}, "6 6 5 T", "double", "No doubling"),
        ({"early_surrender": "ten"}, "T A 6 9", "decline surrender", "Not against ace"),
        ({"early_surrender": "any"}, "T T 2 9 2", "hit surrender", "Not after a hit"),
        ({"double_after_hit": True, "double": "10-11"}, "2 6 3 T 4", "hit double", "10-11 only"),
        ({"hit_split_aces": True}, "A 6 A T A", "split split", "No resplit aces"),
        (
            {"hit_split_aces": True, "double_after_split": False},
            "A 6 A T 5",
            "split double",
            "Not after split",
        ),
    ],
)
def test_a_play_that_the_rules_forbid_is_refused(rules, cards, actions, reason):
    *before, last = actions.split()
    table = play(deal(cards, **rules), *before)
    assert Action(last) not in table.round.legal
    with pytest.raises(Refused, match=reason):
        play(table, last)


def test_there_is_no_even_money_when_a_natural_can_lose():
    assert Rules().has_even_money
    assert not Rules(dealer_wins_ties=True).has_even_money


def test_the_placard_leaves_out_rules_that_the_others_make_irrelevant():
    rules = Rules(
        decks=1, max_hands=1, double="none", early_surrender="any", original_bets_only=True
    )
    assert ", ".join(rules.in_words()) == (
        "1 deck, dealer stands on soft 17, no doubling, no splitting, blackjack pays 3:2, "
        "dealer peeks, early surrender"
    )


@pytest.mark.parametrize("preset", PRESETS.values())
def test_a_preset_sets_every_rule_and_fits_the_lcd(preset):
    assert {f"rules.{name}" for name in Rules.__struct_fields__} <= set(preset.values)
    assert max(len(preset.detail), len(f"{preset.title} table?")) <= 16


@pytest.mark.parametrize("name", get_args(PresetName))
def test_the_file_can_name_a_preset_and_change_a_rule_of_it(name):
    table = {"preset": name.title(), "rules": {"early_surrender": "No"}}
    expected = replace(PRESETS[name].rules, early_surrender="no")
    assert config.from_table(table).settings.rules == expected
