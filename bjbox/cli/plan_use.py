"""`bjbox plan --use`: changes the box's settings, as its own menu would."""

import asyncio
from pathlib import Path

from msgspec.structs import replace

from bjbox import config as configuration
from bjbox.daemon.start import open_box
from bjbox.errors import Refused
from bjbox.game.commands import Set
from bjbox.overrides import Value
from bjbox.remote.client import Client
from bjbox.store import daemon_is_running
from bjbox.store.saved import Saved
from bjbox.store.saver import NotSaved, Saver


def set_on_box(values: dict[str, Value], config_path: Path | None, folder: Path) -> None:
    """On the running box, or else in the game that it will start with."""
    try:
        if daemon_is_running(folder):
            asyncio.run(_send(Set(values), folder))
        else:
            _save(Set(values), config_path, folder)
    except (Refused, NotSaved) as error:
        raise Refused(f"the box keeps its old bets: {error}") from None


async def _send(command: Set, folder: Path) -> None:
    async with Client(folder) as box:
        await box.ask(command)


def _save(command: Set, config_path: Path | None, folder: Path) -> None:
    with Saver(folder) as saver:
        if saver.unread:
            raise Refused(saver.unread)
        engine = open_box(configuration.load(config_path), saver.saved).engine
        engine.send(command)
        saver.save(replace(saver.saved or Saved(engine.game), game=engine.game), ())
