"""The flags that switch the browser panel on, for `run` and `sim`."""

import ipaddress
import re

import click
from msgspec.structs import replace

from bjbox.config import PanelSettings
from bjbox.errors import Refused

panel_option = click.option(
    "--panel/--no-panel", default=None, help="Serve the browser panel, whatever the file says."
)
listen_option = click.option(
    "--listen",
    metavar="HOST:PORT",
    help="Serve the panel here. 0.0.0.0 is every network, and browsers must then pair.",
)

_HOST_AND_PORT = re.compile(r"(?:\[(.+)\]|([^:]*?))(?:(?:^|:)([0-9]{1,5}))?")


def panel_settings(base: PanelSettings, panel: bool | None, listen: str | None) -> PanelSettings:
    """The file's settings under the flags. --listen may leave out the host or the port."""
    if listen is not None:
        base = _listening(base, listen)
    return base if panel is None else replace(base, enabled=panel)


def _listening(base: PanelSettings, listen: str) -> PanelSettings:
    refusal = Refused(
        f"--listen takes an address and a port, as in 0.0.0.0:8021 or [::1]:8021, "
        f"not {listen[:60]!r}"
    )
    if not (match := _HOST_AND_PORT.fullmatch(listen[:100].strip().lower())):
        raise refusal
    host, port = match[1] or match[2] or base.host, int(match[3] or base.port)
    try:
        address = ipaddress.ip_address("127.0.0.1" if host == "localhost" else host)
    except ValueError:
        raise refusal from None
    if port > 65535:
        raise refusal
    return replace(base, enabled=True, host=str(address), port=port)
