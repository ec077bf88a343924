"""A card to print and keep with the box: one QR code joins its Wi-Fi, the other opens its page."""

import os
from contextlib import suppress
from html import escape
from pathlib import Path

import segno

from bjbox.config import PanelSettings
from bjbox.files import replace_file
from bjbox.remote import own_wifi
from bjbox.remote.address import machine_name

CARD = """\
<svg xmlns="http://www.w3.org/2000/svg" width="148mm" height="105mm" viewBox="0 0 148 105"
 font-family="Helvetica, Arial, sans-serif" font-size="4" text-anchor="middle">
<rect x="0.5" y="0.5" width="147" height="104" rx="4" fill="#fff" stroke="#888" stroke-width="0.3"/>
<text x="39" y="12" font-size="5.5" font-weight="bold">1. Join the Wi-Fi</text>
<text x="109" y="12" font-size="5.5" font-weight="bold">2. Open the table</text>
{join}
{open}
<text x="39" y="75">Network: {name}</text>
<text x="39" y="81">Password: <tspan font-family="monospace">{password}</tspan></text>
<text x="109" y="75" font-size="{url_size:.1f}">{url}</text>
<text x="109" y="81">or {other_url}</text>
<text x="74" y="92">If the phone says that there is no internet, choose to stay connected.</text>
<text x="74" y="98">For a pairing code, ask a player to tap Invite, under Players.</text>
</svg>
"""
SIDE = 54
"""Of each QR code with its margin, in millimetres."""


def write_card(path: Path, wifi: own_wifi.OwnWifi, panel: PanelSettings) -> None:
    url = f"http://{panel.name or machine_name() + '.local'}:{panel.port}/"
    card = CARD.format(
        join=_qr_code(wifi.link, 39),
        open=_qr_code(url, 109),
        name=wifi.name,
        password=wifi.password,
        url=escape(url),
        url_size=min(4, 130 / len(url)),
        other_url=f"http://{own_wifi.ADDRESS}:{panel.port}/",
    )
    is_new = not path.exists()
    replace_file(path, card.encode(), 0o600)
    if is_new:
        # Only its owner may read the password, so that must be whoever ran sudo.
        with suppress(KeyError, PermissionError):
            os.chown(path, int(os.environ["SUDO_UID"]), int(os.environ["SUDO_GID"]))


def _qr_code(link: str, middle: int) -> str:
    code = segno.make_qr(link)
    scale = SIDE / code.symbol_size()[0]
    place = f"translate({middle - SIDE / 2} 15) scale({scale:.4f})"
    return f'<g transform="{place}" shape-rendering="crispEdges">{code.svg_inline()}</g>'
