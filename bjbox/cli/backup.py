"""bjbox backup"""

import os
from pathlib import Path

import click

from bjbox.cli import options
from bjbox.cli.saved_data import tidy_if_stopped
from bjbox.errors import Refused
from bjbox.store import rewrite
from bjbox.store.saved_file import SavedFile


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@options.checked_config_option
@options.state_option
def command(file: Path, state_path: Path | None) -> None:
    """Copy the games in progress, the menu's settings and the record to a new FILE.

    It is safe while the box runs. `bjbox restore FILE` puts it back.
    """
    folder = options.state_folder(state_path)
    if (saved := SavedFile.inside(folder)) is None:
        raise Refused(f"nothing is saved in {folder}; give --state the box's folder")
    if os.path.lexists(file):
        raise Refused(f"{file} exists already; give the backup a new name")
    with tidy_if_stopped():
        rewrite.copy_out(saved, file.absolute())
    if saved.rows.damaged:
        raise Refused(f"{saved.damage}; the rest is saved to {file}; run `bjbox recover`")
    click.echo(f"Saved to {file}")
