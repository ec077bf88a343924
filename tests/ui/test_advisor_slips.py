"""Slips at a real table, and what the advisor asks and tells."""

import pytest

from bjbox.blackjack import Action
from bjbox.errors import Refused
from bjbox.game.commands import Card, Correct, Give, Insert, NewShoe, Set, Switch, Undo
from tests.harness import TALL
from tests.ui.test_advisor import hands
from tests.ui.test_advisor_seats import DEAL, THREE_COLUMNS

THREE_SEATS = "advisor.seats = 3\nadvisor.mine = [2]\n"
TO_THE_CUT = "123456789" * 3 + "0" * 12


@pytest.fixture
def advisor(box):
    return lambda toml="", **how: box(mode="advisor", toml=toml, **how)


def table(player):
    return [player[field] for field in ("unseen", "hands", "dealer", "advice", "values")]


def test_a_further_hand_shares_the_upcard(advisor):
    player = advisor().press("# 0 0 7").tap("#").tap("#").press("9 2")
    assert (hands(player), player["cards_seen"], player["advice"]) == (["TT", "92"], 5, "double")
    assert (hands(player.press("~C")), player["cards_seen"]) == (["TT", ""], 3)


def test_a_third_press_opens_a_new_round_after_all(advisor):
    assert advisor().press("# 0 0 7 # # # 9 2 6").lcd[0].startswith("92 11 v 6")


@pytest.mark.parametrize(
    ("toml", "slipped", "right"),
    [
        ("", "9 3 # 0 2 7 ~* * * * * 2", "2 3 # 0 2 7"),
        ("", "# 0 0 6 9 ~* * * D", "# 0 6 9"),
        ("", "# 5 9 4 ~* * # 3", "# 5 3 9 4"),
        ("", "# 9 0 6 ~* * * A D", "# 0 6 9"),
        ("", "# 0 9 6 ~* A 1", "# 0 6 9"),
        ("", "# 0 6 0 4 ~* A 0", "# 0 6 0 ~B 4 ~B"),
        ("", "# 0 2 4 7 ~* A 1", "# 0 2 4 A 7"),
        ("", "0 # 6 9 ~* * * A 1", "# 0 6 9"),
        ("", "0 # ~* A 1 6 9", "# 0 6 9"),
        ("", "4 0 6 9 D", "4 # 0 6 9"),
        ('advisor.entry = "tags"', "5 0 6 9 D", "5 # 0 6 9"),
        (THREE_COLUMNS, "9 3 # 0 2 7 ~7 * * * * 2", "2 3 # 0 2 7"),
        (THREE_SEATS, "0 9 9 5 7 7 0 ~* * * * * D 6", DEAL),
        (THREE_SEATS, "9 0 5 7 7 0 6 ~* * * * * * * A 2", DEAL),
        (THREE_SEATS, DEAL + "2 ~* A 3", DEAL + "B B 2"),
        (THREE_SEATS, DEAL + "B 2 ~* A 1", DEAL + "2"),
        (THREE_SEATS, DEAL + "B 0 ~* A D", DEAL + "# 0"),
        (THREE_SEATS, DEAL + "B B 2 ~* ~* D", DEAL + "B 2"),
        (THREE_SEATS, "8 9 5 7 8 0 6 3 ~* # *", "8 9 5 7 8 0 6 * 3"),
        (THREE_SEATS, "8 9 5 7 8 0 6 * 3 2 B 4 ~* A 1 1", "8 9 5 7 8 0 6 * 3 2 4"),
        (THREE_SEATS, DEAL + "# 0 4 2 ~* * * 5", DEAL + "# 5 4 2"),
    ],
)
def test_after_a_fix_all_is_as_if_it_had_been_entered_right(advisor, toml, slipped, right):
    assert table(advisor(toml).press(slipped)) == table(advisor(toml).press(right))


def test_a_fix_is_one_undo_and_survives_a_restart(advisor, tmp_path):
    player = advisor(state=tmp_path).press("# 5 9 4")
    before, after = table(player), table(player.press("~* * # 3"))
    assert table(player.restart()) == after != before
    assert (table(player.press("C")), player.lcd[0]) == (before, "Undid the fix")


def test_a_fix_in_an_old_round_leaves_the_table_alone(advisor):
    player = advisor(THREE_SEATS).press((DEAL + "# 0") * 2 + DEAL)
    hole = [keyed for keyed in player["advisor"]["keyed"] if keyed["card"]][7]
    assert hands(player.send(Correct(hole["id"], "2"))) == ["T7", "9T", "56"]
    assert player["unseen"][1] == 23


def test_a_card_is_not_given_to_a_hand_that_cannot_take_it(advisor):
    player = advisor(THREE_SEATS).press(DEAL + "9 B 2 ~* A 1")
    assert (player["refused"], hands(player)) == ("Can't go there", ["T79", "9T", "562"])


def test_a_correction_that_arrives_late_changes_its_own_card_or_is_refused(advisor):
    player = advisor().press("2 3")
    two, three = (keyed["id"] for keyed in player["advisor"]["keyed"])
    player.send(Undo()).send(Card("4 5")).send(Insert(two, "9")).send(Correct(two, "K"))
    assert [keyed["card"] for keyed in player["advisor"]["keyed"]] == [*"9T45"]
    with pytest.raises(Refused, match="Card is gone"):
        player.send(Correct(three, "K"))
    with pytest.raises(Refused, match="Card is gone"):
        player.send(NewShoe()).send(Card("2 3")).send(Give(two, "table"))


def test_a_forgotten_shuffle_is_caught_past_the_cut_card(advisor):
    player = advisor(decks=1).press(TO_THE_CUT[:-1])
    assert player["advisor"]["shuffle"] is None
    assert player.press("0").lcd == ["Shuffled?", "A=yes *=no  >TBL"]
    assert (player["bet"], player["digits"]) == (None, "ShuF")
    assert [text.split("\n")[0] for text in player.press("2 3 4").watch(2)] == [
        "Shuffled?",
        "3 cards ago?",
    ]
    assert (player.press("A")["cards_seen"], player["running_count"]) == (3, 3)
    assert player.press("C")["cards_seen"] == 42
    assert player.press("~A")["cards_seen"] == 0


def test_a_hand_entered_during_the_question_is_no_answer_and_goes_to_the_new_shoe(advisor):
    for toml, yes in (("", "~1"), (THREE_COLUMNS, "~8")):
        player = advisor(toml, decks=1).press(TO_THE_CUT + "# 0 6 9")
        assert f"Hold {yes[1]}=yes" in "".join(player.watch(5))
        assert table(player.press(yes)) == table(advisor(decks=1).press("# 0 6 9"))


def test_the_question_waits_for_the_end_of_the_round(advisor):
    player = advisor(THREE_SEATS + "table.cut_card = 10", decks=1).press(DEAL + "#")
    assert player["advisor"]["shuffle"] is None
    assert (player.press("0").lcd[0], player["leds"]) == ("Shuffled?", ["win"])
    assert (hands(player.press("2 3 A")), player["cards_seen"]) == (["2", "3", ""], 2)


def test_a_table_that_deals_deeper_is_asked_once(advisor):
    player = advisor(decks=1).press(TO_THE_CUT + "* 2 3 # 0 0 9 0 4 5")
    assert (player["advisor"]["shuffle"], player["cards_seen"]) == (None, 47)
    assert player.wait(2)["bet"]


def test_how_deep_it_deals_is_remembered_through_a_restart(advisor, tmp_path):
    player = advisor(state=tmp_path, decks=1).press(TO_THE_CUT + "* 1 2 3 ~# 1 A").restart()
    assert player.press(TO_THE_CUT + "4 5")["advisor"]["shuffle"] is None
    assert player.press("6").lcd[0] == "Shuffled?"


def test_a_b_that_a_slip_turned_into_sitting_out_is_a_stand_after_the_fix(advisor):
    slipped = advisor(THREE_SEATS).press(DEAL + "# 0 B ~* ~* D")
    assert table(slipped) == table(advisor(THREE_SEATS).press(DEAL + "0 B"))


def test_an_impossible_card_asks_and_loses_nothing_entered_after_it(advisor):
    player = advisor(decks=1).press("5555 5 2 3")
    assert player.lcd == ["No 5s left", "A=shuffled  *=no"]
    assert player.press("A")["cards_seen"] == 3
    assert (player.press("C *")["cards_seen"], player["advisor"]["shuffle"]) == (6, None)


def test_correcting_an_earlier_card_settles_an_impossible_one(advisor):
    player = advisor(decks=1).press("5555 5 ~* * * 6")
    assert (player["advisor"]["shuffle"], player["cards_seen"]) == (None, 5)


def test_an_early_shuffle_can_be_marked_afterwards(advisor):
    assert advisor().press("0 0 0 2 3 ~* * ~A")["running_count"] == 2


@pytest.mark.parametrize("toml", ["", TALL, THREE_COLUMNS])
def test_the_advice_screen_teaches_its_keys(advisor, toml):
    screens = advisor(toml).press("# 0 6 0").watch(59)
    assert all("HIT" in screen for screen in screens)
    words = ("=undo", "=park", "=stand", "=double", "=fix", "=why")
    assert [word for word in words if word not in "".join(screens)] == []


@pytest.mark.parametrize(("keys", "ringed"), [("# 1 1 6 5", "A5"), ("# 0 0 6 * 1", "TA")])
def test_the_ring_is_on_the_hand_that_the_advice_is_for(advisor, keys, ringed):
    player = advisor().press(keys)
    assert ["".join(hand["cards"]) for hand in player["hands"] if hand["turn"]] == [ringed]
    assert (player["advice"], player["advisor"]["next"]) == ("stand", "1b")


def test_the_next_rounds_first_card_ends_the_round(advisor):
    player = advisor().press("# 0 6 0 4 7")
    assert hands(player) == ["T64"]
    assert (hands(player.press("9")), player["dealer"]) == ([], None)
    assert (player.press("~C")["refused"], player["cards_seen"]) == ("Round is over", 6)


def test_what_was_played_is_never_shown_as_the_advice(advisor):
    player = advisor(TALL).press("# 0 0 6 A")
    assert (player["advice"], player["played"], player.lcd[1]) == (
        "stand",
        "hit",
        "You HIT          >ME",
    )
    assert [player["digits"], player.wait(1)["digits"]] == ["U.HIt", "Stnd"]
    assert (player.press("B")["advice"], player["played"]) == (Action.STAND, None)


def test_insurance_is_still_advised_after_parking(advisor):
    player = advisor().press("23456" * 5 + "# 0 9 1 ~B 5 4 ~B")
    assert (player["insure"], player.lcd[0][-6:]) == (True, "INSURE")
    assert player.press("A")["insure"] is None


def test_the_status_gives_groups_and_no_ranks_that_it_cannot_know(advisor):
    player = advisor('advisor.entry = "tags"').press("5" * 12 + "000")
    assert player["advisor"]["groups"] == {"low": 108, "zero": 72, "high": 117}
    assert (player["unseen"], player["advisor"]["keyed"][0]["card"]) == (None, "L")


def test_new_rules_are_said_to_wait_however_they_came(advisor, box, tmp_path):
    player = advisor(state=tmp_path).press("5")
    player.close()
    by_file = box(state=tmp_path, decks=2)
    by_command = advisor().press("5").send(Switch("play")).send(Set({"rules.decks": 2}))
    for player in (by_file, by_command.send(Switch("advisor"))):
        assert (player.lcd[0], player["advisor"]["new_rules"]) == ("New rules wait", True)
        assert "A=new shoe" in "".join(player.watch(2))
        assert (player.press("A A")["rules"]["decks"], player["advisor"]["new_rules"]) == (2, False)


@pytest.mark.parametrize(("toml", "keys"), [("", "#8863009"), (THREE_SEATS, "085178 6B33")])
def test_no_card_is_lost_while_the_solver_hangs_and_is_then_given_up(advisor, toml, keys):
    player = advisor(toml)
    player.sim.solver.decision_seconds = player.sim.solver.background_seconds = 1e9
    for key in keys.replace(" ", ""):
        player.tap(key)
    player.sim.solver.fault = "the solver keeps failing"
    player.daemon.wake()
    assert player.wait(1).press("2")["cards_seen"] == 1 + sum(map(str.isdigit, keys))
