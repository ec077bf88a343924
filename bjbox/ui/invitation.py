"""What a phone needs in order to reach the box. The panel keeps it up to date for the menu."""

from typing import NamedTuple


class Address(NamedTuple):
    typed: str
    """As a person types it: "bjbox.local:8021"."""
    link: str
    """For a QR code. It includes the pairing code, while there is one."""


class Wifi(NamedTuple):
    name: str
    password: str
    link: str
    """For a QR code that joins the network."""


class WaysToConnect(NamedTuple):
    code: str = ""
    """The pairing code, or "" while there is none to show."""
    addresses: tuple[Address, ...] = ()
    """The box's name first, then each of its IP addresses."""
    wifi: Wifi | None = None
    """The box's own network, while the box is running it."""
    for_a_host: "WaysToConnect | None" = None
    """The same with a host's code. Only a screen that is hidden from guests may show it."""


class Wish(NamedTuple):
    """A guest's phone wants to act for someone's money, and the keypad can say yes."""

    id: str
    phone: str
    player: str | None
    """The name of the player that it wants to be. None is a shared screen."""
