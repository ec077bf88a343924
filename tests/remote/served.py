"""The real daemon and its servers on the test's own loop, where a limit or a clock can be set."""

import asyncio
from contextlib import asynccontextmanager, closing, suppress
from functools import partial, wraps
from random import Random
from types import SimpleNamespace

import aiohttp

from bjbox.blackjack.cards import parse_cards
from bjbox.daemon.loop import Daemon
from bjbox.daemon.start import open_box
from bjbox.hardware.backend import PiBackend
from bjbox.hardware.board import Board
from bjbox.remote import serve
from bjbox.remote.client import Client
from bjbox.sim.simulated import SimulatedSolver
from scripts.running import NOTHING_WIRED, PANEL
from tests.harness import config_from


def on_a_loop(test):
    """Lets pytest run an async test, and fails one that hangs."""

    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), 120))

    return run


@asynccontextmanager
async def served(folder, toml=PANEL, cards="", mode=None, saver=None):
    config = config_from(NOTHING_WIRED + toml)
    box = open_box(config, saver and saver.saved, mode, parse_cards(cards), random=Random(0))
    companions = serve.companions(folder, config.general.panel)
    board = partial(Board, config.parts, PiBackend(config.parts))
    with closing(Daemon(box, saver, board, SimulatedSolver)) as daemon:
        tasks = [asyncio.create_task(daemon.run())]
        await daemon.next_snapshot()
        tasks += [asyncio.create_task(companion(daemon)) for companion in companions]
        await asyncio.sleep(0)
        panel = companions[0].__self__ if config.general.panel.enabled else None
        url, jar = panel and panel.listener.url, aiohttp.CookieJar(unsafe=True)
        try:
            async with Client(folder) as shell, aiohttp.ClientSession(url, cookie_jar=jar) as web:
                yield SimpleNamespace(daemon=daemon, panel=panel, shell=shell, web=web)
        finally:
            for task in tasks:
                task.cancel()
                with suppress(asyncio.CancelledError):
                    await task


async def hear(socket, wanted):
    """Everything told on a WebSocket, merged, once `wanted` holds of it."""
    told = {}
    while not (told and wanted(told)):
        told |= await socket.receive_json()
    return told


async def ask(socket, **message):
    """Send a command on a WebSocket. Returns its answer."""
    await socket.send_json(message)
    return (await hear(socket, lambda told: "done" in told))["done"]


async def close_code(socket):
    """The code that a WebSocket is closed with."""
    while (message := await socket.receive()).type is aiohttp.WSMsgType.TEXT:
        pass
    return message.data
