"""Giving a command to the box, whether or not it is running."""

import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from bjbox.config import Config
from bjbox.daemon.start import open_box
from bjbox.errors import Refused
from bjbox.game.actors import KEYPAD
from bjbox.game.commands import Command
from bjbox.remote.client import Client
from bjbox.store.lock import daemon_is_running
from bjbox.store.saved import Saved
from bjbox.store.saver import NotSaved, Saver

StatusJson = dict[str, Any]
MakeCommands = Callable[[StatusJson], Sequence[Command]]
"""Makes the commands from the status, which says who is who."""


def send(config: Config, folder: Path, *steps: MakeCommands) -> StatusJson:
    """Returns the status afterwards. Only for commands that need no answer from the solver.

    Each step is given the status that the one before it left.
    """
    if daemon_is_running(folder):
        return asyncio.run(_to_the_daemon(folder, steps))
    with Saver(folder) as saver:
        engine = open_box(config, saver.saved).engine

        def status() -> StatusJson:
            shown: StatusJson = msgspec.to_builtins(engine.view.status())
            return shown

        before = engine.game
        for wanted in steps:
            for command in wanted(status()):
                if saver.unread:
                    raise Refused(saver.unread)
                engine.send(KEYPAD, command)
        if engine.game is not before:
            saved = saver.saved or Saved(engine.game)
            try:
                saver.save(replace(saved, game=engine.game), engine.entries)
            except NotSaved as error:
                saver.abandon()
                raise Refused(str(error)) from None
        return status()


async def _to_the_daemon(folder: Path, steps: Sequence[MakeCommands]) -> StatusJson:
    async with Client(folder) as box:
        status = await box.status()
        for wanted in steps:
            for command in wanted(status):
                status = await box.ask(command)
        return status
