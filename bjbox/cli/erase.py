"""bjbox erase"""

import sys
from pathlib import Path

import click

from bjbox.cli import options
from bjbox.errors import Refused
from bjbox.store import daemon_is_running
from bjbox.store.saved import Saved
from bjbox.store.saver import NotSaved, Saver, saved_state


@click.command()
@click.option("--yes", is_flag=True, help="Do not ask first.")
@options.checked_config_option
@options.state_option
def command(yes: bool, state_path: Path | None) -> None:
    """Erase the history, the stats and the flash cards' memory. Banks and settings stay."""
    folder = options.state_folder(state_path)
    if daemon_is_running(folder):
        raise Refused("the box is running; stop it first (`sudo systemctl stop bjbox`)")
    if (state := saved_state(folder)) is None:
        click.echo(f"Nothing is saved in {folder}")
        return
    if not yes:
        if not sys.stdin.isatty():
            raise Refused("erasing cannot be undone; add --yes if you mean it")
        click.confirm(
            f"Erase the record of {state.game.records.totals.net.steps:,} rounds for good?",
            abort=True,
        )
    with Saver(folder) as saver:
        try:
            saver.save(Saved((saver.saved or state).game.without_record()), (), erase_log=True)
        except NotSaved as error:
            raise Refused(str(error)) from None
    click.echo("The record is erased")
