"""The first hundred bytes of the file, by https://www.sqlite.org/fileformat2.html

They have no checksum, and SQLite obeys them. One bad bit can make it refuse every write, or take
a page of rows for a page of its own bookkeeping.
"""

from pathlib import Path
from random import randrange

from bjbox.store.format import PAGE_SIZE

SIZE = 100
FIXED = {
    0: b"SQLite format 3\0" + PAGE_SIZE.to_bytes(2),
    20: bytes([0, 64, 32, 32]),  # No bytes are reserved on a page, and rows spill as usual.
    44: (4).to_bytes(4),  # The schema's format.
    52: (0).to_bytes(4) + (1).to_bytes(4),  # No auto-vacuum, and text in UTF-8.
    64: (0).to_bytes(4),  # No incremental vacuum.
}
"""What every file of bjbox's holds, by offset."""
JOURNAL_MODES = (b"\1\1", b"\2\2")

# Each commit writes a stamp, the next number of a series, as the header's application id. A
# write-ahead log belongs to a file only if its stamps follow on from the file's, which SQLite does
# not check. Stamps are multiples of a prime, so one with a bad bit is seen to be no stamp.
STAMP_STEP = 251
STAMPS = 2**23


def read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(SIZE)


def is_sound(header: bytes) -> bool:
    as_fixed = all(header.startswith(data, offset) for offset, data in FIXED.items())
    first_free_page, free_pages = any(header[32:36]), any(header[36:40])
    return as_fixed and header[18:20] in JOURNAL_MODES and first_free_page == free_pages


def stamp_in(header: bytes) -> int | None:
    """None if it is damaged. It is 0 in a file that has never been stamped."""
    stamp = int.from_bytes(header[68:72])
    return stamp if is_sound(header) and stamp % STAMP_STEP == 0 else None


def first_stamp() -> int:
    """Each new file starts at a random stamp, so that another file's log will not match it."""
    return randrange(STAMPS) * STAMP_STEP


def stamp_after(stamp: int) -> int:
    return (stamp // STAMP_STEP + 1) % STAMPS * STAMP_STEP
