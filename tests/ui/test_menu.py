import pytest

from bjbox.game.commands import Join, Leave
from bjbox.schema import settings_of
from bjbox.settings import Settings
from bjbox.ui.settings import SECTIONS
from tests.harness import TALL


def test_the_menu_lists_every_mode_over_its_pages(box):
    player = box().press("~#")
    text = " ".join([player.text, *(player.press("#").text for _ in range(3))])
    names = ["1=Play", "2=Quick", "3=Advisor", "4=Trainer", "5=Stats", "6=Settings", "C=back"]
    names += ["8=Learn"]
    assert [name for name in names if name not in text] == []
    assert player.press("9").lcd[0] == "Pick 1 to 8"


def test_leaving_a_mode_loses_nothing(box):
    player = box("T 9 6 8").press("100A 10A")
    hand = player.lcd
    assert player.press("~# 3 5 5")["running_count"] == 2
    assert player.press("~# 2").lcd == hand
    assert player.press("~# 3")["running_count"] == 2


def test_the_menu_opens_in_the_dealers_turn(box):
    player = box("T 6 8 2 2 2 2 2 2").press("100A 10A").tap("B").tap("#", 0.8)
    assert player.wait(0.1).lcd[0].startswith("1=Play")
    assert player.press("C").lcd[0] == "PUSH"


def test_a_hold_cancels_its_tap(box):
    assert box(mode="advisor").press("~# C").box.engine.game.advisor is None


def test_a_key_that_cannot_be_held_acts_on_contact_and_once(box):
    player = box()
    player.rig.press("5")
    assert player.wait(0.15).lcd[0] == "Bank=$5_"
    assert player.wait(2).lcd[0] == "Bank=$5_"


def test_rolling_from_a_holdable_key_to_the_next_keeps_their_order(box):
    player = box(mode="advisor")
    player.rig.press("#")
    player.wait(0.06).tap("5").rig.release("#")
    assert player.wait(1).lcd[0] == "Me 5 _   Dlr _"


def test_every_setting_that_a_keypad_can_enter_is_on_the_menu():
    listed = {setting.name for section in SECTIONS.values() for setting in section}
    listed.add("table.side_bets")  # It has a list of its own.
    assert set(settings_of(Settings)) - listed == {"advisor.tags", "advisor.ramp", "advisor.start"}


def test_the_rules_page_shows_the_house_edge(box):
    player = box().press("~# 6 1")
    assert "Decks          6\nHouse edge 0.40%" in player.watch(3)
    assert "Hit soft 17  yes\nHouse edge 0.62%" in player.press("B A").watch(3)


def test_rules_change_with_the_next_deal_and_never_inside_a_round(box):
    player = box("T 6 8 A 4").press("100A 10A ~# 6 1 B A C C B")
    assert player["banks"] == [110]
    assert player.tap("A").watch(0.5)[0].startswith("Shuffling")
    assert player["rules"]["hit_soft_17"]


@pytest.mark.parametrize(
    ("keys", "row"),
    [
        ("BB 25A", "Min bet      $25"),
        ("BB 0A", "Use 1 to 9999"),
        ("BB 25A B 5A", "Below min bet"),
        ("8A", "Out of range"),
        ("BBBBBB A", "Dealer pace 1.2s"),
    ],
)
def test_numbers_are_typed_and_checked(box, keys, row):
    assert box().press("~# 6 2" + keys).lcd[0] == row


def test_a_seat_can_join_and_leave_without_losing_a_bank(box):
    player = box("T 9 T 9").press("100A 10A B ~# 6 2 2A C C A")
    assert player.lcd[0] == "P2 Bank=$_"
    assert player.press("50A ~# 6 2 1A C C")["banks"] == [110]
    assert player.lcd[1] == "Bet=$10   A=deal"
    assert player.press("~# 6 2 2A C C")["banks"] == [110, 50]


def test_presets(box):
    player = box().press("~# 6 6 A")
    assert (player.box.engine.settings.rules.decks, player.box.engine.settings.table.credit) == (
        1,
        25_000,
    )
    assert player.press("5 A").box.engine.settings == Settings()


def test_stats_on_the_lcd(box):
    assert box().press("~# 5").lcd == ["No record yet", "C=back"]
    player = box("T 6 T T 5").press("100A 10A A A")  # hits twenty, and busts
    assert player.press("~# 5").lcd == ["Rounds         1", "Net         -$10"]
    assert player.press("#").lcd == ["Right    0% of 1", "Mistakes -$15.55"]


def test_no_settings_label_is_cut_short(box):
    player = box()
    for key, settings in enumerate(SECTIONS.values(), start=1):
        player.press(f"~# 6 {key}")
        for setting in settings:
            assert player.lcd[0].startswith(setting.short + " ")
            player.press("B")


def test_a_rule_changed_in_mid_round_says_when_it_will_hold(box):
    assert box("T 9 6 8").press("100A 10A ~# 6 1 2 A").lcd[0] == "From next deal"


def test_the_bankroll_is_shown_and_changed_where_bets_are_planned(box):
    assert "6=Bank $2500" in box(toml=TALL).press("~# 6 8 6 2500A").text


@pytest.mark.parametrize(
    ("people", "keys", "picked"),
    [(10, "0", 10), (11, "9", 9), (11, "0 2", 11), (11, "0 3 1", 1), (30, "0 0 0 3", 30)],
)
def test_a_list_with_more_items_than_digits_leads_on_to_the_others(box, people, keys, picked):
    player = box(mode="trainer")
    for number in range(1, people + 1):
        player.send(Join(f"N{number}"))
        if number > 1:
            player.send(Leave(number))
    assert player.press("9").press(keys)["student"] == picked
