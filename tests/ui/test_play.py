import re

import pytest

from tests.harness import TALL

TWO_SEATS = "table.seats = 2\n"


def plain(rows):
    return [re.sub("[♠♥♦♣]", "x", row) for row in rows]


def test_an_amount_is_taken_as_typed_or_refused_and_never_cut_short(box):
    assert box().press("10000A")["banks"] == [10_000]
    assert box().press("20000A 10000A").lcd[0] == "Max bet is $9999"
    assert box().press("100000000000A").lcd[0] == "Max bank $25000"


def test_amounts_are_echoed(box):
    player = box().press("1234")
    assert (player.lcd[0], player["digits"]) == ("Bank=$1234_", "1234")
    assert player.press("C 1000A 007").lcd == ["Bank=$1000", "Bet=$7    A=deal"]


def test_suits_are_glyphs_and_both_totals_show(box):
    player = box("KS TD 6H 9C").press("100A 10A")
    assert player.lcd == ["P1 K♠6♥       16", "D  T♦??    A=hit"]
    assert (player["digits"], player["leds"]) == ("1610", ["player"])


def test_the_tips_name_each_legal_key_in_turn(box):
    screens = box("8 6 8 T", surrender=True).press("100A 10A").watch(10)
    tips = {screen.split()[-1] for screen in screens}
    assert tips == {"A=hit", "B=stand", "D=double", "*=split", "0=surr.", "#=hint", "7=help"}


def test_a_box_left_alone_goes_still(box):
    player = box("8 6 8 T").press("100A 10A").wait(61)
    assert len(player.watch(5)) == 1


def test_the_dealer_turns_and_draws_one_card_at_a_time(box):
    player = box("KS TD 6H 6C 9H").press("100A 10A").tap("B").wait(0.2)
    assert (player["leds"], player["banks"], player["cards_seen"]) == (["dealer"], [100], 4)
    assert player.watch(3) == [
        "D  T♦6♣       16\nP1 K♠6♥       16",
        "D  T♦6♣9♥ BUSTED\nP1 K♠6♥       16",
        "YOU WIN!!! +$10\n$110     A=again",
    ]
    assert (player["leds"], player["digits"]) == (["win"], "1625")


@pytest.mark.parametrize(
    ("cards", "key", "row"),
    [
        ("KS TD 6H 9C 8D", "A", "P1 K♠6♥8♦ BUSTED"),
        ("KS TD 9H 9C", "B", "P1 K♠9♥  19 PUSH"),
        ("KS TD 9H 9C AS 5D KH 7C", "BA", "P1 AK  Blackjack"),
    ],
)
def test_the_word_stands_beside_its_hand(box, cards, key, row):
    player = box(cards).press("100A 10A" + key[:-1]).tap(key[-1])
    assert any(row in screen for screen in player.watch(4))


def test_a_long_hand_drops_its_suits_and_then_scrolls(box):
    player = box("2 6 2 T 2 2 2 2 A A A A A A").press("100A 10A AAAA")
    assert player.lcd[0] == "P1 222222     12"
    tops = {screen.split("\n")[0] for screen in player.press("AAAAAA").watch(4)}
    assert {"P1 <222AAAAAA 18", "P1 222222AAA> 18"} <= tops
    assert all(top.endswith(" 18") for top in tops)


def test_the_buttons_hit_and_stand(box):
    assert box("T 9 2 8 7").press("100A 10A H S")["banks"] == [110]


@pytest.mark.parametrize("pace", [0, 0.8])
def test_a_double_press_on_a_last_hit_bets_nothing(box, pace):
    player = box("T 9 6 8 T", toml=f"table.pace = {pace}").press("100A 10A")
    player.tap("A").tap("A").wait(5)
    assert (player.lcd[0], player["banks"]) == ("YOU LOSE!!! -$10", [90])


def test_a_double_press_on_the_deal_buys_no_insurance(box):
    player = box("T 9 T 8 T A 9 7").press("100A 10A B").tap("A").tap("A").wait(1)
    assert player.lcd == ["Insurance $5?", "A=yes  C=no   P1"]


def test_each_seat_has_its_own_bank_bet_and_insurance(box):
    player = box("T 9 A T 9 T", toml=TWO_SEATS)
    assert player.press("100A").lcd[0] == "P2 Bank=$_"
    assert player.press("50A 10").lcd == ["P1 Bank=$100", "Bet=$10   A=next"]
    assert player.press("A 20").lcd == ["P2 Bank=$50", "Bet=$20   A=deal"]
    assert player.press("A C").lcd == ["Insurance $10?", "A=yes  C=no   P2"]
    assert player.press("A").lcd == ["P1 loses $10", "$90      A=again"]
    assert player.wait(1.5).lcd == ["P2 is even", "$50      A=again"]
    assert player["banks"] == [90, 50]


def test_lost_insurance_is_announced(box):
    player = box("T A K 7").press("100A 10A").tap("A")
    assert player.watch(1) == ["No blackjack\nInsurance    -$5"]


def test_the_result_names_its_other_keys_in_turn(box):
    screens = box("T 9 T 8").press("100A 10A B").watch(5)
    assert [screen.split()[-1] for screen in screens] == ["A=again", "0-9=bet", "#=cards"]


def test_a_seat_that_cannot_afford_insurance_is_not_asked(box):
    assert box("T 9 A T 9 7", toml=TWO_SEATS).press("10A 50A 10A 10A").lcd[1].endswith("P2")


def test_the_leds_step_through_the_hands(box):
    player = box("T T T 9 T 8 9 9", toml="table.seats = 3").press("99A 99A 99A 1A 1A 1A B B B")
    shown = [(player["leds"], player["digits"])]
    shown += [(player.wait(1.5)["leds"], player["digits"]) for _ in range(2)]
    assert shown == [(["win"], "2018"), (["push"], "1818"), (["win"], "1918")]


def test_a_digit_at_the_result_starts_new_bets_seat_by_seat(box):
    player = box("T T 9 T T 9 " * 2, toml=TWO_SEATS).press("100A 100A 10A 20A B B 5")
    assert player.lcd == ["P1 Bank=$110", "Bet=$5    A=next"]
    assert player.press("A").lcd == ["P2 Bank=$120", "Bet=$20   A=deal"]
    assert player.press("A B B")["banks"] == [115, 140]


def test_again_asks_only_for_the_bets_that_cannot_be_covered(box):
    player = box("T T T 9 8 T T T 9 T T 9", toml=TWO_SEATS).press("100A 30A 10A 20A B B A")
    assert player.lcd == ["P2 Bank=$10", "Bet=$_    A=deal"]
    assert player.press("5A B B")["banks"] == [100, 15]


def test_a_broke_seat_sits_out(box):
    player = box("T T T 8 T 9 T 9 T 9", toml=TWO_SEATS).press("10A 100A 10A 10A B").tap("B")
    assert "P1 is broke\nCan buy in again" in player.watch(5)
    assert player.press("A").lcd[0].startswith("P2 ")


def test_a_bank_over_the_ceiling_ends_the_game(box):
    player = box("T 9 T 9", toml="table.ceiling = 105").press("100A 10A").tap("B")
    assert player.watch(5)[-2:] == ["YOU WIN!!! +$10\n$110", "Game Over\nP1 hit ceiling"]
    assert player.press("R").lcd[0] == "Bank=$_"
    assert (player.press("50A")["banks"], player["players"][0]["net"]) == ([50], 10)


def test_classic_gives_credit(box):
    player = box("T T 8 T", toml='preset = "classic"').press("10A 500A B")
    assert player.lcd == ["YOU LOSE -$500", "-$490    A=again"]
    assert player["rules"]["decks"] == 1


def test_table_limits(box):
    player = box(toml="table.min_bet = 5\ntable.max_bet = 50")
    assert player.press("4A").lcd[0] == "Min bank $5"
    assert player.press("00A 4A").lcd[0] == "Min bet is $5"
    assert player.press("C 51A").lcd[0] == "Max bet is $50"


def test_reset_asks_before_wiping_a_bank(box):
    player = box("T 9 6 8").press("100A 10A")
    hand = player.lcd
    assert player.press("R").lcd == ["New game?", "Type 2580   C=no"]
    assert player.press("R C").lcd == hand
    assert player.press("R A A 2 5 8 8")["banks"] == [100]
    assert player.press("R 2580")["banks"] == []
    assert "C=undo new game" in player.watch(2)[-1]
    assert player.press("C").wait(1.5).lcd[0] == hand[0]
    assert player.press("B")["banks"] == [90]


def test_surrender_can_be_taken_back(box):
    player = box("T T 6 9 5", surrender=True).press("100A 10A 0")
    assert player.lcd[0] == "Surrender?"
    assert player.press("C A")["banks"] == [110]


def test_the_hint_says_when_the_exact_play_differs(box):
    player = box("T 4 2 T", toml='advisor.play = "basic"').press("100A 10A #")
    assert (player.lcd[1], player["advice"]) == ("Hint: B=STAND v4", "stand")
    assert player.wait(1.6).lcd[1] == "Exact HIT +0.08%"


def test_the_cards_can_be_looked_at_again_after_the_result(box):
    assert plain(box("T 9 8 T").press("100A 10A B #").lcd) == [
        "D  9xTx       19",
        "P1 Tx8x       18",
    ]


def test_a_tall_lcd_uses_its_room(box):
    player = box("KS TD 6H 7C", toml=TALL).press("100A 10A")
    assert player.lcd == [
        "P1 K♠6♥           16",
        "D  T♦??           10",
        "Bet $10    Bank $100",
        "A=hit B=stand",
    ]
    assert player.press("B").lcd[::2] == ["D  T♦7♣           17", "YOU LOSE!!! -$10"]


def test_sound_can_be_switched_off(box):
    def sounds(player):
        player.rig.press("1")
        return any(player.wait(0.005).rig.sounding for _ in range(20))

    active = 'buzzer.kind = "active"\n'
    assert sounds(box(toml=active))
    assert not sounds(box(toml=active + "table.sound = false"))


def test_a_win_and_a_loss_are_not_called_a_push(box):
    assert box("T 9 T T T 8").press("100A 10A * B B").lcd[0] == "Broke even"


def test_limits_that_shut_every_seat_out_wipe_no_bank(box):
    player = box("T 9 T 8").press("100A 10A B ~# 6 2 B B 500A C C")
    assert player.lcd == ["Game Over", "P1 < min bet"]
    assert player.press("A A A").lcd[0] == "Type your bank"
    assert player.press("C ~# 6 2 B B 5A C C")["banks"] == [110]
