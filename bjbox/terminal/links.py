"""What the picture is a picture of: the simulated chips, or a daemon that runs elsewhere."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from typing import Any, NamedTuple, Protocol

from bjbox.daemon.loop import Daemon
from bjbox.frame import HOLD, HOLD_SECONDS, Key
from bjbox.hardware.digits import encode
from bjbox.remote.client import Client
from bjbox.sim.rig import Rig

FRAME_SECONDS = 1 / 30
TAP_SECONDS = 0.05


class Picture(NamedTuple):
    mode: str
    lcd: tuple[str, ...]
    segments: tuple[int, ...]
    leds: tuple[str, ...]
    labels: Mapping[Key, str]
    news: str
    """Any faults, or else the log's latest line."""
    sounding: bool = False


class Link(Protocol):
    """The picture calls one method at a time, in the order of what the user did."""

    def pictures(self) -> AsyncIterator[Picture]: ...

    async def type(self, key: Key) -> None:
        """A whole tap or hold, since a terminal is not told when a key is let go."""

    async def hold_until(self, key: Key, released: asyncio.Event) -> None:
        """A key under the mouse button."""


class RigLink:
    """Fingers on the simulated contacts, and eyes on the simulated chips."""

    def __init__(self, rig: Rig, daemon: Daemon, news: Callable[[], str]) -> None:
        self._rig, self._daemon, self._news = rig, daemon, news

    async def pictures(self) -> AsyncIterator[Picture]:
        rig, daemon = self._rig, self._daemon
        while look := daemon.look:
            news = "\n".join(daemon.faults.values()) or self._news()
            yield Picture(look.mode, rig.lcd, rig.segments, rig.leds, look.keys, news, rig.sounding)
            await asyncio.sleep(FRAME_SECONDS)

    async def type(self, key: Key) -> None:
        released = asyncio.Event()
        seconds = HOLD_SECONDS + 2 * TAP_SECONDS if key.startswith(HOLD) else 0
        asyncio.get_running_loop().call_later(seconds, released.set)
        await self.hold_until(key.removeprefix(HOLD), released)

    async def hold_until(self, key: Key, released: asyncio.Event) -> None:
        # A click can be quicker than any finger, and the debouncer would take it for noise.
        self._rig.press(key)
        await asyncio.gather(released.wait(), asyncio.sleep(TAP_SECONDS))
        self._rig.release(key)
        await asyncio.sleep(TAP_SECONDS)


class SocketLink:
    def __init__(self, client: Client) -> None:
        self._client = client

    async def pictures(self) -> AsyncIterator[Picture]:
        async for status in self._client.watch():
            yield _picture_of(status)

    async def type(self, key: Key) -> None:
        await self._client.press(key)

    async def hold_until(self, key: Key, released: asyncio.Event) -> None:
        try:
            await asyncio.wait_for(released.wait(), HOLD_SECONDS)
        except TimeoutError:
            key = HOLD + key
        await self.type(key)


def _picture_of(status: Mapping[str, Any]) -> Picture:
    lcd, segments, leds = status["lcd"], encode(status["digits"]), status["leds"]
    news = "\n".join(status["faults"].values())
    return Picture(status["mode"], tuple(lcd), tuple(segments), tuple(leds), status["keys"], news)
