"""bjbox run"""

import asyncio
import logging
import signal
import sys
from functools import partial
from pathlib import Path

import click

from bjbox import config as configuration
from bjbox.cli import options, panel_options
from bjbox.daemon import service
from bjbox.daemon.live import run_live
from bjbox.daemon.start import open_box
from bjbox.game.commands import Mode
from bjbox.hardware.backend import PiBackend
from bjbox.hardware.devices import Backend
from bjbox.hardware.parts import Parts
from bjbox.remote import serve
from bjbox.store.saver import Saver


@click.command()
@click.option("--mock", is_flag=True, help="Use mock pins and simulated chips.")
@panel_options.panel_option
@panel_options.listen_option
@options.mode_option
@options.rule_option
@options.config_option
@options.state_option
def command(
    mock: bool,
    panel: bool | None,
    listen: str | None,
    mode: Mode | None,
    rules: tuple[str, ...],
    config_path: Path | None,
    folder: Path,
) -> None:
    """Run the daemon until it is stopped. It uses the real pins unless --mock is given."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # until the loop takes the signal over
    config = configuration.load(config_path, rules)
    served = panel_options.panel_settings(config.general.panel, panel, listen)
    logging.basicConfig(level=logging.INFO, format="%(message)s", handlers=[service.log_handler()])
    file = service.power_off_file()
    power_off = partial(service.ask_to_power_off, file) if file else None
    with service.taking_time():  # Converting a large record can take many minutes.
        saver = Saver(folder)
    with saver:
        backend = _mock(config.parts) if mock else PiBackend(config.parts)
        box = open_box(config, saver.saved, mode, can_power_off=file is not None)
        # A box with nobody at a shell must not stay dark for want of a port.
        patient = not (panel or listen)
        companions = [*serve.companions(saver.folder, served, patient=patient), service.report]
        asyncio.run(run_live(box, saver, config.parts, backend, companions, power_off=power_off))


def _mock(parts: Parts) -> Backend:
    from bjbox.sim.rig import Rig

    return Rig(parts)
