"""Where the control socket is."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

NAME = "bjbox.sock"
LONGEST = 100
"""A socket's address holds 108 bytes on Linux and 104 on macOS."""


@contextmanager
def socket_address(folder: Path) -> Iterator[str]:
    """A path to the folder's socket that is short enough to bind or connect to."""
    if len(os.fsencode(folder / NAME)) <= LONGEST:
        yield str(folder / NAME)
        return
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield f"/proc/self/fd/{descriptor}/{NAME}"
    finally:
        os.close(descriptor)
