"""The panel's API, without a browser."""

import asyncio
import json
import socket
import subprocess
import sys
import threading
from types import SimpleNamespace

import aiohttp
import pytest

from bjbox.cli.panel_options import panel_settings
from bjbox.config import PanelSettings
from bjbox.errors import BadConfig, Refused
from bjbox.hardware.board import Board
from bjbox.remote.panel import limits, listener, viewer
from bjbox.sim import simulated
from scripts.running import NOTHING_WIRED, PANEL
from scripts.soak import kills
from tests.remote.served import close_code, hear, on_a_loop, served

QUICKLY = PANEL + "table.pace = 0.05\n"


@pytest.fixture(autouse=True)
def _no_long_scenes(monkeypatch):
    monkeypatch.setattr("bjbox.game.dealt.SHUFFLE_SECONDS", 0.01)


@on_a_loop
async def test_only_what_changed_is_sent_and_the_chart_follows_the_rules(tmp_path, monkeypatch):
    monkeypatch.setattr(simulated.SimulatedSolver, "background_seconds", 0)
    async with served(tmp_path, PANEL + "rules.surrender = true", mode="play") as box:
        live = await box.web.ws_connect("/api/live")
        told = await hear(live, lambda told: told["chart"])
        assert told["chart"]["hard"]["16"][8] == "Rh"
        await live.send_json({"key": "7"})
        while "segments" not in (news := await live.receive_json()):
            pass
        assert set(news) == {"at", "status", "segments"}
        assert news["segments"] == [0, 0, 0, 0x07]
        await live.send_json({"do": "set", "values": {"rules.surrender": False}})
        told = await hear(live, lambda told: told.get("chart"))
        assert told["chart"]["hard"]["16"][8] == "H"


@on_a_loop
async def test_advice_is_not_kept_waiting_by_the_chart(tmp_path, monkeypatch):
    monkeypatch.setattr(simulated.SimulatedSolver, "background_seconds", 3600)
    async with served(tmp_path) as box:
        live = await box.web.ws_connect("/api/live")
        for key in "#060":
            await live.send_json({"key": key})
        told = await hear(live, lambda told: told["status"]["advice"])
        assert (told["status"]["advice"], told["chart"]) == ("hit", None)


@on_a_loop
async def test_nothing_runs_ahead_of_the_dealers_cards(tmp_path):
    async with served(tmp_path, QUICKLY, "TS 9H 9C 3D 2S 4C", "play") as box:
        live = await box.web.ws_connect("/api/live")
        [_ async for _ in box.shell.play("100A 10A B")]
        told, seen = {}, set()
        while "win" not in told.get("status", {}).get("leds", ()):
            told |= await live.receive_json()
            dealer = told["status"]["dealer"] or {"cards": []}
            for place, card in enumerate(["3D", "2S", "4C"], start=2):
                assert (card in json.dumps(told)) == (len(dealer["cards"]) >= place)
            won = "win" in told["status"]["leds"]
            assert told["record"]["net"] == ([[0, 0], [1, 10]] if won else [[0, 0]])
            seen.add(len(dealer["cards"]))
        assert seen == {0, 1, 2, 3, 4}


@on_a_loop
async def test_the_hole_card_and_the_shoes_order_change_nothing_that_is_sent(tmp_path):
    async def sent(cards):
        async with served(tmp_path, QUICKLY, cards, "play") as box:
            [_ async for _ in box.shell.play("100A 10A #")]
            live = await box.web.ws_connect("/api/live")
            told = await live.receive_json()
            return told | {"at": 0, "status": told["status"] | {"lcd": told["status"]["lcd"][0]}}

    assert await sent("TS 9H 6C 3D 2S 4C") == await sent("TS 9H 6C KD AS 9C")


@on_a_loop
async def test_a_count_that_a_drill_hides_is_not_sent(tmp_path):
    async with served(tmp_path, mode="trainer") as box:
        live = await box.web.ws_connect("/api/live")
        keys = (await live.receive_json())["status"]["keys"]
        [drill] = [key for key, label in keys.items() if label == "Real table"]
        [_ async for _ in box.shell.play(drill + "555")]
        status = (await hear(live, lambda told: "555" in str(told.get("status"))))["status"]
        assert [status[name] for name in ("running_count", "true_count", "unseen")] == [None] * 3


@on_a_loop
async def test_a_change_is_not_sent_until_it_is_saved(tmp_path):
    disk_free = threading.Event()
    saver = SimpleNamespace(saved=None, news=None, warning=None)
    saver.save = lambda *_: disk_free.wait(10) and None
    disk_free.set()
    async with served(tmp_path, saver=saver) as box:
        disk_free.clear()
        await box.shell.press("5")
        live = await box.web.ws_connect("/api/live")
        assert box.daemon.box.engine.game.advisor
        assert (await live.receive_json())["status"]["cards_seen"] == 0
        disk_free.set()
        await hear(live, lambda told: told["status"]["cards_seen"] == 1)


@on_a_loop
async def test_a_fault_is_told_although_the_box_is_at_rest(tmp_path, monkeypatch):
    monkeypatch.setattr(simulated.SimulatedSolver, "background_seconds", 3600)
    monkeypatch.setattr(viewer, "HEARTBEAT_SECONDS", 0.05)
    async with served(tmp_path, mode="quick") as box:
        live, watch = await box.web.ws_connect("/api/live"), box.shell.watch()
        await live.receive_json(), await anext(watch)
        monkeypatch.setattr(Board, "faults", {"lcd": "unplugged"})
        await hear(live, lambda told: told.get("status", {}).get("faults"))
        assert (await anext(watch))["faults"] == {"lcd": "unplugged"}
        await watch.aclose()


@on_a_loop
async def test_another_site_gets_nothing(tmp_path):
    async with served(tmp_path) as box:
        number = box.panel.listener.port
        for origin in ("http://other.test", f"http://127.0.0.1:{number + 1}", "null", ""):
            headers = {"Origin": origin}
            assert (await box.web.get("/api/status", headers=headers)).status == 403
            assert (await box.web.post("/api/code", headers=headers)).status == 403
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await box.web.ws_connect("/api/live", headers=headers)
        # A site whose own name has been pointed at this machine is its own origin.
        for name in ("other.test", "localhost.other.test", "127.0.0.1.other.test", "[", ""):
            headers = {"Host": f"{name}:{number}", "Origin": f"http://{name}:{number}"}
            assert (await box.web.get("/api/status", headers=headers)).status == 421
        for name in ("localhost", "LocalHost", "127.0.0.1", "[::1]"):
            response = await box.web.get("/api/status", headers={"Host": f"{name}:{number}"})
            assert (await response.json())["mode"] == "advisor"


@on_a_loop
async def test_only_the_page_is_served_and_under_a_strict_policy(tmp_path):
    async with served(tmp_path) as box:
        for path, status in {"/": 200, "/main.js": 200, "/server.py": 404}.items():
            response = await box.web.get(path)
            policy = response.headers["Content-Security-Policy"]
            assert response.status == status
            assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
            assert "unsafe" not in policy and "Access-Control-Allow-Origin" not in response.headers


@pytest.mark.parametrize(
    ("messages", "code"),
    [
        (["hello"], 1003),
        (['{"key": "Z"}'], 1003),
        (['{"key": "5", "then": "5"}'], 1003),
        ([" " * 9000 + '{"key": "5"}'], 1009),
        (['{"key": "C"}'] * 200, 1008),
    ],
    ids=["not JSON", "not a key", "unknown field", "too long", "too fast"],
)
@on_a_loop
async def test_a_bad_message_closes_the_socket_and_changes_nothing(tmp_path, messages, code):
    async with served(tmp_path) as box:
        live = await box.web.ws_connect("/api/live")
        for message in messages:
            await live.send_str(message)
        assert await close_code(live) == code
        assert (await box.shell.status())["cards_seen"] == 0


@on_a_loop
async def test_one_viewer_too_many_is_refused_until_another_leaves(tmp_path):
    async with served(tmp_path) as box:
        viewers = [await box.web.ws_connect("/api/live") for _ in range(limits.MAX_VIEWERS + 1)]
        assert await close_code(viewers[-1]) == 1013
        await viewers[0].close()
        await box.shell.status()
        assert "status" in await (await box.web.ws_connect("/api/live")).receive_json()


@on_a_loop
async def test_idle_connections_are_limited_and_cut_but_a_viewer_stays(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PER_ADDRESS", 3)
    monkeypatch.setattr(limits, "IDLE_SECONDS", 1)
    monkeypatch.setattr(viewer, "HEARTBEAT_SECONDS", 0.05)
    async with served(tmp_path, mode="quick") as box:
        live = await box.web.ws_connect("/api/live")
        idle = [await asyncio.open_connection("127.0.0.1", box.panel.listener.port) for _ in "123"]
        assert [(await reader.read())[:12] for reader, _ in idle] == [b"", b"", b"HTTP/1.1 503"]
        await live.send_json({"key": "~#"})
        await hear(live, lambda told: "1=Play" in str(told.get("status")))


@on_a_loop
async def test_requests_are_limited_in_size_and_rate(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(limits, "REQUESTS", (12, 0))
    async with served(tmp_path) as box:
        reader, writer = await asyncio.open_connection("127.0.0.1", box.panel.listener.port)
        writer.write(b"GET / HTTP/1.1\r\nnot a header\r\n\r\n")
        assert b" 400 " in await reader.readline()
        assert (await box.web.post("/api/pair", json={"code": "1" * 9000})).status == 413
        assert (await box.web.post("/api/pair", data=b"\xff")).status == 400
        statuses = [(await box.web.get("/api/status")).status for _ in range(10)]
        assert statuses[0] == 200 and 429 in statuses
    assert not caplog.records


def test_a_rate_limit_refills_but_only_to_its_size():
    now = 0
    limit = limits.RateLimit(3, 2, lambda: now)
    assert sum(limit.allows() for _ in range(9)) == 3
    now = 1
    assert sum(limit.allows() for _ in range(9)) == 2
    now = 100
    assert sum(limit.allows() for _ in range(9)) == 3


def test_a_busy_port_is_one_line(tmp_path):
    (tmp_path / "config.toml").write_text(NOTHING_WIRED)
    with socket.create_server(("127.0.0.1", 0)) as other:
        flags = ["--config", "config.toml", "--listen", str(other.getsockname()[1])]
        command = [sys.executable, "-m", "bjbox", "run", "--state", "state", *flags]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=30)
    [line] = done.stderr.splitlines()
    assert done.returncode == 2
    assert "another program is using it" in line


def test_a_busy_port_in_the_file_does_not_stop_the_box(tmp_path):
    async def mode(file):
        async with kills.running(tmp_path, "--config", str(file)) as (_, client):
            return (await client.status())["mode"]

    with socket.create_server(("127.0.0.1", 0)) as other:
        file = tmp_path / "config.toml"
        file.write_text(f"panel = {{ enabled = true, port = {other.getsockname()[1]} }}")
        assert asyncio.run(mode(file)) == "play"


@on_a_loop
async def test_an_address_that_is_not_up_yet_is_waited_for(monkeypatch, caplog):
    failures = [OSError(listener.errno.EADDRNOTAVAIL, "not yet")] * 2
    create_server = socket.create_server

    def slow_network(*args, **kwargs):
        if failures:
            raise failures.pop()
        return create_server(*args, **kwargs)

    monkeypatch.setattr(socket, "create_server", slow_network)
    monkeypatch.setattr(listener, "RETRY_SECONDS", 0)
    with await listener.Listener(PanelSettings(port=0)).bound() as bound:
        assert bound.getsockname()[1]
    [line] = caplog.messages
    assert "until this machine has that address" in line


def test_the_machines_own_names_count_only_beyond_loopback(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Cards")
    monkeypatch.setattr(listener.Listener, "_bind", lambda self: None)
    near = listener.Listener(PanelSettings())
    far = listener.Listener(PanelSettings(host="0.0.0.0"))
    named = listener.Listener(PanelSettings(host="0.0.0.0", name="Table.test"))
    assert (far.url, named.url) == ("http://cards.local:8021/", "http://Table.test:8021/")
    assert far.answers_to("cards.local") and not near.answers_to("cards.local")
    assert named.answers_to("table.test") and not far.answers_to("cards.other.test")


def test_the_panel_is_off_and_on_loopback_by_default_and_pairs_beyond_it():
    assert (PanelSettings().enabled, PanelSettings().host) == (False, "127.0.0.1")
    hosts = ("127.0.0.1", "::1", "0.0.0.0", "::", "192.168.1.9")
    assert [PanelSettings(host=host).must_pair for host in hosts] == [False] * 2 + [True] * 3
    with pytest.raises(BadConfig, match="bare host name"):
        PanelSettings(name="http://cards/")


@pytest.mark.parametrize(
    ("listen", "host", "number"),
    [
        ("0.0.0.0:9000", "0.0.0.0", 9000),
        ("0.0.0.0", "0.0.0.0", 8021),
        (":9000", "127.0.0.1", 9000),
        ("9000", "127.0.0.1", 9000),
        (" LocalHost:0 ", "127.0.0.1", 0),
        ("[::1]:9000", "::1", 9000),
    ],
)
def test_listen_switches_the_panel_on(listen, host, number):
    assert panel_settings(PanelSettings(), None, listen) == PanelSettings(True, host, number)


@pytest.mark.parametrize("listen", ["pi:80", "1.2.3.4:99999", "::1:80", "1.2.3.4:", "1.2.3"])
def test_listen_refuses_anything_else(listen):
    with pytest.raises(Refused, match="--listen takes"):
        panel_settings(PanelSettings(), None, listen)


def test_the_flag_overrules_the_file_either_way():
    assert panel_settings(PanelSettings(), True, None).enabled
    assert not panel_settings(PanelSettings(enabled=True), False, None).enabled
    assert panel_settings(PanelSettings(enabled=True), None, None).enabled
