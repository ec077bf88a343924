"""The panel's TCP port, and the names that it answers to."""

import asyncio
import errno
import ipaddress
import logging
import socket

from bjbox.config import PanelSettings
from bjbox.errors import Refused
from bjbox.remote.address import machine_name, own_addresses

log = logging.getLogger(__name__)

RETRY_SECONDS = 5.0
HOME_DOMAINS = ("", ".local", ".lan", ".home.arpa")


class Listener:
    def __init__(self, settings: PanelSettings, *, patient: bool = False) -> None:
        """If `patient`, a port that cannot be had is tried again instead of refused."""
        self._settings = settings
        self._address = ipaddress.ip_address(settings.host)
        self._machine = machine_name()
        self._socket: socket.socket | None = None
        self.port = settings.port
        try:
            self._bind()
        except OSError as error:
            busy = error.errno == errno.EADDRINUSE
            trouble = f"cannot serve the panel on {settings.host} port {settings.port}"
            cause = "another program is using it" if busy else error.strerror
            if error.errno == errno.EADDRNOTAVAIL:
                # The network may be up in a moment, and the game need not wait for it.
                log.warning("%s until this machine has that address; check panel.host", trouble)
            elif patient:
                log.error("%s (%s); change panel.port", trouble, cause)
            else:
                raise Refused(f"{trouble} ({cause}); change panel.port or --listen") from None

    @property
    def urls(self) -> list[str]:
        """By name first: some phones refuse a WebSocket to a bare address on the local network."""
        address = self._address
        hosts = [f"[{address}]" if address.version == 6 else str(address)]
        if address.is_unspecified:
            hosts = own_addresses()
        name = self._settings.name or ("" if address.is_loopback else f"{self._machine}.local")
        return [f"http://{host}:{self.port}/" for host in dict.fromkeys([name, *hosts]) if host]

    @property
    def reachable_urls(self) -> list[str]:
        """None at all while the box is on no network, when its name would lead nowhere."""
        return [] if self._address.is_unspecified and not own_addresses() else self.urls

    @property
    def url(self) -> str:
        return self.urls[0]

    def answers_to(self, host: str) -> bool:
        """Another site can point a name of its own at this machine, but not an address."""
        names = {"localhost", self._settings.name.lower()} - {""}
        if not self._address.is_loopback:
            names |= {self._machine + domain for domain in HOME_DOMAINS}
        try:
            ipaddress.ip_address(host)
        except ValueError:
            return host.lower().removesuffix(".") in names
        return True

    async def bound(self) -> socket.socket:
        while not self._socket:
            await asyncio.sleep(RETRY_SECONDS)
            try:
                self._bind()
            except OSError as error:
                log.debug("still no panel: %s", error.strerror)
        return self._socket

    def _bind(self) -> None:
        six = self._address.version == 6
        self._socket = socket.create_server(
            (self._settings.host, self.port),
            family=socket.AF_INET6 if six else socket.AF_INET,
            dualstack_ipv6=six and self._address.is_unspecified and socket.has_dualstack_ipv6(),
        )
        self.port = self._socket.getsockname()[1]
