"""The one rule for double presses, keys that are refused, and going dark."""

from random import Random

import pytest

from bjbox.cli import invoke
from bjbox.game.commands import Bet, Deal, Join, Rename, TakeBack
from scripts.soak.monkey import Monkey
from tests.harness import TALL, config_from

TWO_SEATS = "table.seats = 2\n"
TWENTIES = "T 9 T 8 " * 2


def twice(player, key, gap=0.15):
    return player.tap(key).wait(gap - 0.1).tap(key).wait(6)


@pytest.mark.parametrize("gap", [0.15, 0.45])
@pytest.mark.parametrize(("mode", "keys"), [("play", "100A 10A B"), ("quick", "A B")])
def test_a_second_a_after_the_deal_hits_nothing(box, mode, keys, gap):
    player = twice(box(TWENTIES, mode=mode).press(keys), "A", gap)
    assert [(hand["total"], hand["turn"]) for hand in player["hands"]] == [(20, True)]


@pytest.mark.parametrize(
    ("cards", "toml", "keys"),
    [("T 5 9 T 3 8", TWO_SEATS, "99A 99A 1A 1A"), ("5 9 5 8 T 3", "", "99A 1A *")],
    ids=["the next seat", "the next split hand"],
)
def test_a_second_b_does_not_stand_the_next_hand(box, cards, toml, keys):
    player = twice(box(cards, toml=toml).press(keys), "B")
    assert [(hand["total"], hand["turn"]) for hand in player["hands"]][1] == (8, True)


def test_a_second_a_does_not_stake_the_next_seats_bank(box):
    player = box("T T 9 T T 8", toml=TWO_SEATS).press("100A 100A 10A 100A B B 5")
    assert twice(player, "A").lcd[0] == "P2 Bank=$200"
    assert [each["state"] for each in player["players"]] == ["ready", "betting"]


def test_a_second_digit_in_a_menu_changes_no_setting(box):
    player = twice(box().press("~# 6"), "1")
    assert (player.lcd[0], player.box.engine.game.overrides) == ("Decks          6", {})


def test_digits_and_then_a_change_a_setting_that_has_choices(box):
    assert box(mode="advisor").press("~# 7 1 2 A").lcd[0] == "Decks          2"


@pytest.mark.parametrize("digits", ["25", "22"])
def test_a_bet_can_be_typed_as_soon_as_the_result_shows(box, digits):
    player = box(TWENTIES, toml="table.pace = 0").press("100A 10A").tap("B").wait(0.2)
    assert player.tap(digits[0]).tap(digits[1]).wait(0.1).lcd[1].startswith(f"Bet=${digits} ")


def test_two_quick_hits_on_one_hand_are_both_meant(box):
    assert twice(box("2 9 3 8 4 5").press("100A 10A"), "A")["hands"][0]["total"] == 14


def test_two_cards_alike_are_both_counted(box):
    assert twice(box(mode="advisor"), "5")["cards_seen"] == 2


def test_the_same_key_is_taken_after_half_a_second(box):
    player = twice(box("T 5 9 T 3 8", toml=TWO_SEATS).press("99A 99A 1A 1A"), "B", gap=0.7)
    assert [hand["outcome"] for hand in player["hands"]] == ["win", "lose"]


def test_a_command_from_a_phone_does_not_open_the_way_for_a_double_press(box):
    player = box("T 5 9 T 3 8", toml=TWO_SEATS).press("99A 99A 1A 1A").tap("B")
    assert player.send(Rename(1, "Ann")).tap("B").wait(1)["hands"][1]["turn"]


@pytest.mark.parametrize("lcd", ["", TALL])
def test_another_key_is_visibly_refused_while_the_dealer_draws(box, lcd):
    player = box("T 2 T 2 2 2 T", toml=lcd).press("100A 10A").tap("B").tap("5").wait(0.1)
    assert (player.lcd[-1], player["refused"]) == ("Still dealing", "Still dealing")
    assert player.lcd[0].startswith("D  2")
    assert "YOU WIN!!! +$10" in player.wait(4).text


@pytest.mark.parametrize("mode", ["play", "quick", "advisor", "trainer"])
def test_on_any_screen_a_double_press_does_nothing_or_the_same_again(mode):
    monkey, random = Monkey(config_from(TWO_SEATS), mode), Random(0)
    box = monkey.box
    for _ in range(400):
        key, label = random.choice([*monkey.snapshot.keys.items()])
        screen = type(box.face.top)
        box.press(key, monkey.now)
        snapshot = monkey.snapshot_now()
        if snapshot.ready and key != snapshot.ignored and not snapshot.refused:
            assert (
                key.isdigit()
                or key == "~#"
                or label in ("My hand", "Same upcard")  # Twice is how a further hand is opened.
                or (type(box.face.top), snapshot.keys[key]) == (screen, label)
            )
        elif key == snapshot.ignored:
            before = (box.engine.game, box.face)
            box.press(key, monkey.now + 0.4)
            assert (box.engine.game, box.face) == before
        monkey.watch()


def test_a_script_names_each_refused_key(capsys):
    assert invoke(["sim", "--mode", "play", "--cards", "T 9 6 8", "--keys", "100A 10A * 5 #"]) == 0
    assert capsys.readouterr().err.splitlines() == [
        "bjbox: key 8, *, was refused: Not a pair",
        "bjbox: key 9, 5, was refused: Hit or stand?",
    ]


def test_a_bet_half_typed_on_the_keypad_outlasts_another_seats_bet(box):
    player = box("T T 9 T T 8", toml=TWO_SEATS).press("100A 100A 10A 10A B B 2")
    assert player.send(Bet(2, 40)).press("5").lcd[1] == "Bet=$25   A=deal"


@pytest.mark.parametrize("command", [Join("Eve"), TakeBack(1), Bet(2, 40)])
def test_the_rest_of_a_half_typed_bet_never_goes_to_someone_else(box, command):
    player = box(toml="table.seats = 3").press("100A 100A 100A 10A 2")
    player.send(command).press("5A")
    assert [each["bet"] for each in player["players"]][:3] == [10, 25, None]
    assert player["banks"] == [100, 100, 100]


def test_a_newcomer_is_asked_for_a_bank_after_the_bets_that_are_under_way(box):
    player = box(toml=TWO_SEATS).press("100A 100A 10A").send(Join("Eve"))
    assert player.press("25").lcd == ["P2 Bank=$100", "Bet=$25   A=next"]
    assert player.press("A").lcd[0] == "Eve Bank=$_"


def test_a_bet_that_a_phones_deal_cuts_short_does_not_go_on_to_hit(box):
    player = box(TWENTIES).press("100A 10A B 2")
    player.sim.run(player.daemon.send(Deal()))
    assert player.tap("5").tap("A").lcd[0] == "Play moved on"
    assert [(hand["total"], hand["turn"]) for hand in player.wait(3)["hands"]] == [(20, True)]


@pytest.mark.parametrize(("mode", "key", "seen"), [("quick", "A", 0), ("advisor", "5", 1)])
def test_a_double_press_in_the_dark_only_lights_the_box_unless_it_is_a_card(box, mode, key, seen):
    player = twice(box(mode=mode, toml="table.dark_after = 1").wait(61), key)
    assert (player.rig.backlight, player["cards_seen"]) == (True, seen)


def test_a_box_left_alone_goes_dark_and_the_key_that_wakes_it_does_nothing_else(box):
    player = box("T 9 6 8 4", toml="table.dark_after = 2").press("100A 10A")
    assert player.wait(118).rig.backlight
    assert (player.wait(3).rig.backlight, player["leds"], player["digits"]) == (False, [], "    ")
    assert (player.press("A").rig.backlight, player["digits"]) == (True, "16 9")
    assert player.press("A")["digits"] == "20 9"


def test_a_key_from_afar_acts_in_the_dark_and_lights_the_box(box):
    player = box(mode="advisor", toml="table.dark_after = 1").wait(61)
    player.sim.loop.call_soon(player.daemon.tap, "5")
    assert (player.wait(0.2)["cards_seen"], player.rig.backlight) == (1, True)


@pytest.mark.parametrize(
    "toml",
    ["table.dark_after = 0", "lcd.enabled = false\nleds.enabled = false\ndigits.enabled = false"],
)
def test_no_card_is_lost_to_waking_a_box_that_shows_no_change(box, toml):
    player = box(mode="advisor", toml=toml)
    player.box.framing._used_at -= 601  # Ten minutes of idle scans would make this a slow test.
    player.sim.loop.call_soon(player.daemon.wake)
    assert player.wait(1).press("5")["cards_seen"] == 1
