"""Saves the daemon's game. The box can go on playing when the file cannot be read or written."""

import logging
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from pathlib import Path
from typing import NamedTuple, Self

from msgspec.structs import replace

from bjbox.errors import Refused
from bjbox.record.entries import Entry
from bjbox.record.record import Records
from bjbox.store import disk, lock, rewrite
from bjbox.store.connection import FAILURES, is_damage
from bjbox.store.format import NAME
from bjbox.store.rows import NewerFormat
from bjbox.store.saved import Logged, Saved
from bjbox.store.saved_file import SavedFile, renumbered
from bjbox.store.unsaved import Unsaved
from bjbox.store.writer import Writer

log = logging.getLogger(__name__)

NEWER = ("Save is newer:", "upgrade bjbox")
UNREADABLE = ("Can't read the", "saved game")


class NotSaved(Exception):
    """The change is still only in memory. Saving it again later may work."""


class FailedSave(NamedTuple):
    after: int | None
    """The id of the entry that these follow, or None if the file could not be read."""
    state: Saved
    entries: list[Logged]


class Saver:
    """Owns a state folder, and migrates or repairs its file. One thread at a time may use it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self.saved: Saved | None = None
        """What the file holds."""
        self.news: list[tuple[str, str]] = []
        """Screens of two rows for the LCD, when something has happened to the file."""
        self.warning = disk.why_not_lasting(self.folder)
        self._path = self.folder / NAME
        self._lock = lock.claim(self.folder)
        self._writer: Writer | None = None
        self._logged = 0
        """The id of the last entry that is known to be saved."""
        self._waiting: FailedSave | None = None
        """The latest change, for as long as it could not be saved."""
        self._failed_after: int | None = None
        """The id of the last entry before a commit that failed."""
        self.unread: str | None = None
        """Why the file could not be read. It is None once the file has been read."""
        self._to_renew: SavedFile | None = None
        """The file as it was read, until it has been migrated or repaired."""
        self._gave_up: str | None = None
        with suppress(OSError):  # A repair or a restore that was killed leaves it behind.
            (self.folder / rewrite.DRAFT).unlink()
        if self.warning:
            log.warning("%s", self.warning)
            self.news.append(("Overlay is on:", "saves won't last"))
        try:
            self._read()
        except Refused as error:
            self.unread = str(error)
            self.news.append(NEWER if isinstance(error, NewerFormat) else UNREADABLE)
        with suppress(Refused, OSError):  # Each save tries again, and says what is wrong.
            self._renew()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._save_on_the_way_out()
        finally:
            self._disconnect()
            os.close(self._lock)

    def save(self, state: Saved, entries: Sequence[Entry]) -> Saved | None:
        """Save the game and its new entries, or raise NotSaved.

        After NotSaved, give the same entries again, followed by any new ones.

        This usually returns None. But if the file could not be read before and now can be, it
        returns the game from that file, which the caller must go on with instead of its own.
        """
        earlier, now = self._waiting.entries if self._waiting else [], int(time.time())
        timed = [*earlier, *(Logged(now, entry) for entry in entries[len(earlier) :])]
        try:
            resumed = self._try_to_save(state, timed)
        except NotSaved:
            self._waiting = FailedSave(None if self.unread else self._logged, state, timed)
            raise
        self._waiting = None
        return resumed

    def unsaved(self) -> Unsaved | None:
        """What the latest save could not write. Unlike the rest, any thread may call this."""
        waiting = self._waiting
        return Unsaved.of(*waiting) if waiting else None

    def abandon(self) -> None:
        """Drop what could not be saved, so that there is no last try on the way out."""
        self._waiting = None

    def checkpoint(self) -> bool:
        """Empty the write-ahead log into the file, and return whether that could be done."""
        try:
            return self._writer is None or self._writer.checkpoint()
        except FAILURES:
            return False

    def _try_to_save(self, state: Saved, entries: Sequence[Logged]) -> Saved | None:
        if self._gave_up:
            raise NotSaved(self._gave_up)
        try:
            if self.unread:
                return self._resume(state, entries)
            self._save(state, entries)
        except Refused as error:
            raise NotSaved(str(error)) from None
        except OSError as error:
            raise NotSaved(disk.why_not_written(self._path, error)) from None
        return None

    def _save_on_the_way_out(self) -> None:
        if self._waiting is None:
            return
        _, state, entries = self._waiting
        try:
            self._try_to_save(state, entries)
        except NotSaved as error:
            lost = f"the latest changes, with {len(entries):,} of the log's entries, are lost"
            log.error("stopped without saving, so %s: %s", lost, error)
        else:
            log.warning("saved everything on the way out")

    def _read(self) -> None:
        file = SavedFile.inside(self.folder)
        self.saved, self._logged = (file.saved, file.last) if file else (None, 0)
        self._to_renew = file if file and file.needs_rewriting else None

    def _resume(self, state: Saved, entries: Sequence[Logged]) -> Saved | None:
        """Try again to read a file that could not be read.

        A stand-in game was begun in the meantime. It is never written over the saved game, but its
        entries are added to the log.
        """
        self._read()
        resumed = None
        if self.saved:
            resumed, entries = _with_entries(self.saved, entries)
        try:
            self._save(resumed or state, entries)
        except Refused:
            self.saved = None
            raise
        self.unread = None
        if resumed:
            self.news.append(("The saved game", "is back"))
        return resumed

    def _save(self, state: Saved, entries: Sequence[Logged]) -> None:
        self._renew()
        if not self._commit(state, entries):
            self._to_renew = SavedFile(self._path)
            self._to_renew.rows.damaged = True
            self._renew(in_play=True)
            if not self._commit(state, entries):
                self._gave_up = f"{self.folder} damages new files; replace the card"
                raise Refused(self._gave_up)
        self.saved = state

    def _commit(self, state: Saved, entries: Sequence[Logged]) -> bool:
        """Returns False if the file turns out to be damaged."""
        try:
            if not self._path.exists():
                # There is no file yet, or it has been deleted. A connection that is still open
                # would go on writing to the deleted file.
                self._disconnect()
                rewrite.replace_file(self.folder, {}, ())
                if self._logged:
                    log.warning("%s was deleted, and its history is lost", self._path)
                    self.news += _damage_news(["the history"])
                    self._logged = 0
            if self._writer is None:
                file = SavedFile(self._path)
                if file.needs_rewriting:
                    return False
                self._writer = Writer(file)
            # A commit can report a failure and still have reached the disk. Any entries that it did
            # log must not be logged again.
            before = self._writer.logged if self._failed_after is None else self._failed_after
            self._failed_after = before = min(before, self._writer.logged)
            self._writer.commit(state, entries[self._writer.logged - before :])
            self._failed_after, self._logged = None, self._writer.logged
        except FAILURES as error:
            self._disconnect()
            if not is_damage(error):
                raise Refused(disk.why_not_written(self._path, error)) from None
            return False
        return True

    def _renew(self, *, in_play: bool = False) -> None:
        file = self._to_renew
        if file and self._path.exists() and (kept := rewrite.renew(self.folder, file)):
            # In play, the game is in memory and is about to be written again.
            losses = file.log_losses if in_play else file.losses
            lost = ", ".join(losses) or "nothing"
            log.warning("the saved data was damaged (lost: %s), and is kept as %s", lost, kept)
            self.news += _damage_news(losses)
        self._to_renew = None

    def _disconnect(self) -> None:
        if self._writer:
            self._writer.close()
        self._writer = None


def _with_entries(saved: Saved, entries: Sequence[Logged]) -> tuple[Saved, list[Logged]]:
    """The saved game with a stand-in game's entries counted, and those entries renumbered."""
    later = renumbered(saved.game.records, entries)
    records = reduce(Records.after, (each.entry for each in later), saved.game.records)
    return replace(saved, game=replace(saved.game, records=records)), later


def _damage_news(losses: list[str]) -> list[tuple[str, str]]:
    if len(losses) > 3:
        losses = [*losses[:2], f"and {len(losses) - 2} more"]
    return [("Damage! Lost:", loss) for loss in losses] or [("Save repaired:", "nothing is lost")]
