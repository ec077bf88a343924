"""No process is ever forked from a daemon that has pins. The guest test meets real ones."""

import subprocess
import sys
import time

import psutil

from bjbox.daemon.children import start_child, start_launcher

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


def wait_for(check):
    deadline = time.monotonic() + 60
    while not (answer := check()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return answer


def ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_daemon_forks_only_before_its_first_pin_and_no_child_outlives_it(tmp_path):
    command = [sys.executable, "-c", WATCHED, "run", "--mock", "--state", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as daemon:
        try:
            [launcher] = wait_for(psutil.Process(daemon.pid).children)
            [first] = wait_for(launcher.children)
            first.kill()
            [second] = wait_for(lambda: set(launcher.children()) - {first})
            second.suspend()
        finally:
            daemon.kill()
        events = daemon.stdout.read().split()
    assert "fork" in events[: events.index("pin")]
    assert "fork" not in events[events.index("pin") :]
    wait_for(lambda: ended(launcher) and ended(second))


def test_a_killed_launcher_is_replaced():
    launcher = start_launcher()._process
    launcher.kill()
    launcher.wait()
    child = start_child("bjbox.daemon.worker")
    try:
        assert child.connection.recv() == "progress"
    finally:
        child.close()
