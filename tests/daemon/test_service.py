import asyncio
import importlib.util
import os
import select
import signal
import socket
import subprocess
import sys
import tempfile

import psutil
import pytest

from bjbox.daemon import service
from scripts.running import until
from scripts.soak import kills
from tests.needs import needs


@pytest.fixture
def systemd(monkeypatch):
    """Stands where systemd would, at the other end of NOTIFY_SOCKET."""
    needs(importlib.util.find_spec("systemd"), "systemd-python")
    with (
        tempfile.TemporaryDirectory(dir="/tmp") as short,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener,
    ):
        listener.bind(f"{short}/notify")
        listener.settimeout(60)
        monkeypatch.setenv("NOTIFY_SOCKET", f"{short}/notify")
        monkeypatch.setenv("WATCHDOG_USEC", "8000000")
        yield listener


def heard(listener, player, seconds):
    lines = []
    listener.setblocking(False)
    for _ in range(seconds):
        player.wait(1)
        try:
            lines += listener.recv(4096).decode().split("\n")
        except BlockingIOError:
            continue
    return lines


@pytest.fixture
def reporting(box, systemd, tmp_path):
    player = box(state=tmp_path)
    task = player.sim.loop.create_task(service.report(player.daemon))
    yield player
    task.cancel()


def test_ready_then_status_and_watchdog(systemd, reporting):
    assert heard(systemd, reporting, 3) == ["READY=1", "STATUS=play mode", *["WATCHDOG=1"] * 2]
    reporting.rig.unplug("lcd")
    assert any(line.startswith("STATUS=play mode | lcd: ") for line in heard(systemd, reporting, 8))


def test_a_jammed_bus_does_not_starve_the_watchdog(systemd, reporting):
    reporting.rig.jam()
    assert heard(systemd, reporting, 20).count("WATCHDOG=1") >= 9


def test_the_watchdog_starves_when_the_scan_stops(systemd, reporting):
    reporting.daemon.board._scanning.stop()
    heard(systemd, reporting, 3)
    assert heard(systemd, reporting, 10) == []


def test_the_watchdog_starves_when_the_loop_is_stuck(systemd, reporting, monkeypatch):
    loop = reporting.sim.loop
    monkeypatch.setattr(loop, "run_in_executor", lambda *_: loop.create_future())
    heard(systemd, reporting.tap("1"), 3)
    assert heard(systemd, reporting, 10) == []


def test_start_up_is_given_more_time_only_while_it_works(systemd, monkeypatch):
    monkeypatch.setattr(service, "REPORT_SECONDS", 0.02)
    with service.taking_time():
        for _ in range(3):
            while not select.select([systemd], [], [], 0)[0]:
                pass
            assert systemd.recv(4096).startswith(b"EXTEND_TIMEOUT_USEC=300000000\n")
        while select.select([systemd], [], [], 0.3)[0]:  # Ends only if the requests do.
            systemd.recv(4096)


def bjbox(*arguments, **options):
    command = [sys.executable, "-m", "bjbox", *map(str, arguments)]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options)


def test_the_real_daemon_loads_no_numpy_refuses_a_second_and_ends_cleanly(systemd, tmp_path):
    with bjbox("run", "--mock", "--mode", "advisor", "--state", tmp_path) as daemon:
        try:
            assert systemd.recv(4096).startswith(b"READY=1\nSTATUS=advisor mode")
            process = psutil.Process(daemon.pid)
            assert not any("numpy" in region.path for region in process.memory_maps())
            [launcher] = process.children()
            workers = until(launcher.children, 60)
            with bjbox("run", "--mock", "--state", tmp_path) as second:
                assert (second.wait(), "already running" in second.stderr.read()) == (2, True)
        finally:
            daemon.send_signal(signal.SIGTERM)
        assert (daemon.wait(), daemon.stderr.read()) == (0, "bjbox: in advisor mode\n")
    assert not any(child.is_running() for child in [launcher, *workers])


def test_without_lgpio_it_never_falls_back_to_mock_pins(tmp_path):
    (tmp_path / "lgpio.py").write_text("raise ImportError")
    with bjbox(
        "run", "--state", tmp_path, env=os.environ | {"PYTHONPATH": str(tmp_path)}
    ) as daemon:
        assert daemon.wait() == 2
        assert "python3-lgpio" in daemon.stderr.read()


def test_a_bad_configuration_has_the_status_that_stops_restarts(tmp_path):
    (tmp_path / "box.toml").write_text("rules.decks = 0")
    with bjbox("run", "--mock", "--config", tmp_path / "box.toml") as daemon:
        assert (daemon.wait(), daemon.stderr.read().count("\n")) == (78, 1)


def test_shutting_down_from_the_menu(tmp_path, monkeypatch):
    request = tmp_path / "poweroff"
    monkeypatch.setenv("BJBOX_POWEROFF", str(request))

    async def scenario():
        async with kills.running(tmp_path) as (_, client):
            asked = [status async for status in client.play("~# 7 C ~# 7")]
            assert (asked[-1]["lcd"][0].strip(), request.exists()) == ("Shut down?", False)
            await client.press("A")
            async for status in client.watch():
                if status["lcd"][0].startswith("Shutting down"):
                    break
            while not request.exists():
                await asyncio.sleep(0.05)

    asyncio.run(asyncio.wait_for(scenario(), 60))


def test_kills_lose_nothing_that_was_shown(tmp_path):
    assert asyncio.run(kills.kill_often(tmp_path, times=4, seed=1)) > 0
