"""The short code that a browser pairs with.

A code is made only from the box's menu, its shell or a browser that is already paired. A stranger
who asks for one gets nothing to guess at, and puts nothing on the LCD, until the menu is opened.
"""

import math
import secrets
import time
from collections.abc import Callable
from urllib.parse import urlsplit

from bjbox.daemon.loop import Daemon
from bjbox.errors import Refused
from bjbox.remote import own_wifi
from bjbox.ui.invitation import Address, WaysToConnect, Wifi
from bjbox.ui.phones import Phones

DIGITS = 6
SECONDS = 120
GUESSES = 5


class Codes:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._code = ""
        self._guesses = 0
        self.for_host = False
        """The code gives full rights. Guests can read the LCD, so it is never shown there."""
        self._good_until = self._wanted_until = -math.inf

    @property
    def current(self) -> str | None:
        """As it is shown: "123 456"."""
        good = self._clock() < self._good_until
        return f"{self._code[:3]} {self._code[3:]}" if good else None

    def link(self, url: str) -> str:
        """For a QR code. A browser sends no fragment, so the code is in no request's address."""
        return f"{url}#{self._code}"

    def issue(self, *, for_host: bool = False) -> None:
        self.for_host = for_host
        self._code = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
        self._guesses, self._good_until = GUESSES, self._clock() + SECONDS

    def withdraw(self) -> None:
        self._good_until = self._wanted_until = -math.inf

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
            self._good_until = -math.inf
            raise Refused("too many wrong tries; get a new code")
        self.withdraw()

    async def show_on(self, daemon: Daemon, urls: Callable[[], list[str]]) -> None:
        """Keep the menu's addresses and its code up to date, for as long as the daemon runs."""
        box = daemon.box
        presses = box.presses
        while True:
            # Only a key makes a code, so a menu that is left open yields one code only.
            pressed, presses = presses != box.presses, box.presses
            wanted = self._clock() < self._wanted_until and box.menu_is_open and not self.current
            asked_for = isinstance(box.face.top, Phones) and not self._shown
            if pressed and (wanted or asked_for):
                self.issue()
            # Looking up the addresses takes system calls, which a game in play should not pay for.
            invitation = self._invitation(urls()) if box.face.menus else WaysToConnect()
            if box.framing.invitation != invitation:
                box.framing.invitation = invitation
                if box.face.menus:
                    daemon.wake()
            await daemon.next_snapshot()

    @property
    def _shown(self) -> str:
        return "" if self.for_host else self.current or ""

    def _invitation(self, urls: list[str]) -> WaysToConnect:
        code, network = self._shown, own_wifi.running()
        addresses = (Address(urlsplit(url).netloc, self.link(url) if code else url) for url in urls)
        wifi = Wifi(**network.described()) if network else None
        return WaysToConnect(code, tuple(addresses), wifi)
