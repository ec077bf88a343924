"""Checks a file's write-ahead log, by https://www.sqlite.org/fileformat2.html

SQLite drops every commit after a bad bit without a word, and applies any whole log that it finds
beside a file, even one that is older than the file. This module notices both.
"""

import struct
from collections.abc import Iterator
from pathlib import Path

from bjbox.store import header
from bjbox.store.format import PAGE_SIZE

LOG_HEADER, FRAME_HEADER = 32, 24
FRAME = FRAME_HEADER + PAGE_SIZE


def wal_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def index_of(path: Path) -> Path:
    return Path(f"{path}-shm")


class Wal:
    def __init__(self, path: Path) -> None:
        """`path` is the main file."""
        self.pages: dict[int, bytes] = {}
        """The committed pages, by number. They are newer than the main file's."""
        self.is_foreign = False
        """The log does not follow on from this file, so none of it may be used."""
        self.lost_commits = False
        """The log shows that something was saved which cannot be had back."""
        try:
            log = wal_of(path).read_bytes()
        except FileNotFoundError:
            return
        stamps = set()
        for commit in self._commits(log):
            self.pages |= commit
            stamps.add(header.stamp_in(commit.get(1, b"")))
        self._match(header.stamp_in(header.read(path)), {it for it in stamps if it is not None})

    def _match(self, in_file: int | None, in_log: set[int]) -> None:
        # A checkpoint that was cut short leaves the file with one of the log's own stamps.
        if in_file is None or not in_log or {in_file, header.stamp_after(in_file)} & in_log:
            return
        self.pages, self.is_foreign = {}, True
        self.lost_commits = max(in_log) > in_file

    def _commits(self, log: bytes) -> Iterator[dict[int, bytes]]:
        """The pages of each commit that SQLite would accept."""
        if len(log) < LOG_HEADER + FRAME:
            return
        order = ">" if log[3] & 1 else "<"
        sums, salt = _checksum(order, (0, 0), log[:24]), log[16:24]
        if sums != struct.unpack(">II", log[24:LOG_HEADER]):
            self.lost_commits = True
            return
        pages = {}
        for at in range(LOG_HEADER, len(log) - FRAME + 1, FRAME):
            labels, page = log[at : at + FRAME_HEADER], log[at + FRAME_HEADER : at + FRAME]
            number, ends_commit, frame_salt, *written = struct.unpack(">II8sII", labels)
            sums = _checksum(order, sums, labels[:8] + page)
            if frame_salt != salt or [*sums] != written:
                # A frame left over from before the last checkpoint has neither half of the salt.
                self.lost_commits = frame_salt[:4] == salt[:4] or frame_salt[4:] == salt[4:]
                return
            pages[number] = page
            if ends_commit:
                yield pages
                pages = {}


def _checksum(order: str, sums: tuple[int, int], data: bytes) -> tuple[int, int]:
    first, second = sums
    for one, other in struct.iter_unpack(f"{order}II", data):
        first = (first + one + second) & 0xFFFFFFFF
        second = (second + other + first) & 0xFFFFFFFF
    return first, second
