"""What a daemon has failed to save. A backup or a report fetches it and adds it to the file's."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from bjbox.store import parts
from bjbox.store.codec import pack
from bjbox.store.saved import Logged, Saved


class Unsaved(Struct, frozen=True):
    after: int | None
    """The id of the file's entry that these follow. None if the daemon could not read the file."""
    state: dict[str, bytes]
    """The data of every state row, by name."""
    entries: list[tuple[int, bytes]]
    """The time and the data of each."""

    @classmethod
    def of(cls, after: int | None, state: Saved, entries: Sequence[Logged]) -> Self:
        every_part = parts.of_game(state) | parts.of_records(state.game.records)
        data = {name: pack(part) for name, part in every_part.items()}
        return cls(after, data, [(at, pack(entry)) for at, entry in entries])
