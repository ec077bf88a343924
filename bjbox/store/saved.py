"""What a daemon saves, as the game's own values."""

from typing import NamedTuple

from msgspec import Struct

from bjbox.game.state.game import Game
from bjbox.record.entries import Entry
from bjbox.store.receipts import Receipts


class Saved(Struct, frozen=True):
    game: Game
    face: bytes = b""
    """The LCD's open screens, as JSON that only `ui` reads. The game does not depend on it."""
    receipts: Receipts = Receipts()
    mode_lost: bool = False
    """Damage took the mode, so the box starts in the one that suits its keys."""


class Logged(NamedTuple):
    at: int
    """Seconds since 1970 by the box's clock, which may have been wrong."""
    entry: Entry
