"""Runs in the guest: a phone that pairs, and with "play" also plays a round. It prints JSON."""

import asyncio
import json
import sys

import aiohttp


async def main(action, url, code):
    async with aiohttp.ClientSession(url, cookie_jar=aiohttp.CookieJar(unsafe=True)) as web:
        (await web.post("/api/pair", json={"code": code, "name": "Phone"})).raise_for_status()
        socket = await web.ws_connect("/api/live")
        me = (await socket.receive_json())["me"]
        if action == "pair":
            return me

        async def status():
            return await (await web.get("/api/status")).json()

        async def send(**command):
            await socket.send_json(command)
            while "done" not in await socket.receive_json():
                pass

        await send(do="buy_in", player=1, amount=100)
        await send(do="bet", player=1, amount=10)
        while not ((now := await status())["hands"] and now["hands"][0]["outcome"]):
            for legal in now["legal"]:
                if legal.get("action") in ("stand", "decline"):
                    await send(**legal)
            await asyncio.sleep(1)
        return now["hands"][0]


print(json.dumps(asyncio.run(asyncio.wait_for(main(*sys.argv[1:]), 300))))
