"""The name and password of the box's own Wi-Fi.

NetworkManager runs the network, from a profile that only root can read. So `bjbox setup` also
leaves the name and the password in a file for the group bjbox, and the daemon just shows them.
"""

import secrets
from pathlib import Path
from typing import Annotated, Self

import msgspec
from msgspec import Meta, Struct

from bjbox import config
from bjbox.remote import address

ADDRESS = "10.42.0.1"
"""The box's address on its own network."""
LETTERS = "abcdefhjkmnprstuvwxyz23456789"
"""None of these can be mistaken for another on a small display."""


class OwnWifi(Struct, frozen=True):
    # These patterns leave out every character that a Wi-Fi QR code would have to escape.
    name: Annotated[str, Meta(pattern=r"^[a-z0-9-]{1,10}\Z")]
    password: Annotated[str, Meta(pattern=r"^[a-z0-9-]{8,16}\Z")]

    @classmethod
    def at_random(cls) -> Self:
        """The password has 58 bits, and both it and the name fit a row of the smallest LCD."""
        name, *groups = ("".join(secrets.choice(LETTERS) for _ in range(4)) for _ in range(4))
        return cls(f"bjbox-{name}", "-".join(groups))

    @property
    def link(self) -> str:
        """What a phone's camera takes as an offer to join."""
        return f"WIFI:T:WPA;S:{self.name};P:{self.password};;"

    def described(self) -> dict[str, str]:
        return {"name": self.name, "password": self.password, "link": self.link}


def path() -> Path:
    return config.INSTALLED_CONFIG.with_name("wifi.json")


def chosen() -> OwnWifi | None:
    """None if the box has no Wi-Fi of its own, or if this user may not know its password."""
    try:
        return msgspec.json.decode(path().read_bytes(), type=OwnWifi)
    except (OSError, ValueError, msgspec.DecodeError):
        return None


def running() -> OwnWifi | None:
    return chosen() if ADDRESS in address.own_addresses() else None
