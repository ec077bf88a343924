"""Picking entries from the log, in little memory however long it is."""

from collections.abc import Callable, Collection, Iterator

from bjbox.record.entries import Decision, Entry, Guess
from bjbox.store.format import LogRow
from bjbox.store.rows import BATCH
from bjbox.store.saved import Logged
from bjbox.store.saved_file import RIGHT_ANSWER_KINDS, SavedFile, entry_of

EntryFilter = Callable[[Entry], bool]


def entries(
    file: SavedFile,
    kinds: Collection[str],
    wanted: EntryFilter = lambda entry: True,
    last: int | None = None,
) -> Iterator[Logged]:
    """In the order logged: all that are wanted, or only the last so many."""
    right = [RIGHT_ANSWER_KINDS[kind] for kind in kinds if kind in RIGHT_ANSWER_KINDS]
    return _search(file, [*kinds, *right], wanted, last)


def mistakes(file: SavedFile, wanted: EntryFilter, last: int | None) -> Iterator[Logged]:
    """As `entries`, but from among the wrong plays and answers."""

    def is_wanted(entry: Entry) -> bool:
        return wanted(entry) and isinstance(entry, Decision | Guess) and not entry.correct

    return _search(file, RIGHT_ANSWER_KINDS.keys(), is_wanted, last)


def _search(
    file: SavedFile, kinds: Collection[str], wanted: EntryFilter, last: int | None
) -> Iterator[Logged]:
    ids = range(1, file.last + 1)
    batches = [ids[start : start + BATCH] for start in range(0, len(ids), BATCH)]
    if last is None:
        rows: Iterator[LogRow] = (row for batch in batches for row in file.pick(batch, kinds))
    else:
        rows = _last_rows(file, batches, kinds, wanted, last)
    return (Logged(row.at, entry) for row in rows if (entry := entry_of(row)) and wanted(entry))


def _last_rows(
    file: SavedFile, batches: list[range], kinds: Collection[str], wanted: EntryFilter, last: int
) -> Iterator[LogRow]:
    """Searches back from the end and marks the rows, and then reads only those, going forward."""
    marks, found = bytearray(file.last + 1), 0
    newest_first = (row for batch in reversed(batches) for row in reversed(file.pick(batch, kinds)))
    for row in newest_first:
        if (entry := entry_of(row)) and wanted(entry):
            marks[row.id], found = True, found + 1
            if found == last:
                break
    for batch in batches:
        if True in marks[batch.start : batch.stop]:
            yield from (row for row in file.pick(batch, kinds) if marks[row.id])
