"""bjbox press"""

import asyncio
from itertools import count
from pathlib import Path

import click

from bjbox.cli import options
from bjbox.cli.picture import name_refusal, picture
from bjbox.errors import Refused
from bjbox.frame import parse_keys
from bjbox.remote.client import Client


@click.command()
@click.argument("words", metavar="KEYS", nargs=-1)
@options.json_option
@options.checked_config_option
@options.state_option
def command(words: tuple[str, ...], as_json: bool, folder: Path) -> None:
    """Press keys on the running box, each when it is ready, and show the result.

    In KEYS, each of 0-9 A-D * # is a key, H S R are the buttons, and ~ before a key holds it. Quote
    them, since a shell has its own uses for # * and ~: bjbox press '# 0 6 0'
    """
    script = " ".join(words)
    if not parse_keys(script):
        raise Refused("no keys were given; quote them, as in: bjbox press '# 0 6 0'")
    asyncio.run(_press(folder, script, as_json))


async def _press(folder: Path, script: str, as_json: bool) -> None:
    async with Client(folder) as box:
        places = count(1)
        async for status in box.play(script):
            name_refusal(status, next(places))
            if as_json:
                options.print_json(status)
    if not as_json:
        click.echo(picture(status))
