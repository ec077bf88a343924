"""The Pi's Wi-Fi, through NetworkManager: the box's own network, and the radio's power saving."""

import re
from contextlib import suppress
from pathlib import Path

import msgspec

from bjbox import config
from bjbox.cli import system
from bjbox.errors import Refused
from bjbox.files import replace_file
from bjbox.hardware.doctor.finding import Finding
from bjbox.remote import own_wifi
from bjbox.remote.own_wifi import OwnWifi

INTERFACES = Path("/sys/class/net")
COUNTRIES = Path("/usr/share/zoneinfo/iso3166.tab")
PROFILE_FILE = Path("/etc/NetworkManager/system-connections/bjbox-own-wifi.nmconnection")
UUID = "6f0c1b7e-5d21-4b0a-9a21-b1ac4ac40021"
"""scripts/install.sh removes the profile by this too."""

PROFILE = """\
# Written by `bjbox setup`, which also removes it.
[connection]
id=bjbox-own-wifi
uuid={uuid}
type=wifi
# The lowest priority there is, so that any known network in reach comes first.
autoconnect-priority=-999
autoconnect-retries=0

[wifi]
mode=ap
band=bg
ssid={wifi.name}

[wifi-security]
key-mgmt=wpa-psk
proto=rsn
pairwise=ccmp
group=ccmp
# Protected management frames stop some Pis from acting as an access point. 1 is off.
pmf=1
psk={wifi.password}

[ipv4]
method=shared
address1={address}/24

[ipv6]
method=disabled
"""


def radios() -> list[str]:
    return sorted(path.parent.name for path in INTERFACES.glob("*/phy80211"))


def why_no_own_wifi() -> str | None:
    """What stops this machine from making a network, if anything does."""
    if not radios():
        return "this Pi has no Wi-Fi; plug in a USB adapter"
    try:
        system.run("nmcli", "general", "status")
    except Refused:
        return "NetworkManager is not running; `sudo systemctl enable --now NetworkManager`"
    return None


def has_country() -> bool:
    """Raspberry Pi OS keeps the radio off until it knows whose radio rules apply."""
    with suppress(Refused):
        country = system.run("raspi-config", "nonint", "get_wifi_country")
        return bool(re.fullmatch("[A-Z]{2}", country))
    return False


def country_code(typed: str) -> str:
    """From a code or a name, by the table that raspi-config itself uses."""
    rows = (line.split("\t") for line in COUNTRIES.read_text("utf-8").splitlines())
    countries = {row[0]: row[1] for row in rows if not row[0].startswith("#")}
    codes = {word.upper(): code for code, name in countries.items() for word in (code, name)}
    if code := (codes | {"UK": "GB", "USA": "US"}).get(typed.strip().upper()):
        return code
    raise Refused(f"{typed[:30]!r} is not a country; give its two letters, such as US, GB or DE")


def set_country(code: str) -> None:
    system.run("raspi-config", "nonint", "do_wifi_country", code)


def create(wifi: OwnWifi) -> None:
    """A connection that is up stays up, so this cannot cut off whoever is logged in."""
    profile = PROFILE.format(uuid=UUID, wifi=wifi, address=own_wifi.ADDRESS)
    try:
        replace_file(PROFILE_FILE, profile.encode(), 0o600)
        # The saved data's group is the one that may know the password.
        group = config.INSTALLED_STATE.stat().st_gid
        replace_file(own_wifi.path(), msgspec.json.encode(wifi), 0o640, group)
        system.run("nmcli", "radio", "wifi", "on")
        system.run("nmcli", "connection", "load", str(PROFILE_FILE))
        system.run("nmcli", "connection", "show", UUID)  # `load` succeeds even for a bad file.
    except (Refused, OSError):
        remove()
        raise


def remove() -> None:
    with suppress(Refused):  # NetworkManager may be stopped, or may never have had the profile.
        system.run("nmcli", "connection", "delete", UUID)
    PROFILE_FILE.unlink(missing_ok=True)
    own_wifi.path().unlink(missing_ok=True)


def power_saving() -> Finding | None:
    """A radio that dozes answers phones late. None if no radio says whether it does."""
    states = []
    for radio in radios():
        with suppress(Refused):
            states.append(system.run("iw", "dev", radio, "get", "power_save").endswith(": on"))
    if any(states):
        fix = "run `sudo scripts/install.sh` again, which has it switched off"
        detail = f"power saving is on, so phones will lag; {fix}"
        return Finding("wifi", "failed", detail, "power saving")
    return Finding("wifi", "ok", "power saving is off") if states else None
