"""A real `bjbox run` in a process of its own, and a browser, for the tests and the benchmarks."""

import json
import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from bjbox.remote.address import socket_address

if TYPE_CHECKING:
    from playwright.sync_api import Browser

T = TypeVar("T")

PARTS = ("keypad", "buttons", "leds", "buzzer", "lcd", "digits")
NOTHING_WIRED = "".join(f"{part}.enabled = false\n" for part in PARTS)
PANEL = "panel.enabled = true\npanel.port = 0\n"
PAIRING = PANEL + "panel.always_pair = true\n"

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync "
    # The window's own address bar is a web page too, and takes a third of the time.
    "--disable-features=HttpsUpgrades,InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup"
)


def until(condition: Callable[[], T | None], seconds: float = 30) -> T:
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.01)
    return result


class Running:
    """Its configuration, log and state are under `home`. `toml` has dotted keys, no sections."""

    def __init__(
        self,
        home: Path,
        toml: str = "",
        *flags: str,
        state: str = "state",
        under: Sequence[str] = (),
    ) -> None:
        """`under` is a command that runs it, such as nsenter."""
        self._under = under
        self.state, self.config, self._log = home / state, home / "config.toml", home / "log"
        self.config.write_text(toml)
        self._panel = "panel.enabled" in toml
        self._flags = flags
        self.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def start(self) -> None:
        command = [*self._under, sys.executable, "-m", "bjbox", "run", "--config", str(self.config)]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, "--state", str(self.state), *self._flags], stderr=log
            )
        try:
            until(self._listening)
        except BaseException:
            self.__exit__()
            raise
        if self._panel:
            found = until(lambda: re.search(r"panel is at (\S+:(\d+)/)", self.log))
            self.url, self.port = found[1], int(found[2])
            # A restart must come back where the browser is looking.
            self.config.write_text(
                self.config.read_text().replace("port = 0", f"port = {found[2]}")
            )

    def stop(self) -> int:
        self.process.terminate()
        return self.process.wait(20)

    @property
    def log(self) -> str:
        return self._log.read_text()

    def connect(self) -> socket.socket:
        client = socket.socket(socket.AF_UNIX)
        client.settimeout(30)
        try:
            with socket_address(self.state) as address:
                client.connect(address)
        except OSError:
            client.close()
            raise
        return client

    def ask(self, do: str, **fields: str) -> Any:
        """The last answer to one request on the control socket."""
        with self.connect() as client, client.makefile() as answers:
            client.sendall(json.dumps({"do": do, **fields}).encode() + b"\n")
            client.shutdown(socket.SHUT_WR)
            return json.loads(answers.readlines()[-1])

    def press(self, keys: str) -> Any:
        return self.ask("press", keys=keys)

    def __getitem__(self, field: str) -> Any:
        return self.ask("status")[field]

    def _listening(self) -> bool:
        assert self.process.poll() is None, self.log
        try:
            return bool(self["mode"])
        except OSError:
            return False


@contextmanager
def chromium() -> Iterator["Browser"]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET.split())
        try:
            yield browser
        finally:
            browser.close()
