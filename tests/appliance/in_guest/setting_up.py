"""From a new card to a phone at the table, at home and away, with no file edited by hand.

The kernel simulates three radios. One stays with the box, and the others go to a phone and a
router, each in a network namespace of its own.
"""

import json
import re
import shlex

import pytest

from bjbox.sim.backpacks import Mcp23008Model
from bjbox.sim.hd44780 import Hd44780Model
from bjbox.sim.violations import Violations
from scripts.vm.guest import PATIENCE, wait_for
from tests.appliance.in_guest.installed import (
    CONFIG,
    HERE,
    INSTALL,
    LINES,
    PAD,
    BusTrace,
    Phone,
    UinputPad,
)

PROFILE = "bjbox-own-wifi"
HOME = "home", "home-password"


class Terminal:
    """A command that the user pi runs on a pseudo-terminal."""

    def __init__(self, guest, command):
        self._guest, self._read = guest, 0
        guest.run("rm -f /run/typed /run/shown; mkfifo /run/typed; touch /run/shown")
        spawn = "import os, pty, sys; print('Status', pty.spawn(sys.argv[1:]) >> 8)"
        words = ["python3", "-uc", spawn, "runuser", "-u", "pi", "--", *shlex.split(command)]
        guest.start(f"cd /home/pi; {shlex.join(words)} <>/run/typed >/run/shown")

    def expect(self, pattern):
        def find():
            self.shown = self._guest.run("sleep 1; cat /run/shown")
            match = re.compile(pattern).search(self.shown, self._read)
            assert match or not re.search(r"Status \d+$", self.shown), self.shown
            return match

        try:
            match = wait_for(find, pattern, 3 * PATIENCE)
        finally:
            (self._guest.folder / "terminal.txt").write_text(self.shown)
        self._read = match.end()
        return match

    def answer(self, question, typed=""):
        self.expect(question)
        self._guest.run(f"printf '{typed}\\n' >/run/typed")


def radios(guest, action):
    return guest.run(f"bash {HERE}/radios.sh {action}")


def connection(guest):
    states = guest.run("sleep 2; nmcli --get-values TYPE,STATE,CONNECTION device")
    return "".join(re.findall(r"^wifi:connected:(.*)", states, re.MULTILINE))


def restart(guest, *, at_home):
    """The box's radio is handed to NetworkManager only when the air is as it will stay."""
    guest.run("sync")
    guest.cut_power()
    guest.power_on()
    radios(guest, f"start {' '.join(HOME) * at_home}")


@pytest.fixture(scope="module")
def pad(guest):
    return UinputPad(guest, PAD)


def test_the_installer_waits_for_apt_and_leads_into_a_setup_that_pairs_a_phone(guest, box, pad):
    # Imager would have set the country and added the home network.
    guest.run("raspi-config nonint do_wifi_country GB")
    radios(guest, f"start {' '.join(HOME)}")
    guest.run("nmcli connection add type wifi con-name home ssid {} wifi-sec.key-mgmt wpa-psk "
              "wifi-sec.psk {}".format(*HOME))  # fmt: skip
    wait_for(lambda: connection(guest) == "home", "the home network", PATIENCE)
    guest.run("iw dev wlan0 set power_save on; rm /etc/wifi-country")
    # An MCP23008 as it is at power-on, and nothing else on the bus.
    guest.run("sed -i s/0x27,0x3c,0x70/0x20/ /usr/local/sbin/board; rmmod i2c-stub")
    guest.run("modprobe i2c-stub chip_addr=0x20; modprobe i2c-dev; i2cset -y 1 0x20 0 0xff")
    lock = "/var/lib/apt/lists/lock"
    hold = f"import fcntl, signal; fcntl.lockf(f := open('{lock}', 'w'), 2); signal.pause()"
    guest.run(f'systemd-run --unit other-apt python3 -c "{hold}"')
    wait_for(lambda: lock in guest.run("lslocks --notruncate"), "the lock")

    terminal = Terminal(guest, f"sudo {INSTALL}")
    terminal.expect("Waiting for another apt")
    guest.run("systemctl stop other-apt")
    terminal.expect("Installing the Python packages")
    pad.plug_in()
    terminal.answer("Set up its parts and phones now")
    terminal.expect("0x20: HD44780 LCD on Adafruit's MCP23008")
    terminal.answer("Choose")
    terminal.answer("filled with hearts")
    terminal.answer("top row")
    terminal.answer("anything else wired", "y")
    terminal.answer(r"TM1637(?s:.*)Choose")
    terminal.answer("Five LEDs")
    terminal.answer("Buzzer")
    terminal.answer(r"keypad(?s:.*)Choose")
    terminal.answer("push buttons", "y")
    for name, pin in (("hit", 27), ("stand", 17), ("reset", 4)):
        terminal.expect(f"Press .*{name}")
        pull = f"{LINES}{pin}/pull"
        # The probe sets each pin's pull-up again and again, which on this chip ends a press.
        hold = f"while ((SECONDS < 3)); do echo pull-down >{pull}; done"
        guest.run(f"{hold}; echo pull-up >{pull}")
    terminal.answer("USB number pad", "y")
    terminal.expect("Press 5")
    pad.press("5 " * 20)
    terminal.answer("May phones", "y")
    terminal.answer("own Wi-Fi", "y")
    terminal.answer("Which country", "uk")
    terminal.answer("Save them")
    terminal.answer("Write a card", "y")
    code = terminal.expect(r"(\d{3}) (\d{3})")
    url = terminal.expect(r"open (http://192\.168\.77\.\d+:8021/)")[1]
    terminal.expect("Status 0")

    radios(guest, f"join {' '.join(HOME)}")
    assert not Phone(guest, url, code[1] + code[2], "phone").is_guest
    assert connection(guest) == "home"
    assert guest.run("stat -c '%U %a' /home/pi/bjbox-wifi.svg") == "pi 600"


def test_the_box_runs_as_it_was_set_up(guest, box, pad):
    settings = json.loads(box.as_pi("bjbox config --json"))["settings"]
    assert {name: each["value"] for name, each in settings.items() if each["source"] == "file"} == {
        "panel.enabled": True,
        "panel.host": "0.0.0.0",
        "usb_pad.device": PAD,
        "buttons.enabled": True,
        "buttons.hit": 27,
        "buttons.stand": 17,
        "lcd.enabled": True,
        "lcd.interface": "mcp23008",
        "lcd.address": 0x20,
        **{f"{part}.enabled": False for part in ("keypad", "leds", "buzzer", "digits")},
    }
    wait_for(lambda: box.status()["faults"] == {}, "a status with no fault")
    backpack = Mcp23008Model(Hd44780Model(16, 2, Violations()))
    backpack.power_on(0)
    trace = BusTrace(guest, {0x20: backpack})
    pad.press("7")
    wait_for(lambda: trace.feed() or "7_" in "".join(backpack.lcd.text), "the pad's key on the LCD")
    assert box.exposure() <= 2.0
    assert guest.attempt("runuser -u nobody cat /etc/bjbox/wifi.json")[0]


def test_it_gives_its_ip_address_from_inside_the_sandbox(guest, box):
    address = guest.run("nmcli --get-values IP4.ADDRESS device show wlan0").partition("/")[0]
    assert f"http://{address}:8021/" in box.as_pi("bjbox pair")
    box.choose("Phones")
    more = next(key for key, label in box.status()["keys"].items() if label == "More")
    assert address in box.press(more)["lcd"][0]
    box.press("C")


def test_power_saving_is_off_and_the_doctor_would_notice(guest, box):
    assert guest.run("iw dev wlan0 get power_save") == "Power save: off"
    guest.run("iw dev wlan0 set power_save on")
    assert "power saving is on" in box.as_pi("! bjbox doctor")
    guest.run("nmcli --wait 300 connection up home")
    assert guest.run("iw dev wlan0 get power_save") == "Power save: off"


def test_an_interrupted_setup_changes_nothing_and_the_box_runs_again(guest, box):
    before = guest.run(f"cat {CONFIG} /etc/bjbox/wifi.json")
    assert "run `sudo bjbox setup`" in box.as_pi("! bjbox setup")
    terminal = Terminal(guest, "sudo bjbox setup")
    terminal.answer("Keep these")
    terminal.answer("anything else wired", "n")
    terminal.answer("May phones", "n")
    terminal.answer("Remove the box's own Wi-Fi(?s:.*)Save them", "\\003")
    terminal.expect("Nothing was changed(?s:.*)Status 130")
    assert guest.run(f"cat {CONFIG} /etc/bjbox/wifi.json") == before
    assert box.unit("ActiveState") == "active"


def test_away_from_home_a_phone_joins_its_wifi_pairs_and_plays_a_round(guest, box):
    restart(guest, at_home=False)
    wait_for(lambda: connection(guest) == PROFILE, "the box's own network", PATIENCE)
    invitation = json.loads(box.as_pi("bjbox pair --json"))
    wifi, [url] = invitation["wifi"], invitation["other_urls"]
    assert wifi["password"] in guest.run("cat /home/pi/bjbox-wifi.svg")
    assert wifi["name"] in box.choose("Phones")["lcd"][0]
    box.press("C")
    joined = radios(guest, f"join {wifi['name']} {wifi['password']}")
    assert all(fact in joined for fact in ("key_mgmt=WPA2-PSK", "CCMP", "ip_address=10.42.0."))
    code = box.ask({"do": "pair", "host": True})["code"].replace(" ", "")
    played = Phone(guest, url, code, "phone").play_a_round()
    net = {"blackjack": 15, "win": 10, "push": 0, "lose": -10}[played["outcome"]]
    assert played["net"] == net
    wait_for(lambda: box.status()["banks"] == [100 + net], "the bet to be settled")


def test_a_power_on_at_home_brings_it_back_to_the_home_network(guest):
    restart(guest, at_home=True)
    assert wait_for(lambda: connection(guest), "a network", PATIENCE) == "home"


def test_uninstalling_removes_the_profile(guest, box):
    box.as_pi(f"sudo {INSTALL} --uninstall")
    assert PROFILE not in guest.run("nmcli --get-values NAME connection")
    assert (
        guest.run("find /etc/NetworkManager /etc/bjbox -name '*bjbox-*' -o -name wifi.json") == ""
    )
    assert connection(guest) == "home"
