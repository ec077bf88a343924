"""Reads rows straight from a damaged file's pages, by https://www.sqlite.org/fileformat2.html

SQLite cannot reach a good page that lies behind a ruined header or a ruined branch of its tree.
Nothing read here is trusted: the caller checks each row against its checksum.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

from bjbox.store.format import PAGE_SIZE

TABLE_LEAF = b"\x0d"
MOST_IN_PAGE = PAGE_SIZE - 35
LEAST_IN_PAGE = (PAGE_SIZE - 12) * 32 // 255 - 23
LONGEST_ROW = 2**22
INTEGER_SIZES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0)
"""In bytes, for each serial type below those of blobs and text."""


class RawPages:
    """Pages are numbered from 1. A page in `newer`, from the write-ahead log, hides the file's."""

    def __init__(self, file: BinaryIO, newer: dict[int, bytes]) -> None:
        self._file, self._newer = file, newer
        in_file = os.fstat(file.fileno()).st_size // PAGE_SIZE + 1
        self.numbers = sorted({*range(1, in_file + 1), *self._newer})

    def rows(self, number: int) -> Iterator[list[object]]:
        """The rowid and the columns of each row on this page, with text as bytes."""
        page = self._page(number)
        if page[:1] != TABLE_LEAF:
            return
        cells = min(int.from_bytes(page[3:5]), PAGE_SIZE // 2)
        for pointer in range(8, 8 + 2 * cells, 2):
            with suppress(IndexError):
                yield self._row(page, int.from_bytes(page[pointer : pointer + 2]))

    def _page(self, number: int) -> bytes:
        try:
            offset = (number - 1) * PAGE_SIZE
            return self._newer.get(number) or os.pread(self._file.fileno(), PAGE_SIZE, offset)
        except OSError:  # A worn card can refuse one block and still give the rest.
            return b""

    def _row(self, page: bytes, at: int) -> list[object]:
        size, at = _varint(page, at)
        rowid, at = _varint(page, at)
        here = size
        if size > MOST_IN_PAGE:
            here = LEAST_IN_PAGE + (size - LEAST_IN_PAGE) % (PAGE_SIZE - 4)
            here = here if here <= MOST_IN_PAGE else LEAST_IN_PAGE
        record, following = page[at : at + here], page[at + here : at + here + 4]
        while len(record) < size <= LONGEST_ROW and (page := self._page(int.from_bytes(following))):
            following, record = page[:4], record + page[4:]
        return [rowid, *_columns(record)]


def _columns(record: bytes) -> Iterator[object]:
    header_ends, at = _varint(record, 0)
    start = header_ends
    while at < header_ends:
        serial, at = _varint(record, at)
        size = (serial - 12) // 2 if serial >= 12 else INTEGER_SIZES[serial]
        value, start = record[start : start + size], start + size
        yield value if serial >= 12 else 1 if serial == 9 else int.from_bytes(value, signed=True)


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where it ends. No row of ours has one that needs the ninth byte."""
    number = 0
    for end in range(at, at + 8):
        number = number << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            break
    return number, end + 1
