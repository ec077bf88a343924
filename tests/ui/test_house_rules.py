"""The rarer rules, as they are met on the LCD: in Play, Quick, the advisor, drills and the menu."""

import re
from random import Random

import pytest

from bjbox.blackjack import Rules
from bjbox.game.commands import Rename, Set, Start
from bjbox.game.trainer import cards as flash_cards
from bjbox.presets import PRESETS
from bjbox.record.entries import cell_of
from bjbox.schema import settings_of
from bjbox.strategy.charts import basic_play
from tests.harness import TALL, Player

COACH = "trainer.coach = true\n"
KEYS = {"hit": "A", "stand": "B", "double": "D", "split": "*", "surrender": "0"}


@pytest.fixture(params=["", TALL], ids=["16x2", "20x4"])
def box(request):
    opened = []

    def start(cards="", mode="play", toml="", **rules):
        opened.append(Player(cards, mode=mode, toml=request.param + toml, **rules))
        return opened[-1].press("100A 10A") if mode == "play" else opened[-1]

    yield start
    for player in opened:
        player.close()


def test_early_surrender_saves_half_from_a_blackjack(box):
    player = box("T T 6 A", early_surrender="ten").press("#")
    assert "0=SURRENDER" in player.text
    assert player.press("0 A")["banks"] == [95]


@pytest.mark.parametrize("key", "ABD*")
def test_declining_an_early_surrender_takes_no_press_and_risks_no_more(box, key):
    player = box("8 T 8 A", early_surrender="ten").press(key)
    assert (player["banks"], len(player["hands"][0]["cards"])) == ([90], 2)


def test_a_round_that_waits_for_the_peek_survives_a_restart(tmp_path):
    player = Player(
        "6 T T 5 6 A 9", mode="play", toml="table.seats = 2", state=tmp_path, early_surrender="any"
    )
    player.press("100A 100A 10A 10A D").restart().press("0 A")
    assert player["banks"] == [90, 95]
    player.close()


def test_the_coach_holds_up_a_missed_early_surrender_before_the_peek(box):
    player = box("T A 4 T", toml=COACH, early_surrender="any").press("C A")
    assert "SURRENDER" in player.text
    assert player.press("0")["banks"] == [95]


def test_the_coach_goes_by_the_number_of_cards_near_a_charlie(box):
    player = box("2 T 3 9 5 7 4", toml=COACH, charlie=5).press("A A B")
    assert "HIT" in player.text
    assert player.press("A")["banks"] == [110]


def test_a_double_after_hits_can_make_a_charlie(box):
    player = box("2 T 3 9 2 4 5", charlie=5, double_after_hit=True).press("A A #")
    assert "D=DOUBLE" in player.text
    assert "Charlie" in player.press("D #").text
    assert player["banks"] == [120]


def test_a_blackjack_hands_back_all_but_the_original_bet(box):
    player = box("8 T 8 T 5 9 A", dealer_peeks=False, original_bets_only=True).press("* B A")
    assert player["banks"] == [90]
    assert "Bet back" not in player.press("#").text
    assert "Bet back" in player.press("#").text


@pytest.mark.parametrize(("cards", "keys"), [("T T 9 9", "B #"), ("A T T A", "#")])
def test_a_lost_tie_says_so(box, cards, keys):
    player = box(cards, dealer_wins_ties=True).press(keys)
    assert ("Tie loses" in player.text, player["banks"]) == (True, [90])


@pytest.mark.parametrize(
    ("cards", "rules", "keys", "row"),
    [
        ("A 9 K 9", {}, "#", "Anna A♥K♣     BJ"),
        ("9 T 9 9 T T", {"dealer_wins_ties": True}, "* B B #", "Ann.a 9♣T♣   Tie"),
        (
            "8 T 8 T 5 9 A",
            {"dealer_peeks": False, "original_bets_only": True},
            "* B A # #",
            "Ann.b 859   Back",
        ),
    ],
)
def test_a_long_name_and_a_long_word_leave_room_for_the_cards(cards, rules, keys, row):
    player = Player(cards, mode="play", **rules).send(Rename(1, "Anna")).press(f"100A 10A {keys}")
    assert row in player.lcd
    player.close()


def test_split_aces_draw_and_double(box):
    player = box("A T A 9 5 4 9 A", hit_split_aces=True).press("* A B D")
    assert player["banks"] == [130]


def test_forbidden_plays_say_why(box):
    player = box("8 A 8 9", max_hands=1, double="none", early_surrender="ten").press("C")
    for key, reason in {"*": "No splitting", "D": "No doubling", "0": "Not against ace"}.items():
        assert reason in player.press(key).text


def test_quick_game_pays_a_charlie_and_takes_a_tie(box):
    player = box("2 T 3 T 2 4 5 T T 9 9", "quick", charlie=5, dealer_wins_ties=True)
    assert "YOU WIN" in player.press("A A A A").text
    assert "YOU LOSE" in player.wait(1).press("A B").text


def test_flash_cards_near_a_charlie_show_every_card_and_go_by_their_number(box):
    player, rules, sizes = box(mode="trainer", charlie=7), Rules(charlie=7), set()
    player.send(Start("flash", "hard"))
    for _ in range(25):
        card = player.wait(0.6).box.engine.game.drills[1].card
        mine = re.sub(r"[♠♥♦♣,]", "", player.lcd[0].partition("v")[0])
        assert mine.startswith("".join(face for face, _ in card.cards))
        sizes.add(len(card.cards))
        player.press(KEYS[basic_play(rules, card.spot(rules))])
    assert player["drill"]["progress"] == (25, 25)
    assert {2, 5, 6} <= sizes


def test_a_long_flash_card_can_come_back_under_a_shorter_charlie(box):
    player = box(mode="trainer", charlie=7).send(Start("flash", "hard"))
    while len((card := player.box.engine.game.drills[1].card).cards) < 5:
        player.wait(0.6).press(KEYS[basic_play(Rules(charlie=7), card.spot(Rules(charlie=7)))])
    player.wait(0.6).press(
        "B" if basic_play(Rules(charlie=7), card.spot(Rules())) == "hit" else "A"
    )
    player.send(Set({"rules.charlie": 5})).send(Start("flash", "weakest")).wait(0.6)
    assert "Charlie stands" in player.press("A").text
    assert player.wait(0.6).press("B")["correction"] is None


def test_index_cards_ask_only_for_plays_that_the_rules_allow():
    rules, dice = Rules(early_surrender="ten", double="none", max_hands=1), Random(0)
    dealt = (flash_cards.from_indices(rules, (), dice, famous=True) for _ in range(200))
    cells = {cell_of(card.spot(rules)) for card in dealt}
    assert {"14 v T", "15 v 9"} <= cells
    assert not {"15 v A", "11 v A", "20 v 6"} & cells


def test_the_menu_shows_every_value_of_every_rule_in_full(box):
    player = box(mode="quick").press("~# 6 1")
    for rule in settings_of(Rules).values():
        shown = set()
        for _ in rule.options:
            [row] = [row for row in player.press("A").lcd if row.startswith(rule.short + " ")]
            shown.add(row.removeprefix(rule.short).strip())
        words = {False: "no", True: "yes"} if rule.options[0] is False else {}
        assert shown == {rule.word(words.get(value, value)) for value in rule.options}
        player.press("B")
    assert player.box.engine.settings.rules == Rules()


@pytest.mark.parametrize("key", range(1, len(PRESETS) + 1))
def test_a_preset_leaves_no_rule_of_the_last_table(box, key):
    player, preset = box(mode="quick"), [*PRESETS.values()][key - 1]
    player.send(Set({"rules.blackjack_pays": "6:5", "rules.dealer_wins_ties": True}))
    assert preset.title in player.press(f"~# 6 7 {key}").text
    assert player.wait(0.6).press("A").box.engine.settings.rules == preset.rules


@pytest.mark.parametrize("entry", ["ranks", "tags"])
def test_free_entry_advises_by_the_rarer_rules(box, entry):
    rules = {"charlie": 5, "early_surrender": "ten", "hit_split_aces": True}
    player = box(mode="advisor", toml=f'advisor.entry = "{entry}"', **rules)
    assert "HIT" in player.press("# 2 3 0 5 6").text
    assert "CHARLIE" in player.press("4").text
    assert "Charlie stands" in player.press("A").text
    assert "SURRENDER" in player.press("7 # 0 5 0").text
    assert "DOUBLE" in player.press("9 # 1 1 6 5").text


@pytest.mark.parametrize(
    ("rules", "keys", "shown", "net"),
    [
        ({"charlie": 5, "double_after_hit": True}, "2 0 3 2 4 5 0", "ME Charlie", 2),
        ({"early_surrender": "ten"}, "0 0 4 ~A 1", "SURRENDER", -0.5),
        ({"dealer_peeks": False, "original_bets_only": True}, "8 0 8 0 B 0 B 1", "18 v BJ", -1),
        ({"dealer_wins_ties": True}, "0 0 9 B 9", "19 v 19", -1),
    ],
)
def test_a_followed_table_is_paid_by_the_rarer_rules(box, rules, keys, shown, net):
    player = box(mode="advisor", toml="advisor.seats = 1", **rules).press(keys)
    assert (shown in player.text, player["advisor"]["net"]) == (True, net)
