"""Saved data: one SQLite file with the game and the log. See docs/dev/storage.md.

How it works. format.py says what is stored, and parts.py cuts the game into small rows. A `Saver`
commits the rows that changed. A `SavedFile` reads a file of any version, damaged or not, and gives
every row that is whole in today's format. Writing those rows to a new file, which then takes the
old one's place, is all that a migration, a repair, a backup or a restore is (rewrite.py).
header.py and wal.py check the two things that the rows' own checksums do not cover.
"""
