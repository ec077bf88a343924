"""Seven phones that drill and an eighth that plays, each sending a command about once a second."""

import asyncio
from itertools import cycle
from multiprocessing.synchronize import Event
from random import Random
from typing import Any

import aiohttp

DRILLING = 7
DRILLS = ("flash", "index", "true count", "counting")
MOVES = ("bet", "choose", "answer", "next")
"""A phone sends the first of these that is legal."""
NUMBERS: dict[str, dict[str, Any]] = {"bet": {"amount": 1}, "answer": {"number": 0}}


class Phone:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse, player: int) -> None:
        self._socket, self._player, self._random = socket, player, Random(player)
        self._status: dict[str, Any] = {}
        self._answers: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self._reading = asyncio.create_task(self._read())

    async def send(self, do: str, **fields: object) -> None:
        await self._socket.send_json({"do": do, **fields})
        done = await asyncio.wait_for(self._answers.get(), 30)
        assert "error" not in done, f"player {self._player}'s {do} was refused: {done}"

    async def sit_at_play(self) -> None:
        await self.send("open", to="play")
        if not self._status["banks"]:
            await self.send("set", values={"table.computers": 2})
            await self.send("buy_in", player=self._player, amount=1000)

    async def start_drill(self, drill: str) -> None:
        await self.send("open", to="trainer", player=self._player)
        await self.send("start", drill=drill)

    async def keep_moving(self, over: Event) -> None:
        moves = 0
        while not over.is_set():
            await asyncio.sleep(self._random.uniform(0.7, 1.3))
            legal = self._status["legal"]
            if do := next((do for do in MOVES if any(each["do"] == do for each in legal)), None):
                move = self._random.choice([each for each in legal if each["do"] == do])
                await self.send(**move, **NUMBERS.get(do, {}))
                moves += 1
        assert moves, f"player {self._player} never had a move"

    async def _read(self) -> None:
        async for message in self._socket:
            told = message.json()
            self._status = told.get("status", self._status)
            if "done" in told:
                self._answers.put_nowait(told["done"])


def run_phones(port: int, seated: Event, over: Event) -> None:
    async def run() -> None:
        async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session:
            players = range(1, DRILLING + 2)
            phones = [Phone(await session.ws_connect("/api/live"), player) for player in players]
            await phones[0].sit_at_play()
            for phone, drill in zip(phones[1:], cycle(DRILLS)):
                await phone.start_drill(drill)
            seated.set()
            await asyncio.gather(*(phone.keep_moving(over) for phone in phones))

    asyncio.run(run())
