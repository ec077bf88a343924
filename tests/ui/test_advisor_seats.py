"""Following every seat of a real table."""

import pytest

from scripts.soak.real_table import Person, random_table
from tests.harness import TALL
from tests.ui.test_advisor import hands

THREE_COLUMNS = "keypad.columns = [12, 16, 20]\n"
DEAL = "0 9 5 7 7 0 6 "
"""T,7 and 9,T and 5,6 against a 7."""


@pytest.fixture
def table(box):
    def table(toml="", seats=3, mine=(2,), **rules):
        toml += f"\nadvisor.seats = {seats}\nadvisor.mine = {list(mine)}"
        return box(mode="advisor", toml=toml, **rules)

    return table


def outcomes(player):
    return [hand["outcome"] for hand in player["hands"]]


def corners(player, keys):
    return [player.press(key).lcd[1].rpartition(">")[2] for key in keys]


def test_the_screen_always_says_whose_card_comes_next(table):
    player = table()
    assert corners(player, "0957706") == ["ME", "S3", "DLR", "S1", "ME", "S3", "S1"]
    assert corners(player, "BBD960") == ["ME", "S3", "S3", "DLR", "DLR", "S1"]


def test_the_digits_alone_say_whose_card_comes_next(table):
    player = table()
    digits = [player.press(key)["digits"] for key in "0957706BBD960"]
    assert table()["digits"] == "P1.--"
    assert digits[:3] == ["10-2", " 9-3", " 5-d"]
    assert digits[6:] == ["P1.17", "Stnd", "P3.11", "P3.11", "dL. 7", "dL.13", "1923"]


def test_the_round_ends_with_the_outcomes_and_the_next_bet(table):
    player = table().press(DEAL + "B B D 2 0")
    assert outcomes(player) == ["push", "win", "lose"]
    assert (player["leds"], player["digits"], player["bet"]) == (["win"], "1917", 10)
    text = "\n".join(player.watch(9))
    said = ("ME 19 v 17   WIN", "S1 17 v 17  PUSH", "S3 13 v 17  LOSE", "You +1 bet", "$10")
    assert [words for words in said if words not in text] == []
    assert (hands(player.press("4")), player["leds"]) == (["4", "", ""], [])


def test_only_my_seats_get_advice(table):
    player = table(mine=(1, 3)).press(DEAL)
    assert [player["advice"], *(player.press("B")["advice"] for _ in "12")] == [
        "stand",
        None,
        "double",
    ]


def test_a_bust_and_a_21_move_on_by_themselves(table):
    player = table().press(DEAL + "9")
    assert player.lcd == ["S1 is BUST", "STAND (B)    >ME"]
    assert player.press("2")["advisor"]["next"] == "3"


def test_standing_several_seats_quickly_is_no_double_press(table):
    player = table().press(DEAL).tap("B").tap("B").tap("B").tap("B")
    assert (player["advisor"]["stage"], player["cards_seen"]) == ("dealer", 7)


def test_my_advised_split_and_double_are_assumed_and_other_seats_plays_are_entered(table):
    player = table(seats=2).press("8 8 6 8 8 * 3 D 0 0 B  3 0 0 B  0 9")
    assert hands(player) == ["83T", "8T", "83T", "8T"]
    assert player["advisor"]["net"] == 3


def test_a_hit_in_place_of_an_advised_double_is_not_taken_for_the_advice(table):
    player = table(seats=1, mine=(1,)).press("5 6 6 A")
    assert (player["advice"], player["played"], player.lcd[1]) == (
        "double",
        "hit",
        "You HIT      >ME",
    )
    assert player.press("2")["advisor"]["next"] == "1"


@pytest.mark.parametrize(("keys", "net"), [("# 0", 0), ("~9 # 0", -1), ("B B 7", 0.5)])
def test_insurance_is_followed_unless_i_say_otherwise(table, keys, net):
    player = table(seats=2, decks=1).press("~B 223344556 ~B 9 0 1 8 9")
    assert (player["insure"], player.lcd[0][-6:]) == (True, "INSURE")
    assert player.press(keys)["advisor"]["net"] == net


def test_a_dealers_blackjack_takes_two_keys(table):
    player = table().press("1 9 5 0 0 0 6 # 1")
    assert (outcomes(player), player["leds"]) == (["push", "lose", "lose"], ["lose"])


def test_surrender_has_to_be_entered(table):
    player = table(seats=1, mine=(1,), surrender=True).press("0 0 6")
    assert player.lcd[1] == "SURR Hold A  >ME"
    assert player.press("~A 7")["advisor"]["net"] == -0.5


def test_with_no_hole_card_a_round_of_busts_needs_no_dealers_card(table):
    assert outcomes(table(seats=1, mine=(1,), dealer_peeks=False).press("0 9 6 0")) == ["bust"]


def test_with_no_hole_card_the_dealer_can_draw_for_another_seats_insurance(table):
    player = table(seats=2, dealer_peeks=False).press("0 0 1 6 6 0 0")
    assert player.lcd[0] == "ME 26       BUST"
    assert "#=dealer draws" in "".join(player.watch(6))
    assert (player.press("# 5")["dealer"]["cards"], player["leds"]) == (("A", "5"), ["lose"])


def test_the_result_comes_before_the_news_that_rules_wait(table):
    player = table().press(DEAL + "~# 7 1 2 A C C # 0")
    assert player.lcd[0] == "ME 19 v 17   WIN"
    assert "New rules wait" in "".join(player.watch(4))


def test_how_to_insure_is_taught_before_my_turn(table):
    assert "Hold 9=insure" in "".join(table().press("0 9 5 1 7 0 6").watch(6))


def test_a_round_can_be_ended_when_the_hole_card_is_not_shown(table):
    player = table(seats=1, mine=(1,)).press("0 9 6 0 #")
    assert (outcomes(player), player["leds"]) == (["bust"], ["lose"])
    assert hands(player.press("5")) == ["5"]


@pytest.mark.parametrize(
    ("rules", "cards", "drawn", "advice"),
    [
        ({"early_surrender": "ten"}, "040", "", "surrender"),
        ({"early_surrender": "any"}, "521", "", "surrender"),
        ({"hit_split_aces": True}, "119", "2", "hit"),
        ({"double_after_hit": True}, "236", "6", "double"),
        ({"charlie": 5}, "234", "A4A5", "hit"),
        ({"max_hands": 1}, "886", "", "stand"),
        ({"double": "none"}, "566", "", "hit"),
        ({"dealer_peeks": False}, "560", "", "hit"),
        ({"dealer_peeks": False, "original_bets_only": True}, "560", "", "double"),
        ({"dealer_wins_ties": True}, "071", "", "hit"),
    ],
)
def test_the_rarer_rules_give_the_same_advice_in_both_ways(box, table, rules, cards, drawn, advice):
    first, second, upcard = cards
    free = box(mode="advisor", **rules).press("#" + cards + drawn)
    seated = table(seats=1, mine=(1,), **rules).press(first + upcard + second + drawn)
    assert (free["advice"], seated["advice"], free["values"]) == (advice, advice, seated["values"])


def test_a_seat_sits_out_for_one_round(table):
    player = table().press("B 9 5 7 0 6 B B 0")
    assert [hand["seat"] for hand in player["hands"]] == [2, 3]
    assert player["advisor"]["next"] == "1"


def test_a_face_down_game(table):
    player = table("advisor.face_down = true").press("9 7 0")
    assert [hand["face_down"] for hand in player["hands"]] == [2, 0, 2]
    player.press("8 A 0 6  B  2 B  0")
    assert (player["advisor"]["stage"], player["cards_seen"]) == ("showdown", 8)
    assert outcomes(player.press("9 7")) == ["bust", "win", "win"]


def test_one_card_dealt_face_down_is_asked_for_at_the_end(table):
    player = table().press("D 9 5 7 7 0 6  B B D D 0")
    assert (hands(player), player["advisor"]["next"]) == (["7", "9T", "56"], "1")
    assert (hands(player.press("0 9")), outcomes(player)) == (
        ["T7", "9T", "569"],
        ["push", "win", "win"],
    )


def test_seats_are_set_on_the_box_and_take_effect_with_the_next_round(box):
    player = box(mode="advisor").press("5 ~# 7 3 ****** 3 A B 13 A C C")
    assert (player["advisor"]["seats"], player["advisor"]["mine"]) == (3, (1, 3))
    player.press(DEAL + "~# 7 3 ****** 4 A C C")
    assert player["advisor"]["seats"] == 3
    assert (player.press("# 0 2")["advisor"]["seats"], player["cards_seen"]) == (4, 10)
    assert player.press("~# 7 3 ***** 5 A").lcd[0] == "Too few seats"


def test_a_wrong_number_of_seats_is_put_right_during_the_deal(table):
    player = table(seats=2).press("0 9 5 7 ~# 7 3 ****** 3 A C C")
    assert (hands(player), player["dealer"]["cards"]) == (["T", "9", "5"], ("7",))


def test_three_columns_follow_the_advice_in_as_few_presses(table):
    player = table(THREE_COLUMNS + TALL, mine=(3,)).press(DEAL + "# # 9 0")
    assert (outcomes(player), player["advisor"]["net"]) == (["push", "win", "win"], 2)


@pytest.mark.parametrize("seats", [1, 2, 3, 7])
def test_a_shoe_entered_with_slips_agrees_with_the_true_table(seats):
    short = {"advisor.play": "basic", "table.cut_card": 25}
    person = Person(random_table(seed=seats, seats=seats) | short, seats, seed=seats)
    for _ in range(2):
        person.enter_shoe(slips=True)
    assert person.advice_checked and person.fixes
    for slip, presses in person.fixes.items():
        assert max(presses) <= (3 if "at once" in slip else 10), slip


def test_entering_the_advised_split_is_acknowledged_and_counts_once(table):
    player = table(seats=1, mine=(1,)).press("8 7 8")
    assert player.lcd[1].split() == ["SPLIT", ">MEa"]
    assert player.press("*").lcd[1].split() == ["You", "SPLIT", ">MEa"]
    assert player.press("*").press("C").lcd[0] == "Undid split"
    assert player.press("C").lcd[0] == "Undid 8 (S1)"
