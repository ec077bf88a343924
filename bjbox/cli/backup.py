"""bjbox backup"""

from pathlib import Path

import click

from bjbox.cli import options
from bjbox.store.record import back_up


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@options.checked_config_option
@options.state_option
def command(file: Path, state_path: Path | None) -> None:
    """Copy the games in progress, the menu's settings and the record to a new FILE.

    It is safe while the box runs. To restore it, stop the box and see docs/record.md.
    """
    back_up(options.state_folder(state_path), file)
    click.echo(f"Saved to {file}")
