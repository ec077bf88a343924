"""bjbox backup"""

import os
from pathlib import Path

import click

from bjbox.cli import options
from bjbox.cli.saved_data import on_show, tidy_if_stopped
from bjbox.errors import Refused
from bjbox.store import rewrite


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@options.checked_config_option
@options.state_option
def command(file: Path, state_path: Path | None) -> None:
    """Copy the games in progress, the menu's settings and the record to a new FILE.

    It is safe while the box runs, and includes what the box has been unable to save.
    `bjbox restore FILE` puts it back.
    """
    folder = options.state_folder(state_path)
    saved, doubt = on_show(folder)
    if saved is None:
        raise Refused(doubt or f"nothing is saved in {folder}; give --state the box's folder")
    if os.path.lexists(file):
        raise Refused(f"{file} exists already; give the backup a new name")
    with tidy_if_stopped():
        rewrite.copy_out(saved, file.absolute())
    if saved.rows.damaged:
        raise Refused(f"{saved.damage}; the rest is saved to {file}; run `bjbox recover`")
    if doubt:
        raise Refused(f"{file} is written, but {doubt}")
    click.echo(f"Saved to {file}")
