"""Makes the box that a daemon starts with, from the configuration and what was saved."""

from collections.abc import Sequence
from random import Random, SystemRandom

from msgspec.structs import replace

from bjbox.blackjack import Table
from bjbox.blackjack.cards import DECK, CardName
from bjbox.blackjack.shoe import stacked
from bjbox.config import Config
from bjbox.frame import PAD_KEYS
from bjbox.game.commands import Mode
from bjbox.game.engine import Engine
from bjbox.game.state.game import KEYPAD_MOVED, Game
from bjbox.hardware.parts import Parts
from bjbox.store.saved import Saved
from bjbox.ui.box import Box
from bjbox.ui.keymap import KEYMAPS, NUMBER_PAD


def open_box(
    config: Config,
    saved: Saved | None,
    mode: Mode | None = None,
    cards: Sequence[CardName] = (),
    *,
    random: Random | None = None,
    can_power_off: bool = False,
) -> Box:
    """`cards` are laid on top of the next shoe. Only tests pass their own `random`."""
    parts = config.parts
    saved = saved or Saved(Game(mode or _first_mode(parts)))
    mode = mode or (_first_mode(parts) if saved.mode_lost else None)
    if mode and mode != saved.game.mode:
        saved = Saved(replace(saved.game, mode=mode).moved_on(KEYPAD_MOVED))
    game = _with_cards_on_top(saved.game, tuple(cards)) if cards else saved.game
    engine = Engine(game, config.configured, random or SystemRandom())
    stacked(DECK * engine.settings.rules.decks, cards)  # refuse now, not at the first deal
    return Box(
        engine,
        saved.face,
        size=(parts.lcd.columns, parts.lcd.rows),
        keymap=NUMBER_PAD if parts.pad_alone else KEYMAPS[len(parts.keypad.columns)],
        key_names=PAD_KEYS if parts.pad_alone else {},
        can_power_off=can_power_off,
    )


def _first_mode(parts: Parts) -> Mode:
    return "play" if "0" in parts.keys else "quick" if parts.buttons.enabled else "advisor"


def _with_cards_on_top(game: Game, cards: tuple[CardName, ...]) -> Game:
    """End the shoes in use after their present round, so that these cards come next."""

    def ending(table: Table | None) -> Table | None:
        return table and replace(table, shoe=replace(table.shoe, last_round=True))

    game = game.with_play(table=ending(game.play.table))
    return replace(game, quick=ending(game.quick), on_top=cards)
