"""The tour in Firefox and in WebKit, Safari's engine. It runs only when it is named.

It needs Debian's firefox-esr, webkit2gtk-driver, xvfb and xauth.
"""

import http.client
import json
import os
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager, suppress

import aiohttp
import pytest

from scripts.running import until
from tests.remote import tour
from tests.remote.pages import Threaded

FIREFOX = {
    "ui.prefersReducedMotion": 1,  # A card that is sliding in would be measured off the felt.
    # These keep it from calling its makers. The box is reached by its address, with no look-up.
    "network.proxy.type": 0,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
MIDDLE = """(selector) => {
    const { left, top, width, height } = document.querySelector(selector).getBoundingClientRect();
    return [left + width / 2, top + height / 2];
}"""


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

    def visit(self, url):
        self.post("/url", url=url)

    def click(self, selector):
        [element] = self.post("/element", using="css selector", value=selector).values()
        self.post(f"/element/{element}/click")

    def resize(self, width, height):
        """Returns the width, since the window's toolbar sets a least one."""
        wide, high = self.evaluate("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.post("/window/rect", width=width + wide, height=height + high)
        until(lambda: self.evaluate("() => innerHeight") == height)
        painted = "requestAnimationFrame(() => setTimeout(arguments[0], 0, innerWidth))"
        return self.post("/execute/async", script=painted, args=[])


class Firefox(Threaded):
    """As much of WebDriver BiDi, which Firefox speaks with no driver, as the tour needs."""

    def __init__(self, port):
        self._port = port
        super().__init__()
        self._ask("session.new", capabilities={})
        self._tab = {"context": self._ask("browsingContext.create", type="tab")["context"]}

    async def main(self):
        url = f"ws://127.0.0.1:{self._port}/session"
        async with aiohttp.ClientSession() as web, web.ws_connect(url) as self._socket:
            await self.started()

    def _ask(self, method, **params):
        async def ask():
            await self._socket.send_json({"id": 1, "method": method, "params": params})
            return await self._socket.receive_json()

        answer = self.call(ask())
        assert answer["type"] == "success" and "exceptionDetails" not in answer["result"], answer
        return answer["result"]

    def visit(self, url):
        self._ask("browsingContext.navigate", url=url, wait="complete", **self._tab)

    def evaluate(self, function, argument=None):
        script = f"JSON.stringify((\n{function}\n)({json.dumps(argument)}) ?? null)"
        found = self._ask("script.evaluate", expression=script, target=self._tab, awaitPromise=True)
        return json.loads(found["result"]["value"])

    def click(self, selector):
        x, y = self.evaluate(MIDDLE, selector)
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._ask("input.performActions", actions=[mouse], **self._tab)

    def resize(self, width, height):
        size = {"width": width, "height": height}
        self._ask("browsingContext.setViewport", viewport=size, **self._tab)
        return width


@contextmanager
def driven(kind, command):
    """`command` is given a port, and starts a browser that can be driven through it."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def session():
        with suppress(OSError):
            return kind(port)

    with subprocess.Popen(command(port), start_new_session=True) as driver:
        try:
            yield until(session, 60)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


@pytest.fixture
def webkit():
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1600x1400x24"]
    with driven(WebKit, lambda port: [*screen, "WebKitWebDriver", f"--port={port}"]) as browser:
        yield browser


@pytest.fixture
def firefox(tmp_path, monkeypatch):
    (profile := tmp_path / "profile").mkdir()
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in FIREFOX.items())
    (profile / "user.js").write_text("\n".join(lines))
    monkeypatch.setenv("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1")  # Or it ignores that server's address.
    command = ["firefox-esr", "--headless", "--profile", profile, "--remote-debugging-port"]
    with driven(Firefox, lambda port: [*command, str(port)]) as browser, closing(browser):
        yield browser


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_every_view_works_and_fits(serve, request, engine):
    box = serve(cards=tour.CARDS, mode="play", base=tour.TOML + "panel.always_pair = true")
    browser, found = request.getfixturevalue(engine), []
    browser.visit(f"{box.url}#{box.code()}")
    until(lambda: browser.evaluate(tour.TAP, "Pair"))
    for name in tour.Tour(box, browser.evaluate):
        for width, height in tour.SIZES.values():
            width = browser.resize(width, height)
            if misfits := browser.evaluate(tour.MISFITS):
                found.append(f"{name} at {width}x{height}: {misfits}")
    assert not found, "\n".join(found)
    browser.click("nav a[href='#table']")
    until(lambda: browser.evaluate(tour.HAS, ".ranks"))
    browser.click("button[aria-label='Ace']")
    until(lambda: box["advisor"]["keyed"][-1]["card"] == "A")


def test_firefox_reconnects_at_once_after_the_box_has_been_off_for_100_seconds(run, firefox):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    box = run(f"panel.enabled = true\npanel.port = {port}")
    firefox.visit(box.url)
    until(lambda: firefox.evaluate(tour.HAS, "[data-link=live]"))
    box.process.kill()
    box.process.wait()
    time.sleep(100)
    box.start()
    back = time.monotonic()
    until(lambda: firefox.evaluate(tour.HAS, "[data-link=live]"), 60)
    print(f"reconnected in {(seconds := time.monotonic() - back):.1f} s")
    assert seconds < 3
