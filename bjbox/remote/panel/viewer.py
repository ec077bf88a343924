"""One WebSocket: changes go out, and keys and commands come in.

Messages are dealt with one at a time. So when a page sends its unanswered ones again on a new
socket, the old socket cannot slip a later one in before an earlier one.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web
from msgspec import Raw
from msgspec.structs import replace

from bjbox.daemon.loop import Daemon
from bjbox.errors import Refused
from bjbox.game.actors import Activity
from bjbox.remote.messages import refusal_of
from bjbox.remote.panel import limits, requests
from bjbox.remote.panel.actions import Actions
from bjbox.remote.panel.feed import Feed
from bjbox.remote.panel.parts import Browser, Done
from bjbox.remote.panel.requests import Asked, Envelope, Follow, Open
from bjbox.ui.remote_key import RemoteKey

HEARTBEAT_SECONDS = 2.0

Close = tuple[int, str]
UNPAIRED: Close = (4401, "this browser is not paired")
FULL: Close = (WSCloseCode.TRY_AGAIN_LATER, f"{limits.MAX_VIEWERS} panels are open; close one")
TOO_FAST: Close = (WSCloseCode.POLICY_VIOLATION, "too many keys; slow down")
GARBLED: Close = (WSCloseCode.UNSUPPORTED_DATA, 'send a key or a command, such as {"key": "A"}')
GONE: Close = (WSCloseCode.GOING_AWAY, "")


class Viewer:
    def __init__(
        self,
        socket: web.WebSocketResponse,
        daemon: Daemon,
        feed: Feed,
        actions: Actions,
        browser: Callable[[], Browser | None],
    ) -> None:
        """`browser` gives None once the pairing has been revoked."""
        self._socket, self._daemon, self._feed = socket, daemon, feed
        self._actions, self._browser = actions, browser
        self._started = time.monotonic()
        self._open, self._follow = Open(), Follow()
        self._sent: dict[str, Raw] = {}

    async def serve(self, keep_alive: Callable[[], None]) -> Close:
        """Returns why it ended. `keep_alive` is called whenever something has been sent."""
        tasks = [asyncio.create_task(job) for job in (self._tell(keep_alive), self._listen())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            with suppress(ConnectionError):
                return done.pop().result()
            return GONE
        finally:
            self._daemon.watch(self, None)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    @property
    def _now(self) -> float:
        return time.monotonic() - self._started

    def _changes(self) -> dict[str, Raw]:
        """There is no queue: a viewer that falls behind skips to the newest of each part."""
        if (browser := self._browser()) is None:
            return {}
        parts = self._feed.parts(self, browser, self._activity(browser), self._follow)
        changes = {name: part for name, part in parts.items() if self._sent.get(name) != part}
        self._sent |= changes
        return changes

    async def _tell(self, keep_alive: Callable[[], None]) -> Close:
        heartbeat_at = 0.0
        while self._browser():
            if (changes := self._changes()) or self._now >= heartbeat_at:
                heartbeat_at = self._now + HEARTBEAT_SECONDS
                await self._send(**changes)
                keep_alive()
            else:
                with suppress(TimeoutError):
                    async with asyncio.timeout(heartbeat_at - self._now):
                        await self._daemon.next_snapshot()
        return UNPAIRED

    async def _listen(self) -> Close:
        rate = limits.RateLimit(*limits.MESSAGES)
        async for message in self._socket:
            if message.type is not WSMsgType.TEXT:
                return GARBLED
            try:
                envelope, fields = requests.opened(message.data)
            except msgspec.DecodeError:
                return GARBLED
            while not rate.allows():
                if envelope.n is None:
                    return TOO_FAST
                await asyncio.sleep(1 / limits.MESSAGES[1])  # A backlog is slowed, never lost.
            if (browser := self._browser()) is None:
                return UNPAIRED
            if envelope.n or "do" in fields:
                await self._answer(browser, envelope, fields)
                continue
            try:
                key = requests.read(fields)
            except Refused:
                return GARBLED
            with suppress(Refused):  # As on the keypad, a plain key gets no answer.
                await self._do(key, browser)
        return GONE

    async def _answer(self, browser: Browser, envelope: Envelope, fields: dict[str, Any]) -> None:
        done = Done(envelope.sender, envelope.n)
        numbered = (f"{browser.id} {envelope.sender}", envelope.n) if envelope.n else None
        try:
            asked = requests.read(fields)
            if isinstance(asked, Open):
                self._open = asked
            elif isinstance(asked, Follow):
                self._follow = asked
            else:
                done = replace(done, **await self._do(asked, browser, numbered))
        except Refused as refusal:
            done = replace(done, **refusal_of(refusal))
        # What the command changed goes with its answer, if it has not gone already.
        await self._send(**self._changes(), done=done)

    async def _do(
        self, asked: Asked, browser: Browser, numbered: tuple[str, int] | None = None
    ) -> dict[str, object]:
        # A key is the keypad's, whatever this browser is looking at.
        activity = None if isinstance(asked, RemoteKey) else self._activity(browser)
        return await self._actions.do(asked, browser, activity, numbered)

    def _activity(self, browser: Browser) -> Activity | None:
        view = self._daemon.view
        # A shared screen is not given the drill of someone who has a phone.
        people = (view.game.student, *(each.player or 0 for each in view.status().players))
        own = next(filter(browser.actor.acts_for, people), view.game.student)
        student = self._open.player or browser.player or own
        return Activity.of(self._open.to, student) if self._open.to else None

    async def _send(self, **parts: object) -> None:
        message = msgspec.json.encode({"at": round(self._now, 3), **parts})
        await self._socket.send_str(message.decode())
