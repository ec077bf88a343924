"""One WebSocket: changes go out, and keys come in."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web
from msgspec import Raw, Struct

from bjbox.daemon.loop import Daemon
from bjbox.frame import Key
from bjbox.remote.messages import check_key
from bjbox.remote.panel import limits
from bjbox.remote.panel.feed import Feed

BEAT_SECONDS = 2.0
STALE_SECONDS = 1.5

Farewell = tuple[int, str]
UNPAIRED: Farewell = (4401, "this browser is not paired")
FULL: Farewell = (WSCloseCode.TRY_AGAIN_LATER, f"{limits.MAX_VIEWERS} panels are open; close one")
TOO_FAST: Farewell = (WSCloseCode.POLICY_VIOLATION, "too many keys; slow down")
GARBLED: Farewell = (WSCloseCode.UNSUPPORTED_DATA, 'send a key as text, such as {"key": "A"}')
GONE: Farewell = (WSCloseCode.GOING_AWAY, "")


class Pressed(Struct, forbid_unknown_fields=True):
    key: Key
    at: float | None = None
    """When, by the daemon's clock. A network that stalls can deliver a key long afterwards."""

    def __post_init__(self) -> None:
        check_key(self.key)


class Viewer:
    def __init__(
        self, socket: web.WebSocketResponse, daemon: Daemon, admitted: Callable[[], bool]
    ) -> None:
        self._socket, self._daemon, self._admitted = socket, daemon, admitted
        self._started = time.monotonic()

    async def serve(self, feed: Feed, alive: Callable[[], None]) -> Farewell:
        """Returns why it ended. `alive` is called whenever something has been sent."""
        tasks = [asyncio.create_task(job) for job in (self._tell(feed, alive), self._listen())]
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

    async def _tell(self, feed: Feed, alive: Callable[[], None]) -> Farewell:
        """There is no queue: a viewer that falls behind skips to the newest of each part."""
        sent: dict[str, Raw] = {}
        beat_at = 0.0
        while self._admitted():
            news = {name: part for name, part in feed.parts().items() if sent.get(name) != part}
            if news or self._now >= beat_at:
                sent, beat_at = sent | news, self._now + BEAT_SECONDS
                await self._send(**news)
                alive()
            else:
                with suppress(TimeoutError):
                    async with asyncio.timeout(beat_at - self._now):
                        await self._daemon.next_look()
        return UNPAIRED

    async def _listen(self) -> Farewell:
        allowance = limits.Allowance(*limits.KEYS)
        async for message in self._socket:
            if not self._admitted():
                return UNPAIRED
            if not allowance.spend():
                return TOO_FAST
            if message.type is not WSMsgType.TEXT:
                return GARBLED
            try:
                pressed = msgspec.json.decode(message.data, type=Pressed)
            except msgspec.DecodeError:
                return GARBLED
            if pressed.at is not None and self._now - pressed.at > STALE_SECONDS:
                await self._send(late=pressed.key)
            else:
                self._daemon.tap(pressed.key)
        return GONE

    async def _send(self, **parts: object) -> None:
        message = msgspec.json.encode({"at": round(self._now, 3), **parts})
        await self._socket.send_str(message.decode())
