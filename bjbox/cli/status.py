"""bjbox status"""

import asyncio
from pathlib import Path
from typing import Any

import click

from bjbox.cli import options
from bjbox.cli.picture import picture
from bjbox.remote.client import Client


@click.command()
@options.json_option
@options.checked_config_option
@options.state_option
def command(as_json: bool, folder: Path) -> None:
    """Show the running box's LCD, LEDs, digits and faults."""
    status = asyncio.run(_status(folder))
    if as_json:
        options.print_json(status)
    else:
        click.echo(picture(status))


async def _status(folder: Path) -> dict[str, Any]:
    async with Client(folder) as box:
        return await box.status()
