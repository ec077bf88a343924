"""bjbox pair"""

import asyncio
import io
import os
import time
from pathlib import Path
from typing import Any

import click
import segno

from bjbox.cli import options
from bjbox.errors import Refused
from bjbox.plurals import plural
from bjbox.remote.client import Client
from bjbox.remote.messages import Allow, Pair, Paired, Request, Revoke
from bjbox.remote.pairings import Pairings
from bjbox.store.lock import daemon_is_running


@click.command()
@click.option("--host", is_flag=True, help="The new browser may change settings and shut down.")
@click.option("--list", "listing", is_flag=True, help="Show the browsers that are paired.")
@click.option("--revoke", metavar="ID", help='Cut off this browser, or "all" of them.')
@click.option("--allow", metavar="ID", help="Make this guest a host.")
@click.option("--restrict", metavar="ID", help="Make this host a guest.")
@options.json_option
@options.checked_config_option
@options.state_option
def command(
    host: bool,
    listing: bool,
    revoke: str | None,
    allow: str | None,
    restrict: str | None,
    as_json: bool,
    folder: Path,
) -> None:
    """Show a short-lived code, and its QR code, that lets one browser use the panel."""
    requests = {
        "--host": Pair(host=True) if host else None,
        "--list": Paired() if listing else None,
        "--revoke": None if revoke is None else Revoke(revoke),
        "--allow": None if allow is None else Allow(allow),
        "--restrict": None if restrict is None else Allow(restrict, host=False),
    }
    given = {flag: request for flag, request in requests.items() if request}
    if len(given) > 1:
        raise Refused(f"{' and '.join(given)} do different things; give one of them")
    request = next(iter(given.values()), Pair())
    answer = asyncio.run(_ask(folder, request))
    if as_json:
        options.print_json(answer)
    elif "revoked" in answer:
        click.echo(f"Revoked {plural(answer['revoked'], 'pairing')}.")
    elif "pairings" in answer:
        click.echo(_table(answer["pairings"]))
    else:
        show_invitation(answer)


def show_qr_code(link: str) -> None:
    picture = io.StringIO()
    segno.make(link, micro=False).terminal(picture, border=2, compact=True)
    # The blocks are the light squares, so the colours must not be left to the terminal's theme.
    for row in picture.getvalue().splitlines():
        click.secho(row, fg="bright_white", bg="black")


def show_invitation(invitation: dict[str, Any]) -> None:
    if wifi := invitation["wifi"]:
        show_qr_code(wifi["link"])
        click.echo(f"First scan that, or join the Wi-Fi {wifi['name']} with this password:")
        click.echo(f"\n    {wifi['password']}\n")
    show_qr_code(invitation["link"])
    url, seconds = invitation["url"], invitation["seconds"]
    click.echo(f"Scan that, or open {url} and type this code within {seconds} seconds:")
    click.echo(f"\n    {invitation['code']}\n")
    if others := invitation["other_urls"]:
        click.echo(f"If that name is not found, open {' or '.join(others)}")
    if invitation["guest"]:
        click.echo("The browser will be a guest. For one that may change settings, add --host.")


async def _ask(folder: Path, request: Request) -> dict[str, Any]:
    """A running daemon owns the pairings. Without one, the file can still be read and changed."""
    if os.access(folder, os.R_OK | os.X_OK) and not daemon_is_running(folder):
        match request:
            case Paired():
                return {"pairings": Pairings(folder).listed()}
            case Revoke(which):
                return {"revoked": await Pairings(folder).revoke(which)}
            case Allow(which, host):
                pairings = Pairings(folder)
                await pairings.allow(which, host=host)
                return {"pairings": pairings.listed()}
    async with Client(folder) as box:
        return await box.ask(request)


def _table(pairings: list[dict[str, Any]]) -> str:
    if not pairings:
        return "No browser is paired."
    rows = [("ID", "Paired", "Rights", "From", "Name")]
    for each in pairings:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(each["paired"]))
        rights = "guest" if each["guest"] else "host"
        rows.append((each["id"], when, rights, each["address"], each["name"]))
    width = max(len(row[3]) for row in rows)
    return "\n".join("{:8}  {:16}  {:6}  {:{width}}  {}".format(*row, width=width) for row in rows)
