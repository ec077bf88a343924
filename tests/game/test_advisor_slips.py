"""Fixes and forgotten shuffles, through commands alone."""

from contextlib import suppress
from random import Random

import pytest

from bjbox.blackjack import Action
from bjbox.errors import Refused
from bjbox.game.commands import Card, Correct, Give, Insert, Remove, Set, Shuffled
from bjbox.game.real.shoe import RealShoe
from tests.game.real_table import DEAL, WORDS, RealTable

STAND, DOUBLE = Action.STAND, Action.DOUBLE
ROUND = DEAL + "dealer T "


def stand_before(id):
    return Insert(id, action=STAND)


@pytest.mark.parametrize(
    ("slipped", "back", "fix", "right"),
    [
        ("T957 7T6 dealer T out", 3, Remove, "T957 7T6 T stand"),
        ("T57 7T6 down", 6, lambda id: Insert(id, "9"), DEAL + "double"),
        ("2957 3T6 T stand", 2, Remove, "2957 3T6 stand"),
        ("T9957 7T double", 6, Remove, "T957 7T down"),
        (
            DEAL + "stand stand T end T",
            3,
            lambda id: Correct(id, "2"),
            DEAL + "stand stand 2 dealer T",
        ),
        ("T57", 2, stand_before, "T out 57"),
        ("T57", 2, lambda id: Insert(id, action=DOUBLE), "T down 57"),
        (
            DEAL + "stand stand double down T",
            6,
            lambda id: Correct(id, "5"),
            "T957 7T5 stand stand double down T",
        ),
        (DEAL + "end", 2, lambda id: Correct(id, "5"), "T957 7T5 end"),
    ],
)
def test_after_a_fix_later_entries_mean_what_they_would_have_with_no_slip(
    slipped, back, fix, right
):
    table = RealTable(slipped)
    before = table.view
    assert table.send(fix(table.id(back))).view == RealTable(right).view
    assert table.enter("undo").view == before


def test_a_stand_that_a_fix_pushes_past_the_round_means_that_a_seat_sits_out():
    table = RealTable(DEAL + "stand stand 2 2 stand")
    table.send(stand_before(table.id(2)), Correct(table.id(2), "T"))
    assert table.view == RealTable(DEAL + "stand stand 2 stand T out").view


@pytest.mark.parametrize(
    ("seats", "slipped", "back", "fix", "felt"),
    [
        (3, "T556 766 2", 1, stand_before, "T7 562 56 v 6 >3"),  # a double
        (3, "T856 786 3", 1, stand_before, "T7 83 8 56 v 6 >2a"),  # a split
        (3, "T986 7T8 stand 2", 1, stand_before, "T7 9T 882 v 6 >3"),  # not mine, so a hit
        (0, "me 56 2", 1, lambda id: Insert(id, "6"), "562 v 6 >table"),
        (0, "me TT 2", 1, lambda id: Insert(id, "6"), "TT v 6 >table"),
        # I am taken to have followed the advice that was shown, even if the fixed card changes it.
        (0, "me T29 4", 3, lambda id: Correct(id, "7"), "T74 v 9 >table"),
    ],
)
def test_a_card_that_a_fix_moves_to_my_turn_is_taken_as_following_the_advice(
    seats, slipped, back, fix, felt
):
    table = RealTable(slipped, seats)
    assert table.send(fix(table.id(back))).felt == felt


@pytest.mark.parametrize(
    ("seats", "slipped", "back", "to", "felt"),
    [
        (3, "9T57 7T6", 6, "1", "T7 9T 56 v 7 >1"),
        (3, "9T57 7T6", 7, "2", "T7 9T 56 v 7 >1"),
        (3, "T975 7T6", 4, "3", "T7 9T 56 v 7 >1"),
        (3, "T957 T76", 2, "1", "T7 9T 56 v 7 >1"),
        (0, "me T96", 1, "1", "T6 v 9 >1"),
        (0, "me upcard 6T9", 1, "dealer", "6T v 9 >1"),
        (3, "T975 7T6", 5, "dealer", "T7 9T 56 v 7 >1"),
        (3, DEAL + "2", 1, "3", "T7 9T 562 v 7 >3"),
        (3, DEAL + "2", 1, "table", "T7 9T 56 v 7 >1"),
        (3, DEAL + "2", 1, "dealer", "T7 9T 56 v 72 >dealer"),
        (3, DEAL + "stand 2", 1, "1", "T72 9T 56 v 7 >1"),
        (3, DEAL + "stand stand double 2", 1, "3", "T7 9T 562 v 7 >dealer"),
        (3, "8957 8T6 split 3 stand 2", 1, "1a", "832 8 9T 56 v 7 >1a"),
        (3, "8957 8T6 split 3 2", 1, "1b", "83 82 9T 56 v 7 >1b"),
        (3, "8957 8T6 split 3 2", 1, "1", "832 8 9T 56 v 7 >1a"),
        (3, "8957 8T6 split 3 stand 2 4", 1, "1a", "834 82 9T 56 v 7 >1a"),
        (3, "T556 766 stand 9", 1, "2", "T7 569 56 v 6 >3"),  # the advised double
        (3, DEAL + "double 2", 1, "3", "T7 9T 562 v 7 >3"),
        (3, "down 957 7T6 stand 2", 1, "1", "72? 9T 56 v 7 >1"),
        (3, "down 957 7T6 up 2", 1, "1", "27 9T 56 v 7 >1"),
        (3, "T9 down 7 7T6 stand stand up 2", 1, "1", "T72 9T 6? v 7 >1"),
        (3, DEAL + "dealer 2", 1, "dealer", "T7 9T 56 v 72 >dealer"),
        (0, "T me 69", 4, "1", "T6 v 9 >1"),
        (0, "T me", 2, "1", "T v _ >1"),
        (0, "me T24 7", 1, "table", "T2 v 4 >table"),
        (0, "me T36 7", 1, "1", "T37 v 6 >table"),
    ],
)
def test_a_card_is_given_to_another_hand(seats, slipped, back, to, felt):
    table = RealTable(slipped, seats)
    before = table.view
    assert table.send(Give(table.id(back), to)).felt == felt
    assert table.status.unseen == before[1]
    assert table.enter("undo").view == before


def test_a_fix_that_cannot_be_made_is_refused():
    table = RealTable(DEAL + "9 stand 2")
    card, stand = table.id(1), table.id(2)
    assert table.refusal(Give(card, "1")) == table.refusal(Give(card, "4")) == "Can't go there"
    assert table.refusal(Give(stand, "1")) == table.refusal(Correct(stand, "2")) == "Not a card"
    assert table.refusal(Remove(table.game.advisor.inputs[0].id)) == "Not a card"
    for wrong in (Insert(card), Insert(card, "2", STAND), Insert(card, action=Action.INSURE)):
        assert table.refusal(wrong) == "A card or a play"
    assert table.enter("undo").refusal(Remove(card)) == "Card is gone"


@pytest.mark.parametrize(
    ("seats", "entered", "to"),
    [
        (3, "out 9", "1"),
        (3, "out 957 T6 2", "1"),
        (3, "T957 park 2", "4"),
        (0, "me T69 4", "dealer"),
    ],
)
def test_a_card_cannot_go_to_an_empty_seat_or_be_a_second_upcard(seats, entered, to):
    table = RealTable(entered, seats)
    assert table.refusal(Give(table.id(1), to)) == "Can't go there"


def test_the_last_three_cards_become_mine_in_one_undo():
    table = RealTable("T69", seats=0)
    before = table.send(Give(table.id(1), "table")).view
    assert table.enter("mine").felt == "T6 v 9 >1"
    assert table.enter("undo").view == before


def test_a_card_that_moves_into_my_new_hand_is_listed_once():
    table = RealTable("T me", seats=0)
    assert table.send(Give(table.id(2), "1")).view == RealTable("me T", seats=0).view


def test_a_missed_card_is_known_only_by_its_group_when_the_others_are():
    table = RealTable("T", seats=0, advisor_entry="tags")
    assert [each.card for each in table.send(Insert(table.id(1), "5")).shown.keyed] == ["L", "H"]


def test_a_split_that_a_fix_makes_illegal_is_a_hit():
    table = RealTable("8957 8T6 split 3")
    assert table.send(Correct(table.id(5), "5")).felt == "853 9T 56 v 7 >1"


def test_a_fix_two_rounds_back_changes_only_the_count():
    table = RealTable(ROUND * 2 + DEAL)
    before = table.view
    table.send(Remove(table.id(17)))
    assert (table.felt, table.status.cards_seen) == ("T7 9T 56 v 7 >1", 22)
    assert table.enter("undo").view == before


def test_cards_that_were_mine_are_undone_one_by_one_in_the_next_shoe():
    table = RealTable("2 T69 mine", seats=0)
    table.send(Shuffled(table.id(5))).enter("park" + " 3" * 20 + " undo" * 21)
    assert (table.felt, table.status.cards_seen) == ("T6 v 9 >1", 3)


def one_deck(seats=0):
    """Its cut card is the 13th."""
    return RealTable(seats=seats, mine=(1,), rules_decks=1, table_cut_card=25)


def asked_at(table, cards):
    """Enter this many cards, and say no to each "Shuffled?". Returns the cards seen at each."""
    asked = []
    for card in ("A23456789T" * 4)[:cards]:
        if table.enter(card).shown.shuffle:
            asked.append(table.status.cards_seen)
            table.enter("no")
    return asked


def test_a_table_that_deals_deeper_is_asked_once_and_then_at_its_own_depth():
    table = one_deck()
    assert asked_at(table, 30) == [13]
    assert asked_at(table.enter("new"), 29) == []
    assert table.enter("T 234").shown.shuffle.cards == 3
    assert table.enter("yes").status.cards_seen == 3
    assert asked_at(table.enter("new"), 35) == [30]
    assert asked_at(table.enter("new"), 36) == [35]


@pytest.mark.parametrize(("shuffled_at", "then"), [(20, 20), (13, 13), (12, 30)])
def test_an_earlier_shuffle_past_the_cut_card_is_learned_too(shuffled_at, then):
    table = one_deck()
    asked_at(table, 30)
    asked_at(table.enter("new"), shuffled_at)
    assert asked_at(table.enter("new"), 30) == [then]


def test_the_depth_is_where_the_shuffle_is_marked_and_is_undone_with_it():
    table = one_deck()
    asked_at(table, 30)
    asked_at(table.enter("new"), 25)
    assert table.send(Shuffled(table.id(6))).game.advisor.depth == 20
    assert table.enter("undo").game.advisor.depth == 30


def test_no_depth_is_learned_from_an_impossible_card_or_kept_for_other_decks():
    table = one_deck()
    asked_at(table, 30)
    assert asked_at(table.enter("55 yes new"), 30) == [13]
    assert table.send(Set({"rules.decks": 2})).enter("new").game.advisor.depth == 0
    asked_at(table, 40)
    assert asked_at(table.enter("new").send(Set({"rules.decks": 1})), 14) == [13]


@pytest.mark.parametrize(
    ("seats", "entered", "reason", "kept"),
    [
        (0, "23456789 2345", None, None),
        (0, "23456789 23 me T76", None, None),
        (0, "23456789 23 me T76 me me T9", None, None),
        (0, "23456789 23 me T76 me 22", "Past cut card", 2),
        (0, "23456789 23 me T76 T8 4", "Past cut card", 1),
        (0, "23456789 2345 6 555", "No 5s left", 3),
        (0, "AAA me AA", "No aces left", 2),
        (1, "5T5 5 5 stand T 5", "No 5s left", 1),
    ],
)
def test_the_shuffle_is_guessed_to_have_come_between_rounds(seats, entered, reason, kept):
    table = one_deck(seats).enter(entered)
    shuffle = table.shown.shuffle
    assert (shuffle and shuffle.reason, shuffle and shuffle.cards) == (reason, kept)
    if shuffle:
        assert (table.status.bet, table.enter("yes").status.cards_seen) == (None, kept)
    assert table.refusal(Shuffled()) == "Already answered"


def test_a_new_shoe_keeps_the_seats_and_the_deal_and_the_old_one_comes_back_whole():
    table = one_deck(seats=3).enter(ROUND + "2346 234 dealer A 89")
    old = table.view
    assert (table.enter("yes").felt, table.status.cards_seen) == ("8 9 _ v _ >3", 2)
    assert [each.card for each in table.enter("T").shown.keyed] == ["8", "9", "T"]
    assert table.enter("undo").felt == "8 9 _ v _ >3"
    assert table.enter("undo").view == old
    assert len({each.id for each in table.enter("T").shown.keyed}) == len(table.shown.keyed)


def test_a_no_given_after_the_shuffle_does_not_stop_the_question_in_the_new_shoe():
    table = one_deck().enter("23456789 23467 no")
    assert asked_at(table.send(Shuffled(table.id(2))), 14) == [13]


def test_no_to_an_impossible_card_removes_it_and_answers_for_the_cut_card_too():
    table = one_deck().enter("23456789 2345 6 555 no")
    assert (table.shown.shuffle, table.status.cards_seen) == (None, 15)
    assert table.enter("undo").view == one_deck().enter("23456789 2345 6 555").view


def test_no_to_impossible_cards_early_in_the_shoe_says_nothing_of_the_cut_card():
    table = one_deck().enter("5555 55 no no 2346 2346 7")
    assert table.shown.shuffle.reason == "Past cut card"


def any_command(table, random):
    id, place = random.choice(table.shown.keyed[-8:]).id, random.choice(table.shown.places)
    fixes = [Correct(id, "8"), Remove(id), Insert(id, "T"), stand_before(id), Give(id, place)]
    keys = [command for word, command in WORDS.items() if word not in ("new", "undo")]
    return random.choice(random.choice([fixes, keys, [Card(card) for card in "A2358T"]]))


@pytest.mark.parametrize("seats", [0, 1, 3])
def test_any_command_is_undone_in_one_step_and_gives_the_same_table_after_a_restart(seats):
    table, random = RealTable(DEAL, seats, mine=(1,), advisor_play="basic"), Random(seats)
    for _ in range(120):
        before, view = table.game, table.view
        with suppress(Refused):
            table.send(any_command(table, random))
        after, shoe = table.game, table.game.advisor
        assert RealShoe(shoe.rules, shoe.inputs).steps == shoe.steps
        if shoe != before.advisor:
            assert table.enter("undo").view == view
            table.engine.resume(after)
