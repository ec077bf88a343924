"""bjbox sim"""

import logging
import sys
from contextlib import nullcontext
from pathlib import Path

import click

from bjbox import config as configuration
from bjbox.blackjack.cards import parse_cards
from bjbox.cli import options, panel_options
from bjbox.cli.picture import name_refusal, picture
from bjbox.daemon.start import open_box
from bjbox.errors import Refused
from bjbox.frame import Key, parse_keys
from bjbox.game.commands import Mode
from bjbox.sim.simulated import SimulatedBox, check_wired
from bjbox.store.lock import daemon_is_running
from bjbox.store.saver import Saver


@click.command()
@click.option("--keys", "script", metavar="KEYS", help='Press these ("100A 10A B") and exit.')
@click.option("--cards", metavar="CARDS", help='Lay these ("T 9 2 5") on top of a new shoe.')
@click.option("--attach", is_flag=True, help="Draw and drive the box that is already running.")
@panel_options.panel_option
@panel_options.listen_option
@options.mode_option
@options.rule_option
@options.json_option
@options.config_option
@options.state_option
def command(
    script: str | None,
    cards: str | None,
    attach: bool,
    panel: bool | None,
    listen: str | None,
    mode: Mode | None,
    rules: tuple[str, ...],
    as_json: bool,
    config_path: Path | None,
    folder: Path,
) -> None:
    """Run the daemon on mock pins, drawn in this terminal.

    In KEYS, each of 0-9 A-D * # is a key, H S R are the buttons, and ~ before a key holds it. With
    --keys or --cards and no --state, nothing is loaded or saved.
    """
    config = configuration.load(config_path, rules)
    keys, top = parse_keys(script or ""), parse_cards(cards or "")
    for key in keys:
        check_wired(key, config.parts)
    if attach and (script or cards or mode or rules or panel or listen):
        raise Refused("--attach takes the running box as it is; leave out the other options")
    if script is not None and (panel or listen):
        raise Refused("--keys exits before a browser could connect; leave out --panel and --listen")
    if script is None and (as_json or not (sys.stdin.isatty() and sys.stdout.isatty())):
        raise Refused('the picture needs a terminal; for a script, add --keys "100A 10A B"')
    if attach:
        from bjbox.terminal.session import attach_to

        return attach_to(folder)
    saves = options.was_given("folder") or (script is None and cards is None)
    if saves and daemon_is_running(folder):
        raise Refused(f"bjbox is already running on {folder}; use --attach, or another --state")
    logging.basicConfig(format="bjbox: %(message)s")
    with Saver(folder) if saves else nullcontext() as saver:
        box = open_box(config, saver.saved if saver else None, mode, top)
        if script is None:
            from bjbox.terminal.session import simulate

            served = panel_options.panel_settings(config.general.panel, panel, listen)
            return simulate(box, saver, config.parts, served)
        with SimulatedBox(box, saver, config.parts) as simulated:
            return _press(simulated, keys, as_json)


def _press(simulated: SimulatedBox, keys: list[Key], as_json: bool) -> None:
    """Whatever is printed is complete, edge and all, so it is the same wherever a script stops."""
    if as_json:
        simulated.solver.background_seconds = 0
    for place, key in enumerate(keys, start=1):
        simulated.press(key)
        name_refusal({"key": key} | simulated.status(), place)
        if as_json:
            simulated.settle(background=True)
            options.print_json({"key": key} | simulated.status())
    if not as_json:
        simulated.settle(background=True)
        if simulated.rig.oled:
            from bjbox.terminal.drawing import oled

            click.echo(oled(simulated.rig.pixels))
        click.echo(picture(simulated.status()))
