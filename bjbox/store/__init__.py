"""Saved data: one SQLite file with the box's state and the log. See docs/storage.md."""

from bjbox.store.lock import daemon_is_running

__all__ = ["daemon_is_running"]
