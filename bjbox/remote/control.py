"""The daemon's end of the control socket: a line of JSON in, lines of JSON out."""

import asyncio
import logging
import select
import socket
from collections.abc import AsyncGenerator
from contextlib import ExitStack, aclosing, closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from bjbox.daemon.loop import Daemon
from bjbox.errors import Refused
from bjbox.frame import parse_keys
from bjbox.game import commands
from bjbox.game.commands import Command
from bjbox.remote.address import NAME, socket_address
from bjbox.remote.messages import (
    Allow,
    GetStatus,
    GetUnsaved,
    Pair,
    Paired,
    Press,
    Request,
    Revoke,
    Tap,
    Watch,
    read,
    refusal_of,
)
from bjbox.remote.pairings import Pairings

if TYPE_CHECKING:
    from bjbox.remote.panel.server import Panel

log = logging.getLogger(__name__)

MAX_CLIENTS = 32
RETRY_SECONDS = 5.0
MAX_LINE = 128 * 1024
PATIENCE = 10.0
"""Seconds that a client may leave its answers unread, since its script holds up the others."""
FAULT_SECONDS = 1.0
"""How often a watcher looks for itself, since a part can fail while the loop is at rest."""

_KINDS: tuple[type[Request | Command], ...] = (
    GetStatus,
    Watch,
    GetUnsaved,
    Press,
    Tap,
    Pair,
    Paired,
    Revoke,
    Allow,
    *commands.ALL,
)


class Control:
    def __init__(self, daemon: Daemon, pairings: Pairings, panel: "Panel | None") -> None:
        self._daemon, self._pairings, self._panel = daemon, pairings, panel
        self._script = asyncio.Lock()
        self._clients: set[asyncio.Task[None]] = set()

    async def serve(self, folder: Path) -> None:
        with ExitStack() as held:
            listener = await _listen_when_able(folder, held)
            server = await asyncio.start_unix_server(self._greet, sock=listener, limit=MAX_LINE)
            try:
                await asyncio.Future()
            finally:
                server.close()
                for client in self._clients:
                    client.cancel()

    def _greet(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        client = asyncio.create_task(self._talk(reader, writer))
        self._clients.add(client)
        client.add_done_callback(self._clients.discard)

    async def _talk(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError):
            try:
                if len(self._clients) > MAX_CLIENTS:
                    raise Refused(f"the box has {MAX_CLIENTS} shell clients already; close one")
                while request := await _read(reader):
                    if isinstance(request, Watch):
                        await self._watch(reader, writer)
                        continue
                    async with aclosing(self._answers(request, writer)) as answers:
                        async for answer in answers:
                            await _write(writer, answer, PATIENCE)
            except Refused as refusal:
                await _write(writer, refusal_of(refusal), PATIENCE)

    async def _answers(
        self, request: Request | Command, writer: asyncio.StreamWriter
    ) -> AsyncGenerator[object, None]:
        daemon = self._daemon
        match request:
            case GetStatus():
                yield daemon.status()
            case GetUnsaved():
                yield {"unsaved": await daemon.unsaved()}
            case Tap(key):
                daemon.tap(key)
                yield {"key": key}
            case Press(script):
                keys = parse_keys(script)
                async with self._script:
                    for key in keys:
                        await daemon.ready(key)
                        if _has_gone(writer):
                            return
                        daemon.tap(key)
                        await daemon.ready()
                        yield {"key": key} | daemon.status()
            case Command():
                try:
                    await daemon.send(request)
                except Refused as refusal:
                    yield refusal_of(refusal)  # The game refused it, so the connection stays.
                else:
                    await daemon.ready()
                    yield daemon.status()
            case Pair(host):
                if not self._panel:
                    raise Refused("the panel is off; run `sudo bjbox setup`, or set panel.enabled")
                yield self._panel.invitation(host=host)
            case Paired():
                yield {"pairings": self._pairings.listed()}
            case Revoke(which):
                yield {"revoked": await self._revoke(which)}
            case Allow(which, host):
                await self._pairings.allow(which, host=host)
                daemon.wake()
                yield {"pairings": self._pairings.listed()}

    async def _revoke(self, which: str) -> int:
        if self._panel:
            self._panel.codes.withdraw()  # The browser that is going may have seen it on the LCD.
        try:
            return await self._pairings.revoke(which)
        finally:
            self._daemon.wake()  # Every viewer wakes, and checks that it is still paired.

    async def _watch(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """A slow reader skips to the newest status, so nothing piles up for it."""

        async def push() -> None:
            sent = None
            with suppress(OSError):
                while True:
                    if sent != (sent := self._daemon.status()):
                        await _write(writer, sent, None)
                        continue
                    with suppress(TimeoutError):
                        async with asyncio.timeout(FAULT_SECONDS):
                            await self._daemon.next_snapshot()

        pushing = asyncio.create_task(push())
        try:
            while await reader.read(MAX_LINE):
                pass
        finally:
            pushing.cancel()


async def _listen_when_able(folder: Path, held: ExitStack) -> socket.socket:
    """A disk that is full or read-only now may not stay so."""
    level = logging.ERROR
    while True:
        try:
            with ExitStack() as attempt:
                listener = _listen(folder, attempt)
                held.push(attempt.pop_all())
                return listener
        except OSError as error:
            trouble = (
                "cannot make %s (%s); until that passes, `bjbox status` and `press` cannot work"
            )
            log.log(level, trouble, folder / NAME, error.strerror or error)
            level = logging.DEBUG
        await asyncio.sleep(RETRY_SECONDS)


def _listen(folder: Path, held: ExitStack) -> socket.socket:
    address = held.enter_context(socket_address(folder))
    listener = held.enter_context(socket.socket(socket.AF_UNIX))
    _remove(folder / NAME)  # The folder is locked, so this can only be a dead daemon's.
    listener.bind(address)
    held.callback(_remove, folder / NAME)
    (folder / NAME).chmod(0o660)  # before listening, so that nobody else can slip in
    listener.listen()
    return listener


def _has_gone(writer: asyncio.StreamWriter) -> bool:
    """A client that has only finished writing, as `nc` does, is still there for its answers."""
    if writer.is_closing():
        return True
    poll = select.poll()
    poll.register(writer.get_extra_info("socket"), select.POLLHUP)
    return bool(poll.poll(0))


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


async def _read(reader: asyncio.StreamReader) -> Request | Command | None:
    try:
        while (line := await reader.readline()).isspace():
            pass
    except ValueError:
        raise Refused(f"a request is one line of at most {MAX_LINE:,} bytes") from None
    try:
        fields = msgspec.json.decode(line, type=dict[str, Any]) if line else None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refused(f'{str(error)[:200]}; send a line such as {{"do": "status"}}') from None
    return None if fields is None else read(fields, _KINDS)


async def _write(writer: asyncio.StreamWriter, answer: object, patience: float | None) -> None:
    writer.write(msgspec.json.encode(answer) + b"\n")
    try:
        async with asyncio.timeout(patience):
            await writer.drain()
    except TimeoutError:
        writer.transport.abort()
        raise
