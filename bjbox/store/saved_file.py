"""What a file holds, in today's format and as the game's own values. Reading never changes it."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Self

import msgspec
from msgspec.structs import replace

from bjbox.errors import Refused
from bjbox.game.state.game import Game
from bjbox.record.entries import Decision, Entry, Guess, Played
from bjbox.record.record import Records
from bjbox.store import disk, parts, version_1, version_2
from bjbox.store.codec import UNREADABLE, pack, unpack
from bjbox.store.format import LOST, NAME, VERSION, LogRow, StateRow, inflated
from bjbox.store.parts import CONTENTS, SavedParts
from bjbox.store.rows import StoredRows
from bjbox.store.saved import Logged, Saved
from bjbox.store.unsaved import Unsaved

MIGRATIONS = [version_1, version_2]
"""From version 1 onward. Each turns the rows of its version into those of the next."""
RIGHT_ANSWER_KINDS = {"decision": "right decision", "guess": "right guess"}
"""Right answers have kinds of row of their own, so that a search for mistakes can skip them."""
LOG_KINDS = ("round", "finish", "test", *RIGHT_ANSWER_KINDS, *RIGHT_ANSWER_KINDS.values())
_ENTRIES: msgspec.json.Decoder[Entry] = msgspec.json.Decoder(Entry)


class SavedFile:
    def __init__(self, path: Path, unsaved: Unsaved | None = None) -> None:
        """With `unsaved`, the file is read as if the daemon had managed to save that too."""
        self.rows = StoredRows(path.absolute())
        self._lost_ids: set[int] = set()
        self.state: dict[str, StateRow] = self.rows.state
        self._upgrades = []
        """Each migration that the log needs, with the state as that migration found it."""
        for migration in MIGRATIONS[self.rows.version - 1 :]:
            self._upgrades.append((migration, self.state))
            self.state = migration.upgraded_state(self.state, self.rows.last)
        self.parts = _parts_in(self.state)
        self._unsaved_log: list[LogRow] = []
        if unsaved:
            self._add(unsaved)

    @classmethod
    def inside(cls, folder: Path, unsaved: Unsaved | None = None) -> Self | None:
        """None if nothing has been saved there yet."""
        try:
            (folder / NAME).stat()
        except FileNotFoundError:
            if unsaved is None:
                return None
        except OSError as error:
            raise Refused(disk.why_not_read(folder / NAME, error)) from None
        return cls(folder / NAME, unsaved)

    @property
    def last(self) -> int:
        """The id of the last entry in the log."""
        return self.rows.last + len(self._unsaved_log)

    @property
    def is_empty(self) -> bool:
        return not self.state and not self.last

    @property
    def needs_rewriting(self) -> bool:
        return self.rows.damaged or self.rows.version < VERSION

    @property
    def game(self) -> Game:
        """The game without its records, since working those out can mean reading the whole log."""
        return parts.saved_from(self.parts, Records()).game

    @cached_property
    def saved(self) -> Saved | None:
        return None if self.is_empty else parts.saved_from(self.parts, self._records())

    @property
    def counted(self) -> int:
        """The id of the last entry that the stored records include."""
        stamps = (self.state[name].logged for name in self.parts if parts.follows_from_log(name))
        return max(stamps, default=0)

    @property
    def losses(self) -> list[str]:
        """What the damage found so far has cost, the worst first, each to fit an LCD row."""
        missing = self.rows.missing
        if self.rows.version == 1:
            losses = [version_1.LOSSES[name] for name in version_1.LOSSES if name in missing]
        else:
            losses = parts.in_words(missing)
        if self.rows.damaged and not self.state:
            losses = ["banks and games"]
        return losses + ["the last keys"] * self.rows.went_back + self.log_losses

    @property
    def lost_entries(self) -> int:
        """How many have been found missing so far."""
        return len(self._lost_ids)

    @property
    def log_losses(self) -> list[str]:
        lost = self.lost_entries
        return [f"{lost:,} log entr{'y' if lost == 1 else 'ies'}"] if lost else []

    @property
    def damage(self) -> str:
        return f"{self.rows.path} is damaged (lost: {', '.join(self.losses) or 'nothing'})"

    def check(self) -> bool:
        """Read every row, and return whether any is damaged."""
        deque(self.log(), maxlen=0)
        self.rows.check_structure()
        return self.rows.damaged

    def log(self, after: int = 0) -> Iterator[LogRow]:
        """A row for every id: where one is damaged, a row that says so."""
        rows = self.rows.log(after)
        for migration, state in self._upgrades:
            rows = migration.upgraded_log(rows, state)
        for row in rows:
            yield from self._lost(range(after + 1, row.id))
            yield row
            after = row.id
        yield from self._lost(range(after + 1, self.rows.last + 1))
        yield from (row for row in self._unsaved_log if row.id > after)

    def pick(self, ids: range, kinds: Collection[str]) -> list[LogRow]:
        """The rows of these kinds among a batch of ids. The others may not even be read."""
        rows = None
        # Entries have needed no upgrade since version 2.
        if self.rows.version > 1 and not self.rows.damaged and ids[-1] <= self.rows.last:
            rows = self.rows.batch(ids, skipping=[it for it in LOG_KINDS if it not in kinds])
        if rows is None:
            rows = [*islice(self.log(ids[0] - 1), len(ids))]
        return [row for row in rows if row.kind in kinds]

    def _add(self, unsaved: Unsaved) -> None:
        entries = [Logged(at, unpack(data, Entry)) for at, data in unsaved.entries]
        if unsaved.after is None and not self.is_empty:
            # The daemon could not read the file and began a new game, which it will drop for this.
            self._unsaved_log = log_rows(self.last, renumbered(self._records(), entries))
            return
        # The daemon may have saved some of these since it was asked.
        self.rows.last = min(self.rows.last, unsaved.after or 0)
        self._unsaved_log = log_rows(self.rows.last, entries)
        unknown = {
            f"unread/{name}" if name in unsaved.state else name: row.data
            for name, row in self.state.items()
            if name not in self.parts and name != CONTENTS
        }
        data = unknown | unsaved.state
        data[CONTENTS] = pack(sorted(data))
        self.state = {name: StateRow(name, self.last, data[name]) for name in data}
        self.parts = _parts_in(self.state)

    def _lost(self, ids: range) -> Iterator[LogRow]:
        self._lost_ids.update(ids)
        return (LogRow(id, 0, LOST, b"") for id in ids)

    def _records(self) -> Records:
        """The stored records, brought up to date with the entries logged since they were stored.

        If a part of them is missing, it is counted again from the start of the log.
        """
        kept = {name: part for name, part in self.parts.items() if parts.follows_from_log(name)}
        listed = unpack(self.state[CONTENTS].data) if CONTENTS in self.state else None
        if listed is None or {*filter(parts.follows_from_log, listed)} - kept.keys():
            counted = self.counted
            rebuilt = count(Records(), (row for row in self.log() if row.id <= counted))
            kept = parts.of_records(rebuilt) | kept
        return count(parts.records_from(kept), self.log(self.counted))


def _parts_in(state: dict[str, StateRow]) -> SavedParts:
    found: SavedParts = {}
    for name, row in state.items():
        with suppress(*UNREADABLE):
            if kind := parts.type_of(name):
                found[name] = unpack(row.data, kind)
    return found


def log_rows(after: int, entries: Iterable[Logged]) -> list[LogRow]:
    numbered = enumerate(entries, start=after + 1)
    return [LogRow(id, at, _kind_of(entry), pack(entry)) for id, (at, entry) in numbered]


def with_right_kind(row: LogRow) -> LogRow:
    """Give a right answer its own kind of row. Releases up to 0.2.0 did not."""
    entry = entry_of(row) if row.kind in RIGHT_ANSWER_KINDS else None
    return row._replace(kind=_kind_of(entry)) if entry else row


def _kind_of(entry: Entry) -> str:
    kind = str(entry.__struct_config__.tag)
    is_right = isinstance(entry, Decision | Guess) and entry.correct
    return RIGHT_ANSWER_KINDS[kind] if is_right else kind


def renumbered(records: Records, entries: Iterable[Logged]) -> list[Logged]:
    """Take the entries of a new game, and number its rounds to follow those in `records`."""
    played = records.totals.net.steps
    return [
        Logged(at, replace(it, number=it.number + played) if isinstance(it, Played) else it)
        for at, it in entries
    ]


def entry_of(row: LogRow) -> Entry | None:
    """None for a row that was lost, or that this version does not know."""
    try:
        return _ENTRIES.decode(inflated(row.data))
    except UNREADABLE:
        return None


def count(records: Records, rows: Iterable[LogRow]) -> Records:
    for entry in filter(None, map(entry_of, rows)):
        # A lost round still counts as played, or a later one would be given a number already used.
        while isinstance(entry, Played) and records.totals.net.steps < entry.number - 1:
            totals = replace(records.totals, net=records.totals.net.plus(0))
            records = replace(records, totals=totals)
        records = records.after(entry)
    return records
