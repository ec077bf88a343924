"""The tour in WebKit, Safari's engine. It runs only when named: pytest tests/remote/webkit.py

It needs Debian's webkit2gtk-driver, xvfb and xauth.
"""

import http.client
import json
import os
import signal
import socket
import subprocess
from contextlib import closing, suppress

import pytest

from scripts.running import until
from tests.remote import tour


class WebKit:
    """As much of the WebDriver protocol as the tour needs."""

    def __init__(self, port):
        self._port, self._path = port, "/session"
        self._path += "/" + self.post("", capabilities={})["sessionId"]

    def post(self, path, **body):
        with closing(http.client.HTTPConnection("127.0.0.1", self._port, timeout=120)) as driver:
            driver.request("POST", self._path + path, json.dumps(body))
            response = driver.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def evaluate(self, function, argument=None):
        script = f"return (\n{function}\n)(arguments[0]);"
        return self.post("/execute/sync", script=script, args=[argument])

    def click(self, xpath):
        [element] = self.post("/element", using="xpath", value=xpath).values()
        self.post(f"/element/{element}/click")

    def resize(self, width, height):
        """Returns the width, since the window's toolbar sets a least one."""
        wide, high = self.evaluate("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.post("/window/rect", width=width + wide, height=height + high)
        until(lambda: self.evaluate("() => innerHeight") == height)
        painted = "requestAnimationFrame(() => setTimeout(arguments[0], 0, innerWidth))"
        return self.post("/execute/async", script=painted, args=[])


@pytest.fixture
def webkit():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1600x1400x24"]
    command = [*screen, "WebKitWebDriver", f"--port={port}"]

    def session():
        with suppress(ConnectionError):
            return WebKit(port)

    with subprocess.Popen(command, start_new_session=True) as driver:
        try:
            yield until(session, 60)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def test_every_view_works_and_fits_in_webkit(serve, webkit):
    box = serve(cards=tour.CARDS, mode="play", base=tour.TOML + "panel.always_pair = true")
    webkit.post("/url", url=f"{box.url}#{box.code()}")
    until(lambda: webkit.evaluate(tour.TAP, "Pair"))
    found = []
    for name in tour.Tour(box, webkit.evaluate):
        for width, height in tour.SIZES.values():
            width = webkit.resize(width, height)
            if misfits := webkit.evaluate(tour.MISFITS):
                found.append(f"{name} at {width}x{height}: {misfits}")
    assert not found, "\n".join(found)
    webkit.click("//nav/a[. = 'Table']")
    until(lambda: webkit.evaluate(tour.HAS, ".ranks"))
    webkit.click("//button[@aria-label = 'Ace']")
    until(lambda: box["advisor"]["keyed"][-1]["card"] == "A")
