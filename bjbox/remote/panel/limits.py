"""How much of the daemon the network may take. The game shares its loop and its descriptors."""

import asyncio
import time
from collections.abc import Callable
from typing import cast

MAX_MESSAGE = 512
MAX_VIEWERS = 32
MAX_CONNECTIONS = 128
MAX_PER_ADDRESS = 64
IDLE_SECONDS = 10.0
KEYS = (40, 20.0)
"""From one viewer: how many at once, and how many a second after that."""
REQUESTS = (200, 20.0)
"""From one address, likewise. A new connection counts as one."""
ADDRESSES_REMEMBERED = 256

BUSY = b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"


class Allowance:
    """A token bucket."""

    def __init__(self, most: int, rate: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._most, self._rate, self._clock = most, rate, clock
        self._left, self._at = float(most), clock()

    def spend(self) -> bool:
        now = self._clock()
        self._left, self._at = min(self._most, self._left + (now - self._at) * self._rate), now
        allowed = self._left >= 1
        self._left -= allowed
        return allowed


class Door:
    """Counts connections before aiohttp sees them, since it has no limit of its own."""

    def __init__(self) -> None:
        self._inside: dict[asyncio.Transport, asyncio.TimerHandle] = {}
        self._allowances: dict[str, Allowance] = {}

    def before(self, protocol: Callable[[], asyncio.Protocol]) -> Callable[[], asyncio.Protocol]:
        admit = self._admit

        class Doorstep(asyncio.Protocol):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                stream = cast(asyncio.Transport, transport)
                if admit(stream):
                    stream.set_protocol(protocol())
                    stream.get_protocol().connection_made(stream)
                else:
                    stream.write(BUSY)
                    stream.close()

        return Doorstep

    def spend(self, address: str) -> bool:
        allowance = self._allowances.pop(address, None) or Allowance(*REQUESTS)
        self._allowances[address] = allowance
        if len(self._allowances) > ADDRESSES_REMEMBERED:
            del self._allowances[next(iter(self._allowances))]
        return allowance.spend()

    def renew(self, transport: asyncio.Transport) -> None:
        """It has shown a sign of life. Without another, it will be cut."""
        if timer := self._inside.get(transport):
            timer.cancel()
        loop = asyncio.get_running_loop()
        self._inside[transport] = loop.call_later(IDLE_SECONDS, self._cut, transport)

    def close(self) -> None:
        for transport in list(self._inside):
            self._cut(transport)

    def _admit(self, transport: asyncio.Transport) -> bool:
        for gone in [each for each in self._inside if each.is_closing()]:
            self._cut(gone)
        address = _address_of(transport)
        theirs = sum(_address_of(each) == address for each in self._inside)
        if len(self._inside) >= MAX_CONNECTIONS or theirs >= MAX_PER_ADDRESS:
            return False
        if allowed := self.spend(address):
            self.renew(transport)
        return allowed

    def _cut(self, transport: asyncio.Transport) -> None:
        self._inside.pop(transport).cancel()
        # A polite close would wait for ever on a peer that does not read.
        if transport.get_write_buffer_size():
            transport.abort()
        else:
            transport.close()


def _address_of(transport: asyncio.Transport) -> str:
    peer = transport.get_extra_info("peername")
    return str(peer[0]) if peer else ""
