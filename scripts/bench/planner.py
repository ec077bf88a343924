"""`bjbox plan`, from launch to exit: its CPU time, its error and its memory."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator

from scripts.bench.figure import Figure

RAMP = ("--ramp", "1 2 4 6 8")
PLANS = {
    "the chart, 1 2 4 6 8": (("--play", "basic", *RAMP), 11),
    "indices, 1 2 4 6 8": (RAMP, None),
    "exact play, 1 2 4 6 8": (("--play", "exact", *RAMP), None),
    "indices, the best from 1 to 8": ((), None),
}
"""The options, and the budget in seconds: half of what a plain simulator in C takes."""


def figures() -> Iterator[Figure]:
    for name, (options, budget) in PLANS.items():
        plan, seconds, megabytes = _run(options)
        plain = 100 * (plan["deviation_per_100"] / plan["error_per_100"]) ** 2
        yield Figure(f"{name}: CPU time", seconds, "s", budget)
        yield Figure(
            "  error of the win in 100,000 rounds", 1000 * plan["error_per_100"], "units", 10
        )
        yield Figure("  rounds dealt", plan["rounds"] / 1e6, "million")
        yield Figure("  rounds that a plain simulator needs for that", plain / 1e6, "million")
        yield Figure("  peak memory", megabytes, "MB", 150)


def _run(options: tuple[str, ...]) -> tuple[dict[str, float], float, float]:
    with tempfile.TemporaryDirectory() as state, tempfile.NamedTemporaryFile() as config:
        usual = ["--json", "--config", config.name, "--state", state]
        command = [sys.executable, "-m", "bjbox", "plan", *options, *usual]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            assert process.stdout
            plan = json.load(process.stdout)
            usage = os.wait4(process.pid, 0)[2]
    return plan, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6
