"""`bjbox doctor --report`: one file that tells the maintainers how a real box behaves."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
from msgspec.structs import replace

from bjbox.errors import Refused
from bjbox.hardware.doctor import machine
from bjbox.hardware.doctor.checkup import PLUGGED_IN
from bjbox.hardware.doctor.finding import Finding
from bjbox.hardware.doctor.timings import Timing, time_machine, timed
from bjbox.hardware.parts import Parts

COMMANDS = ("config", "advise 2 2 --vs 2", "edge")
"""The first only starts up. Against it, the others give the slowest decision and an edge."""


def write_report(
    path: Path,
    parts: Parts,
    findings: Sequence[Finding],
    part_timings: dict[str, Timing],
    *,
    simulated: bool,
) -> None:
    try:
        report = {
            "versions": machine.versions(),
            "machine": machine.description(),
            "simulated": simulated,
            "parts": parts,
            "findings": [_without_names(finding) for finding in findings],
            "milliseconds": part_timings | time_machine(time) | _time_commands(),
        }
        path.write_bytes(msgspec.json.format(msgspec.json.encode(report)) + b"\n")
    except OSError as error:
        fix = "free some space, or give --report a file somewhere else"
        raise Refused(f"the report was not written ({error.strerror}); {fix}") from None


def _without_names(finding: Finding) -> Finding:
    return replace(finding, detail=finding.detail.partition(f"; {PLUGGED_IN}")[0])


def _time_commands() -> dict[str, Timing]:
    """With the default settings and no saved data, so that every box does the same work."""
    timings = {}
    with tempfile.TemporaryDirectory() as empty:
        for command in COMMANDS:
            words = [sys.executable, "-m", "bjbox", *command.split()]
            words += ["--config", os.devnull, "--state", empty]
            run = partial(subprocess.run, words, cwd=empty, capture_output=True, check=True)
            # A command that fails has no timing, which tells the reader that it failed.
            with suppress(subprocess.CalledProcessError):
                timings[f"bjbox {command}"] = timed(run, 1, time.monotonic)
    return timings
