import pytest

BUTTONS_ONLY = "keypad.enabled = false\nlcd.enabled = false"


@pytest.mark.parametrize(
    ("toml", "mode"),
    [
        ("", "play"),
        (BUTTONS_ONLY, "quick"),
        (BUTTONS_ONLY + "\nbuttons.enabled = false", "advisor"),
    ],
)
def test_the_first_mode_suits_the_parts(box, toml, mode):
    assert box(toml=toml)["mode"] == mode


def test_three_buttons_play_with_no_keypad_or_lcd(box):
    player = box("T 9 2 8 7", toml=BUTTONS_ONLY).press("R")
    assert (player["digits"], player["leds"]) == ("  12", ["player"])
    assert player.press("H")["digits"] == "  19"
    assert (player.press("S")["digits"], player["leds"]) == ("  19", ["win", "player"])
    assert (player.wait(1)["digits"], player["leds"]) == ("  17", ["win", "dealer"])
    assert (player.wait(1)["digits"], player["leds"]) == ("  19", ["win", "player"])


@pytest.mark.parametrize(
    ("cards", "keys", "led"),
    [("T A 9 T", "R", "lose"), ("T A 8 7", "RS", "push"), ("A 9 T 9", "R", "win")],
)
def test_there_is_no_insurance_and_no_money(box, cards, keys, led):
    player = box(cards, mode="quick").press(keys)
    assert (player["leds"][0], player["banks"]) == (led, [])


def test_the_keypad_plays_too(box):
    assert box("T 9 2 8 7", mode="quick").press("A A B").lcd[0] == "YOU WIN!  A=deal"


def test_a_hand_given_up_shows_its_hole_card_before_it_is_counted(box):
    player = box("TS 9S 2S 5H 7 7 7 7", mode="quick").press("R").tap("R")
    assert player.watch(0.5) == ["D  9♠5♥       14\nNew deal"]
    assert (player.wait(1)["running_count"], player["cards_seen"]) == (1, 7)
