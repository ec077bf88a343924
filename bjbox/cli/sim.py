"""bjbox sim"""

import logging
from contextlib import nullcontext
from pathlib import Path

import click

from bjbox.blackjack.cards import parse_cards
from bjbox.cli import options
from bjbox.daemon.start import open_box
from bjbox.frame import Key, parse_keys
from bjbox.sim.simulated import SimulatedBox, check_wired
from bjbox.store.saver import Saver
from bjbox.ui.screen import Mode


@click.command()
@click.option("--keys", "script", metavar="KEYS", help='Press these ("100A 10A B") and exit.')
@click.option("--cards", metavar="CARDS", help='Lay these ("T 9 2 5") on top of a new shoe.')
@options.mode_option
@options.rule_option
@options.json_option
@options.config_option
@options.state_option
def command(
    script: str | None,
    cards: str | None,
    mode: Mode | None,
    rules: tuple[str, ...],
    as_json: bool,
    config_path: Path | None,
    state_path: Path | None,
) -> None:
    """Run the daemon on mock pins, drawn in this terminal.

    In KEYS, each of 0-9 A-D * # is a key, H S R are the buttons, and ~ before a key holds it. With
    --keys or --cards and no --state, nothing is loaded or saved.
    """
    config = options.load_config(config_path, rules)
    keys, top = parse_keys(script or ""), parse_cards(cards or "")
    for key in keys:
        check_wired(key, config.parts)
    logging.basicConfig(format="bjbox: %(message)s")
    saves = state_path is not None or (script is None and cards is None)
    with Saver(options.state_folder(state_path)) if saves else nullcontext() as saver:
        box = open_box(config, saver.saved if saver else None, mode, top)
        with SimulatedBox(box, saver, config.parts) as simulated:
            _play(simulated, keys, as_json)


def _play(simulated: SimulatedBox, keys: list[Key], as_json: bool) -> None:
    for key in keys[:-1]:
        simulated.press(key)
        if as_json:
            options.print_json({"key": key} | simulated.status())
    if keys:
        simulated.press(keys[-1])
    simulated.settle(background=True)
    options.print_json({"key": keys[-1] if keys else None} | simulated.status())
