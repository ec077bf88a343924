"""The box says where it is: in its menu, and through `bjbox pair`."""

import json
import subprocess
import sys
from contextlib import closing

import msgspec
import pytest

from bjbox.frame import wrap_address
from bjbox.remote import address, own_wifi
from bjbox.remote.messages import Pair
from bjbox.ui.invitation import Address, WaysToConnect, Wifi
from scripts.running import PAIRING, PANEL
from tests.hardware.reading import scan, shows
from tests.harness import Player
from tests.needs import needs
from tests.remote.served import on_a_loop, served

WIFI = own_wifi.OwnWifi("bjbox-k3fa", "abcd-efgh-2345")
INVITATION = WaysToConnect(
    "123 456",
    tuple(
        Address(host, f"http://{host}/#123456")
        for host in ("raspberrypi.local:8021", "10.42.0.1:8021", "192.168.178.123:8021")
    ),
    Wifi(WIFI.name, WIFI.password, WIFI.link),
)


async def press(box, keys):
    """The status once the panel has answered the last key."""
    async for _ in box.shell.play(keys):
        pass
    return await box.shell.status()


async def open_phones(box):
    keys = (await press(box, "~#"))["keys"]
    return await press(box, next(key for key, label in keys.items() if label == "Phones"))


@on_a_loop
async def test_the_screen_gives_a_code_that_pairs_and_another_only_for_a_key(tmp_path):
    async with served(tmp_path, PAIRING) as box:
        where, code = (await open_phones(box))["lcd"]
        assert f"http://{where.strip()}/" == box.panel.listener.url
        paired = await box.web.post("/api/pair", json={"code": code.removeprefix("Pair:")})
        assert paired.status == 200
        assert "new code" in (await press(box, ""))["lcd"][1]
        assert box.panel.codes.current is None
        assert (await press(box, "A"))["lcd"][1].strip() == f"Pair: {box.panel.codes.current}"


@on_a_loop
async def test_a_code_for_a_host_is_replaced_and_never_shown(tmp_path):
    async with served(tmp_path, PAIRING) as box:
        await box.shell.ask(Pair(host=True))
        assert "Pair: " in (await open_phones(box))["lcd"][1]
        assert not box.panel.codes.for_host


@on_a_loop
async def test_a_box_that_no_phone_can_pair_with_has_no_such_screen(tmp_path):
    async with served(tmp_path, PANEL) as box:
        assert "Phones" not in (await press(box, "~#"))["keys"].values()


@on_a_loop
async def test_the_wifi_is_offered_only_while_the_box_is_running_it(tmp_path, monkeypatch):
    own_wifi.path().parent.mkdir()
    own_wifi.path().write_bytes(msgspec.json.encode(WIFI))
    async with served(tmp_path, PAIRING) as box:
        monkeypatch.setattr(address, "own_addresses", lambda: ["192.168.1.20"])
        assert (await box.shell.ask(Pair()))["wifi"] is None
        assert "Wi-Fi" not in (await open_phones(box))["lcd"][0]
        monkeypatch.setattr(address, "own_addresses", lambda: [own_wifi.ADDRESS])
        assert (await box.shell.ask(Pair()))["wifi"]["password"] == WIFI.password
        assert (await open_phones(box))["lcd"][0] == "Wi-Fi bjbox-k3fa"


def phones_screen(toml, invitation=INVITATION):
    player = Player(mode="play", toml=toml)
    player.box.framing.invitation = invitation
    keys = player.press("~#").sim.status()["keys"]
    return player.press(next(key for key, label in keys.items() if label == "Phones"))


def turn_the_page(player):
    keys = player.sim.status()["keys"]
    player.press(next(key for key, label in keys.items() if label == "More"))


@pytest.mark.parametrize("toml", ["", 'lcd.size = "20x4"', "keypad.columns = [12, 16, 20]"])
def test_an_lcd_shows_all_of_each_page_and_how_to_turn_it(toml):
    wanted = [(WIFI.name, WIFI.password), *((a.typed, "123456") for a in INVITATION.addresses)]
    with closing(phones_screen(toml)) as player:
        for texts in wanted:
            seen = "|".join("".join(player.wait(1).rig.lcd) for _ in range(7)).replace(" ", "")
            assert all(text in seen for text in (*texts, "=more"))
            turn_the_page(player)


def test_an_oled_has_a_qr_code_for_each_page_with_the_secret_beside_it():
    with closing(phones_screen('lcd.interface = "ssd1306"')) as player:
        assert scan(player.rig.pixels) == [WIFI.link]
        assert all(
            shows(player.rig.pixels, text) for text in ("bjbox", "k3fa", "abcd-efgh", "2345")
        )
        for each in INVITATION.addresses:
            turn_the_page(player)
            assert scan(player.wait(5).rig.pixels) == [each.link]
            assert shows(player.rig.pixels, "123 456") and shows(player.rig.pixels, ":8021")


def test_a_box_on_no_network_says_so():
    with closing(phones_screen("", WaysToConnect())) as player:
        assert player.rig.lcd[0].strip() == "No network"


@pytest.mark.parametrize("text", ["a" * 63 + ".local:8021", "[fe80::1]:8021", "a-b.c:1", "x:"])
@pytest.mark.parametrize("columns", [10, 16, 20])
def test_wrapping_loses_nothing(text, columns):
    lines = wrap_address(text, columns)
    assert "".join(lines) == text and max(map(len, lines)) <= columns


def test_the_addresses_are_those_of_the_interfaces_that_are_connected():
    """In a network namespace of its own, with the call that the service's sandbox refuses gone."""
    unshare = ["unshare", "--map-root-user", "--net", "sh", "-ec"]
    can = sys.platform == "linux" and not subprocess.run([*unshare, "ip link set lo up"]).returncode
    needs(can, "network namespaces, and ip")
    script = f"""
        ip link set lo up
        ip link add home type veth peer name router
        ip link add unplugged type veth peer name nowhere
        ip address add 192.0.2.7/24 dev home
        ip address add 198.51.100.7/24 dev unplugged
        for each in home router unplugged; do ip link set $each up; done
        until ip link show home | grep -q 'state UP'; do sleep 0.1; done
        {sys.executable} -c 'import json, socket; del socket.if_nameindex
from bjbox.remote.address import own_addresses; print(json.dumps(own_addresses()))'
    """
    assert json.loads(subprocess.check_output([*unshare, script], timeout=60)) == ["192.0.2.7"]
