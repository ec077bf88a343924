"""Makes the box that a daemon starts with, from the configuration and what was saved."""

from collections.abc import Sequence
from random import Random, SystemRandom

from msgspec.structs import replace

from bjbox.blackjack import Table
from bjbox.blackjack.cards import DECK, Card
from bjbox.blackjack.shoe import stacked
from bjbox.config import Config
from bjbox.hardware.parts import Parts
from bjbox.ui.box import Box
from bjbox.ui.screen import Mode
from bjbox.ui.state import State


def open_box(
    config: Config,
    saved: State | None,
    mode: Mode | None = None,
    cards: Sequence[Card] = (),
    *,
    random: Random | None = None,
    can_power_off: bool = False,
) -> Box:
    """`cards` are laid on top of the next shoe. Only tests pass their own `random`."""
    state = saved or State(mode or _first_mode(config.parts))
    if mode and mode != state.mode:
        state = replace(state, mode=mode, overlay=None)
    box = Box(
        _laying(state, tuple(cards)) if cards else state,
        config.settings,
        size=(config.parts.lcd.columns, config.parts.lcd.rows),
        random=random or SystemRandom(),
        pinned=config.pinned,
        can_power_off=can_power_off,
    )
    stacked(DECK * box.settings.rules.decks, cards)  # refuse now, not at the first deal
    return box


def _first_mode(parts: Parts) -> Mode:
    return "play" if "0" in parts.keys else "quick" if parts.buttons.enabled else "advisor"


def _laying(state: State, cards: tuple[Card, ...]) -> State:
    """End the shoes in use after their present round, so that these cards come next."""

    def ending(table: Table | None) -> Table | None:
        return table and replace(table, shoe=replace(table.shoe, last_round=True))

    game = replace(state.play.game, table=ending(state.play.game.table))
    quick = replace(state.quick, table=ending(state.quick.table))
    return replace(state, play=replace(state.play, game=game), quick=quick, on_top=cards)
