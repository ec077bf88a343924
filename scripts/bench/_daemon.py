"""`bjbox run --mock` in a process of its own, saying when its first screen is on the LCD."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

# It runs in the daemon's process, so it imports nothing that the daemon would not.
WATCHED = """
import sys, threading, time
from bjbox import cli
from bjbox.hardware.board import Board

def watch(board):
    while not (board._frame.lcd and board.settled):
        time.sleep(0.002)
    print(flush=True)

def open_and_watch(board, *args, start=Board.__init__):
    start(board, *args)
    threading.Thread(target=watch, args=[board]).start()

Board.__init__ = open_and_watch
cli.main()
"""


@contextmanager
def started(folder: Path) -> Iterator[tuple[psutil.Process, float]]:
    """The process, and the seconds from launching it to a whole screen."""
    command = [sys.executable, "-c", WATCHED, "run", "--mock", "--state", str(folder)]
    began = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as daemon:
        try:
            assert daemon.stdout and daemon.stdout.readline(), "the daemon did not start"
            yield psutil.Process(daemon.pid), time.monotonic() - began
        finally:
            daemon.terminate()
