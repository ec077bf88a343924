import json
import os
import subprocess
import sys

import pytest

from bjbox.cli import invoke
from bjbox.cli.picture import picture
from bjbox.remote import client
from bjbox.store import lock
from scripts.running import NOTHING_WIRED, Running


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Running(tmp_path_factory.mktemp("status"), NOTHING_WIRED) as box:
        box.press("# 0 6 0")
        yield box


def test_json_has_the_documented_fields(running, capsys):
    assert invoke(["status", "--json", "--state", str(running.state)]) == 0
    status = json.loads(capsys.readouterr().out)
    expected = {
        "mode": "advisor",
        "lcd": ["T6 16 v T   TC-1", "HIT          >ME"],
        "leds": ["player"],
        "digits": "HIt ",
        "banks": [],
        "running_count": -1,
        "cards_seen": 3,
        "advice": "hit",
    }
    assert status | expected == status and "key" not in status


def test_people_get_a_picture_and_it_costs_no_heavy_import(running):
    command = [sys.executable, "-X", "importtime", "-m", "bjbox", "status"]
    done = subprocess.run([*command, "--state", running.state], capture_output=True, text=True)
    assert done.stdout.splitlines() == [
        "┌─ advisor ──────┐",
        "│T6 16 v T   TC-1│",
        "│HIT          >ME│",
        "└────────────────┘",
        "○ win  ○ lose  ○ push  ● player  ○ dealer",
        "digits [HIt ]",
    ]
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"aiohttp", "numpy", "rich", "textual", "gpiozero", "bjbox.ui"}


def test_the_picture_lists_faults():
    status = {"mode": "play", "lcd": (), "leds": (), "digits": "", "faults": {"lcd": "unplugged"}}
    assert picture(status).endswith("\nFAULT lcd: unplugged")


def test_with_no_daemon_one_line_says_how_to_start_it(tmp_path, capsys):
    assert invoke(["status", "--state", str(tmp_path / "nowhere")]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert "no box is running" in line and "bjbox run" in line
    assert not (tmp_path / "nowhere").exists()


def test_a_daemon_with_no_socket_is_not_mistaken_for_no_daemon(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(client, "STARTING_SECONDS", 0)
    held = lock.claim(tmp_path)
    assert invoke(["status", "--state", str(tmp_path)]) == 2
    os.close(held)
    assert "has no control socket" in capsys.readouterr().err


def test_with_no_permission_one_line_names_the_group(running):
    socket = running.state / "bjbox.sock"
    socket.chmod(0)
    # Root may open anything, so it becomes nobody once the command is imported.
    code = (
        "import os, bjbox.cli.status; os.geteuid() or os.setuid(65534); "
        f"raise SystemExit(bjbox.cli.invoke(['status', '--state', {str(running.state)!r}, "
        "'--config', '/dev/null']))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    socket.chmod(0o660)
    [line] = done.stderr.splitlines()
    assert done.returncode == 2
    assert "usermod -aG bjbox" in line
