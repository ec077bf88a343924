"""`bjbox off`. A Pi's pins keep their level when a program is killed, and so do the displays."""

import logging
import time
from contextlib import closing
from pathlib import Path

import click

from bjbox import config as configuration
from bjbox.cli import options
from bjbox.errors import Refused
from bjbox.hardware.backend import PiBackend
from bjbox.hardware.board import Board
from bjbox.store.lock import daemon_is_running

PATIENCE_SECONDS = 30.0


@click.command()
@options.config_option
@options.state_option
def command(config_path: Path | None, folder: Path) -> None:
    """Switch off the LEDs, the buzzer and the displays. Parts out of reach are passed over."""
    parts = configuration.load(config_path).parts
    if daemon_is_running(folder):
        raise Refused("the box is running; `sudo systemctl stop bjbox` stops it and its outputs")
    try:
        backend = PiBackend(parts)
    except Refused:
        return  # Without lgpio the daemon never starts, so it has left nothing on.
    logging.getLogger("bjbox.hardware").addHandler(logging.NullHandler())
    with closing(Board(parts, backend)) as board:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not board.settled and time.monotonic() < deadline:
            time.sleep(0.01)
