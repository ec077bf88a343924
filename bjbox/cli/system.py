"""The programs of the Pi that `bjbox setup` and the doctor run."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from bjbox.errors import Refused


def run(*command: str) -> str:
    """What it printed. If it fails, Refused has its last line."""
    # A user's PATH may lack the folders of administrators' programs, such as iw.
    path = os.pathsep.join((os.environ.get("PATH", os.defpath), "/usr/sbin", "/sbin"))
    try:
        done = subprocess.run(
            command,
            env=os.environ | {"PATH": path, "LC_ALL": "C"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )
    except FileNotFoundError:
        raise Refused(f"{command[0]} is not installed; it comes with Raspberry Pi OS") from None
    if done.returncode:
        lines = (done.stderr.strip() or done.stdout.strip() or "no reason given").splitlines()
        raise Refused(f"`{' '.join(command)}` failed: {lines[-1]}")
    return done.stdout.strip()


@contextmanager
def service_stopped() -> Iterator[None]:
    """The daemon holds the parts, so it must stop. It runs again however the block ends."""
    state = run("systemctl", "show", "--value", "--property=ActiveState", "bjbox.service")
    try:
        run("systemctl", "stop", "bjbox.service")
        yield
    finally:
        if state in ("active", "activating"):
            start_service()


def start_service() -> None:
    """Returns when the daemon is ready, and at once if it is running already."""
    try:
        run("systemctl", "start", "bjbox.service")
    except Refused:
        raise Refused("the box did not start; `journalctl -u bjbox -e` says why") from None
