"""The lesson, the explanations and a tournament, on the keypad."""

import re
from itertools import product

import pytest

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.side_bets import SIDE_BETS
from bjbox.game.commands import Bet, BuyIn, Choose, Hint, Join, Next, Set, Switch, Tournament
from bjbox.strategy.busts import bust_odds
from bjbox.strategy.questions import Spot
from scripts.soak.checks import check_each_command
from scripts.soak.monkey import Monkey, check_screen
from tests.game.playing import Playing
from tests.harness import TALL, config_from
from tests.strategy.shell import Shell

QUICKLY = "table.pace = 0.0\n"


def key_asked_for(screen):
    """What a child would press: the key that the screen names."""
    named = re.search(r"(\S) to (?:hit|stand|double|split)$|(\S)(?:>|=next)", screen)
    return named and (named[1] or named[2])


@pytest.mark.parametrize("toml", ["", TALL])
def test_the_lesson_can_be_finished_by_pressing_only_the_keys_that_it_names(box, tmp_path, toml):
    player, read = box(toml=QUICKLY + toml, state=tmp_path), []
    assert any("#=learn" in screen for screen in player.watch(5))
    player.press("#")
    while player["mode"] == "lesson":
        read.append(player.text)
        if len(read) % 20 == 0:
            assert player.restart().text == read[-1]
        key = key_asked_for(player.text) or key_asked_for(player.wait(1.6).text)
        player.press(key)
    words = " ".join(" ".join(read).replace("A>", "").split())
    assert all(
        each in words for each in ("Up to 16 they must hit", "to double", "to split", "wins $15")
    )
    assert all(each in words for each in ("D means the dealer", "T means ten", "Press # for one"))
    assert (player["banks"], player.box.engine.game.records.totals.net.steps) == ([], 0)


RULES = [
    {},
    {"dealer_peeks": False, "hit_soft_17": True, "blackjack_pays": "6:5", "decks": 1},
    {"double": "10-11", "charlie": 5, "early_surrender": "any", "dealer_wins_ties": True},
    {"double": "none", "max_hands": 1},
]


@pytest.mark.parametrize("rules", RULES)
def test_what_the_lesson_says_is_true_under_the_rules_in_force(rules):
    table = Playing(mode="lesson", **{f"rules_{name}": value for name, value in rules.items()})
    hands = 0
    while not (lesson := table.status.lesson).finished:
        if table.status.hands and not lesson.wanted:
            hands, won = hands + 1, sum(hand.net for hand in table.status.hands)
            assert won > 0 and re.findall(r"\$(\d+)", " ".join(lesson.says)) in ([], [str(won)])
            assert re.findall(r"beats?\D+(\d+)", lesson.says[0]) in (
                [],
                [str(table.status.dealer.total)],
            )
        table.send(Choose(lesson.wanted) if lesson.wanted else Next())
    assert hands == lesson.hands == (4 if "max_hands" in rules else 6)


def test_the_lesson_takes_only_its_own_play_and_leaves_the_table_alone():
    table = Playing("T 9 7 T").send(BuyIn(1, 50), Bet(1, 5), Switch("lesson"), Next())
    assert table.refusal(Choose(Action.HIT)) == table.refusal(Next()) == "Try to stand"
    table.send(Set({"rules.dealer_peeks": False}), Choose(Action.STAND), Switch("play"))
    assert table.send(Choose(Action.STAND)).status.banks == (45,)


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ("T 6 6 T", "A hit busts you 61% of the time, and the dealer busts 42%."),
        ("5 T 3 9", "A hit cannot bust you, and standing wins only if the dealer busts: 23%."),
        ("6 6 5 T", "On average doubling wins 68% of the bet, and hitting wins 34%."),
        ("T A 9 9", "The dealer has blackjack 30.7% of the time. A yes needs over 33.3%."),
    ],
)
def test_a_hint_gives_its_reason(cards, reason):
    assert Playing(cards).send(BuyIn(1, 99), Bet(1, 10), Hint()).status.reason == reason


def test_the_chance_of_a_bust_allows_for_what_the_peek_ruled_out():
    left = [1, 1, 2, 5, 6, 10, 10, 10, 9]
    unseen = tuple(left.count(rank) for rank in range(1, 11))
    pairs = [(a, b) for a, b in product(range(len(left)), repeat=2) if a != b and left[a] != 1]
    busts = sum(left[drawn] > 5 for _, drawn in pairs) / len(pairs)
    spot = Spot((10, 6), 10, (Action.STAND, Action.HIT))
    assert bust_odds(Rules(decks=1), spot, unseen).hit_busts == pytest.approx(busts)


def test_each_choice_explains_itself(box):
    player = box("8 6 8 T").press("100A 10A 7")
    assert player.lcd == ["Hit: Take", "another card,"]
    assert player["meanings"]["split"] == "Bet $10 more, and play each card as a hand of its own."
    insuring = Playing("T A 9 9").send(BuyIn(1, 99), Bet(1, 10)).status
    assert insuring.meanings["insure"] == "It costs $5, and wins $10 if the dealer has blackjack."
    natural = Playing("A A K 9").send(BuyIn(1, 99), Bet(1, 10)).status
    assert natural.even_money and natural.meanings["insure"].startswith("Win $10 for certain")


def test_quick_game_hints_only_a_hit_or_a_stand(box):
    player = box("6 6 5 T 2", mode="quick").press("A #")
    assert player.lcd[1] == "Hint: A=HIT   v6"
    assert not player.press("A")["advice"]


def test_a_tournament_from_the_menu_to_the_record(box, tmp_path, capsys):
    player = box("TS TD AS 9H 8C 7H KS TC", state=tmp_path).press("25A ~# 7 4 1A 500A")
    assert {screen.split("\n")[0] for screen in player.watch(13)} == {
        "Chips=$500", "Last round", "3 lead      $500", "C1 bet       $50", "C2 bet       $50",
    }  # fmt: skip
    player.restart().press("20A")
    assert player.lcd[0].strip() == "** P1 WINS! **"
    assert len({tuple(player.wait(0.2)["leds"]) for _ in range(8)}) == 5
    assert player.press("A").lcd[0] == "C ends it"
    assert player.restart().press("C").lcd[0] == "Bank=$25"
    assert player.press("~# 7 1 6").lcd[0] == "Finished  1 of 3"
    assert Shell(capsys).json(f"stats --state {tmp_path}")["finishes"] == [
        {"player": "P1", "place": 1, "entrants": 3, "rounds": 1, "chips": 530}
    ]


def test_a_long_name_is_not_cut_short_when_it_wins(box):
    player = box("TS TD AS 9H 8C 7H KS TC").send(Join("Christabella")).send(Tournament(1, 500))
    tops = {screen.split("\n")[0].strip() for screen in player.press("20A").watch(4)}
    assert tops == {"Christabella", "** WINS! **"}


def test_insurance_holds_still_for_its_hint_and_is_named_in_the_result(box):
    player = box("8S AS 8H 9C", toml='table.side_bets = ["perfect-pairs"]\n')
    player.send(BuyIn(1, 100)).send(Bet(1, 10, sides={"perfect-pairs": 5}))
    assert {screen.split("\n")[0] for screen in player.press("#").watch(7)} == {"Insurance $5?"}
    assert any(screen.startswith("Bet+ins.    -$15") for screen in player.press("A B").watch(4))


@pytest.mark.parametrize("toml", ["", TALL, "keypad.columns = [12, 16, 20]\n"])
def test_no_keys_overflow_a_row_of_a_tournament_or_a_lesson(toml):
    table = f"table = {{ computers = 2, pace = 0.1, side_bets = {list(SIDE_BETS)} }}"
    monkey = Monkey(config_from(toml + table), "play", seed=1)
    check_each_command(monkey.box.engine)
    for name in ("Bartholomew2", "Zoë"):
        monkey.send(Join(name))
    for _ in range(400):
        monkey.send(Tournament(2, monkey.random.choice((9, 999_999))), check_screen)
        monkey.press(monkey.next_key(), check_screen)
        for who in monkey.box.context(0).who_is("betting")[: monkey.random.random() < 0.3]:
            monkey.send(Bet(who, monkey.random.choice((5, 9999))), check_screen)
    assert monkey.box.engine.game.records.of(1).finishes
    monkey.send(Switch("lesson"))
    for _ in range(100):
        monkey.press(monkey.next_key(), check_screen)
