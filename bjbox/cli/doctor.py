"""`bjbox doctor`: the self-test, as a conversation in the terminal."""

import logging
import sys
import time
from collections.abc import Generator
from contextlib import closing
from pathlib import Path

import click

from bjbox import config as configuration
from bjbox.cli import options
from bjbox.frame import Key
from bjbox.hardware.backend import PiBackend
from bjbox.hardware.catalogue import Part, Question
from bjbox.hardware.doctor.checkup import Checkup
from bjbox.hardware.doctor.finding import Finding
from bjbox.hardware.pacing import ThreadPacer
from bjbox.hardware.parts import Parts
from bjbox.store import daemon_is_running

COLOURS = {"ok": "green", "unconfirmed": "yellow", "off": None, "failed": "red"}
RUNNING = Finding(
    "daemon",
    "failed",
    "the box is running and holds the parts; `sudo systemctl stop bjbox`, then run this again",
    "daemon running",
)


class AtTheTerminal:
    """Questions go to standard error, which leaves standard output to the findings."""

    def says_yes(self, part: Part, question: Question) -> bool:
        return click.confirm(f"  {question.text}", default=True, err=True)

    def is_asked_for(self, part: Part, key: Key, name: str) -> None:
        click.echo(f"  Press {name}", err=True)


@click.command()
@options.config_option
@options.state_option
@options.json_option
@click.option("--mock", is_flag=True, help="Check simulated parts, with a simulated user.")
@click.option("--unattended", is_flag=True, help="Ask nothing. Implied when input is no terminal.")
def command(
    config_path: Path | None, state_path: Path | None, as_json: bool, mock: bool, unattended: bool
) -> None:
    """Check each part, and say how to put right whatever is wrong. Exits 1 if anything is."""
    parts = configuration.load(config_path).parts
    # The findings say all that the drivers would log.
    logging.getLogger("bjbox.hardware").addHandler(logging.NullHandler())
    findings = []
    with closing(_examine(parts, options.state_folder(state_path), mock, unattended)) as examining:
        for finding in examining:
            findings.append(finding)
            if not as_json:
                status = click.style(f"{finding.status:<12}", fg=COLOURS[finding.status])
                click.echo(f"{finding.part:<9}{status}{finding.detail}")
    ok = all(finding.status != "failed" for finding in findings)
    if as_json:
        options.print_json({"ok": ok, "findings": findings})
    click.get_current_context().exit(0 if ok else 1)


def _examine(
    parts: Parts, state: Path, mock: bool, unattended: bool
) -> Generator[Finding, None, None]:
    if daemon_is_running(state):
        yield RUNNING
    elif mock:
        from bjbox.sim.clock import SimulatedLoop
        from bjbox.sim.rig import Rig
        from bjbox.sim.tester import Tester

        with closing(SimulatedLoop()) as loop:
            rig = Rig(parts, loop)
            tester = None if unattended else Tester(rig, loop)
            yield from Checkup(parts, rig, tester, loop, loop.pace, loop.run_for).findings()
    else:
        person = AtTheTerminal() if sys.stdin.isatty() and not unattended else None
        yield from Checkup(
            parts, PiBackend(parts), person, time, ThreadPacer, time.sleep
        ).findings()
