"""How much of the daemon the network may take. The game shares its loop and its descriptors."""

import asyncio
import time
from collections.abc import Callable
from typing import cast

MAX_MESSAGE = 8192
"""Room for a student's 200 indices, or for every cell of the chart."""
MAX_VIEWERS = 32
MAX_CONNECTIONS = 128
MAX_PER_ADDRESS = 64
IDLE_SECONDS = 10.0
MESSAGES = (40, 20.0)
"""From one viewer: how many at once, and how many a second after that."""
REQUESTS = (200, 20.0)
"""From one address, likewise. A new connection counts as one."""
PAGE_FILE = 0.25
"""What one of the page's many small files counts as, so that a few reloads are not refused."""
MAX_SENDER = 32
ADDRESSES_REMEMBERED = 256

BUSY = b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"


class RateLimit:
    """A token bucket: so many at once, and then so many a second."""

    def __init__(self, most: int, rate: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._most, self._rate, self._clock = most, rate, clock
        self._left, self._at = float(most), clock()

    def allows(self, cost: float = 1) -> bool:
        now = self._clock()
        self._left, self._at = min(self._most, self._left + (now - self._at) * self._rate), now
        allowed = self._left >= cost
        self._left -= allowed * cost
        return allowed


class ConnectionLimit:
    """Counts connections before aiohttp sees them, since it has no limit of its own."""

    def __init__(self) -> None:
        self._idle_timers: dict[asyncio.Transport, asyncio.TimerHandle] = {}
        self._rates: dict[str, RateLimit] = {}

    def guarding(self, protocol: Callable[[], asyncio.Protocol]) -> Callable[[], asyncio.Protocol]:
        admit = self._admit

        class Counted(asyncio.Protocol):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                stream = cast(asyncio.Transport, transport)
                if admit(stream):
                    stream.set_protocol(protocol())
                    stream.get_protocol().connection_made(stream)
                else:
                    stream.write(BUSY)
                    stream.close()

        return Counted

    def allows_request(self, address: str, cost: float = 1) -> bool:
        rate = self._rates.pop(address, None) or RateLimit(*REQUESTS)
        self._rates[address] = rate
        if len(self._rates) > ADDRESSES_REMEMBERED:
            del self._rates[next(iter(self._rates))]
        return rate.allows(cost)

    def keep_alive(self, transport: asyncio.Transport) -> None:
        """The connection is closed unless this is called again within IDLE_SECONDS."""
        if timer := self._idle_timers.get(transport):
            timer.cancel()
        loop = asyncio.get_running_loop()
        self._idle_timers[transport] = loop.call_later(IDLE_SECONDS, self._cut, transport)

    def close(self) -> None:
        for transport in list(self._idle_timers):
            self._cut(transport)

    def _admit(self, transport: asyncio.Transport) -> bool:
        for gone in [each for each in self._idle_timers if each.is_closing()]:
            self._cut(gone)
        address = _address_of(transport)
        theirs = sum(_address_of(each) == address for each in self._idle_timers)
        if len(self._idle_timers) >= MAX_CONNECTIONS or theirs >= MAX_PER_ADDRESS:
            return False
        if allowed := self.allows_request(address):
            self.keep_alive(transport)
        return allowed

    def _cut(self, transport: asyncio.Transport) -> None:
        self._idle_timers.pop(transport).cancel()
        # A polite close would wait for ever on a peer that does not read.
        if transport.get_write_buffer_size():
            transport.abort()
        else:
            transport.close()


def _address_of(transport: asyncio.Transport) -> str:
    peer = transport.get_extra_info("peername")
    return str(peer[0]) if peer else ""
