"""Runs the picture: beside a daemon of its own on the rig, or attached to one that is running."""

import asyncio
import logging
from pathlib import Path

from bjbox.config import PanelSettings
from bjbox.daemon.live import run_live
from bjbox.daemon.loop import Daemon
from bjbox.hardware.parts import Parts
from bjbox.remote import serve
from bjbox.remote.client import Client
from bjbox.sim.rig import Rig
from bjbox.store.saver import Saver
from bjbox.terminal.app import BoxPicture
from bjbox.terminal.links import RigLink, SocketLink
from bjbox.ui.box import Box


class News(logging.Handler):
    """Keeps the log's latest line, to show under the picture. Printing would spoil the picture."""

    line = ""

    def emit(self, record: logging.LogRecord) -> None:
        if not hasattr(record, "BJBOX_MODE"):  # the title shows the mode
            self.line = record.getMessage()


def simulate(box: Box, saver: Saver | None, parts: Parts, panel: PanelSettings) -> None:
    rig, news = Rig(parts), News()
    logging.basicConfig(level=logging.INFO, handlers=[news], force=True)

    async def draw(daemon: Daemon) -> None:
        await BoxPicture(RigLink(rig, daemon, lambda: news.line)).run_async()

    companions = serve.companions(saver.folder if saver else None, panel)
    asyncio.run(run_live(box, saver, parts, rig, companions, until=draw))


def attach_to(folder: Path) -> None:
    async def draw() -> None:
        async with Client(folder) as client:
            if lost := await BoxPicture(SocketLink(client)).run_async():
                raise lost

    asyncio.run(draw())
