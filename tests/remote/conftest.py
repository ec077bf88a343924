from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from bjbox.sim.simulated import SimulatedSolver
from scripts.running import CHROMIUM, NOTHING_WIRED, PANEL, Running, chromium
from tests.needs import needs
from tests.remote.pages import PHONE, Relay, ServedBox
from tests.remote.tour import FINGER

expect.set_options(timeout=30_000)


@pytest.fixture(autouse=True)
def _long_idle_limit(monkeypatch):
    """The tests' solver works on the server's own loop, and on a slow machine holds it up."""
    monkeypatch.setattr("bjbox.remote.panel.limits.IDLE_SECONDS", 120)


@pytest.fixture
def run(tmp_path):
    """Starts real daemons, with nothing wired and no mock pins: run(PANEL, "--mode", "play")."""
    with ExitStack() as daemons:

        def start(toml="", *flags, **options):
            box = daemons.enter_context(Running(tmp_path, NOTHING_WIRED + toml, *flags, **options))
            daemons.callback(lambda: "Traceback" not in box.log or pytest.fail(box.log))
            return box

        yield start


@pytest.fixture
def serve(tmp_path, monkeypatch, caplog):
    """Starts a daemon on a thread, which costs far less: serve(cards="T 9 T 8", mode="play")."""
    monkeypatch.setattr(SimulatedSolver, "background_seconds", 0)
    monkeypatch.setattr("bjbox.game.dealt.SHUFFLE_SECONDS", 0.01)
    with ExitStack() as boxes:

        def start(toml="", cards="", mode=None, base=PANEL + "table.pace = 0\n"):
            return boxes.enter_context(closing(ServedBox(tmp_path, base + toml, cards, mode)))

        yield start
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
def relay():
    with ExitStack() as relays:
        yield lambda box: relays.enter_context(closing(Relay(box)))


@pytest.fixture(scope="module")
def browser():
    needs(bool(CHROMIUM), "Chromium")
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens the page in a new browser. A script error, a broken policy or a fetch from elsewhere
    fails the test."""
    contexts, trouble = [], []

    def open_page(box, view="", device=PHONE):
        contexts.append(browser.new_context(**device, reduced_motion="reduce"))
        contexts[-1].add_init_script(f"(\n{FINGER}\n)()")
        page = contexts[-1].new_page()
        page.on("pageerror", trouble.append)
        page.on("console", lambda line: "Policy" in line.text and trouble.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(box.url) or trouble.append(sent.url))
        page.goto(f"{box.url}#{view}")
        expect(page.locator("main > *")).to_be_visible()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not trouble
