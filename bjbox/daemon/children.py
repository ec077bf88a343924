"""Starts processes for the daemon, without ever forking it while it has pins.

A forked child has a copy of every descriptor until it runs its own program. lgpio turns a pin
round by closing its line and requesting it again, which fails with "GPIO busy" while such a copy
exists. So the forking is done by a small launcher, which starts before the first pin is opened.
"""

import atexit
import os
import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import NamedTuple

EXIT_SECONDS = 2.0


class Child(NamedTuple):
    connection: Connection
    """Reading from it raises EOFError once the child has died."""
    keep_alive: Connection
    """The launcher kills the child when this closes, as it does if the daemon dies."""

    def close(self) -> None:
        self.connection.close()
        self.keep_alive.close()


def start_child(module: str) -> Child:
    """Run `python -m module`, which calls `parent_connection`. Does not wait; may raise OSError."""
    command = b"\0".join(map(os.fsencode, [sys.executable, "-m", module]))
    connection, far_end = Pipe()
    watched, keep_alive = Pipe(duplex=False)
    with far_end, watched:
        request = [command], [far_end.fileno(), watched.fileno()]
        try:
            socket.send_fds(start_launcher().requests, *request)
        except ConnectionError:
            # Something has killed the launcher. A driver that this one fork upsets will recover.
            start_launcher().close()
            start_launcher.cache_clear()
            socket.send_fds(start_launcher().requests, *request)
    return Child(connection, keep_alive)


def parent_connection() -> Connection:
    """In a child, its end of `Child.connection`."""
    return Connection(int(sys.argv[1]))


class Launcher:
    def __init__(self) -> None:
        here = Path(__file__)
        self.requests, far_end = socket.socketpair()
        self.requests.setblocking(False)
        with far_end:
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-S", here.with_name("launcher.py"), str(far_end.fileno())],
                cwd=here.parents[2],  # so that the children import this very package
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[far_end.fileno()],
                # Ctrl-C is for the daemon, which then ends the rest. A new session would keep it
                # away too, but Linux shares the cores between sessions whatever their priorities.
                process_group=0,
            )
        atexit.register(self.close)

    def close(self) -> None:
        self.requests.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(EXIT_SECONDS)


@cache
def start_launcher() -> Launcher:
    """Call this before opening any pin. There is one launcher, until this process ends."""
    return Launcher()
