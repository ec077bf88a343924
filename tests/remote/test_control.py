import asyncio
import json
import stat
from contextlib import AsyncExitStack, aclosing

import psutil
import pytest

from bjbox.errors import Refused
from bjbox.remote import control
from bjbox.remote.address import socket_address
from bjbox.remote.client import Client
from tests.remote.served import on_a_loop, served


def test_a_box_with_nothing_wired_advises_and_opens_no_port(run):
    box = run()
    assert box.press("# 0 6 0")["advice"] == "hit"
    assert (box["mode"], box["faults"], box["lcd"][1][:3]) == ("advisor", {}, "HIT")
    assert stat.S_IMODE((box.state / "bjbox.sock").stat().st_mode) == 0o660
    daemon = psutil.Process(box.process.pid)
    assert daemon.net_connections("inet") == []
    assert not [m.path for m in daemon.memory_maps() if "aiohttp" in m.path or "numpy" in m.path]
    assert box.stop() == 0
    assert not (box.state / "bjbox.sock").exists()


def test_a_long_path_works_and_a_dead_daemons_socket_is_replaced(run):
    box = run(state="long-" * 30)
    box.press("5")
    box.process.kill()
    box.process.wait()
    assert (box.state / "bjbox.sock").exists()
    box.start()
    assert box["cards_seen"] == 1


@on_a_loop
async def test_a_socket_that_cannot_be_made_is_logged_once_and_made_later(
    tmp_path, caplog, monkeypatch
):
    monkeypatch.setattr(control, "RETRY_SECONDS", 0)
    (socket := tmp_path / "bjbox.sock").mkdir()
    serving = asyncio.create_task(control.Control(None, None, None).serve(tmp_path))
    for _ in range(10):
        await asyncio.sleep(0)
    socket.rmdir()
    while not socket.is_socket():
        await asyncio.sleep(0)
    serving.cancel()
    [line] = caplog.messages
    assert "cannot make" in line


@on_a_loop
async def test_scripts_from_two_clients_do_not_interleave(tmp_path):
    async with served(tmp_path, "") as box:

        async def counts(script):
            return [status["cards_seen"] async for status in box.shell.play(script)]

        both = await asyncio.gather(counts("2" * 20), counts("3" * 20))
        assert sorted(both) == [list(range(1, 21)), list(range(21, 41))]


@on_a_loop
async def test_a_script_waits_for_a_deal_that_someone_else_began(tmp_path):
    async with served(tmp_path, "", "T 9 T 8", "quick") as box:
        await box.shell.press("A")
        assert "Shuffling" in (await box.shell.status())["lcd"][0]
        [status] = [status async for status in box.shell.play("B")]
        assert status["hands"][0]["outcome"] == "win"


@on_a_loop
async def test_a_client_that_stops_reading_loses_its_turn(tmp_path, monkeypatch):
    monkeypatch.setattr(control, "PATIENCE", 0.05)
    async with served(tmp_path, "") as box:
        with socket_address(tmp_path) as address:
            reader, writer = await asyncio.open_unix_connection(address)
        writer.write(json.dumps({"do": "press", "keys": "5C" * 9000}).encode() + b"\n")
        await reader.readline()
        assert [status["key"] async for status in box.shell.play("2")] == ["2"]
        assert box.daemon.turns < 9000
        writer.close()


@on_a_loop
async def test_watching_gives_each_change_once_and_ends_with_the_daemon(tmp_path):
    async with served(tmp_path, 'advisor.entry = "tags"') as box:
        watch = box.shell.watch()
        assert (await anext(watch))["cards_seen"] == 0
        box.daemon.wake()
        await box.shell.press("5")
        assert (await anext(watch))["cards_seen"] == 1
    with pytest.raises(Refused, match="lost the box"):
        async with aclosing(watch):
            await anext(watch)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"status", "send a line such as"),
        (b'{"do": "dance"}', "'dance' is not a request"),
        (b'{"do": "tap", "key": "AB"}', "not a key"),
        (b'{"do": "tap", "key": ""}', "not a key"),
        (b'{"do": "press", "keys": "5 x"}', "'x' is not a key"),
        (b'{"do": "press", "keys": "\xff"}', "send a line such as"),
        (b'{"do": "pair"}', "the panel is off"),
        (b"5" * 140_000, "at most 131,072 bytes"),
    ],
    ids=lambda value: str(value)[:30],
)
@on_a_loop
async def test_a_bad_request_is_answered_and_changes_nothing(tmp_path, line, cause):
    async with served(tmp_path, "") as box:
        with socket_address(tmp_path) as address:
            reader, writer = await asyncio.open_unix_connection(address)
        writer.write(b"\r\n" + line + b"\r\n")
        assert cause in json.loads(await reader.readline())["error"]
        assert (await box.shell.status())["cards_seen"] == 0
        writer.close()


@on_a_loop
async def test_one_client_too_many_is_told_so(tmp_path):
    async with served(tmp_path, "") as box, AsyncExitStack() as clients:
        for _ in range(control.MAX_CLIENTS - 1):
            await (await clients.enter_async_context(Client(tmp_path))).status()
        with pytest.raises(Refused, match="close one"):
            await (await clients.enter_async_context(Client(tmp_path))).status()
        assert await box.shell.status()
