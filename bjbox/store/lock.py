"""Allows one daemon for each state folder.

The folder itself is locked, not a file in it, so this works on a read-only disk too.
"""

import fcntl
import os
import time
from pathlib import Path

from bjbox.errors import Refused

TRIES = 5


def claim(folder: Path) -> int:
    """Returns a descriptor that holds the lock until it is closed, or its process dies."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    except OSError as error:
        raise Refused(
            f"cannot use {folder} for saved data ({error.strerror}); "
            "give --state a folder that you can write to"
        ) from None
    # Someone who is only asking `daemon_is_running` holds the lock for an instant.
    for _ in range(TRIES):
        if _lock(descriptor, fcntl.LOCK_EX):
            return descriptor
        time.sleep(0.02)
    os.close(descriptor)
    raise Refused(f"bjbox is already running on {folder}; stop it first, or give another --state")


def daemon_is_running(folder: Path) -> bool:
    try:
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    except OSError:
        return False
    try:
        return not _lock(descriptor, fcntl.LOCK_SH)
    finally:
        os.close(descriptor)


def _lock(descriptor: int, kind: int) -> bool:
    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
