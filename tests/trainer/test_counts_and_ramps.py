"""Red 7, Ace-Five, a starting value, ramps and own indices, as they are met on the box."""

import re

import pytest

from bjbox.blackjack import Action
from bjbox.game.commands import Answer, Card, Choose, Next
from tests.trainer.learner import keys_for, score

RED_7 = 'advisor.count = "red-7"\n'


def drill(box, key, toml, **more):
    return box(mode="trainer", toml=toml, **more).press(key)


def test_play_counts_a_seven_by_its_suit_and_not_the_hole_card(box):
    player = box("7H 9S 7S 7D", mode="play", toml=RED_7).press("100A 10A")
    assert player["running_count"] == -12 + 1


def test_the_advisor_counts_a_seven_as_a_half_from_the_players_own_start(box):
    player = box(mode="advisor", toml=RED_7 + "advisor.start = 0").press("7 5")
    assert player["running_count"] == 1.5 and "RC+1.5" in player.text


def test_the_advisor_says_when_to_sit_out(box):
    player = box(mode="advisor", toml='advisor.ramp = "-1:0 0:1"').press("0")
    assert player["bet"] == 0 and "out" in " ".join(player.watch(3)).lower()


def test_a_high_factor_gives_way_to_a_negative_edge(box):
    toml = 'advisor.bet = "factor"\ntable.cut_card = 100'
    player = box(mode="advisor", toml=toml, decks=1, dealer_wins_ties=True)
    player.send(Card("222 333 444 5555 6666 789 AAA" + " T" * 12)).wait(3)
    assert player["running_count"] == 2 and player["edge"] < 0
    assert player["bet"] == 10 and any("$10" in screen for screen in player.watch(6))


def test_a_run_of_cards_is_counted_by_suit(box):
    player = drill(box, "3", RED_7 + "trainer.cards = 60", seed=1).send(Next())
    cards = player.box.engine.game.drills[1].cards
    low = sum(card[0] in "23456" or card in ("7H", "7D") for card in cards)
    high = sum(card[0] in "TJQKA" for card in cards)
    assert {"7H", "7D"} & set(cards) and {"7S", "7C"} & set(cards)
    assert score(player.send(Answer(low - high - 12)), "counting") == (1, 1)


@pytest.mark.parametrize(("count", "right"), [(-13, 0), (-12, 1), (-10, 1), (-9, 0)])
def test_sevens_entered_at_a_real_table_may_have_been_of_either_colour(box, count, right):
    player = drill(box, "6", RED_7).send(Card("7 7")).send(Next()).send(Answer(count))
    assert score(player, "real table") == (right, 1)


@pytest.mark.parametrize("count", ["ko", "red-7", "ace-five"])
def test_a_bet_is_asked_by_the_running_count_and_may_be_nothing(box, count):
    toml = f'advisor.count = "{count}"\nadvisor.start = 0\nadvisor.ramp = "RC 0:0 1:1 12:5"'
    player, bets = drill(box, "4", toml), set()
    for _ in range(20):
        running = float(re.match(r"RC([-+][\d.]+)", player.lcd[0])[1])
        bets.add(bet := 0 if running < 1 else 10 if running < 12 else 50)
        player.press(keys_for(bet))
    assert score(player, "true count") == (20, 20) and len(bets) > 1


def test_a_true_count_is_worked_from_the_players_own_start(box):
    player = drill(box, "4", "advisor.start = 50")
    running, decks = map(float, re.match(r"RC([-+]\d+) +([\d.]+)", player.lcd[0]).groups())
    correction = player.send(Answer(99))["correction"]
    assert correction["right"] == (running - 50) // decks
    assert correction["working"].startswith(f"{running - 50:+g}/")


@pytest.mark.parametrize(
    ("entry", "cell", "play", "when"),
    [
        ('"17 v A surrender" = "<5"', (17, "A"), Action.SURRENDER, lambda count: count < 5),
        ('"14 v 4 hit" = "-1-"', (14, "4"), Action.HIT, lambda count: count <= -1),
        ('"14 v 9 stand" = "0+"', (14, "9"), Action.STAND, lambda count: count > 0),
        ('"16 (4 cards) v 2 stand" = 2.5', (16, "2"), Action.STAND, lambda count: count > 2.5),
    ],
    ids=["below", "or less", "any positive", "a fraction"],
)
def test_index_cards_fall_on_both_sides_of_any_own_index(box, entry, cell, play, when):
    rules = {"charlie": 5} if "cards" in entry else {"surrender": "surrender" in entry}
    player, sides = drill(box, "2", f"indices.hi-lo.{entry}", **rules), set()
    for _ in range(400):
        if len(sides) == 2:
            return
        card, status = player.box.engine.game.drills[1].card, player.sim.status()
        count, right = int(status["drill"]["count"][2:]), score(player, "index")[0]
        mine = not card.insurance and (status["hands"][0]["total"], card.upcard[0]) == cell
        player.send(Choose(play if mine else Action.DECLINE if card.insurance else Action.STAND))
        if mine:
            assert score(player, "index")[0] - right == when(count)
            sides.add(when(count))
        if player["correction"]:
            player.send(Next())
    pytest.fail("the index never came up on both sides")
