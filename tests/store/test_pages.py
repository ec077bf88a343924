"""Rows read straight from the pages are those that SQLite wrote."""

import sqlite3
from contextlib import closing
from random import Random

from bjbox.store.format import PAGE_SIZE
from bjbox.store.pages import RawPages


def test_every_size_of_number_and_of_row(tmp_path):
    random, path = Random(0), tmp_path / "pages.db"
    numbers = [0, 1, 2, -1, 127, 128, 2**14, 2**23, 2**31, 2**47, -(2**62)]
    # On both sides of where a row spills into a second page, and into a third.
    sizes = [0, 1, 57, 58, *range(PAGE_SIZE - 50, PAGE_SIZE), *range(8130, 8170), 20_000]
    rows = [
        [2**14 - 60 + place, random.choice(numbers), random.randbytes(size)]
        for place, size in enumerate(sizes)
    ]
    rows = [[place, number, b""] for place, number in enumerate(numbers, start=120)] + rows
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(f"PRAGMA page_size = {PAGE_SIZE}")
        database.execute("CREATE TABLE rows (number, data)")
        database.executemany("INSERT INTO rows (rowid, number, data) VALUES (?, ?, ?)", rows)
    with path.open("rb") as file:
        pages = RawPages(file, {})
        found = [row for number in pages.numbers for row in pages.rows(number)]
    assert [row for row in rows if row not in found] == []
