"""Replacing a small file, so that a power cut leaves either the old one or the new."""

import os
import stat
import tempfile
from pathlib import Path


def replace_file(path: Path, data: bytes, mode: int = 0o644, group: int = -1) -> None:
    """A file that exists keeps its owner and its mode. A link stays a link."""
    path, owner = path.resolve(), -1
    if path.exists():
        old = path.stat()
        mode = stat.S_IMODE(old.st_mode)
        if os.geteuid() == 0:
            owner, group = old.st_uid, old.st_gid
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            os.fchown(descriptor, owner, group)
            os.fchmod(descriptor, mode)
            file.write(data)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    sync(path.parent)


def sync(path: Path) -> None:
    """Wait until a file, or a folder's list of names, is on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
