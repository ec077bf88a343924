"""bjbox backup"""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex

import click

from bjbox.cli import options
from bjbox.cli.saved_data import file_with_unsaved, tidy_if_stopped
from bjbox.errors import Refused
from bjbox.store import rewrite


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@options.checked_config_option
@options.state_option
def command(file: Path, folder: Path) -> None:
    """Copy the games in progress, the menu's settings and the record to a new FILE.

    It is safe while the box runs, and includes what the box has been unable to save.
    `bjbox restore FILE` puts it back.
    """
    target = file.absolute()
    saved, doubt = file_with_unsaved(folder)
    if saved is None:
        raise Refused(doubt or f"nothing is saved in {folder}; give --state the box's folder")
    if str(file) == "-":
        raise Refused("a backup cannot go to standard output; give it a name, such as games.db")
    if os.path.lexists(file):
        if file.is_dir():
            raise Refused(f"{file} is a folder; name a new file in it, such as {file / 'games.db'}")
        raise Refused(f"{file} exists already; give the backup a new name")
    if rewrite.is_reserved(file.name) and target.parent.samefile(folder):
        raise Refused(f"bjbox uses the name {file.name} in {folder}; give the backup another")
    with tidy_if_stopped(), _draft_beside(target) as draft:
        rewrite.copy_out(saved, target, draft)
    if saved.rows.damaged:
        raise Refused(f"{saved.damage}; the rest is saved to {file}; run `bjbox recover`")
    if doubt:
        raise Refused(f"{file} is written, but {doubt}")
    click.echo(f"Saved to {file}")


@contextmanager
def _draft_beside(target: Path) -> Iterator[Path]:
    """A name for the unfinished backup, which is deleted however this process ends.

    A process cannot tidy up after `kill -9`, so a shell waits for its input to close and does it.
    """
    draft = target.with_name(f"bjbox-{token_hex(6)}.part")
    tidier = ["/bin/sh", "-c", 'read -r _; rm -f "$0" 2>/dev/null', str(draft)]
    with subprocess.Popen(tidier, stdin=subprocess.PIPE, start_new_session=True):
        yield draft
