"""What the screens put on an OLED, read from the pixels of the simulated chip."""

from contextlib import closing

from bjbox.ui.invitation import Address, WaysToConnect
from tests.hardware.reading import inverted, scan, shows
from tests.harness import Player

OLED = 'lcd.interface = "sh1106"\n'
LARGE = [(2, 2), (2, 3), (3, 3)]


def ranks(player):
    """Those of the cards that are drawn, which are dark on lit."""
    pixels = inverted(player.rig.pixels)
    return "".join(rank for rank in "A23456789JQK" if shows(pixels, rank))


def test_play_draws_the_cards_but_not_the_hole_and_a_hint_in_large_type():
    with closing(Player("KS 9D 6H QC", toml=OLED).press("100A 10A")) as player:
        assert ranks(player) == "69K"
        assert shows(player.rig.pixels, "A=hit")
        assert shows(player.press("#").rig.pixels, "HIT", LARGE)


def test_the_advice_is_in_large_type():
    with closing(Player(mode="advisor", toml=OLED).press("# 9 9 7")) as player:
        assert shows(player.rig.pixels, "STAND", LARGE)


def test_the_dealer_of_a_real_table_is_drawn_against_my_hand():
    toml = OLED + "advisor = { seats = 2, mine = [1] }"
    with closing(Player(mode="advisor", toml=toml).press("9 5 7 9 8 B B 6")) as player:
        assert player.daemon.snapshot.frame.picture[:2] == (("9", "9"), ("7", "6"))


def test_each_result_is_drawn_with_its_own_hand():
    toml = OLED + "table.seats = 2"
    with closing(Player("KS 5H 9D QS 6H 8C", toml=toml).press("99A 99A 5A 5A B B")) as player:
        seen = set()
        for _ in range(4):
            seen.add((ranks(player), shows(player.rig.pixels, "WIN", LARGE)))
            player.wait(1.5).sim.settle()
        assert seen == {("89QK", True), ("5689", False)}


def test_the_counting_drill_deals_drawn_cards():
    with closing(Player(mode="trainer", toml=OLED).press("3 A").wait(2.2)) as player:
        assert len(player.daemon.snapshot.frame.picture.hand) == 1
        assert (
            player.daemon.snapshot.frame.picture.hand == player.daemon.snapshot.status.drill.cards
        )


def test_the_menu_shows_the_pairing_code_to_a_camera_and_to_the_eye():
    url = "http://raspberrypi.local:8021/#123456"
    with closing(Player(mode="advisor", toml=OLED)) as player:
        player.box.framing.invitation = WaysToConnect("123 456", (Address("raspberrypi", url),))
        assert scan(player.press("5").rig.pixels) == []
        assert scan(player.press("~#").rig.pixels) == [url]
        assert shows(player.rig.pixels, "123 456")
        assert url not in str(player.sim.status())


def test_left_alone_it_sleeps_and_a_key_only_wakes_it():
    with closing(Player(toml=OLED + "table.dark_after = 1").press("5")) as player:
        assert not player.wait(62).rig.oled.lit
        assert shows(player.press("7").rig.pixels, "Bank=$5_")


def test_a_starter_kit_plays_quick_game_on_buttons_leds_and_one_digit():
    toml = 'digits.chip = "bare"\nkeypad.enabled = false\nlcd.enabled = false'
    with closing(Player("KS 9D 6H 8C 4D", toml=toml).press("R")) as player:
        figures = {player.wait(0.1).rig.digits.strip() for _ in range(25)}
        assert (figures, player.rig.leds) == ({"1", "6", ""}, ("player",))
        player.press("H S")
        seen = {(player.wait(0.1).rig.leds, player.rig.digits.strip()) for _ in range(80)}
    for whose, total in (("player", "20"), ("dealer", "17")):
        assert {figure for leds, figure in seen if leds == ("win", whose)} - {""} == set(total)
