"""The two drills that are done with real cards."""

import pytest

from bjbox.blackjack import Rules
from bjbox.strategy.counts import COUNTS
from bjbox.strategy.ramps import derived_ramp
from tests.trainer.learner import (
    both_lcds,
    count_of,
    every_count,
    keys_for,
    score,
    tells_nothing,
)

ROUND = "5 5 2 7 0 6 4 1 9 3 5 6 2"
FACES = "5527T64A93562"


@both_lcds
@every_count
def test_a_deck_is_checked_against_the_cards_set_aside(box, lcd, count):
    box = box(mode="trainer", toml=f'{lcd}advisor.count = "{count}"').press("5 A").wait(31)
    assert "31s" in box.text and tells_nothing(box)
    rest = 4 * count_of("A23456789TJQK", count) - count_of("5K72", count)
    box.press("A" + keys_for(rest) + "5 0 7 2 A")
    assert box.lcd[0].startswith("Right") and "31.5s" in box.text
    assert score(box, "real deck") == (1, 1)


@both_lcds
def test_a_miscounted_deck_is_told_its_count_across_restarts(box, lcd, tmp_path):
    box = box(mode="trainer", toml=lcd, state=tmp_path).press("5 A").wait(20).press("A")
    for key in "2A563C0A":
        box.restart().press(key)
    assert box.restart().lcd[0] == "It is -1, not +2" and "20.5s" in box.text
    assert score(box, "real deck") == (0, 1)
    assert "A=start" in box.press("A").text


@pytest.mark.parametrize(
    ("aside", "reason"),
    [("A", "Enter the cards"), ("55555", "A deck has four"), ("0" * 11, "10 cards at most")],
)
def test_cards_that_cannot_be_aside_are_refused(box, aside, reason):
    assert box(mode="trainer").press("5 A A 0A" + aside).lcd[0] == reason


def test_a_double_press_does_not_stop_the_clock_and_the_clock_goes_still(box):
    box = box(mode="trainer").press("5").tap("A").tap("A").wait(1)
    assert box.lcd[0].startswith("Count now")
    assert box.wait(300).watch(3) == ["Count now  300s+\nA=done  C=cancel"]


def table(box, toml="", **more):
    return box(mode="trainer", toml=toml, **more).press("6")


@both_lcds
@every_count
def test_a_table_hides_the_count_and_then_asks_for_it(box, lcd, count):
    box = table(box, f'{lcd}advisor.count = "{count}"', decks=2)
    running = count_of(FACES, count) - 4 * (count == "ko")
    level = running if count == "ko" else running // 1.75
    bet = 10 * derived_ramp(Rules(decks=2), COUNTS[count]).at(level).amount
    for key in (ROUND + "A" + keys_for(running) + "1DA" + keys_for(bet)).replace(" ", ""):
        box.press(key)
        assert tells_nothing(box) and box["cards_seen"] is None
        assert "RC" not in box.text and "TC" not in box.text
    assert score(box, "real table") == (3, 3) and box.lcd[0] == "Seen 64A93562"


@pytest.mark.parametrize(("typed", "right"), [("5", 0), ("5D", 1), ("6", 1), ("6D", 0)])
def test_decks_are_judged_to_half_a_deck(box, typed, right):
    box = table(box).press(f"{ROUND} A {keys_for(count_of(FACES))} {typed}A")
    assert score(box, "real table") == (1 + right, 2)


@pytest.mark.parametrize(("bet", "right"), [(40, 0), (60, 1), (80, 1), (100, 0)])
def test_the_bet_for_a_fair_guess_at_the_decks_is_right_too(box, bet, right):
    # +7 in 1.75 decks is +4, and in 2 decks +3.
    box = table(box, decks=2).press(f"{ROUND} A 7A 2A {bet}A")
    assert count_of(FACES) == 7 and score(box, "real table") == (2 + right, 3)


@both_lcds
def test_undo_a_restart_and_a_skipped_quiz_all_keep_the_count(box, lcd, tmp_path):
    box = table(box, lcd, state=tmp_path).press("5 5 0")
    assert "Undid T" in box.press("C").text
    box.restart().press("A C 6 ~# 1 ~# 4 A").restart().press("1A").restart()
    assert box.lcd[0] == "It is +3, not +1"
    assert box.press("A").lcd[0] == "Decks left?"


def test_keys_typed_as_for_the_advisor_give_the_same_count(box):
    box = table(box).press("# 0 6 D 0 B 4 7 A 0A")
    assert score(box, "real table") == (1, 1)


def test_ending_a_shoe_asks_first(box):
    box = table(box).press("5 ~D")
    assert box.lcd[0] == "End this shoe?"
    assert box.press("C").lcd[0] == "Seen 5"
    assert score(box.press("~D A 0 A *1A"), "real table") == (1, 1)
    assert box.press("C R A C").lcd[0] == "1 of 1 right"
    assert "1=Flash" in box.wait(3).text


def test_a_table_entered_by_tags_is_graded_by_hi_lo(box):
    box = table(box, 'advisor.entry = "tags"\nadvisor.count = "zen"').press("5 5 8 0")
    assert box.lcd[0] == "Seen LLZH" and box["count"] == "Hi-Lo"
    assert score(box.press("A 1A"), "real table") == (1, 1)


def test_a_shoe_can_be_entered_to_its_last_card(box):
    box = table(box, decks=1).press("123456789" * 4 + "0" * 16)
    assert box.press("5").lcd[0] == "No 5s left"
    assert score(box.press("A 0A 0A 10A"), "real table") == (3, 3)
