"""`bjbox doctor`: the self-test, as a conversation in the terminal."""

import logging
import os
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from bjbox import config as configuration
from bjbox.cli import options, wifi
from bjbox.errors import Refused
from bjbox.frame import Key
from bjbox.hardware.backend import PiBackend
from bjbox.hardware.catalogue import DoctorQuestion, Part
from bjbox.hardware.doctor.checkup import Bench, Checkup
from bjbox.hardware.doctor.finding import Finding
from bjbox.hardware.pacing import ThreadPacer
from bjbox.hardware.parts import Parts
from bjbox.store.checkup import storage_faults
from bjbox.store.lock import daemon_is_running

COLOURS = {"ok": "green", "unconfirmed": "yellow", "off": None, "failed": "red"}
RUNNING = Finding(
    "daemon",
    "failed",
    "the box is running and holds the parts; `sudo systemctl stop bjbox`, then run this again",
    "daemon running",
)


class AtTheTerminal:
    """Questions go to standard error, which leaves standard output to the findings."""

    def says_yes(self, part: Part, question: DoctorQuestion) -> bool:
        return click.confirm(f"  {question.text}", default=True, err=True)

    def is_asked_for(self, part: Part, key: Key, name: str) -> None:
        click.echo(f"  Press {name}", err=True)


@click.command()
@options.config_option
@options.state_option
@options.json_option
@click.option("--mock", is_flag=True, help="Check simulated parts, with a simulated user.")
@click.option("--unattended", is_flag=True, help="Ask nothing. Implied when input is no terminal.")
@click.option(
    "--report",
    type=click.Path(path_type=Path, dir_okay=False, writable=True),
    is_flag=False,
    flag_value="bjbox-report.json",
    metavar="[FILE]",
    help="Also write versions, findings and timings, and nothing personal, to bjbox-report.json.",
)
def command(
    config_path: Path | None,
    folder: Path,
    as_json: bool,
    mock: bool,
    unattended: bool,
    report: Path | None,
) -> None:
    """Check each part, and say how to put right whatever is wrong. Exits 1 if anything is."""
    config = configuration.load(config_path)
    parts, attended = config.parts, not unattended and (mock or sys.stdin.isatty())
    if report:
        report = report.absolute()  # Loading lgpio can change the working directory.
        if not os.access(report.parent, os.W_OK):
            raise Refused(f"cannot write in {report.parent}; give --report a file somewhere else")
    findings, part_timings = [], {}
    if not mock and daemon_is_running(folder):
        findings.append(_print(RUNNING, as_json))
    else:
        try:
            with bench(parts if mock else None, attended=attended) as opened:
                checkup = Checkup(parts, opened)
                with closing(checkup.findings()) as found:
                    findings += [_print(finding, as_json) for finding in found]
                part_timings = checkup.timings() if report else {}
        except Refused as no_lgpio:
            if not report:
                raise
            # A box that cannot even start is the one that we most want to hear of.
            findings.append(_print(Finding("gpio", "failed", str(no_lgpio), "no library"), as_json))
    if config.general.panel.for_phones and not mock and (radio := wifi.power_saving()):
        findings.append(_print(radio, as_json))
    for fault in storage_faults(folder):
        findings.append(_print(Finding("storage", "failed", fault, "storage"), as_json))
    ok = all(finding.status != "failed" for finding in findings)
    if as_json:
        options.print_json({"ok": ok, "findings": findings})
    if report:
        from bjbox.cli.report import write_report

        click.echo("Timing this machine...", err=True)
        write_report(report, parts, findings, part_timings, simulated=mock)
        click.echo(f"Wrote {report}. Nothing has been sent anywhere.", err=True)
    click.get_current_context().exit(0 if ok else 1)


def show(finding: Finding) -> None:
    status = click.style(f"{finding.status:<12}", fg=COLOURS[finding.status])
    click.echo(f"{finding.part:<9}{status}{finding.detail}")


def _print(finding: Finding, as_json: bool) -> Finding:
    if not as_json:
        show(finding)
    return finding


@contextmanager
def bench(simulated: Parts | None, *, attended: bool) -> Iterator[Bench]:
    """The Pi and whoever is at the terminal, or a rig with these parts and a simulated user."""
    # The findings say all that the drivers would log.
    logging.getLogger("bjbox.hardware").addHandler(logging.NullHandler())
    if simulated:
        from bjbox.sim.clock import SimulatedLoop
        from bjbox.sim.rig import Rig
        from bjbox.sim.tester import Tester
        from bjbox.sim.violations import Violation

        with closing(SimulatedLoop()) as loop:
            rig = Rig(simulated, loop)
            tester = Tester(rig, loop) if attended else None
            try:
                yield Bench(lambda parts: rig, tester, loop, loop.pace, loop.run_for)
            except Violation as harm:
                fix = "that part is wired otherwise there, so use its default pins with --mock"
                raise Refused(f"on the simulated box, {harm}; {fix}") from None
    else:
        yield Bench(PiBackend, AtTheTerminal() if attended else None, time, ThreadPacer, time.sleep)
