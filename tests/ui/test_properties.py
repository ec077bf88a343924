"""Seeded random play. The box is driven without its wires here, to get through many more keys."""

import msgspec
import pytest
from bjbox.ui.state import State
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bjbox.blackjack.cards import DECK
from scripts.soak.monkey import Monkey, check_screen
from tests.harness import TALL, config_from

EXTREMES = """
table = { seats = 4, credit = 999999, ceiling = 999999, cut_card = 100, pace = 0.1 }
advisor = { count = "halves", unit = 9999, play = "indices" }
trainer = { coach = true, ask_count = 2 }
"""
CONFIGS = {
    "default": config_from(),
    "tall": config_from(TALL + "table.seats = 3", surrender=True, resplit_aces=True),
    "extremes": config_from(EXTREMES, decks=1, dealer_peeks=False, blackjack_pays="6:5"),
    "tags": config_from('advisor = { entry = "tags", bet = "factor" }', decks=1),
}
MODES = ["play", "quick", "advisor", "trainer"]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("config", CONFIGS)
def test_no_keys_raise_or_overflow_a_row_and_a_restart_changes_nothing(config, mode):
    monkey = Monkey(CONFIGS[config], mode, seed=1)
    for _ in range(500):
        monkey.press(monkey.next_key(), check_screen)
        saved = msgspec.json.decode(msgspec.json.encode(monkey.box.game), type=State)
        assert saved == monkey.box.game
        assert Monkey(CONFIGS[config], None, saved=saved).at_rest() == monkey.at_rest()


@settings(max_examples=40)
@given(st.lists(st.sampled_from([*"1188005562379##ABD*R", "~B", "~C"]), max_size=40))
def test_undo_restores_each_earlier_state_exactly(keys):
    monkey = Monkey(config_from(decks=1, resplit_aces=True), "advisor")
    earlier = [(monkey.box.game, monkey.at_rest())]
    for key in keys:
        monkey.press(key)
        if monkey.box.game != earlier[-1][0]:
            earlier.append((monkey.box.game, monkey.at_rest()))
    for expected in reversed(earlier[:-1]):
        monkey.press("C")
        assert (monkey.box.game, monkey.at_rest()) == expected


@settings(max_examples=25)
@given(st.integers(), st.sampled_from(["exact", "indices"]))
def test_the_hole_card_never_affects_a_count_or_a_hint(seed, standard):
    config = config_from(f'advisor.play = "{standard}"\ntable.seats = 2', decks=1)
    monkey = Monkey(config, "play", seed=seed)
    for key in "999A999A1A1A":
        monkey.press(key)
    while monkey.box.game.play.table.hole is None:
        monkey.press("A")
    monkey.press("#")
    state = monkey.box.game
    table = state.play.game.table
    for card in set(table.shoe.cards) & set(DECK[::7]):
        others = tuple(table.hole if other == card else other for other in table.shoe.cards)
        swapped = replace(table, hole=card, shoe=replace(table.shoe, cards=others))
        play = replace(state.play, game=replace(state.play.game, table=swapped))
        assert Monkey(config, None, saved=replace(state, play=play)).at_rest() == monkey.at_rest()
