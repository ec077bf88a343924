"""Links the picture to a box: to the simulated chips, or to a daemon that runs elsewhere."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from typing import Any, NamedTuple, Protocol

from bjbox.daemon.loop import Daemon
from bjbox.frame import HOLD, HOLD_SECONDS, Key
from bjbox.hardware.digits import encode
from bjbox.hardware.keys import BUSY_SCAN, RELEASE_SCANS
from bjbox.remote.client import Client
from bjbox.sim.rig import Rig
from bjbox.terminal.keypads import DrawnKeypad, keypad_of

FRAME_SECONDS = 1 / 30
DEBOUNCED_SCANS = RELEASE_SCANS + 2
"""The scans that a key needs to register: the debouncer's, and two for the contact's bounce."""


class Readout(NamedTuple):
    mode: str
    lcd: tuple[str, ...]
    segments: tuple[int, ...]
    leds: tuple[str, ...]
    labels: Mapping[Key, str]
    news: str
    """Any faults, or else the log's latest line."""
    sounding: bool = False
    pixels: tuple[str, ...] = ()
    """An OLED's pixels. `lcd` then has its rows of text, for a window too small for the pixels."""
    dark: bool = False


class BoxLink(Protocol):
    """The picture calls one method at a time, in the order of what the user did."""

    keypad: DrawnKeypad

    def readouts(self) -> AsyncIterator[Readout]: ...

    async def type(self, key: Key) -> None:
        """Press and release a key that was typed. A terminal is not told when a key is let go."""

    async def hold_until(self, key: Key, released: Awaitable[object]) -> None:
        """Keep a key down for as long as the mouse button is held on it."""


class RigLink:
    """Presses the simulated contacts, and reads the displays back from the simulated chips."""

    def __init__(self, rig: Rig, daemon: Daemon, news: Callable[[], str]) -> None:
        self._rig, self._daemon, self._news = rig, daemon, news
        self.keypad = keypad_of(rig.parts)

    async def readouts(self) -> AsyncIterator[Readout]:
        rig, daemon = self._rig, self._daemon
        while snapshot := daemon.snapshot:
            news = "\n".join(daemon.faults.values()) or self._news()
            yield Readout(
                snapshot.status.mode,
                snapshot.frame.lcd if rig.oled else rig.lcd,
                rig.segments[:1] if rig.parts.digits.chip == "bare" else rig.segments,
                rig.leds,
                snapshot.keys,
                news,
                rig.sounding,
                rig.pixels,
                snapshot.frame.dark,
            )
            await asyncio.sleep(FRAME_SECONDS)

    async def type(self, key: Key) -> None:
        held = asyncio.sleep(HOLD_SECONDS if key.startswith(HOLD) else 0)
        await self.hold_until(key.removeprefix(HOLD), held)

    async def hold_until(self, key: Key, released: Awaitable[object]) -> None:
        self._rig.press(key)
        await self._scanned()
        await released
        await self._scanned(1)
        self._rig.release(key)
        await self._scanned()

    async def _scanned(self, times: int = DEBOUNCED_SCANS) -> None:
        """Count scans and not seconds: on a busy machine, a click could fall between two."""
        board = self._daemon.board
        enough = board.scans + times
        while board.scans <= enough:
            await asyncio.sleep(BUSY_SCAN)


class SocketLink:
    keypad = DrawnKeypad()
    """Over the socket, any box takes the keys of a 4x4."""

    def __init__(self, client: Client) -> None:
        self._client = client

    async def readouts(self) -> AsyncIterator[Readout]:
        async for status in self._client.watch():
            yield _readout_of(status)

    async def type(self, key: Key) -> None:
        await self._client.press(key)

    async def hold_until(self, key: Key, released: Awaitable[object]) -> None:
        try:
            await asyncio.wait_for(released, HOLD_SECONDS)
        except TimeoutError:
            key = HOLD + key
        await self.type(key)


def _readout_of(status: Mapping[str, Any]) -> Readout:
    lcd, segments, leds = status["lcd"], encode(status["digits"]), status["leds"]
    news = "\n".join(status["faults"].values())
    return Readout(status["mode"], tuple(lcd), tuple(segments), tuple(leds), status["keys"], news)
