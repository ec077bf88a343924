"""The other end of the control socket, for commands and the terminal picture."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import msgspec

from bjbox.errors import Refused
from bjbox.frame import Key, parse_keys
from bjbox.game.commands import Command
from bjbox.remote.address import socket_address
from bjbox.remote.messages import GetStatus, GetUnsaved, Press, Request, Tap, Watch
from bjbox.store.lock import daemon_is_running
from bjbox.store.unsaved import Unsaved

STARTING_SECONDS = 30.0
"""A daemon claims its folder before it listens: on a slow Pi, many seconds before."""
ANSWER_SECONDS = 30.0
LONGEST_ANSWER = 2**28
"""A box that cannot save may have weeks of play to hand over."""


class Client:
    """`async with Client(folder) as box:`. Whatever goes wrong is raised as Refused."""

    def __init__(self, folder: Path, *, wait_for_start: bool = True) -> None:
        self._folder = folder
        self._patience = STARTING_SECONDS if wait_for_start else 0
        self._turn = asyncio.Lock()

    async def __aenter__(self) -> Self:
        give_up = asyncio.get_running_loop().time() + self._patience
        while not await self._connect():
            if not daemon_is_running(self._folder):
                raise Refused(
                    f"no box is running on {self._folder}; start one with "
                    "`sudo systemctl start bjbox` or `bjbox run`, or give its --state"
                )
            if asyncio.get_running_loop().time() > give_up:
                raise Refused(
                    f"the box on {self._folder} is still starting, or has no control socket; "
                    "`systemctl status bjbox` says which"
                )
            await asyncio.sleep(0.05)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._writer.close()

    async def status(self) -> dict[str, Any]:
        return await self.ask(GetStatus())

    async def press(self, key: Key) -> None:
        """One key, taken at once. Like a key on the keypad, it is refused during a deal."""
        await self.ask(Tap(key))

    async def play(self, script: str) -> AsyncIterator[dict[str, Any]]:
        """Press each key when the box is ready for it, and give the status after each."""
        keys = parse_keys(script)
        async with Client(self._folder) as own:
            own._send(Press("".join(keys)))
            for _ in keys:
                yield await own._receive()

    async def watch(self) -> AsyncIterator[dict[str, Any]]:
        """The status now and on every change. Raises Refused when the daemon goes."""
        async with Client(self._folder) as own:
            own._send(Watch())
            while True:
                yield await own._receive()

    async def ask(self, request: Request | Command) -> dict[str, Any]:
        """For a request that has one answer. A command is answered with the status after it."""
        async with self._turn:
            self._send(request)
            try:
                async with asyncio.timeout(
                    None if isinstance(request, Command) else ANSWER_SECONDS
                ):
                    return await self._receive()
            except TimeoutError:
                raise Refused("the box does not answer; `sudo systemctl restart bjbox`") from None

    async def _connect(self) -> bool:
        try:
            with socket_address(self._folder) as address:
                self._reader, self._writer = await asyncio.open_unix_connection(
                    address, limit=LONGEST_ANSWER
                )
        except PermissionError:
            raise Refused(
                f"no permission to reach the box on {self._folder}; join its group with "
                "`sudo usermod -aG bjbox $USER` and log in again"
            ) from None
        except OSError:
            return False
        return True

    def _send(self, request: Request | Command) -> None:
        if not self._writer.is_closing():
            self._writer.write(msgspec.json.encode(request) + b"\n")

    async def _receive(self) -> dict[str, Any]:
        line = b""
        with suppress(OSError):
            line = await self._reader.readline()
        if not line.endswith(b"\n"):
            raise Refused("lost the box; check that it is running with `bjbox status`")
        answer: dict[str, Any] = msgspec.json.decode(line)
        if "error" in answer:
            raise Refused(answer["error"], answer["sentence"], answer["code"])
        return answer


def unsaved_by(folder: Path) -> Unsaved | None:
    """What the running box has on show and cannot save. Raises Refused if it cannot be asked."""

    async def ask() -> Unsaved | None:
        async with Client(folder, wait_for_start=False) as box:
            if "saving" not in (await box.status())["faults"]:
                return None
            unsaved = (await box.ask(GetUnsaved()))["unsaved"]
            return msgspec.convert(unsaved, Unsaved) if unsaved else None

    return asyncio.run(ask())
