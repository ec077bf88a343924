"""Picking entries from the log, in little memory however long it is."""

from collections.abc import Callable, Collection, Iterator
from itertools import islice

from bjbox.record.entries import Entry
from bjbox.store.saved import Logged
from bjbox.store.saved_file import SavedFile, entry_of


def entries(
    file: SavedFile,
    kinds: Collection[str],
    wanted: Callable[[Entry], bool] = lambda entry: True,
    last: int | None = None,
) -> Iterator[Logged]:
    """In the order logged: all that are wanted, or only the last so many."""

    def after(id: int) -> Iterator[Logged]:
        for row in file.log(max(0, id)):
            if row.kind in kinds and (entry := entry_of(row)) and wanted(entry):
                yield Logged(row.at, entry)

    if last is None:
        return after(0)
    rows, end = 4 * last, file.last
    while (found := sum(1 for _ in after(end - rows))) < last and rows < end:
        rows *= 4
    return islice(after(end - rows), max(0, found - last), None)
