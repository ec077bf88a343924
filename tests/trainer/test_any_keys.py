"""Whatever is pressed and set, every screen fits, hides the count and goes still."""

import math
import re
from functools import cache
from random import Random

import msgspec
import pytest
from bjbox.ui.state import State

from bjbox.daemon.start import open_box
from bjbox.frame import KEYS
from bjbox.game.context import Pending
from bjbox.strategy.answers import answer
from bjbox.ui.trainer import TrainerScreens
from tests.harness import config_from
from tests.trainer.learner import SECRETS, both_lcds

solve = cache(answer)
SETTINGS = {
    "usual": "",
    "halves": 'advisor = {count = "halves", unit = 9999, bet = "factor"}\nrules.decks = 1',
    "ko": 'advisor.count = "ko"\nrules = {decks = 7, surrender = true, dealer_peeks = false}',
    "long": 'advisor = {count = "hi-opt-2", unit = 333}\ntrainer = {cards = 100, pace = 0.25}',
    "custom": """
        advisor = {count = "custom", tags = [-20, 19.25, 19.25, 20, 20, 19.25, 0.1, 0, 0, -20]}
        indices.custom = {"4 v 6 double" = 99, "A,A v A split" = -99, "20 v T surrender" = 5}
        rules = {decks = 8, surrender = true, double = "10-11"}
    """,
}
COACH = """
    table = {pace = 0, seats = 2, credit = 99999, ceiling = 999999}
    trainer = {coach = true, ask_count = 2}
    rules.surrender = true
"""


def look(box, now):
    while not (seen := box.look(now)).ready and seen.question:
        box.learn(seen.question, solve(seen.question))
    return seen


def press(box, key, now):
    try:
        box.press(key, now)
    except Pending as pending:
        box.learn(pending.question, solve(pending.question))
        press(box, key, now)


def wander(toml, mode, script, presses, random):
    """Check each screen on the way, and give the kinds of screen that were met."""
    config = config_from(toml)
    box, now, met = open_box(config, None, mode, random=random), 0.0, set()
    row = re.compile(rf"(?:(?![\\~])[ -}}♠♥♦♣]){{{config.parts.lcd.columns}}}")
    for place in range(presses):
        met.add(type(box.state.screen))
        key = script[place] if place < len(script) else random.choice([*KEYS, *"AAAAAB", "~D"])
        if box.state.overlay:
            key = "C" if mode == "play" else "4"
        press(box, key, now)
        assert msgspec.json.decode(msgspec.json.encode(box.state), type=State) == box.state
        for _ in range(7):
            seen = look(box, now)
            assert len(seen.frame.lcd) == config.parts.lcd.rows
            assert all(map(row.fullmatch, seen.frame.lcd)), seen.frame.lcd
            assert not any(getattr(seen.facts, secret) for secret in SECRETS)
            now += 1.5
        assert len(seen.keys) > 1
        if mode == "trainer" and random.random() < 0.2:
            now += 400
            assert look(box, now).redraw_at == math.inf
    return met


@both_lcds
@pytest.mark.parametrize("settings", SETTINGS)
def test_the_drills(lcd, settings):
    met, random = set(), Random(0)
    for script in ("11", "2", "3A", "4", "5AA1A5A", "65A1AA1AA"):
        met |= wander(lcd + SETTINGS[settings], "trainer", script, 40, random)
    assert met >= set(TrainerScreens.__args__)


@both_lcds
def test_the_coach(lcd):
    met = wander(lcd + COACH, "play", "9999A9999A9999A1A", 300, Random(0))
    assert {"Corrected", "CountCheck"} <= {kind.__name__ for kind in met}
