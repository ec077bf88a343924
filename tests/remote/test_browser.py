"""The page in real Chromium, against a real daemon."""

import re
import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.needs import needs
from tests.remote.running import CHROMIUM, PAIRING, PANEL, chromium, until

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    needs(bool(CHROMIUM), "Chromium")
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens the panel. A script error, a broken policy or a fetch from elsewhere fails the test."""
    contexts, trouble = [], []

    def open_page(box, device=DESKTOP):
        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        page.on("pageerror", trouble.append)
        page.on("console", lambda line: "Policy" in line.text and trouble.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(box.url) or trouble.append(sent.url))
        page.goto(box.url)
        expect(page.locator("#link")).to_have_text(re.compile("Live|Not paired"))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not trouble


def key(page, name):
    return page.get_by_role("button", name=name, exact=True)


def shows(page, text):
    expect(page.locator("#lcd")).to_contain_text(text)


def figure(page, name):
    return page.locator("#figures div", has_text=name).locator("dd")


def cards(page, whose):
    hand = page.get_by_role("group", name=whose, exact=True).get_by_role("listitem")
    return [card.get_attribute("aria-label") for card in hand.all()]


def pair(page, code, name=""):
    page.get_by_label("Code").fill(code)
    page.get_by_label("A name for this browser").fill(name)
    key(page, "Pair").click()


def test_a_hand_is_played_by_touch(run, visit, tmp_path):
    # `run` takes no cards, so `sim` plays a first round and leaves its shoe.
    first = ["--cards", "T 9 T 8  5S 6H 6D KC 9H QS", "--keys", "100A 10A B"]
    sim = [sys.executable, "-m", "bjbox", "sim", "--state", tmp_path / "state", *first]
    subprocess.run(sim, check=True)
    page = visit(run("table.pace = 0.05\n" + PANEL), PHONE)
    for name in ("2: Bet", "0", "A: Deal", "hash: Hint"):
        key(page, name).tap()
    expect(page.locator("#advice h2")).to_have_text("Double")
    assert cards(page, "You") == ["5 of spades", "6 of diamonds"]
    assert cards(page, "Dealer") == ["6 of hearts", "face down"]
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    expect(key(page, "D: Double")).to_be_in_viewport(ratio=1)
    key(page, "Chart").tap()
    expect(page.locator("td[aria-current]")).to_have_text("Dh")
    expect(page.locator("th.at")).to_have_text(["6", "11"])
    key(page, "Table").tap()
    key(page, "D: Double").tap()
    shows(page, "YOU WIN!!! +$40")
    assert cards(page, "Dealer") == ["6 of hearts", "king of clubs", "queen of spades"]
    expect(figure(page, "Bank")).to_have_text("$150")
    expect(page.locator("#leds .lit")).to_have_text("Win on")
    expect(page.locator("#spoken")).to_contain_text("YOU WIN")
    expect(page.get_by_role("img", name="Digits: 2026")).to_be_visible()
    key(page, "Record").tap()
    expect(page.locator("#bankroll")).to_contain_text("+$50over 2 rounds")
    expect(page.locator("#accuracy")).to_contain_text("100%of 2 choices")


def test_a_shoe_is_followed_from_the_keyboard(run, visit):
    box = run(PANEL)
    page = visit(box)
    page.keyboard.type("23456" * 3 + "#886")
    expect(page.locator("#advice li[aria-current]")).to_contain_text("Split")
    values = sorted(box["values"].values(), reverse=True)
    shown = [f"{value:+.1%}".replace("-", "\N{MINUS SIGN}") for value in values]
    expect(page.locator("#advice li b")).to_have_text(shown)
    expect(page.locator("th.at")).to_have_text(["6", "8,8"])
    expect(page.locator("#spoken")).to_contain_text("Advice: split")
    page.keyboard.type("30009")
    expect(figure(page, "Running")).to_have_text("+14")
    assert (cards(page, "Hand 1"), cards(page, "Hand 2")) == (["8", "3", "ten"], ["8", "ten"])
    left = [24, 21, 20, 21, 21, 20, 24, 22, 23, 93]
    expect(page.locator("#shoe li b")).to_have_text(list(map(str, left)))
    expect(figure(page, "True count")).to_have_text("+2.5")
    expect(figure(page, "Next bet")).to_have_text("$20")
    expect(figure(page, "Edge")).to_contain_text("%")
    expect(figure(page, "Edge")).to_have_text(f"{box['edge']:+.2%}")
    page.keyboard.press("Control+c")
    page.keyboard.press("Backspace")
    shows(page, "Undid 9")
    assert box["cards_seen"] == 22


def test_a_key_can_be_held_in_every_way_and_a_hold_is_no_tap(run, visit):
    box = run(PANEL)
    page = visit(box, PHONE)
    finger = page.context.new_cdp_session(page)  # Playwright's own touch cannot linger.
    edges = key(page, "hash: My hand").bounding_box()
    point = {"x": edges["x"] + 20, "y": edges["y"] + 20}
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
    shows(page, "1=New shoe")
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    key(page, "C: Back").click()
    expect(key(page, "hash: My hand")).to_be_visible()
    assert not box["hands"]
    page.keyboard.down("d")
    page.keyboard.down("d")  # a repeat
    expect(key(page, "C: Back")).to_be_visible()
    page.keyboard.up("d")
    key(page, "hold hash: Menu").press("Enter")
    shows(page, "1=New shoe")
    key(page, "C: Back").dispatch_event("click")  # as a screen reader does
    expect(key(page, "hold D: More")).to_be_visible()


def test_pairing_a_stranger_a_restart_and_revoking(run, visit):
    box = run(PAIRING)
    page, stranger = visit(box, PHONE), visit(box, PHONE)
    box.press("~#")
    code = until(lambda: re.search(r"Pair: (\d+ \d+)", box["lcd"][1]))[1]
    pair(stranger, "000000" if code != "000 000" else "000001")
    expect(stranger.locator("#refusal")).to_have_text("That is not the code; tries left: 4.")
    pair(page, code, "<b>Ann</b>")
    shows(page, "1=New shoe")
    pair(stranger, code)
    expect(stranger.locator("#refusal")).to_contain_text("No code is valid")
    expect(stranger.locator("#lcd")).to_be_empty()
    stranger.close()

    page.keyboard.type("c5")
    expect(figure(page, "Running")).to_have_text("+1")
    assert box.stop() == 0
    expect(page.locator("#link")).to_contain_text("Disconnected")
    page.keyboard.type("55")
    key(page, "5").tap(force=True)
    box.start()
    expect(page.locator("#link")).to_have_text("Live")
    page.keyboard.type("8")
    shows(page, "58>TBL")
    assert box["cards_seen"] == 2

    [pairing] = box.ask("paired")["pairings"]
    assert pairing["name"] == "<b>Ann</b>"
    box.ask("revoke", id=pairing["id"])
    expect(page.get_by_role("heading", name="Pair this browser")).to_be_visible()
    expect(page.locator("#lcd")).to_be_hidden()


def test_a_silent_link_is_noticed_and_its_keys_never_land(run, visit):
    box = run(PANEL)
    page = visit(box)
    box.process.send_signal(signal.SIGSTOP)  # The socket stays open, as when Wi-Fi drops.
    page.keyboard.type("555")
    expect(page.locator("#link")).to_contain_text("Disconnected")
    box.process.send_signal(signal.SIGCONT)
    expect(page.locator("#link")).to_have_text("Live")
    page.keyboard.type("8")
    shows(page, "8>TBL")
    assert box["cards_seen"] == 1


def test_a_page_from_another_origin_can_neither_read_nor_press(run, visit):
    box = run(PANEL)
    page = visit(box).context.new_page()
    # The same daemon under its other name is another origin, and this gives it no policy.
    elsewhere = f"http://localhost:{box.port}/elsewhere"
    page.route(elsewhere, lambda route: route.fulfill(body="", content_type="text/html"))
    page.context.grant_permissions(["local-network-access"])
    page.goto(elsewhere)
    attempt = """async (url) => [
        await fetch(url + "api/status").then(() => "read", () => "refused"),
        await new Promise((done) => {
            const socket = new WebSocket(url.replace("http", "ws") + "api/live");
            socket.onopen = () => done("open");
            socket.onerror = () => done("refused");
        }),
    ]"""
    assert page.evaluate(attempt, box.url) == ["refused", "refused"]
    assert page.evaluate(attempt, f"http://localhost:{box.port}/") == ["read", "open"]
