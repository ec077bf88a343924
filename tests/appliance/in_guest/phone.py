"""Runs in the guest: a phone that does one of three things, and prints the result as JSON.

phone.py URL pair CODE
phone.py URL play COOKIE
phone.py URL send COOKIE COMMANDS
"""

import asyncio
import json
import sys

import aiohttp


class Phone:
    def __init__(self, socket):
        self._socket = socket
        self.shown = {}
        """The latest of each part that the box has sent."""

    async def listen(self):
        message = await self._socket.receive_json()
        self.shown |= message
        return message

    async def send(self, **command):
        await self._socket.send_json(command)
        while "done" not in await self.listen():
            pass
        return self.shown["done"]

    async def play_a_round(self):
        await self.send(do="buy_in", player=1, amount=100)
        await self.send(do="bet", player=1, amount=10)
        while not ((now := self.shown["status"])["hands"] and now["hands"][0]["outcome"]):
            passing = [each for each in now["legal"] if each.get("action") in ("stand", "decline")]
            await (self.send(**passing[0]) if passing else self.listen())
        return now["hands"][0]


async def main(url, action, secret, commands="[]"):
    async with aiohttp.ClientSession(url) as web:
        cookie = secret
        if action == "pair":
            answer = await web.post("/api/pair", json={"code": secret, "name": "Phone"})
            answer.raise_for_status()
            cookie = answer.headers["Set-Cookie"].partition(";")[0]
        phone = Phone(await web.ws_connect("/api/live", headers={"Cookie": cookie}))
        await phone.listen()
        if action == "play":
            return await phone.play_a_round()
        answers = [await phone.send(**command) for command in json.loads(commands)]
        errors = [answer["error"] for answer in answers if "error" in answer]
        return phone.shown | {"cookie": cookie, "errors": errors}


print(json.dumps(asyncio.run(asyncio.wait_for(main(*sys.argv[1:]), 300))))
