import pytest

from bjbox.blackjack import Rules
from bjbox.strategy import action_values, round_value
from tests.harness import TALL


@pytest.fixture
def advisor(box):
    return lambda toml="", **rules: box(mode="advisor", toml=toml, **rules)


def follow(player, keys):
    """For each key: the advice, and where the next card will go."""
    return [(player.press(key)["advice"], player.lcd[1].rpartition(">")[2]) for key in keys]


def hands(player):
    return ["".join(hand["cards"]) for hand in player["hands"]]


def test_a_hit_and_then_the_dealers_card(advisor):
    player = advisor().press("# 0")
    assert player.lcd == ["Me T _   Dlr _", "Your 2nd card?"]
    assert player.press("6 0").lcd == ["T6 16 v T   TC-1", "HIT          >ME"]
    assert player["digits"] == "HIt "
    assert follow(player, "47") == [("stand", "TBL"), (None, "TBL")]
    assert (player["cards_seen"], player["running_count"], player["digits"]) == (5, 0, "   7")


def test_a_bust_is_named_as_the_count_returns(advisor):
    player = advisor().press("# 0 6 0 0")
    assert player.lcd == ["RC-2 TC-0.4 5.9d", "Bet $10 BUST>TBL"]
    assert "BUST" not in player.press("7").text


def test_a_split_is_followed_hand_by_hand(advisor):
    player = advisor().press("# 8 8")
    assert follow(player, "630009") == [
        ("split", "ME1"),
        ("double", "ME1"),
        (None, "ME2"),
        ("stand", "TBL"),
        (None, "TBL"),
        (None, "TBL"),
    ]
    assert (hands(player), player["cards_seen"]) == (["83T", "8T"], 8)


def test_resplits_stop_at_the_limit(advisor):
    player = advisor(max_hands=3).press("# 8 8 6")
    assert follow(player, "88") == [("split", "ME1"), ("stand", "ME2")]
    assert player.press("*").lcd[0] == "3 hands at most"


def test_split_aces_get_one_card_each(advisor):
    player = advisor().press("# 1 1 6")
    assert follow(player, "5") == [("stand", "ME2")]
    assert player.press("A").lcd[0] == "Aces get 1 card"
    assert follow(player, "1") == [("stand", "TBL")]


def test_a_split_hand_is_not_offered_what_it_may_not_do(advisor):
    player = advisor(double_after_split=False, surrender=True).press("# 8 8 0 3")
    assert (player["advice"], set(player["values"])) == ("hit", {"hit", "stand"})


def test_parking_lets_other_seats_draw(advisor):
    player = advisor().press("9 4 0 0 # 7 5 1")
    assert (player.lcd[0], player["insure"]) == ("75 12 v A No ins", False)
    player.press("~B 6")
    assert (player["advice"], player.lcd[1]) == (None, "Parked     6>TBL")
    player.press("~B")
    assert (player["advice"], player["insure"], hands(player)) == ("hit", False, ["75"])
    assert player["cards_seen"] == 8


def test_the_advice_is_fresh_after_parking(advisor):
    player = advisor(decks=1).press("# 0 6 0")
    assert player["advice"] == "hit"
    assert player.press("~B 4455 ~B")["advice"] == "stand"


def test_insurance_and_even_money_when_tens_are_rich(advisor):
    player = advisor(decks=1).press("22334455 # 0 9 1")
    assert (player.lcd[0], player["digits"]) == ("T9 19 v A INSURE", "InS ")
    assert player.wait(1)["digits"] == "Stnd"
    assert player.press("# 1 0 1").lcd[1] == "EVEN MONEY  >TBL"


@pytest.mark.parametrize("keys", ["# 0 6 9", "# D9 0 6", "# 0 D9 6", "# 0 6 D9", "# DD 0 6 9"])
def test_the_upcard_can_come_in_any_order(advisor, keys):
    assert advisor().press(keys).lcd[0].startswith("T6 16 v 9")


@pytest.mark.parametrize(
    ("keys", "cards", "advice"),
    [
        ("# 0 6 0 B 4", ["T6"], None),
        ("# 0 7 0 A 2", ["T72"], "stand"),
        ("# 5 4 0 D 2", ["542"], None),
        ("# 0 0 6 * 9", ["T9", "T"], "stand"),
        ("# 0 0 6 * B 9", ["TT"], None),
        ("# 5 6 6 H 2", ["562"], "stand"),
        ("# 0 6 0 9 4", ["T69"], None),
    ],
)
def test_playing_otherwise_than_advised(advisor, keys, cards, advice):
    player = advisor().press(keys)
    assert (hands(player), player["advice"]) == (cards, advice)


def test_the_advised_key_changes_nothing(advisor):
    player = advisor().press("# 0 6 0")
    before = player.box.engine.game
    assert player.press("A").box.engine.game == before


def test_surrender_ends_the_hand_unless_another_play_is_entered(advisor):
    player = advisor(surrender=True).press("# 0 6")
    assert follow(player, "0A") == [("surrender", "TBL"), ("surrender", "ME")]
    assert (player.lcd[1], player["played"]) == ("You HIT      >ME", "hit")


@pytest.mark.parametrize("hand", ["# 1 0 1", "# 7 5 1"])
def test_b_ends_a_parked_hand_that_met_a_blackjack(advisor, hand):
    player = advisor().press(hand + "~B 0 B 5")
    assert (player["cards_seen"], player["bet"]) == (5, 10)


def test_ending_a_parked_21_does_not_stand_the_next_split_hand(advisor):
    assert hands(advisor().press("# 0 0 9 * 1 ~B B 2 3")) == ["TA", "T23"]


def test_a_new_hand_leaves_the_old_cards_counted(advisor):
    assert advisor().press("# 5 6 # 2 3 4")["running_count"] == 5


def test_undo_says_what_it_undid(advisor):
    player = advisor().press("5 # 0")
    assert [player.press("C").lcd[0] for _ in range(4)] == [
        "Undid T (mine)",
        "Undid new hand",
        "Undid 5 (table)",
        "Nothing to undo",
    ]


@pytest.mark.parametrize("key", ["R", "~C"])
def test_retype_takes_back_only_my_hand_and_its_upcard(advisor, key):
    player = advisor().press("2 # 0 6 0 4 5" + key)
    assert (player["cards_seen"], player["running_count"]) == (2, 2)
    assert player.lcd[1] == "Your 1st card?"
    assert player.press("C")["cards_seen"] == 6


def test_a_card_that_is_gone_is_refused(advisor):
    player = advisor(decks=1).press("5555 5")
    assert (player.lcd[0], player["cards_seen"]) == ("No 5s left", 4)


def test_the_values_are_for_the_cards_really_left(advisor):
    player = advisor(decks=2).press("5 5 0 # 0 6 9")
    shoe = [8, 8, 8, 8, 6, 8, 8, 8, 8, 31]
    expected = action_values(["T", "6"], "9", rules=Rules(decks=2), shoe=shoe)
    assert player["values"] == pytest.approx(expected, abs=1e-12)


def test_a_nearly_empty_shoe_still_gets_advice(advisor):
    player = advisor(decks=1).press("1234678" * 4 + "999555" + "0" * 14 + "# 0 9 0")
    assert (player["cards_seen"], player["advice"]) == (51, "stand")


def test_explaining_shows_values_the_count_and_the_cards_left(advisor):
    player = advisor().press("# 0 6 0 ~D")
    assert player.lcd == ["HIT       -53.5%", "Stand     -54.1%"]
    text = "\n".join(player.watch(15))
    assert all(part in text for part in ("Double   -106.9%", "RC-1 TC-0.2", "6:23", "T:94"))
    assert player.press("C")["cards_seen"] == 3
    assert hands(player.press("~D 4")) == ["T64"]


def test_explaining_an_index_play(advisor):
    toml = TALL + 'advisor.play = "indices"\nindices.hi-lo."16 v T stand" = -2'
    text = "\n".join(advisor(toml).press("# 0 6 0 ~D").watch(7))
    assert all(part in text for part in ("STAND  ", "Stand if TC>=-2", "Exact HIT     +0.63%"))


def test_an_index_is_explained_as_a_running_count_to_users_of_ko(advisor):
    toml = TALL + 'advisor = { play = "indices", count = "ko" }\nindices.ko."16 v T stand" = -4'
    assert "Stand if RC>=-4" in "\n".join(advisor(toml).press("# 0 6 0 ~D").watch(7))


def test_digits_typed_before_the_advice_wait_for_it(advisor):
    slow = advisor()
    slow.sim.solver.decision_seconds = 2
    for key in "#886300":
        slow.tap(key)
    assert slow.lcd[1] == "Thinking..."
    assert slow.wait(10).box.engine.game == advisor().press("#886300").box.engine.game


def test_the_edge_comes_later_and_is_never_stale(advisor):
    player = advisor().press("5").wait(2)
    edge = round_value(rules=Rules(), shoe=[24, 24, 24, 24, 23, 24, 24, 24, 24, 96])
    assert (player["edge"], player.lcd[1]) == (edge, "$10 -0.3%  5>TBL")
    assert (player.press("5")["edge"], player.lcd[1]) == (None, "Bet $10   55>TBL")


def test_the_ramp_stays_within_the_tables_limits(advisor):
    player = advisor("advisor.unit = 25\nadvisor.ramp = [1, 3, 9]\ntable.max_bet = 200", decks=1)
    assert [player.press(card)["bet"] for card in "234"] == [25, 75, 200]


def test_kelly_bets_a_share_of_the_edge(advisor):
    player = advisor('advisor.bet = "kelly"', decks=1)
    assert player.press("0")["bet"] == 1
    edge = round_value(rules=Rules(decks=1), shoe=[4, 4, 4, 4, 0, 4, 4, 4, 4, 15])
    assert player.press("5555")["bet"] == int(10_000 * 0.5 * edge / 1.33) > 50


def test_kelly_gives_way_to_the_ramp_when_ranks_are_unknown(advisor):
    assert advisor('advisor = { bet = "kelly", entry = "tags" }', decks=1).press("555")["bet"] == 60


def test_the_factor_waits_for_two_thirds_of_the_shoe(advisor):
    player = advisor('advisor.bet = "factor"', decks=1).press("23456789" * 4 + "11")
    assert player.lcd[1].startswith("Factor X")
    assert player.press("1").lcd[1].startswith(("Factor +9", "F+9"))


def test_another_count_recounts_the_cards_seen(advisor):
    player = advisor().press("7 7 5")
    assert player["running_count"] == 1
    assert player.press("~# 7 3 B A C C").lcd[0] == "RC-17  5.9d left"


def test_a_users_own_tags(advisor):
    toml = 'advisor.count = "custom"\nadvisor.tags = [-1, 0, 0, 0, 1, 0, 0, 0, 0, 0]'
    assert advisor(toml).press("5 5 1 0")["running_count"] == 1


def test_tags_entry_counts_groups_and_plays_by_hi_lo_indices(advisor):
    player = advisor('advisor.entry = "tags"\nadvisor.count = "zen"', decks=1).press("5" * 20)
    assert (player["count"], player["running_count"]) == ("Hi-Lo", 20)
    assert (player.lcd[1][-7:], player["digits"]) == ("LLL>TBL", "  Lo")
    assert player.press("5").lcd[0] == "No lows left"
    assert player.press("C # 2").lcd[0] == "No lows left"
    assert (player.press("C 0 0 1")["insure"], player["edge"]) == (True, None)


def test_a_new_shoe_asks_first_and_takes_the_new_rules(advisor):
    player = advisor().press("5 ~# 7 1 2 A")
    assert (player.lcd[0], player["rules"]["decks"]) == ("From next shoe", 6)
    assert player.press("~# 1").lcd[0] == "New shoe?"
    assert player.press("C")["cards_seen"] == 1
    assert (player.press("~# 1 A")["cards_seen"], player["rules"]["decks"]) == (0, 2)


@pytest.mark.parametrize(("peeks", "face_down"), [("true", 1), ("false", 0)])
def test_the_dealers_hole_card_is_given_as_face_down(box, peeks, face_down):
    player = box(mode="advisor", toml=f"rules.dealer_peeks = {peeks}").press("# 0 6 0")
    assert player["dealer"]["face_down"] == face_down


@pytest.mark.parametrize("lcd", ["", TALL])
def test_the_bet_shows_its_hands_and_goes_by_the_players_own_true_count(advisor, lcd):
    toml = '[advisor]\ndecks_to = "whole"\nrounding = "nearest"\nramp = "TC 0:$15 1:2x$100"'
    player = advisor(f"{lcd}{toml}").press("23")
    assert (player["bet"], player["bet_hands"]) == (15, 1)
    player.press("4").wait(1)
    assert (player["true_count"], player["bet"], player["bet_hands"]) == (0.5, 100, 2)
    assert "2x$100" in player.text
