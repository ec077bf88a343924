"""Where each card goes in both ways of entering cards, and who wins, through commands alone."""

import pytest

from bjbox.game.commands import Card, Give, Set
from tests.game.real_table import DEAL, WORDS, RealTable

ALL_BUST = "TTTA 666 TTT "


def offered(table):
    legal = {getattr(each, "action", None) or each.do for each in table.status.legal}
    return {
        word
        for word, command in WORDS.items()
        if (getattr(command, "action", None) or command.name()) in legal
    } - {"undo", "new", "yes"}


@pytest.mark.parametrize(
    ("entered", "felt", "stage", "words"),
    [
        ("", "_ _ _ v _ >1", "deal", "park out down"),
        ("out out", "_ v _ >3", "deal", "park down end"),
        ("T95", "T 9 5 v _ >dealer", "deal", "park end"),
        ("T park 4", "T _ _ v _ >table", "deal", "park"),
        ("T park 4 park 9", "T 9 _ v _ >3", "deal", "park out down end"),
        (DEAL, "T7 9T 56 v 7 >1", "play", "park hit stand double dealer end"),
        (DEAL + "4", "T74 9T 56 v 7 >2", "play", "park hit stand double dealer end"),
        (DEAL + "double", "T7 9T 56 v 7 >1", "play", "park hit stand double down dealer end"),
        (DEAL + "double stand 2", "T7 9T2 56 v 7 >3", "play", "park hit stand double dealer end"),
        (DEAL + "dealer 2", "T7 9T 56 v 72 >dealer", "dealer", "park end"),
        (DEAL + "dealer T", "T7 9T 56 v 7T >1", "over", "park out down"),
        (DEAL + "double down dealer T", "T7? 9T 56 v 7T >1", "showdown", "park stand end"),
        (DEAL + "double down dealer T stand", "9T 56 v 7T >1", "over", "park out down"),
        ("down 957 7T6", "7? 9T 56 v 7 >1", "play", "park hit stand double split up dealer end"),
        ("down 957 7T6 2", "72? 9T 56 v 7 >1", "play", "park hit stand up dealer end"),
        ("down 957 7T6 8 up T", "T78 9T 56 v 7 >2", "play", "park hit stand double dealer end"),
        ("down 957 7T6 split 7 2 T", "72T 7 9T 56 v 7 >1a", "play", "park hit stand dealer end"),
        ("down 957 7T6 double 4 9", "479 9T 56 v 7 >2", "play", "park hit stand double dealer end"),
        ("down 957 7T6 up 4 9", "479 9T 56 v 7 >1", "play", "park hit stand dealer end"),
        ("down 957 7T6 hit up 4 2", "472 9T 56 v 7 >1", "play", "park hit stand dealer end"),
        ("T95A 7T6", "T7 9T 56 v A >1", "play", "park hit stand double insure decline dealer end"),
        ("T95A 7T6 stand", "T7 9T 56 v A >2", "play", "park hit stand double dealer end"),
    ],
)
def test_following_every_seat(entered, felt, stage, words):
    table = RealTable(entered)
    assert (table.felt, table.shown.stage, offered(table)) == (felt, stage, {*words.split()})
    for word in WORDS.keys() - {"undo", "new", *words.split()}:
        assert table.refusal(WORDS[word])


@pytest.mark.parametrize(
    ("entered", "felt", "advice", "words"),
    [
        ("5", ">table", None, "me"),
        ("T69", ">table", None, "me mine"),
        ("T69 mine", "T6 v 9 >1", "hit", "me park retype hit stand double"),
        ("me", "_ v _ >1", None, "me park upcard"),
        ("me upcard", "_ v _ >dealer", None, "me park upcard"),
        ("me upcard 9", "_ v 9 >1", None, "me park retype"),
        ("me T69 park 4", "T6 v 9 >table", None, "me park retype stand"),
        ("me T69 park 4 stand", "T6 v 9 >table", "hit", "me park retype hit stand double"),
        ("me T69 park 4 park", "T6 v 9 >1", "hit", "me park retype hit stand double"),
        ("me T69 T", "T6T v 9 >table", None, "me retype"),
        ("me T69 T 8 2", ">table", None, "me"),
        ("me T69 retype", "_ v _ >1", None, "me park upcard"),
        ("me TT7 me me", "TT _ v 7 >2", None, "me park"),
        ("me TT7 me me 92", "TT 92 v 7 >2", "double", "me park retype hit stand double"),
        ("me TT7 me me 92 retype 5", "TT 5 v 7 >2", None, "me park retype"),
        ("me TT7 me me T9 me me 5 retype", "TT T9 _ v 7 >3", None, "me park"),
        ("me 886 3 T", "83T 8 v 6 >1b", None, "me park retype"),
    ],
)
def test_free_entry(entered, felt, advice, words):
    table = RealTable(entered, seats=0)
    assert (table.felt, table.status.advice, offered(table)) == (felt, advice, {*words.split()})


@pytest.mark.parametrize(
    ("seats", "entered", "word", "reason"),
    [
        (0, "5", "hit", "No hand yet"),
        (0, "5", "mine", "No hand yet"),
        (0, "", "undo", "Nothing to undo"),
        (0, "me T", "hit", "Enter the card"),
        (0, "me upcard 9", "upcard", "Upcard is in"),
        (0, "me T69", "upcard", "Enter the card"),
        (0, "me T69 park", "hit", "Resume it first"),
        (0, "me T69", "split", "Not a pair"),
        (0, "me T69 5", "hit", "21 stands"),
        (0, "me T69 T 8 2", "retype", "Round is over"),
        (3, DEAL, "split", "Not a pair"),
        (3, DEAL, "insure", "No insurance now"),
        (3, DEAL + "park", "stand", "Resume it first"),
        (3, DEAL + "dealer", "stand", "Dealer's card"),
        (3, "T957", "stand", "Enter the card"),
    ],
)
def test_a_refusal_says_why(seats, entered, word, reason):
    assert RealTable(entered, seats).refusal(WORDS[word]) == reason


@pytest.mark.parametrize(
    ("entered", "played", "felt"),
    [
        ("me T69 hit", None, "T62 v 9 >table"),
        ("me T69 stand", "stand", "T6 v 9 >table"),
        ("me T69 stand hit", None, "T62 v 9 >table"),
        ("me 566 hit", "hit", "562 v 6 >table"),
        ("me T69 5 stand", None, "T65 v 9 >table"),
        ("me T69 5 park stand", None, "T65 v 9 >table"),
    ],
)
def test_in_free_entry_a_play_can_be_changed_until_the_next_card(entered, played, felt):
    table = RealTable(entered, seats=0)
    assert (table.status.played, table.shown.parked, table.enter("2").felt) == (played, False, felt)


@pytest.mark.parametrize("entered", ["me T69 hit", "me T69 5 stand", "me T69 stand stand"])
def test_a_play_that_changes_nothing_leaves_nothing_to_undo(entered):
    without = RealTable(entered.rpartition(" ")[0], seats=0)
    assert RealTable(entered, seats=0).game.advisor == without.game.advisor


def test_a_charlie_and_a_split_ace_take_no_card():
    charlie = RealTable("me 22T 2 2 2", seats=0, rules_charlie=5)
    assert charlie.refusal(WORDS["hit"]) == "Charlie stands"
    assert "ace" in RealTable("me AA6 5", seats=0).refusal(WORDS["hit"]).lower()


def test_too_many_cards_at_once_are_refused():
    assert RealTable(seats=0).refusal(Card("5 " * 53)) == "Give 1-52 cards"


@pytest.mark.parametrize(
    ("entered", "outcomes", "net"),
    [
        (DEAL + "dealer T", ["push", "win", "lose"], 1),
        ("T556 7T6 stand end", [None] * 3, None),
        ("T556 766 stand 9 stand T2", ["lose", "win", "lose"], 2),
        ("T556 766 stand hit 9 stand stand T2", ["lose", "win", "lose"], 1),
        ("TA57 7T6 dealer T", ["push", "blackjack", "lose"], 1.5),
        ("T out 57 76 dealer T", ["push", "lose"], None),
        ("T95A 7T6 insure dealer T", ["lose"] * 3, 0),
        ("T95A 7T6 insure dealer 7", ["lose", "win", "lose"], 0.5),
        ("T95A 7T6 insure decline dealer T", ["lose"] * 3, -1),
        ("T556 766 stand double down stand T2 stand", ["lose", "lose"], None),
        (ALL_BUST + "end", ["bust"] * 3, -1),
    ],
)
def test_who_wins(entered, outcomes, net):
    table = RealTable(entered)
    assert ([hand.outcome for hand in table.status.hands], table.shown.net) == (outcomes, net)


@pytest.mark.parametrize("entered", ["dealer", "end", "stand dealer", "2 dealer"])
def test_advice_to_insure_is_taken_to_be_followed(entered):
    table = RealTable("park 223344556 park T9A 78", seats=2, rules_decks=1)
    assert (table.status.insure, table.shown.insured) == (True, True)
    assert (table.enter(entered).status.insure, table.shown.insured) == (None, True)


def test_with_no_hole_card_the_dealer_may_draw_for_another_seats_insurance():
    table = RealTable(ALL_BUST, rules_dealer_peeks=False)
    assert (table.shown.stage, table.shown.next) == ("over", "1")
    assert table.enter("dealer 5").felt == "T6T T6T T6T v A5 >1"
    assert (table.shown.net, "dealer" in offered(table)) == (-1, False)
    assert table.enter("undo undo 5 T9").felt == "5 T 9 v _ >dealer"
    assert table.send(Give(table.id(3), "dealer")).felt == "T 9 _ v _ >3"


def test_other_seats_are_followed_from_the_next_round_or_again_during_the_deal():
    four = Set({"advisor.seats": 4})
    assert RealTable("T957").send(four).felt == "T 9 5 7 v _ >dealer"
    assert RealTable(DEAL).send(four).enter("dealer T 2").felt == "2 _ _ _ v _ >2"


def test_the_status_names_each_thing_entered_and_each_place():
    shown = RealTable("8957 8T6 split 3 stand 2 stand dealer").shown
    keys = [each.key or each.place for each in shown.keyed[-7:]]
    assert keys == ["3", "split", "1a", "stand", "1b", "stand", "dealer's turn"]
    assert shown.places == ("1a", "1b", "2", "3", "dealer", "table")


def test_the_status_has_the_hands_the_turn_and_the_cards_left():
    status = RealTable("T9 down 7 7T6 9").status
    hands = [(hand.seat, hand.place, hand.turn, hand.outcome) for hand in status.hands]
    assert hands == [(1, "1", False, "bust"), (2, "2", True, None), (3, "3", False, None)]
    assert (status.dealer.face_down, status.advisor.seats, status.advisor.mine) == (1, 3, (2,))
    assert status.unseen == (24, 24, 24, 24, 24, 23, 22, 24, 22, 94)


def test_assumed_insurance_is_undone_with_the_first_play():
    table = RealTable("park 223344556 park T9A 78", seats=2, rules_decks=1)
    before = table.game.advisor.inputs
    assert table.enter("stand undo").game.advisor.inputs == before


def test_the_next_place_follows_my_advised_double_or_split():
    assert RealTable("T856 786 stand").shown.next == "2a"


def test_a_bet_is_given_only_between_rounds():
    table = RealTable()
    assert [table.enter(words).status.bet for words in ("", DEAL, "dealer T")] == [10, None, 10]


def test_insurance_closes_at_the_first_card_drawn():
    assert RealTable("295A 3T6 2").refusal(WORDS["insure"]) == "No insurance now"


def test_a_surrender_loses_half():
    assert RealTable("TT6 surrender 7", 1, mine=(1,), rules_surrender=True).shown.net == -0.5


def test_a_face_down_game_asks_for_the_hidden_cards_last():
    table = RealTable("97T 8 up T6 stand 2 stand T", advisor_face_down=True)
    assert table.felt == "T68 9T 2?? v 7T >3"
    assert [hand.outcome for hand in table.enter("97").status.hands] == ["bust", "win", "win"]


@pytest.mark.parametrize(
    ("first", "stage"), [("down 9T6 2T6 stand", "dealer"), ("out 9T6 T6", "over")]
)
def test_the_dealer_draws_against_a_face_down_hand_but_not_an_empty_seat(first, stage):
    assert RealTable(first + " T T 5").shown.stage == stage


def test_tags_limit_each_group_and_my_own_cards_are_known_by_rank():
    table = RealTable("8" * 10 + " me 78T", seats=0, rules_decks=1, advisor_entry="tags")
    assert table.shown.groups == {"low": 20, "zero": 0, "high": 19}
    assert [each.card for each in table.shown.keyed[-5:]] == ["Z", None, "7", "8", "T"]
    assert table.enter("park 9").shown.shuffle.reason == "No zeros left"
