"""The short code that a browser pairs with.

A code is made only from the box's menu, its shell or a browser that is already paired. A stranger
who asks for one gets nothing to guess at, and puts nothing on the LCD, until the menu is opened.
"""

import math
import secrets
import time
from collections.abc import Callable
from typing import Literal
from urllib.parse import urlsplit

from bjbox.daemon.loop import Daemon
from bjbox.errors import Refused
from bjbox.remote import own_wifi
from bjbox.ui.invitation import Address, WaysToConnect, Wifi
from bjbox.ui.phones import Phones

DIGITS = 6
SECONDS = 120
GUESSES = 5
FATES_KEPT = 8

Fate = Literal["good", "used", "replaced", "expired", "cancelled"]


class Codes:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._code = ""
        self._guesses = 0
        self.for_host = False
        """The code gives full rights. Guests can read the LCD, so it is shown only on a screen
        that is hidden from them."""
        self.id = ""
        """Names the code without giving it away."""
        self._ended: dict[str, Fate] = {}
        self._good_until = self._wanted_until = -math.inf

    @property
    def current(self) -> str | None:
        """As it is shown: "123 456"."""
        good = self._clock() < self._good_until
        return f"{self._code[:3]} {self._code[3:]}" if good else None

    @property
    def fates(self) -> dict[str, Fate]:
        """What has become of the latest codes, by their ids."""
        latest: dict[str, Fate] = {self.id: "good" if self.current else "expired"}
        return latest | self._ended if self.id else {}

    def link(self, url: str) -> str:
        """For a QR code. A browser sends no fragment, so the code is in no request's address."""
        return f"{url}#{self._code}"

    def issue(self, *, for_host: bool = False) -> None:
        self._end("replaced")
        self.id, self.for_host = secrets.token_hex(4), for_host
        self._code = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
        self._guesses, self._good_until = GUESSES, self._clock() + SECONDS

    def withdraw(self) -> None:
        self._end("cancelled")
        self._wanted_until = -math.inf

    def want(self) -> None:
        """A browser is waiting, so opening the menu should show a code."""
        self._wanted_until = self._clock() + SECONDS

    def redeem(self, typed: str) -> None:
        """Use the code up, or raise Refused."""
        guess = "".join(typed.replace("-", " ").split())
        if not (len(guess) == DIGITS and guess.isascii() and guess.isdigit()):
            raise Refused(f"a code has {DIGITS} digits; type all of them")
        if not self.current:
            raise Refused("no code is valid now; get a new one")
        if not secrets.compare_digest(guess, self._code):
            self._guesses -= 1
            if self._guesses:
                raise Refused(f"that is not the code; tries left: {self._guesses}")
            self._end("cancelled")
            raise Refused("too many wrong tries; get a new code")
        self._end("used")
        self._wanted_until = -math.inf

    async def show_on(self, daemon: Daemon, urls: Callable[[], list[str]]) -> None:
        """Keep the menu's addresses and its code up to date, for as long as the daemon runs."""
        box = daemon.box
        presses = box.presses
        while True:
            # Only a key makes a code, so a menu that is left open yields one code only.
            pressed, presses = presses != box.presses, box.presses
            wanted = self._clock() < self._wanted_until and box.menu_is_open and not self.current
            top = box.face.top
            for_host = isinstance(top, Phones) and top.for_host
            asked_for = isinstance(top, Phones) and not self._shown(for_host=for_host)
            if pressed and (wanted or asked_for):
                self.issue(for_host=for_host)
            # Looking up the addresses takes system calls, which a game in play should not pay for.
            invitation = self._invitation(urls()) if box.face.menus else WaysToConnect()
            if box.framing.invitation != invitation:
                box.framing.invitation = invitation
                if box.face.menus:
                    daemon.wake()
            await daemon.next_snapshot()

    def _end(self, fate: Fate) -> None:
        if self.id:
            ended = self._ended | {self.id: fate if self.current else self.fates[self.id]}
            self._ended = dict(list(ended.items())[-FATES_KEPT:])
        self._good_until = -math.inf

    def _shown(self, *, for_host: bool) -> str:
        return self.current or "" if for_host == self.for_host else ""

    def _invitation(self, urls: list[str]) -> WaysToConnect:
        network = own_wifi.running()
        wifi = Wifi(**network.described()) if network else None

        def ways(code: str) -> WaysToConnect:
            links = {urlsplit(url).netloc: self.link(url) if code else url for url in urls}
            return WaysToConnect(code, tuple(Address(*each) for each in links.items()), wifi)

        for_guests, for_hosts = (ways(self._shown(for_host=host)) for host in (False, True))
        return for_guests._replace(for_a_host=for_hosts._replace(wifi=None))
