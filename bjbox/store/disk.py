"""What is wrong with the disk, in words that name the fix."""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path

KERNEL_OPTIONS = Path("/proc/cmdline")
MOUNTS = Path("/proc/mounts")
OVERLAY_OPTIONS = ("overlayroot=tmpfs", "boot=overlay")
"""What raspi-config adds to the kernel's options, now and in its older versions."""
NEARLY_FULL = 1_000_000


def why_not_read(path: Path, error: Exception) -> str:
    if not os.access(path.parent, os.R_OK | os.X_OK):
        fix = "join its group with `sudo usermod -aG bjbox $USER` and log in again"
        return f"no permission to read {path.parent}; {fix}"
    if os.access(path, os.F_OK) and not os.access(path, os.R_OK):
        return f"no permission to read {path}; {_check_owner(path)}"
    return f"cannot read {path} ({_reason(error)}); check the path and the disk"


def why_not_written(path: Path, error: Exception) -> str:
    """SQLite has much the same words for several causes, so the disk itself is asked."""
    folder = path.parent
    full = getattr(error, "sqlite_errorname", "") == "SQLITE_FULL"
    full |= getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
    with suppress(OSError):
        if os.statvfs(folder).f_flag & os.ST_RDONLY:
            return f"cannot write {path}: the disk is read-only; check the card, and restart"
        for each in (folder, *folder.glob(f"{path.name}*")):
            if not os.access(each, os.W_OK):
                return f"no permission to write {each}; {_check_owner(each)}"
        if full or shutil.disk_usage(folder).free < NEARLY_FULL:
            return f"cannot write {path}: the disk is full; free some space"
    return f"cannot write {path} ({_reason(error)}); check the path and the disk"


def why_not_lasting(folder: Path) -> str | None:
    """With raspi-config's overlay file system on, every write succeeds and goes only to memory."""
    try:
        options, mounts = KERNEL_OPTIONS.read_text(), MOUNTS.read_text().splitlines()
    except OSError:
        return None
    kinds = {Path(point): kind for _, point, kind, *_ in map(str.split, mounts)}
    folder = folder.resolve()
    kind = next((kinds[each] for each in (folder, *folder.parents) if each in kinds), None)
    if kind == "overlay" and any(option in options for option in OVERLAY_OPTIONS):
        return (
            "the overlay file system is on, so nothing saved will survive a power-off; turn it off "
            "in `sudo raspi-config`, under Performance Options"
        )
    return None


def _check_owner(path: Path) -> str:
    return f"check its owner and mode with `ls -ld {path}`"


def _reason(error: Exception) -> object:
    return getattr(error, "strerror", None) or error
