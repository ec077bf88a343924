"""The terminal picture over the real-time daemon and rig."""

import asyncio

import pytest

from bjbox.config import PanelSettings
from bjbox.daemon.live import run_live
from bjbox.daemon.start import open_box
from bjbox.hardware.digits import encode
from bjbox.remote import serve
from bjbox.remote.client import Client
from bjbox.sim.rig import Rig
from bjbox.store.saver import Saver
from bjbox.terminal import drawing
from bjbox.terminal.app import ROOM_FOR_OLED, BoxPicture, Keycap
from bjbox.terminal.links import RigLink, SocketLink
from tests.harness import config_from


def keycap(app, key):
    return next(cap for cap in app.query(Keycap) if cap.key == key)


async def lcd_shows(app, text):
    async with asyncio.timeout(30):
        while text not in str(app.query_one("#lcd").content):
            await asyncio.sleep(0.02)


async def use(link):
    app = BoxPicture(link)
    async with app.run_test(size=(80, 24)) as pilot:
        await lcd_shows(app, "#=me")
        assert app.screen.max_scroll_y == 0
        await pilot.press("number_sign", "0")
        await pilot.click(keycap(app, "6"))
        await pilot.press("9")
        await lcd_shows(app, "T6 16 v 9")
        await pilot.press("space", "b")
        await lcd_shows(app, "Parked")
        assert "Resume" in str(keycap(app, "B").content)
        await pilot.mouse_down(keycap(app, "#"))
        await lcd_shows(app, "1=New shoe")
        await pilot.mouse_up(keycap(app, "#"))
        await pilot.press("q")
    assert app.return_code == 0


@pytest.mark.parametrize("attached", [False, True], ids=["simulator", "attached"])
def test_keyboard_and_mouse_with_taps_and_holds(tmp_path, attached):
    config = config_from()
    rig = Rig(config.parts)

    async def user(daemon):
        async with Client(tmp_path) as client:
            await use(SocketLink(client) if attached else RigLink(rig, daemon, str))

    with Saver(tmp_path) as saver:
        box, companions = (
            open_box(config, None, "advisor"),
            serve.companions(tmp_path, PanelSettings()),
        )
        asyncio.run(run_live(box, saver, config.parts, rig, companions, until=user))
    assert box.menu_is_open


@pytest.mark.parametrize(
    ("toml", "typed", "hit"),
    [
        ("keypad.columns = [12, 16, 20]", ["number_sign", "0", "6", "9"], "1"),
        ('keypad.enabled = false\nusb_pad.device = "1a2c:0e24"', ["slash", "0", "6", "9"], "A"),
    ],
    ids=["3x4", "pad"],
)
def test_the_other_keypads_and_an_oled_in_a_small_window_and_a_large_one(toml, typed, hit):
    config = config_from(toml + '\nlcd.interface = "ssd1306"\ndigits.chip = "bare"')
    rig = Rig(config.parts)

    async def user(daemon):
        app = BoxPicture(RigLink(rig, daemon, str))
        async with app.run_test(size=(80, 24)) as pilot:
            await pilot.press(*typed)
            await lcd_shows(app, "T6 16 v 9")
            assert "Hit" in str(keycap(app, hit).content)
            assert app.screen.max_scroll_y == 0
            await pilot.resize_terminal(*ROOM_FOR_OLED)
            await lcd_shows(app, "⣿")
            await pilot.pause()
            assert (app.screen.max_scroll_x, app.screen.max_scroll_y) == (0, 0)

    asyncio.run(run_live(open_box(config, None, "advisor"), None, config.parts, rig, until=user))


def test_pixels_are_drawn_as_braille_dots():
    assert drawing.oled(["#..#", "#...", "#...", "##.#"]) == "⣇⢈"


def test_segments_are_drawn_as_digits():
    assert [line.rstrip() for line in drawing.digits(encode("17.")[:2]).split("\n")] == [
        "    █   ▀▀▀▀█",
        "    █       █",
        "    █       █",
        "    ▀       ▀ ▀",
    ]
