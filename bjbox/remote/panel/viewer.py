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

from bjbox.daemon.loop import Daemon
from bjbox.errors import Refused
from bjbox.remote.panel import limits, requests
from bjbox.remote.panel.actions import Actions
from bjbox.remote.panel.feed import Feed
from bjbox.remote.panel.requests import Envelope, Follow
from bjbox.remote.panel.rights import Browser
from bjbox.ui.remote_key import RemoteKey

HEARTBEAT_SECONDS = 2.0
STALE_SECONDS = 1.5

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
        self._follow = Follow()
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
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    @property
    def _now(self) -> float:
        return time.monotonic() - self._started

    def _changes(self) -> dict[str, Raw]:
        """There is no queue: a viewer that falls behind skips to the newest of each part."""
        browser = self._browser()
        parts = self._feed.parts(browser, self._follow) if browser else {}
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
            if envelope.n is None and "do" not in fields:
                try:
                    await self._plain_key(envelope, fields)
                except Refused:
                    return GARBLED
            else:
                await self._answer(browser, envelope, fields)
        return GONE

    async def _plain_key(self, envelope: Envelope, fields: dict[str, Any]) -> None:
        """As on the keypad, it gets no answer. Raises Refused only if it is no key."""
        pressed = requests.read(fields)
        assert isinstance(pressed, RemoteKey)
        if envelope.at is not None and self._now - envelope.at > STALE_SECONDS:
            await self._send(late=pressed.key)
        else:
            with suppress(Refused):
                await self._actions.do(pressed, None)

    async def _answer(self, browser: Browser, envelope: Envelope, fields: dict[str, Any]) -> None:
        done: dict[str, object] = {"sender": envelope.sender, "n": envelope.n}
        numbered = (f"{browser.id} {envelope.sender}", envelope.n) if envelope.n else None
        try:
            asked = requests.read(fields)
            if isinstance(asked, Follow):
                self._follow = asked
            else:
                done |= await self._actions.do(asked, numbered)
        except Refused as refusal:
            done["error"] = str(refusal)
        # What the command changed goes with its answer, if it has not gone already.
        await self._send(**self._changes(), done=done)

    async def _send(self, **parts: object) -> None:
        message = msgspec.json.encode({"at": round(self._now, 3), **parts})
        await self._socket.send_str(message.decode())
