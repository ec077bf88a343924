"""What the commands that read or replace the saved data share."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cache, lru_cache, wraps
from pathlib import Path

import click

from bjbox import config as configuration
from bjbox.blackjack.money import Cents, dollars
from bjbox.cli import options
from bjbox.errors import Refused
from bjbox.game.play.people import named
from bjbox.game.state.game import Game
from bjbox.game.state.seating import Seating
from bjbox.plurals import plural
from bjbox.record.entries import PlayerId
from bjbox.record.record import Records
from bjbox.store import lock, recover
from bjbox.store.saved_file import SavedFile


class Report:
    """The record in a state folder, with the names and the currency to tell it in."""

    def __init__(self, config_path: Path | None, folder: Path, player: str | None = None) -> None:
        configured = configuration.load(config_path).configured
        self.folder = folder
        self.file, self._doubt = file_with_unsaved(self.folder)
        self.game = self.file.game if self.file else Game("play")
        self._table = configured.in_force(self.game.overrides).table
        # A long export asks for the same few of these over and over.
        self.name, self.money = cache(self.game.name), lru_cache(maxsize=4096)(self._money)
        self.player = None if player is None else self._player_called(player)

    @property
    def records(self) -> Records:
        return self.file.saved.game.records if self.file and self.file.saved else Records()

    def _money(self, amount: Cents, *, signed: bool = False) -> str:
        return dollars(amount, signed=signed, currency=self._table.currency)

    def finish(self, missing: str | None = None) -> None:
        """Damage is told last, once all that can be read has been printed."""
        sys.stdout.flush()
        if self._doubt:
            click.echo(f"bjbox: {self._doubt}", err=True)
        if self.file and self.file.rows.damaged:
            said = f"{self.file.damage}, so {missing}" if missing else self.file.damage
            raise Refused(f"{said}; the rest is shown, and `bjbox recover` repairs the file")
        if self.file and recover.set_aside(self.folder):
            note = f"an older record is set aside in {self.folder}; `bjbox recover` brings it back"
            click.echo(f"bjbox: {note}", err=True)
        elif missing:
            click.echo(f"bjbox: {missing}, lost to earlier damage", err=True)

    def _player_called(self, name: str) -> PlayerId:
        seated = Seating(self.game.play.for_money, self._table).states
        known = sorted({*self.game.known, *seated, *self.records.players})
        if (player := named(self.game, name)) and player in known:
            return player
        names = ", ".join(map(self.game.name, known))
        raise Refused(f"no player is called {name!r}; use one of {names}")


def with_report(command: Callable[..., None]) -> Callable[..., None]:
    """Add --player, --config and --state, and pass the command the `report` that they give."""

    @click.option("--player", metavar="NAME", help="Only this player's: a name, or P2.")
    @options.config_option
    @options.state_option
    @wraps(command)
    def run(config_path: Path | None, folder: Path, player: str | None, **others: object) -> None:
        command(report=Report(config_path, folder, player), **others)

    return run


def file_with_unsaved(folder: Path) -> tuple[SavedFile | None, str | None]:
    """The file, with whatever a running box has not been able to save in it.

    If the box cannot be asked about that, the second value is a sentence that says so.
    """
    unsaved = doubt = None
    if lock.daemon_is_running(folder):
        from bjbox.remote.client import unsaved_by  # Only then is asyncio worth loading.

        try:
            unsaved = unsaved_by(folder)
        except Refused as error:
            doubt = f"anything that the running box has not saved is left out: {error}"
    return SavedFile.inside(folder, unsaved), doubt


def time_of(at: int) -> str:
    return datetime.fromtimestamp(at).isoformat(" ")


def rounds_in(file: SavedFile | None) -> str:
    rounds = file.saved.game.records.totals.net.steps if file and file.saved else 0
    return plural(rounds, "round")


@contextmanager
def box_stopped(folder: Path) -> Iterator[None]:
    """Holds the folder, so that the box cannot start while its file is being replaced."""
    if lock.daemon_is_running(folder):
        raise Refused(
            "the box is running; stop it first (`sudo systemctl stop bjbox`, or Q in the simulator)"
        )
    descriptor = lock.claim(folder)
    try:
        with tidy_if_stopped():
            yield
    finally:
        os.close(descriptor)


@contextmanager
def tidy_if_stopped() -> Iterator[None]:
    """Makes `kill` and a lost terminal act as Ctrl-C does, which removes a half-written file."""
    # Under nohup a lost terminal is ignored, and must stay so.
    stops = [
        stop for stop in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(stop) != signal.SIG_IGN
    ]
    handlers = {stop: signal.signal(stop, signal.default_int_handler) for stop in stops}
    try:
        yield
    finally:
        for stop, handler in handlers.items():
            signal.signal(stop, handler)
