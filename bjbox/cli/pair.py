"""bjbox pair"""

import asyncio
import os
import time
from pathlib import Path
from typing import Any

import click

from bjbox.cli import options
from bjbox.errors import Refused
from bjbox.remote.client import Client
from bjbox.remote.messages import Pair, Paired, Request, Revoke
from bjbox.remote.pairings import Pairings
from bjbox.store import daemon_is_running


@click.command()
@click.option("--list", "listing", is_flag=True, help="Show the browsers that are paired.")
@click.option("--revoke", metavar="ID", help='Cut off this browser, or "all" of them.')
@options.json_option
@options.checked_config_option
@options.state_option
def command(
    listing: bool,
    revoke: str | None,
    as_json: bool,
    state_path: Path | None,
) -> None:
    """Print a short-lived code that lets one browser use the panel."""
    if listing and revoke is not None:
        raise Refused("--list and --revoke do different things; give one of them")
    request = Revoke(revoke) if revoke is not None else Paired() if listing else Pair()
    answer = asyncio.run(_ask(options.state_folder(state_path), request))
    if as_json:
        options.print_json(answer)
    elif revoke is not None:
        click.echo(f"Revoked {answer['revoked']} pairing{'s' * (answer['revoked'] != 1)}.")
    elif listing:
        click.echo(_table(answer["pairings"]))
    else:
        click.echo(f"Open {answer['url']} and type this code within {answer['seconds']} seconds:")
        click.echo(f"\n    {answer['code']}\n")


async def _ask(folder: Path, request: Request) -> dict[str, Any]:
    """A running daemon owns the pairings. Without one, the file can still be read and pruned."""
    if os.access(folder, os.R_OK | os.X_OK) and not daemon_is_running(folder):
        match request:
            case Paired():
                return {"pairings": Pairings(folder).listed()}
            case Revoke(which):
                return {"revoked": await Pairings(folder).revoke(which)}
    async with Client(folder) as box:
        return await box.ask(request)


def _table(pairings: list[dict[str, Any]]) -> str:
    if not pairings:
        return "No browser is paired."
    rows = [("ID", "Paired", "From", "Name")]
    for each in pairings:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(each["paired"]))
        rows.append((each["id"], when, each["address"], each["name"]))
    width = max(len(row[2]) for row in rows)
    return "\n".join(f"{id:8}  {at:16}  {place:{width}}  {name}" for id, at, place, name in rows)
