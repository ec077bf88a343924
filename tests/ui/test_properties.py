"""Seeded random play. The box is driven without its wires here, to get through many more keys."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bjbox.blackjack.cards import DECK
from bjbox.daemon.start import open_box
from bjbox.frame import KEYS
from bjbox.game.commands import Switch
from scripts.soak.checks import check_each_command
from scripts.soak.monkey import Monkey, check_screen, random_command
from tests.harness import TALL, config_from

EXTREMES = """
table = { seats = 4, computers = 3, credit = 999999, ceiling = 999999, cut_card = 100, pace = 0.1 }
advisor = { count = "halves", unit = 9999, play = "indices" }
trainer = { coach = true, ask_count = 2, grade_bets = true }
"""
CONFIGS = {
    "default": config_from(),
    "tall": config_from(TALL + "table.seats = 3", surrender=True, resplit_aces=True),
    "extremes": config_from(EXTREMES, decks=1, dealer_peeks=False, blackjack_pays="6:5"),
    "tags": config_from('advisor = { entry = "tags", bet = "factor" }', decks=1),
    "seats": config_from("advisor = { seats = 3, mine = [2] }", decks=1, surrender=True),
    "3x4": config_from("keypad.columns = [12, 16, 20]\ntable.seats = 2", surrender=True),
}
MODES = ["play", "quick", "advisor", "trainer"]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("config", CONFIGS)
def test_no_keys_raise_or_overflow_a_row_and_a_restart_changes_nothing(config, mode):
    monkey = Monkey(CONFIGS[config], mode, seed=1)
    for _ in range(300):
        monkey.press(monkey.next_key(), check_screen)
        assert Monkey(CONFIGS[config], None, saved=monkey.saved).at_rest() == monkey.at_rest()


@pytest.mark.parametrize("config", ["default", "tall", "extremes", "3x4"])
def test_keys_and_commands_in_any_order_fit_the_lcd_and_conserve_money_and_cards(config):
    monkey = Monkey(CONFIGS[config], "play", seed=2)
    check_each_command(monkey.box.engine)
    for _ in range(400):
        monkey.send(random_command(monkey.random, monkey.snapshot.status), check_screen)
        monkey.press(monkey.next_key(), check_screen)
        if monkey.box.engine.game.mode != "play":
            monkey.send(Switch("play"))
    assert monkey.box.engine.game.records.totals.net.steps


def test_no_mashing_of_keys_makes_a_new_game():
    """Every key is as likely as any other, held or not, with no regard for what is on offer."""
    keys = [*KEYS, "~#", "~A", "~C"]
    for seed in range(100):
        box, random, now = open_box(CONFIGS["default"], None, random=Random(seed)), Random(seed), 0
        # The solver is down, since grading would take all of the test's time.
        for key in [*"500A10A", *random.choices(keys, k=400)]:
            box.engine.advance(now := now + 100, solver_is_down=True)
            box.catch_up(now)
            box.press(key, now)
            box.engine.start_clocks(now)
            box._timeline.advance(now)
            assert box.engine.game.wiped is None


@settings(max_examples=40)
@given(st.lists(st.sampled_from([*"1188005562379##ABD*R", "~B", "~C"]), max_size=40))
def test_undo_restores_each_earlier_state_exactly(keys):
    monkey = Monkey(config_from(decks=1, resplit_aces=True), "advisor")

    def keys_of(monkey):
        return monkey.box.engine.game.advisor.inputs if monkey.box.engine.game.advisor else ()

    def now():
        lcd, status, labels = monkey.at_rest()
        return keys_of(monkey), lcd, replace(status, position=0), labels

    earlier = [now()]
    for key in keys:
        monkey.press(key)
        if keys_of(monkey) != earlier[-1][0]:
            earlier.append(now())
    for expected in reversed(earlier[:-1]):
        monkey.press("C")
        assert now() == expected


@settings(max_examples=25)
@given(st.integers(), st.sampled_from(["exact", "indices"]))
def test_the_hole_card_never_affects_a_count_or_a_hint(seed, standard):
    config = config_from(f'advisor.play = "{standard}"\ntable.seats = 2', decks=1)
    monkey = Monkey(config, "play", seed=seed)
    for key in "999A999A1A1A":
        monkey.press(key)
    while monkey.box.engine.game.play.table.hole is None:
        monkey.press("A")
    monkey.press("#")
    table = monkey.box.engine.game.play.table
    for card in set(table.shoe.cards) & set(DECK[::7]):
        others = tuple(table.hole if other == card else other for other in table.shoe.cards)
        swapped = replace(table, hole=card, shoe=replace(table.shoe, cards=others))
        saved = replace(monkey.saved, game=monkey.box.engine.game.with_play(table=swapped))
        assert Monkey(config, None, saved=saved).at_rest() == monkey.at_rest()
