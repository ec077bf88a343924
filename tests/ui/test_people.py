"""A table of people, from the keypad."""

import pytest

from bjbox.game.commands import Join, Rename
from tests.harness import TALL
from tests.trainer.learner import both_lcds

TWO_SEATS = "table.seats = 2\n"


def names(player):
    return [each["name"] for each in player["players"] if each["seat"]]


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        ("2 66 B 66", "Ann"),
        ("5 666 0 555 33", "Jo Le"),
        ("2 2 2 2 2", "A"),
        ("2 3 C 4", "Ag"),
        ("", "P1"),
    ],
)
def test_a_name_is_typed_as_on_a_telephone(box, keys, name):
    assert names(box().press(f"~# 7 1 1 {keys} A")) == [name]


def test_ok_with_no_letters_keeps_the_name(box):
    assert names(box().send(Rename(1, "Ann")).press("B 1 1 A")) == ["Ann"]


def test_a_pause_moves_on_to_the_next_letter(box):
    assert names(box().press("~# 7 1 1 2").wait(1).press("2 A")) == ["Aa"]


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("Zoë", "Zoe K♠T♠      20"),
        ("Олег", "Oleg K♠T♠     20"),
        ("Bartholomew", "Bart K♠T♠     20"),
    ],
)
def test_a_name_is_readable_on_the_lcd(box, name, row):
    assert box("KS 9 TS 8").send(Rename(1, name)).press("100A 10A").lcd[0] == row


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (("Grandma", "Grandpa"), ["Gma", "Gpa"]),
        (("Annabel", "Anna"), ["Abel", "Anna"]),
        (("Player 1", "Player 2"), ["P1", "P2"]),
    ],
)
def test_names_that_begin_alike_are_told_apart(box, names, labels):
    player = box("T T 9 T T 8").send(Join(names[0])).send(Join(names[1])).press("9A 9A 1A 1A")
    assert [player.lcd[0].split()[0], player.press("B").lcd[0].split()[0]] == labels


def test_a_broke_player_buys_in_again_and_the_others_are_untouched(box):
    player = box("T T T 8 T 9", toml=TWO_SEATS).press("10A 100A 10A 10A B B")
    assert [each["state"] for each in player["players"]] == ["broke", "betting"]
    player.press("B 1 2 30A")
    assert (player["banks"], [each["net"] for each in player["players"]]) == ([30, 110], [-10, 10])
    assert player.lcd[0] == "P1 Bank=$30"


def test_a_whole_table_that_is_out_is_asked_for_each_bank(box):
    player = box("T T T 8 8 T", toml=TWO_SEATS).press("10A 10A 10A 10A B B")
    assert player.watch(4)[:2] == ["Game Over\nP1 is broke", "Game Over\nP2 is broke"]
    assert player.press("A 20A 30A")["banks"] == [20, 30]


def test_a_table_where_all_sit_out_is_not_game_over(box):
    player = box().press("100A B 1 3").wait(1.5)
    assert (player.lcd[0], player.press("A").lcd[0]) == ("Nobody is in", "Bank=$100")


def test_the_last_seats_bet_can_be_gone_back_to(box):
    player = box(toml=TWO_SEATS).press("100A 100A 70A *")
    assert player.lcd == ["P1 Bank=$100", "Bet=$70   A=next"]
    assert [hand["stake"] for hand in player.press("7A 5A")["hands"]] == [7, 5]


def test_someone_who_leaves_comes_back_with_their_bank(box, tmp_path):
    player = box(state=tmp_path).send(Join("Ann")).send(Join("Bob")).press("100A 50A B 1 4")
    assert (player.lcd[0], names(player)) == ("Ann has left", ["Bob"])
    assert (names(player.restart().press("B 2 2")), player["banks"]) == (["Bob", "Ann"], [50, 100])


@both_lcds
def test_the_standings_and_every_hand_are_one_press_away(box, lcd):
    player = box("2S 3S 4S 9D 5S 6S 7S TD", toml=lcd + "table.seats = 3").press("9A 8A 7A 1A 2A 3A")
    shown = "\n".join(player.press("C").watch(7))
    assert all(hand in shown for hand in ("D  9♦??", "P1 2♠5♠", "P2 3♠6♠", "P3 4♠7♠"))
    assert player.press("C 9").lcd[0].startswith("P1 $9 ")
    shown = "\n".join(player.press("C B B B D").watch(7))
    assert shown.index("P1 $8") < shown.index("P2 $6") < shown.index("P3 $4")


def test_computers_play_the_chart_at_the_tables_pace_and_are_counted(box):
    player = box("5S 9S TS 6D 6S 9H 8S TD 4H 2C 3C", toml="table.computers = 2").press("100A 10")
    shown = player.tap("A").watch(3)
    assert "C1 5♠6♠       11\nDOUBLE" in shown and not any("C2" in screen for screen in shown)
    assert player.tap("B").wait(0.1)["refused"]
    player.wait(20)
    assert [hand["name"] for hand in player["hands"]] == ["C1", "C2", "C2", "P1"]
    assert player["cards_seen"] == sum(len(hand["cards"]) for hand in player["hands"]) + 1
    totals = player.press("B").box.engine.game.records.totals
    assert (totals.decisions.asked, sum(totals.outcomes.values())) == (1, 1)
    assert player["banks"] == [None, None, 100 + totals.net.total / 100]


@both_lcds
def test_every_hand_is_shown_when_the_dealers_blackjack_ends_the_round(box, lcd):
    cards = "2S 3S 4S 5S 6S TD 2H 3H 4H 5H 6H AD"
    player = box(cards, toml=lcd + "table.computers = 4").press("100A 10").tap("A")
    shown = "\n".join(player.watch(7))
    assert all(f"{rank}♠{rank}♥" in shown for rank in "23456")


@pytest.mark.parametrize(
    ("cards", "toml", "keys"),
    [
        ("T T 6 T T 9", "table.computers = 1\ntable.pace = 5", ""),
        ("T 6 8 9", "trainer.coach = true", "A"),
    ],
    ids=["a computer's", "the coach's"],
)
def test_the_keys_for_every_hand_and_the_standings_are_the_same_on_any_turn(box, cards, toml, keys):
    player = box(cards, toml=toml).press("100A 10").tap("A").wait(2)
    labels = player.press(keys).daemon.snapshot.keys if keys else player.daemon.snapshot.keys
    assert (labels["C"], labels["9"]) == ("All hands", "Scores")


def test_the_bank_screen_names_what_c_really_does(box):
    player = box(toml=TALL).press("100A R 2580")
    assert [player.lcd[3], player.press("5").lcd[3]] == ["C=undo new game", "A=ok  C=clear"]
    assert player.press("B 1 2").lcd[3] == "C=back"


def test_buying_in_past_the_ceiling_says_that_the_bank_is_cashed_out(box):
    player = box("T 9 T 8", toml=TALL + "table.ceiling = 100").press("100A 10A B A")
    assert player.lcd[1:] == ["Bank=$_", "Type it, then A", "Cash out $110"]


def test_computers_play_on_under_a_menu_which_stays_open(box):
    player = box("2 T 9 3 T 8 4 T", toml="table.computers = 1").press("100A 10").tap("A")
    assert (player.tap("#", 0.8).wait(8)["cards_seen"], player.lcd[0][:6]) == (7, "1=Play")


def test_the_person_chooses_a_place_among_the_computers(box):
    assert names(box(toml="table.computers = 3").press("B 1 5 2")) == ["C1", "P1", "C3", "C4"]


def test_the_trainer_knows_who_is_practising(box):
    player = box(mode="trainer", toml=TWO_SEATS).press("9 2 4 99A")
    records = player.box.engine.game.records
    assert [records.of(who).tally.answers.asked for who in (1, 2)] == [0, 1]


def test_locked_settings_take_the_code_and_leave_the_table_free(box):
    player = box().press("~# 6 2 * A C 1 2")
    assert player.lcd[0] == "Settings locked"
    assert names(player.press("~# 7 2 1 A")) == ["P1", "P2"]
    assert player.press("~# 6 1 A 2580 2A").box.engine.settings.rules.decks == 2


def test_a_lock_in_the_file_cannot_be_opened_on_the_box(box):
    assert box(toml="table.locked = true").press("~# 6 1 A 2580").lcd[0] == "Settings locked"


@pytest.mark.parametrize("sign", "€£¥R")
def test_the_currency_sign_is_a_setting(box, sign):
    player = box("5 6 5 T", toml=f'table.currency = "{sign}"\n' + TALL).press("10A 10A D")
    assert player.lcd[2:] == [f"Bet {sign}10     Bank {sign}10", f"Need {sign}10 more"]
    assert (player["currency"], player["refused"]) == (sign, f"Need {sign}10 more")
