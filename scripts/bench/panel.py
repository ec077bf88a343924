"""The browser panel on loopback: how soon a key shows, and what a crowd of viewers costs."""

import asyncio
import multiprocessing
import socket
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from multiprocessing.synchronize import Event
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import aiohttp
import psutil

from bjbox.config import Config, PanelSettings
from bjbox.daemon.live import run_live
from bjbox.daemon.loop import Daemon
from bjbox.daemon.start import open_box
from bjbox.game.context import Change, Context
from bjbox.game.engine import Engine
from bjbox.game.status import Status
from bjbox.game.view import GameView
from bjbox.remote.pairings import Pairings
from bjbox.remote.panel.server import Panel
from bjbox.sim.rig import Rig
from bjbox.store.saver import Saver
from scripts.bench._phones import DRILLING, run_phones
from scripts.bench.figure import Figure, percentile
from scripts.running import NOTHING_WIRED, PANEL, Running, chromium

VIEWERS = 20
PRESSES = 100
FLOOD = 5000
CARD_AND_UNDO = "5C"
"""In the advisor: each is saved, and changes the LCD, the count and the cards left."""
MB = 2**20
BESIDE_PHONES = f"{DRILLING} phones drilling, Play going on"

TIME_A_TAP = """(label) => new Promise((done) => {
    const button = [...document.querySelectorAll(".controls button:not(.entered)")].find(
        (each) => each.textContent === label);
    const count = document.querySelector(".figures dd");
    const began = performance.now();
    // The count changes only once the daemon has saved the card and answered.
    new MutationObserver((_, observer) => {
        observer.disconnect();
        // A timer set in the next frame runs after that frame has been laid out and painted.
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)));
    }).observe(count, { characterData: true, childList: true, subtree: true });
    button.click();
})"""
HANDSHAKE = (
    b"GET /api/live HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as home, Running(Path(home), NOTHING_WIRED + PANEL) as box:
        times = _tap_to_page(box)
        yield Figure("tap on the page to the page repainted, median", median(times), "ms", 50)
        yield Figure("  95th percentile", percentile(times, 95), "ms")
        yield from _memory(box)
        with _crowd(box.port, run_phones):
            times = _tap_to_page(box)
        yield Figure(f"tap to page, {BESIDE_PHONES}, median", median(times), "ms", 50)
        yield Figure("  95th percentile", percentile(times, 95), "ms")
    yield from _key_to_lcd()


def _tap_to_page(box: Running) -> list[float]:
    times = []
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 390, "height": 844})
        page.goto(box.url + "#chart")
        page.wait_for_selector(".chart td")  # The solver is then idle.
        page.goto(box.url + "#table")
        if len(box["players"]) > 1:  # The page then asks who is using it.
            page.get_by_role("button", name="Shared screen").click()
        page.wait_for_selector(".ranks")
        for label in islice(cycle(("5", "Undo")), PRESSES):
            times.append(page.evaluate(TIME_A_TAP, label))
            time.sleep(0.1)
    return times


def _memory(box: Running) -> Iterator[Figure]:
    daemon = psutil.Process(box.process.pid)
    box.press(CARD_AND_UNDO * 100)
    alone = daemon.memory_info().rss / MB
    with _crowd(box.port, _run_viewers):
        box.press(CARD_AND_UNDO * 100)
        crowded = daemon.memory_info().rss / MB
        box.press(CARD_AND_UNDO * (FLOOD // 2))
        flooded = daemon.memory_info().rss / MB
    yield Figure("daemon's memory with the panel on", alone, "MB")
    yield Figure(f"  more with {VIEWERS} viewers, one never reading", crowded - alone, "MB", 3)
    yield Figure(f"  more after {FLOOD:,} further keys", flooded - crowded, "MB", 2)


def _key_to_lcd() -> Iterator[Figure]:
    """The daemon runs here, on the rig, so that a contact can be closed and the chip read."""
    config, alone, crowded, drilling = Config(), list[float](), list[float](), list[float]()
    rig, panel, work = (
        Rig(config.parts),
        Panel(PanelSettings(port=0), Pairings(None)),
        Counter[str](),
    )

    def measure() -> None:
        # In turns, so that a change in the machine's load falls on all alike.
        for _ in range(2):
            alone.extend(_time_contacts(rig))
            with _crowd(panel.listener.port, _run_viewers):
                crowded.extend(_time_contacts(rig))
            with _crowd(panel.listener.port, run_phones), _counting(work):
                drilling.extend(_time_contacts(rig))

    async def beside(daemon: Daemon) -> None:
        await daemon.ready(background=True)
        await asyncio.to_thread(measure)

    with TemporaryDirectory() as home, Saver(Path(home)) as saver:
        box = open_box(config, None, "advisor")
        asyncio.run(run_live(box, saver, config.parts, rig, [panel.serve], until=beside))
    yield Figure("keypad to LCD, no viewers, median", median(alone), "ms")
    for who, times in (
        (f"{VIEWERS} viewers, one never reading", crowded),
        (BESIDE_PHONES, drilling),
    ):
        yield Figure(
            f"keypad to LCD, {who}, median", median(times), "ms", round(median(alone) + 10)
        )
        yield Figure("  95th percentile", percentile(times, 95), "ms")
    viewers = DRILLING + 2  # The others are the phone at Play, and the LCD.
    each = work["statuses"] / work["changes"] / viewers
    yield Figure("  statuses built for each change and viewer", each, "", 1)


@contextmanager
def _counting(work: Counter[str]) -> Iterator[None]:
    """Counts the statuses built, and the changes: commands, their pauses, and solver's answers."""
    build, commit, add_answer = GameView._status, Engine._commit, Engine.add_answer

    def counted_build(view: GameView, *arguments: Any) -> Status:
        work["statuses"] += 1
        return build(view, *arguments)

    def counted_commit(engine: Engine, ctx: Context, change: Change) -> None:
        work["changes"] += 1 + sum(moment.seconds > 0 for moment in change.moments)
        commit(engine, ctx, change)

    def counted_answer(engine: Engine, *arguments: Any) -> None:
        work["changes"] += 1
        add_answer(engine, *arguments)

    with (
        patch.object(GameView, "_status", counted_build),
        patch.multiple(Engine, _commit=counted_commit, add_answer=counted_answer),
    ):
        yield


def _time_contacts(rig: Rig) -> Iterator[float]:
    """Until the LCD's first changed character. C acts on release, so it is not timed."""
    chance = Random(0)
    for _ in range(PRESSES // 2):
        time.sleep(0.15 + chance.random() / 50)  # out of step with the scan
        before, began = rig.lcd, time.perf_counter()
        rig.press("5")
        while rig.lcd == before:
            time.sleep(0.001)
        yield 1000 * (time.perf_counter() - began)
        for move, key in ((rig.release, "5"), (rig.press, "C"), (rig.release, "C")):
            time.sleep(0.06)
            move(key)


@contextmanager
def _crowd(port: int, run: Callable[[int, Event, Event], None]) -> Iterator[None]:
    """Viewers in another process, so that reading costs the daemon's interpreter nothing."""
    spawn = multiprocessing.get_context("spawn")
    seated, over = spawn.Event(), spawn.Event()
    crowd = spawn.Process(target=run, args=(port, seated, over))
    crowd.start()
    try:
        assert seated.wait(60), "the viewers did not connect"
        yield
    finally:
        over.set()
        crowd.join()
    assert crowd.exitcode == 0, "a viewer was cut off, or a command was refused"


def _run_viewers(port: int, seated: Event, over: Event) -> None:
    async def read(viewer: aiohttp.ClientWebSocketResponse) -> None:
        while not over.is_set():
            await viewer.receive_str()

    async def never_read() -> None:
        """The daemon drops such a viewer in time, so a new one takes its place before that."""
        while not over.is_set():
            with socket.socket() as deaf:
                deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
                deaf.connect(("127.0.0.1", port))
                deaf.sendall(HANDSHAKE)
                assert b" 101 " in deaf.recv(16)
                seated.set()
                await asyncio.to_thread(over.wait, 9)

    async def crowd() -> None:
        async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session:
            viewers = [await session.ws_connect("/api/live") for _ in range(VIEWERS - 1)]
            while not (await viewers[0].receive_json()).get("chart"):
                pass
            await asyncio.gather(never_read(), *map(read, viewers))

    asyncio.run(crowd())
