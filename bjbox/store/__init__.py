"""Saved data: one SQLite file with the game and the log. See docs/dev/storage.md.

format.py says what is stored, and parts.py cuts the game into small rows. A `Saver` commits the
rows that changed. A `SavedFile` reads a file of any version, damaged or not, and gives each
undamaged row in today's format.

A migration, a repair, a backup and a restore all do the same thing: they write those rows to a new
file, and then rename it into place (rewrite.py).

The rows' checksums do not cover the file's header or its write-ahead log, so header.py and wal.py
check those.
"""
