import math
import re

from bjbox.blackjack import Rules
from bjbox.strategy.counts import COUNTS
from bjbox.strategy.ramps import derived_ramp
from tests.trainer.learner import both_lcds, every_count, keys_for, score, tells_nothing


def drill(box, toml="", **more):
    return box(mode="trainer", toml=toml, **more).press("4")


def shoe_on(box):
    running, decks = re.match(r"RC([-+][\d.]+) +([\d.]+)", box.lcd[0]).groups()
    return float(running), float(decks)


def ramp(true_count):
    return 10 * (1, 2, 4, 6, 8)[min(max(true_count, 1), 5) - 1]


@both_lcds
@every_count
def test_the_true_count_is_rounded_down_and_the_bet_follows_the_ramp(box, lcd, count):
    box = drill(box, f'{lcd}advisor.count = "{count}"')
    for _ in range(4):
        assert tells_nothing(box)
        running, decks = shoe_on(box)
        if count == "ko":
            level = running
        else:
            level = math.floor(running / decks)
            assert box.press(keys_for(level)).lcd[0].startswith(f"TC{level:+}")
        box.press(keys_for(10 * derived_ramp(Rules(), COUNTS[count]).at(level).amount))
    assert score(box, "true count") == ((4, 4) if count == "ko" else (8, 8))


def test_the_shoes_call_for_small_and_large_bets(box):
    box, trues = box(mode="trainer"), set()
    for _ in range(15):
        running, decks = shoe_on(box.press("4"))
        assert 1.5 <= decks <= 5.5
        trues.add(math.floor(running / decks))
        box.press("C")
    assert min(trues) < 0 and len(set(map(ramp, trues))) >= 3


def test_one_deck_is_cut_in_quarters(box):
    box = drill(box, decks=1)
    assert {shoe_on(box.press("C 4"))[1] for _ in range(10)} == {0.25, 0.5, 0.75}


@both_lcds
def test_a_miss_shows_the_working_and_survives_a_restart(box, lcd, tmp_path):
    box = drill(box, lcd, state=tmp_path)
    asked, (running, decks) = box.text, shoe_on(box)
    assert box.restart().text == asked
    box.press("9").restart().press("9A").restart()
    assert f"{running:+g}/{decks:g} = " in " ".join(box.watch(3))
    assert "bet" in box.press("A").restart().text.lower()
    assert score(box, "true count") == (0, 1)


def test_a_kelly_bettor_is_graded_by_the_ramp_and_told_so(box):
    box = drill(box, 'advisor.bet = "kelly"')
    running, decks = shoe_on(box)
    true = math.floor(running / decks)
    assert "By ramp" in " ".join(box.press(keys_for(true)).watch(3))
    assert score(box.press(keys_for(ramp(true))), "true count") == (2, 2)


def test_a_factor_bettor_is_asked_from_the_running_count(box):
    box = drill(box, 'advisor.bet = "factor"\ntable.cut_card = 95', decks=3)
    for _ in range(8):
        running, decks = shoe_on(box)
        box.press(keys_for(math.floor(running / decks)))
        assert shoe_on(box) == (running, decks)
        box.press(keys_for(10 * (min(max(running, 1), 9) if decks <= 1 else 1)))
    assert score(box, "true count") == (16, 16)


@both_lcds
def test_the_drill_goes_by_the_students_arithmetic_and_a_ramp_in_money_with_two_hands(box, lcd):
    toml = '[advisor]\ndecks_to = "whole"\nrounding = "nearest"\nramp = "TC 0:$15 1:2x$40"'
    box, bets = drill(box, f"{lcd}{toml}"), set()
    for _ in range(12):
        running, decks = shoe_on(box)
        assert decks.is_integer() and box["question"]["standard"] == "Nearest, half up"
        level = math.floor(running / decks + 0.5)
        assert box.press(keys_for(level)).lcd[0].startswith(f"TC{level:+}")
        assert box["question"]["standard"] == "Bet on each hand" and "None" not in box.text
        bets.add(bet := 40 if level >= 1 else 15)
        box.press(keys_for(bet))
    assert score(box, "true count") == (24, 24) and bets == {15, 40}
    running, decks = shoe_on(box)
    box.press(keys_for(math.floor(running / decks + 0.5))).press("7A")
    assert re.search(r": (\$15|2x\$40)$", box["correction"]["working"])
