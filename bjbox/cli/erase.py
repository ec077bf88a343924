"""bjbox erase"""

import sys
from pathlib import Path

import click

from bjbox.cli import options
from bjbox.cli.saved_data import box_stopped, rounds_in
from bjbox.errors import Refused
from bjbox.store import rewrite
from bjbox.store.saved_file import SavedFile


@click.command()
@click.option("--yes", is_flag=True, help="Do not ask first.")
@options.checked_config_option
@options.state_option
def command(yes: bool, folder: Path) -> None:
    """Erase the history, the stats and the flash cards' memory. Banks and settings stay.

    Old copies of the record in the state folder are erased too.
    """
    if SavedFile.inside(folder) is None and not rewrite.old_copies(folder):
        click.echo(f"Nothing is saved in {folder}")
        return
    with box_stopped(folder):
        file, copies = SavedFile.inside(folder), rewrite.old_copies(folder)
        if not yes:
            if not sys.stdin.isatty():
                raise Refused("erasing cannot be undone; add --yes if you mean it")
            also = "".join(f", and {path.name}" for path in copies if path.suffix == ".db")
            click.confirm(f"Erase the record of {rounds_in(file)}{also}, for good?", abort=True)
        for path in copies:  # These go first, since the disk may be full.
            path.unlink()
        if file:
            rewrite.erase_record(folder, file)
    click.echo("The record is erased")
