"""The daemon never forks once it has claimed a pin. in_guest/ checks this with real pins."""

import subprocess
import sys

import psutil

from bjbox.daemon.children import start_child, start_launcher
from scripts.running import until

WATCHED = """
import sys
from bjbox import cli
from bjbox.sim.rig import Rig

def note(event, _):
    if event in ("subprocess.Popen", "os.fork", "os.posix_spawn"):
        print("fork", flush=True)

def pin(rig, number, claim=Rig.pin):
    print("pin", flush=True)
    return claim(rig, number)

sys.addaudithook(note)
Rig.pin = pin
cli.main()
"""


def ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_daemon_forks_only_before_its_first_pin_and_no_child_outlives_it(tmp_path):
    command = [sys.executable, "-c", WATCHED, "run", "--mock", "--state", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as daemon:
        try:
            [launcher] = until(psutil.Process(daemon.pid).children, 60)
            [first] = until(launcher.children, 60)
            first.kill()
            [second] = until(lambda: set(launcher.children()) - {first}, 60)
            second.suspend()
        finally:
            daemon.kill()
        events = daemon.stdout.read().split()
    assert "fork" in events[: events.index("pin")]
    assert "fork" not in events[events.index("pin") :]
    until(lambda: ended(launcher) and ended(second), 60)


def test_a_killed_launcher_is_replaced():
    launcher = start_launcher()._process
    launcher.kill()
    launcher.wait()
    child = start_child("bjbox.daemon.worker")
    try:
        assert child.connection.recv() == "progress"
    finally:
        child.close()
