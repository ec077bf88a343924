"""For the browser's tests: a box on a thread of its own, a network that misbehaves, and a page."""

import asyncio
import socket
import threading
from concurrent.futures import Future
from contextlib import suppress
from functools import reduce
from operator import or_

import msgspec
from msgspec.structs import replace

from bjbox.daemon.plans import Planner
from bjbox.game import commands
from bjbox.remote.messages import Pair
from bjbox.strategy.planner.planning import plan
from scripts.running import until
from tests.remote.served import served

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
MINUS = "\N{MINUS SIGN}"
COMMAND = reduce(or_, commands.ALL)


class Threaded:
    """Runs `main` on a loop of its own, from when that calls `started` until `close`."""

    def __init__(self):
        self._started = Future()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._run()))
        self._thread.start()
        self._started.result(30)

    async def _run(self):
        self.loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        try:
            await self.main()
        except Exception as error:
            self._started.set_exception(error)

    async def started(self):
        self._started.set_result(None)
        await self._stop.wait()

    def call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(60)

    def close(self):
        self.loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()


class RoughPlanner(Planner):
    """The real planner, in this process and to a larger error, which takes far less time."""

    async def plan(self, what, progress):
        progress(0.5)
        return await asyncio.to_thread(plan, replace(what, error=0.1))


class ServedBox(Threaded):
    """The real daemon and server. It shares the tests' solver, and so its answers."""

    def __init__(self, folder, toml, cards="", mode=None):
        self._arguments = folder, toml, cards, mode
        super().__init__()

    async def main(self):
        async with served(*self._arguments) as self.served:
            self.served.daemon.planner = RoughPlanner()
            listener = self.served.panel.listener
            self.url, self.port = listener.url, listener.port
            await self.started()

    def do(self, do, **fields):
        self.call(self.served.shell.ask(msgspec.convert({"do": do, **fields}, COMMAND)))
        return self

    def press(self, keys):
        async def play():
            return [status async for status in self.served.shell.play(keys)]

        self.call(play())
        return self

    def code(self):
        return self.call(self.served.shell.ask(Pair()))["code"].replace(" ", "")

    def remember(self):
        """Returns a function that puts the game, the LCD and the seats back as they are now."""
        daemon, seats = self.served.daemon, self.served.panel.roster._pairings
        game, face = daemon.engine.game, daemon.box.face
        roles = {name: getattr(seats, name).copy() for name in ("seats", "former", "shared")}

        async def put_back():
            vars(seats).update({name: role.copy() for name, role in roles.items()})
            if (daemon.engine.game, daemon.box.face) != (game, face):
                daemon.engine.resume(game)
                daemon.box.resume(face.saved)
                daemon.wake()
                await daemon.ready()

        return lambda: self.call(put_back())

    def when(self, field):
        return until(lambda: self[field])

    def __getitem__(self, field):
        return self.call(self.served.shell.status())[field]


class Relay(Threaded):
    """Stands between a page and a box, and can hold up either direction, or cut both."""

    def __init__(self, box):
        self._to = box.port
        self._writers = []
        super().__init__()

    async def main(self):
        self._flowing = {"up": asyncio.Event(), "down": asyncio.Event()}
        self._flow(*self._flowing)
        listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        server = await asyncio.start_server(self._join, sock=listener)
        await self.started()
        server.close()
        await self._cut()

    def stall(self, *directions):
        """Bytes are kept, and go on after `resume`. Up is from the page to the box."""

        async def hold():
            for direction in directions or self._flowing:
                self._flowing[direction].clear()

        self.call(hold())

    def resume(self):
        self.loop.call_soon_threadsafe(self._flow, *self._flowing)

    def cut(self):
        """Whatever was held up is lost."""
        self.call(self._cut())

    def _flow(self, *directions):
        for direction in directions:
            self._flowing[direction].set()

    async def _cut(self):
        while self._writers:
            self._writers.pop().transport.abort()

    async def _join(self, from_page, to_page):
        self._writers.append(to_page)
        with suppress(OSError, asyncio.CancelledError):
            from_box, to_box = await asyncio.open_connection("127.0.0.1", self._to)
            self._writers.append(to_box)
            await asyncio.gather(
                self._pump(from_page, to_box, "up"), self._pump(from_box, to_page, "down")
            )
        to_page.close()

    async def _pump(self, reader, writer, direction):
        with suppress(OSError):
            while data := await reader.read(65536):
                await self._flowing[direction].wait()
                if not writer.is_closing():
                    writer.write(data)
        writer.close()


def button(page, name, exact=True):
    return page.get_by_role("button", name=name, exact=exact)


def tap(page, *names):
    for name in names:
        button(page, name).click()


def action(page, name):
    """Its button, whether or not that shows a value."""
    return page.locator(".actions button", has_text=name)


def legal_plays(page):
    return page.locator(".plays button:not(.illegal) b")


def join(page, name):
    page.get_by_label("Name", exact=True).fill(name)
    tap(page, "Join")


def hand(page, whose):
    return page.get_by_role("group", name=whose, exact=True)


def cards(page, whose):
    listed = hand(page, whose).get_by_role("listitem")
    return [card.get_attribute("aria-label") for card in listed.all()]


def figure(page, name):
    return page.locator(".figures div", has_text=name).locator("dd")


def show(page, view):
    page.evaluate("(view) => { location.hash = view; }", view)
