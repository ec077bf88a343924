"""Whatever is pressed and set, every screen fits, hides the count and goes still."""

from random import Random

import pytest

from bjbox.frame import KEYS
from bjbox.ui.face import all_screens
from scripts.soak.monkey import Monkey, check_screen
from tests.harness import config_from
from tests.trainer.learner import SECRETS, both_lcds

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


def screens_in(module):
    return {kind.__name__ for kind in all_screens() if module in kind.__module__}


def wander(toml, mode, script, presses, random):
    """Check each screen on the way, and give the names of the screens that were met."""
    config, met = config_from(toml), set()
    monkey = Monkey(config, mode, seed=random.random())
    box = monkey.box

    def check(frame, lcd):
        check_screen(frame, lcd)
        assert not any(getattr(monkey.snapshot.status, secret) for secret in SECRETS)
        assert mode == "play" or not monkey.snapshot.status.advice
        assert not (
            monkey.snapshot.status.correction
            and monkey.snapshot.status.correction.values
            and mode == "play"
        )

    for place in range(presses):
        met.add(type(box.face.top).__name__)
        key = script[place] if place < len(script) else random.choice([*KEYS, *"AAAAAB", "~D"])
        if box.face.menus:
            key = "4" if box.menu_is_open and mode == "trainer" else "C"
        monkey.press(key, check)
        assert len(monkey.snapshot.keys) > 1
        if mode == "trainer" and random.random() < 0.2 and not box.face.menus:
            assert monkey.at_rest()[0], "the LCD goes still"
    return met


@both_lcds
@pytest.mark.parametrize("settings", SETTINGS)
def test_the_drills(lcd, settings):
    met, random = set(), Random(0)
    for script in ("11", "2", "3A", "4", "5AA1A5A", "65A1AA1AA"):
        met |= wander(lcd + SETTINGS[settings], "trainer", script, 40, random)
    for script in ("02A9A#A", "0399A", "3A#99A###", "04", "06"):
        met |= wander(lcd + SETTINGS[settings], "trainer", script, 15, random)
    assert met >= screens_in("ui.trainer") - screens_in("exam") - {"EndShoe"}


@both_lcds
def test_the_test(lcd):
    """With no indices and a ramp of its own, the solver has little to work out."""
    toml = 'advisor = {indices = 0, count = "halves", ramp = "999 2x9999"}\ntable.pace = 0\n'
    toml += "rules = {decks = 1, surrender = true}\ntrainer.test_shoes = 3"
    random, met = Random(0), set()
    for script in ("089999#A", "08C", "081A" + "BBBA1A" * 12):
        met |= wander(lcd + toml, "trainer", script, 150, random)
    assert met >= screens_in("exam")


@both_lcds
def test_the_coach(lcd):
    met = wander(lcd + COACH, "play", "9999A9999A9999A1A", 300, Random(0))
    assert {"Corrected", "CountCheck"} <= met
