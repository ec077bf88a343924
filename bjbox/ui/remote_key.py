"""A key from a browser."""

from msgspec import Struct

from bjbox.frame import Key
from bjbox.game.commands import Mode


class RemoteKey(Struct, frozen=True, forbid_unknown_fields=True):
    """A key that may have been held up on its way, and so says what it was meant for."""

    key: Key
    position: int | None = None
    mode: Mode | None = None

    @property
    def typed_ahead(self) -> bool:
        """It was pressed without waiting for the last key's result, as real cards are."""
        return self.mode is not None and self.position is None
