"""bjbox restore"""

import shlex
from pathlib import Path

import click

from bjbox.cli import options
from bjbox.cli.saved_data import box_stopped, rounds_in
from bjbox.errors import Refused
from bjbox.store import rewrite
from bjbox.store.saved_file import SavedFile


@click.command()
@click.argument("file", type=click.Path(path_type=Path, exists=True, dir_okay=False))
@options.checked_config_option
@options.state_option
def command(file: Path, folder: Path) -> None:
    """Put FILE, a backup made by any release, in place of the saved data. Stop the box first.

    What it replaces is kept in the state folder, so that this can be undone.
    """
    backup = SavedFile(file)
    if backup.is_empty:
        raise Refused(f"{file} holds no saved data of bjbox's; give a file from `bjbox backup`")
    with box_stopped(folder):
        state = rewrite.state_of(backup)
        kept = rewrite.replace_file(folder, state, backup.log(), keep_as="before-restore")
    click.echo(f"Restored {file}, with {rounds_in(backup)}")
    if kept:
        where = ["--state", str(folder)] if options.was_given("folder") else []
        click.echo(f"To undo this: {shlex.join(['bjbox', 'restore', str(kept), *where])}")
    if backup.rows.damaged:
        raise Refused(f"{backup.damage}; the rest is restored")
