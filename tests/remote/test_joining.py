"""Pairing as people do it: by a typed code, by a QR code, and from another machine."""

import io
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from scripts.running import CHROMIUM, PAIRING, QUIET, until
from tests.needs import needs
from tests.remote.pages import PHONE, button, figure, show, tap


def scanned(picture):
    [found] = zxingcpp.read_barcodes(picture)
    return found.text


def pair(page, code, name=""):
    page.get_by_label("Code").fill(code)
    page.get_by_label("A name for this browser").fill(name)
    tap(page, "Pair")


def test_a_host_pairs_by_code_and_a_guest_by_scanning(serve, visit):
    box = serve(mode="play", base=PAIRING)
    host, guest = visit(box), visit(box)
    second_tab = host.context.new_page()
    second_tab.goto(box.url)
    box.press("~#")
    code = until(lambda: re.search(r"Pair: (\d+ \d+)", box["lcd"][1]))[1]
    pair(guest, "000000" if code != "000 000" else "000001")
    expect(guest.locator(".refusal")).to_have_text("That is not the code; tries left: 4.")
    pair(host, code, "<b>Ann</b>")
    expect(button(second_tab, "Buy in")).to_be_visible()
    second_tab.close()
    pair(guest, code)
    expect(guest.locator(".refusal")).to_contain_text("No code is valid")

    show(host, "players")
    expect(host.locator("ul.people b")).to_have_text(["<b>Ann</b>"])
    tap(host, "Invite")
    picture = host.get_by_role("img", name="QR code").screenshot()
    link = scanned(Image.open(io.BytesIO(picture)))
    scanner = visit(box, link.partition("#")[2])  # A scanner's own browser spends no code.
    guest.goto(scanner.url)
    tap(guest, "Pair")
    expect(guest.get_by_role("heading", name="Who are you?")).to_be_visible()
    assert guest.url == box.url
    expect(host.get_by_role("dialog")).to_contain_text("A browser has paired")
    show(guest, "settings")
    expect(guest.get_by_label("Decks", exact=True)).to_be_disabled()
    tap(host, "Close", "Make host")
    expect(guest.get_by_label("Decks", exact=True)).to_be_enabled()
    tap(host, "Unpair")
    host.get_by_role("dialog").get_by_role("button", name="Unpair").click()
    expect(guest.get_by_role("heading", name="Pair this browser")).to_be_visible()
    expect(guest.get_by_label("Decks", exact=True)).to_be_hidden()


@pytest.fixture
def machines():
    """Commands that run a program on either of two machines joined by a cable, and nothing else.

    They are network namespaces, inside a user namespace so that no rights are needed.
    """
    made = subprocess.run(["sh", "-c", "unshare --map-root-user --net true"], capture_output=True)
    needs(shutil.which("ip") and made.returncode == 0, "ip, with the right to make namespaces,")
    with ExitStack() as stack:

        def machine(*command):
            holder = subprocess.Popen([*command, "cat"], stdin=subprocess.PIPE)
            stack.enter_context(holder)
            until(lambda: Path(f"/proc/{holder.pid}/comm").read_text() == "cat\n")
            enter = ["nsenter", "--preserve-credentials", "--user", "--net", "--target"]
            return [*enter, str(holder.pid)]

        pi = machine("unshare", "--map-root-user", "--net")
        phone = machine(*pi, "unshare", "--net")
        cable = f"ip link add name cable type veth peer name cable netns {phone[-1]}"
        subprocess.run([*pi, *cable.split()], check=True)
        for number, each in enumerate((pi, phone), start=1):
            # An IPv6 address would arrive a second later, and Chromium drops whatever it is loading
            # when the network changes.
            up = f"ip address add 10.21.0.{number}/24 dev cable"
            up += " && ip link set cable addrgenmode none && ip link set cable up"
            subprocess.run([*each, "sh", "-c", up], check=True)
        yield pi, phone


def test_another_machine_pairs_by_the_qr_code_in_the_shell(machines, run, browser, tmp_path):
    pi, phone = machines
    box = run('panel.enabled = true\npanel.host = "0.0.0.0"', under=pi)
    command = [sys.executable, "-m", "bjbox", "pair", "--state", box.state]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert said.index(".local:8021/") < said.index("http://10.21.0.1:8021/")
    rows = [row for row in said.splitlines() if row.startswith("█")]
    light = [255 * (cell in half) for row in rows for half in ("█▀", "█▄") for cell in row]
    picture = Image.frombytes("L", (len(rows[0]), 2 * len(rows)), bytes(light))
    link = scanned(picture.resize((6 * picture.width, 6 * picture.height), Image.NEAREST))

    program = tmp_path / "chromium"
    program.write_text(f'#!/bin/sh\nexec {shlex.join([*phone, CHROMIUM])} "$@"\n')
    program.chmod(0o755)
    flags = [*QUIET.split(), "--no-proxy-server", "--host-resolver-rules=MAP *.local 10.21.0.1"]
    with browser.browser_type.launch(executable_path=program, args=flags) as far:
        page = far.new_page(**PHONE)
        page.goto("http://10.21.0.1:8021/")
        expect(page.get_by_role("heading", name="Pair this browser")).to_be_visible()
        page.goto(link)
        tap(page, "Pair", "5")
        # Plain HTTP has no wake lock, so a video keeps the screen on while the table is on show.
        playing = (
            "[...document.querySelectorAll('video')].some((it) => !it.paused && it.currentTime)"
        )
        until(lambda: page.evaluate(playing))
        show(page, "chart")
        until(lambda: not page.evaluate(playing))
        show(page, "table")
        expect(figure(page, "Running")).to_have_text("+1")
    [pairing] = box.ask("paired")["pairings"]
    assert (pairing["address"], pairing["guest"]) == ("10.21.0.2", False)
