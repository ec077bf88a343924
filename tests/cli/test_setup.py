"""`bjbox setup`, over the rig. The system's programs are faked; in_guest/ uses the real ones."""

import errno
import os
import random
import re
import signal
from contextlib import closing, contextmanager
from xml.etree import ElementTree

import click
import pytest
import zxingcpp
from PIL import Image, ImageDraw

from bjbox import config
from bjbox.cli import doctor, invoke, setup, system, wifi
from bjbox.errors import Refused
from bjbox.hardware.devices import InputNode
from bjbox.hardware.doctor.checkup import Bench
from bjbox.hardware.parts import Parts
from bjbox.remote import own_wifi
from bjbox.schema import build
from bjbox.sim import tester
from bjbox.sim.clock import SimulatedLoop
from bjbox.sim.keyboard import Keyboard
from bjbox.sim.rig import Rig
from bjbox.store.lock import claim

SECTIONS = ("lcd", "digits", "leds", "buzzer", "keypad", "buttons")
PAD = "1a2c:0e24"


def parts_with(*sections, **values):
    """A box with these sections and no others. lcd__size stands for lcd.size."""
    values = {name.replace("__", "."): value for name, value in values.items()}
    return build(Parts, {f"{each}.enabled": each in sections for each in SECTIONS} | values)


class Desk:
    """A wired rig, and its owner. `answers` gives what they type at a question that matches."""

    def __init__(self, monkeypatch, capsys, loop):
        self.path, self.loop, self._capsys = config.user_config_path(), loop, capsys
        self.wire(parts_with())
        monkeypatch.setattr(doctor, "bench", self._bench)
        monkeypatch.setattr(click.termui, "visible_prompt_func", self._answer)

    def wire(self, parts):
        self.rig, self.claimed = Rig(parts, self.loop), set()
        pin = self.rig.pin
        self.rig.pin = lambda number: self.claimed.add(number) or pin(number)

    def set_up(self, *flags, answers=None, status=0):
        self.answers, self.shown = dict(answers or {}), ""
        assert invoke(["setup", *flags]) == status
        self.shown += "".join(self._capsys.readouterr())
        assert not self.rig.violations and not self.rig.leds
        return config.load(config.default_config_path())

    @contextmanager
    def _bench(self, simulated, *, attended):
        person = tester.Tester(self.rig, self.loop) if attended else None
        yield Bench(lambda parts: self.rig, person, self.loop, self.loop.pace, self.loop.run_for)

    def _answer(self, prompt):
        question = self._capsys.readouterr().out + prompt
        self.shown += question + "\n"
        assert len(self.shown) < 20_000, "the questions never end"
        for pattern, typed in self.answers.items():
            if re.search(pattern, question):
                return typed() if callable(typed) else typed
        return ""


@pytest.fixture
def desk(monkeypatch, capsys):
    with closing(SimulatedLoop()) as loop:
        yield Desk(monkeypatch, capsys, loop)


WIRED = {"anything else": "y"}
BUILDS = {
    "nothing": (parts_with(), {}),
    "full": (
        Parts(),
        WIRED | {"Five LEDs": "y", "Buzzer on": "Yes", "4x4": "2", "push buttons": "y"},
    ),
    "starter kit": (
        parts_with("digits", "leds", "buttons", digits__chip="bare", digits__common="anode"),
        WIRED | {"bare 7-segment": "3", "common leg": "Anode", "Five LEDs|push buttons": "y"},
    ),
    "sh1106 and a 3x4": (
        parts_with(
            "lcd",
            "keypad",
            lcd__interface="sh1106",
            lcd__address=0x3C,
            keypad__rows=(16, 19, 20, 5),
            keypad__columns=(6, 12, 13),
        ),
        WIRED | {"3x4": " 3. "},
    ),
    "ssd1306": (parts_with("lcd", lcd__interface="ssd1306", lcd__address=0x3D), {}),
    "adafruit": (
        parts_with("lcd", lcd__interface="mcp23008", lcd__address=0x20, lcd__size="20x4"),
        {"characters": "20X4"},
    ),
    "unusual addresses": (
        parts_with("lcd", "digits", lcd__address=0x23, digits__address=0x75),
        {"Is it a display": "y"},
    ),
    "bare lcd": (
        parts_with("lcd", "buzzer", lcd__interface="parallel", buzzer__active_low=True),
        WIRED | {"no backpack|Buzzer on|low level": "y"},
    ),
    "tm1637 and swapped buttons": (
        parts_with("digits", "buttons", digits__chip="tm1637", buttons__hit=4, buttons__reset=17),
        WIRED | {"TM1637": "2", "push buttons": "y"},
    ),
    "usb pad": (parts_with(usb_pad__device=PAD), {"USB number pad": "y"}),
}


@pytest.mark.parametrize("name", BUILDS)
def test_it_arrives_at_the_box_as_it_is_wired_and_claims_no_other_pin(desk, name):
    parts, answers = BUILDS[name]
    desk.wire(parts)
    assert desk.set_up(answers=answers).parts == parts
    assert desk.claimed == set(parts.pins().values()) - {2, 3}
    assert "## The 7-segment display" in desk.path.read_text()

    before = desk.path.read_text()
    desk.wire(parts)
    desk.set_up()
    assert (desk.path.read_text(), desk.claimed) == (before, set())


def test_a_part_is_added_without_checking_the_others_again(desk):
    desk.wire(parts_with("buttons"))
    desk.set_up(answers=WIRED | {"push buttons": "y"})
    desk.wire(parts_with("buttons", "leds", "digits"))
    assert desk.set_up(answers={"Five LEDs": "y"}).parts == desk.rig.parts
    assert desk.claimed == {22, 23, 24, 25, 26}


def test_a_keypad_in_any_order_can_be_changed_for_the_other_size(desk):
    chance = random.Random(1)
    for columns in (4, 3, 4):
        pins = tuple(chance.sample((5, 6, 13, 19, 12, 16, 20, 21)[: 4 + columns], 4 + columns))
        desk.wire(parts_with("keypad", keypad__rows=pins[:4], keypad__columns=pins[4:]))
        answers = WIRED | {"Keep these": "n", "4x4": "2" if columns == 4 else "3"}
        assert desk.set_up(answers=answers).parts == desk.rig.parts


def test_the_pad_is_told_from_a_keyboard_and_its_key_reaches_no_prompt(desk):
    desk.wire(parts_with(usb_pad__device=PAD))
    other = Keyboard(InputNode("event1", "046d:c31c", "Keyboard", "usb-1.2", True))
    desk.rig.keyboards.insert(0, other)
    assert desk.set_up(answers={"USB": "y"}).parts.usb_pad.id == PAD
    assert (desk.rig.usb_pad.console, other.readers, desk.rig.usb_pad.readers) == ([], [], [])


@pytest.mark.parametrize(("choice", "kept"), [("Switch it off", False), ("3", True)])
def test_a_part_that_fails_gets_the_doctors_advice_and_a_choice(desk, choice, kept):
    found = desk.set_up(answers=WIRED | {"push buttons": "y", "What now": choice})
    assert "no press arrived; check the wires to GPIO4, GPIO17, GPIO27" in desk.shown
    assert found.parts.buttons.enabled == kept


def test_a_part_can_be_fixed_and_tried_again(desk):
    desk.wire(parts_with("buttons"))
    desk.rig.press("S")
    desk.loop.run_for(0.1)
    answers = WIRED | {"What now": lambda: desk.rig.release("S") or desk.loop.run_for(1) or ""}
    assert desk.set_up(answers=answers | {"push buttons": "y"}).parts.buttons.enabled
    assert "stuck down" in desk.shown


def test_two_parts_on_one_pin_are_named_and_the_second_is_never_driven(desk):
    desk.wire(parts_with("lcd", lcd__interface="parallel"))
    found = desk.set_up(answers=WIRED | {"no backpack": "y", "bare 7-segment": "3"})
    assert re.search(r"GPIO7 is both lcd.rs and digits.segments\[0\]", desk.shown)
    assert (found.parts, 14 in desk.claimed) == (desk.rig.parts, False)


@pytest.mark.parametrize("flags", [(), ("--unattended",)])
def test_a_strangers_chip_is_sent_nothing(desk, flags):
    desk.wire(parts_with("lcd", lcd__address=0x23))
    assert not desk.set_up(*flags).parts.lcd.enabled
    assert desk.rig.lcd_module.transmit() == 0xFF


def test_an_mcp23017_plate_is_named(desk):
    desk.wire(parts_with("lcd", lcd__interface="mcp23008", lcd__address=0x20))
    desk.rig.lcd_module.registers[1] = 0xFF
    assert not desk.set_up().parts.lcd.enabled
    assert "is an MCP23017; Adafruit's LCD plate" in desk.shown


@pytest.mark.parametrize(
    ("spoil", "words", "kept"),
    [
        (lambda rig: rig.short("SDA"), "jammed", True),
        (lambda rig: rig.jam(), "jammed", True),
        (lambda rig: rig.unavailable.update(i2c=errno.EACCES), "no permission", True),
        (lambda rig: rig.unavailable.update(i2c=errno.ENOENT), "switch I2C on", False),
    ],
)
def test_a_bus_that_cannot_be_read_is_not_taken_for_an_empty_one(desk, spoil, words, kept):
    spoil(desk.rig)
    assert desk.set_up().parts.lcd.enabled == kept
    assert words in desk.shown


def test_unattended_it_asks_nothing_drives_no_pin_and_opens_no_port(desk):
    desk.wire(parts_with("lcd", "keypad", lcd__interface="ssd1306"))
    found = desk.set_up("--unattended", answers={"": pytest.fail})
    assert set(found.sources) == {"lcd.interface", "lcd.address", "digits.enabled"}
    assert (desk.claimed, found.general.panel.enabled) == (set(), False)
    assert desk.set_up("--unattended", "--phones").general.panel.for_phones
    assert desk.set_up("--unattended").general.panel.for_phones
    assert not desk.set_up("--unattended", "--no-phones").general.panel.enabled


def test_the_mock_needs_no_pi_and_saves_only_where_it_is_told_to(tmp_path, monkeypatch, capsys):
    answers = iter(typed := ["", "y", "", "", "2", "", "y", "y", ""])
    monkeypatch.setattr(click.termui, "visible_prompt_func", lambda prompt: next(answers))
    assert invoke(["setup", "--mock", "--config", str(tmp_path / "box.toml")]) == 0
    assert config.load(tmp_path / "box.toml").parts.keypad == setup.MOCK_BOX.keypad
    answers = iter(typed)
    assert invoke(["setup", "--mock"]) == 0
    assert "nothing was saved" in capsys.readouterr().out
    assert config.default_config_path() is None


def test_the_mock_refuses_a_part_on_a_pin_that_it_has_wired_to_another(
    tmp_path, monkeypatch, capsys
):
    (path := tmp_path / "box.toml").write_text("buzzer.pin = 17\nbuttons.enabled = false")
    answers = iter(["", "y", "", "y", "", ""])
    monkeypatch.setattr(click.termui, "visible_prompt_func", lambda prompt: next(answers))
    assert invoke(["setup", "--mock", "--config", str(path)]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert "GPIO17" in line and "default pins" in line


def test_a_daemon_that_is_not_the_service_is_left_alone(desk, tmp_path):
    lock = claim(tmp_path / "state")
    desk.set_up("--state", str(tmp_path / "state"), status=2)
    os.close(lock)
    assert "stop it" in desk.shown and desk.rig.i2c.writes == 0


class System:
    """Stands in for systemctl, nmcli, raspi-config and iw."""

    def __init__(self):
        self.active, self.country, self.failing, self.power_save = True, "", None, "off"

    def run(self, *command):
        line = " ".join(command)
        if self.failing and self.failing in line:
            raise Refused(f"`{line}` failed")
        if command[:2] in (("systemctl", "start"), ("systemctl", "stop")):
            self.active = command[1] == "start"
        if "do_wifi_country" in command:
            self.country = command[-1]
        answers = {
            "systemctl": "active" if self.active else "inactive",
            "raspi-config": self.country,
        }
        return answers.get(command[0], f"Power save: {self.power_save}")


@pytest.fixture
def installed(desk, tmp_path, monkeypatch):
    async def invitation(folder):
        url = "http://bjbox.local:8021/"
        shown = {"code": "123 456", "seconds": 120, "url": url, "other_urls": [], "guest": False}
        return shown | {"link": f"{url}#123456", "wifi": None}

    config.save(config.INSTALLED_CONFIG, {})
    config.INSTALLED_STATE.mkdir()
    (tmp_path / "net/wlan0/phy80211").mkdir(parents=True)
    (tmp_path / "countries").write_text("#code\tname\nDE\tGermany\nGB\tBritain (UK)\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(setup.os, "geteuid", lambda: 0)
    monkeypatch.setattr(setup, "_invitation_for_a_host", invitation)
    monkeypatch.setattr(wifi, "INTERFACES", tmp_path / "net")
    monkeypatch.setattr(wifi, "COUNTRIES", tmp_path / "countries")
    monkeypatch.setattr(wifi, "PROFILE_FILE", tmp_path / "profile")
    monkeypatch.setattr(system, "run", (fake := System()).run)
    return fake


def test_its_own_wifi_is_off_until_chosen_and_keeps_its_password_until_removed(desk, installed):
    desk.set_up()
    assert own_wifi.chosen() is None and not wifi.PROFILE_FILE.exists()
    assert "123 456" in desk.shown and installed.active

    countries = iter(["Narnia", " germany "])
    desk.set_up(answers={"own Wi-Fi when": "y", "Which country": lambda: next(countries)})
    network = own_wifi.chosen()
    assert f"psk={network.password}\n" in wifi.PROFILE_FILE.read_text()
    modes = [
        path.stat().st_mode & 0o777 for path in (wifi.PROFILE_FILE, own_wifi.path(), setup.CARD)
    ]
    assert (modes, installed.country) == ([0o600, 0o640, 0o600], "DE")
    assert network.password not in config.INSTALLED_CONFIG.read_text()

    desk.set_up()
    assert own_wifi.chosen() == network
    desk.set_up("--unattended", "--no-phones")
    assert own_wifi.chosen() is None and not wifi.PROFILE_FILE.exists()


def test_a_camera_can_read_both_codes_of_the_card(desk, installed):
    desk.set_up("--unattended", "--phones", "--own-wifi", "--country", "uk")
    desk.set_up("--card")
    found = []
    for path in ElementTree.parse(setup.CARD).iter("{http://www.w3.org/2000/svg}path"):
        image, x, y = Image.new("L", (60, 60), 255), 0, 0
        for left, down, length in re.findall(r"[Mm](-?\d+) (-?[\d.]+)h(\d+)", path.get("d")):
            x, y = x + int(left), y + float(down)
            ImageDraw.Draw(image).line((x, int(y), x + int(length) - 1, int(y)), 0)
            x += int(length)
        found += zxingcpp.read_barcodes(image.resize((300, 300), Image.Resampling.NEAREST))
    assert found[0].text == own_wifi.chosen().link
    assert re.fullmatch(r"http://.+\.local:8021/", found[1].text)


def end_of_input():
    raise EOFError


@pytest.mark.parametrize(
    "stop",
    [end_of_input, *(lambda n=n: signal.raise_signal(n) for n in setup.ENDING_SIGNALS)],
    ids=["end of input", *(number.name for number in setup.ENDING_SIGNALS)],
)
@pytest.mark.parametrize("question", ["characters", "Five LEDs", "May phones", "Save them"])
def test_an_interrupted_run_changes_nothing_and_the_service_runs_again(
    desk, installed, question, stop
):
    desk.wire(Parts())
    answers = {question: stop} | WIRED | {"own Wi-Fi when": "y", "Which country": "gb"}
    assert desk.set_up(answers=answers, status=130).sources == {}
    assert (installed.active, installed.country, own_wifi.chosen()) == (True, "", None)
    assert "Nothing was changed" in desk.shown and not desk.rig.backlight


def test_saying_no_at_the_end_leaves_even_a_stopped_service_as_it_was(desk, installed):
    installed.active = False
    assert desk.set_up(answers={"Save them": "n"}).sources == {}
    assert not installed.active


def test_a_profile_that_is_refused_leaves_nothing_behind(desk, installed):
    installed.failing, installed.country = "connection show", "GB"
    assert desk.set_up("--unattended", "--phones", "--own-wifi", status=2).sources == {}
    assert (installed.active, own_wifi.chosen(), wifi.PROFILE_FILE.exists()) == (True, None, False)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--unattended --own-wifi", "give --phones"),
        ("--no-phones --own-wifi", "give --phones"),
        ("--unattended --phones --own-wifi", "--country GB"),
        ("--own-wifi --country XX", "not a country"),
        ("--country GB", "add --own-wifi"),
        ("--mock --own-wifi", "only an installed box"),
        ("--card", "has no Wi-Fi of its own"),
        ("--card --phones", "only writes the card"),
    ],
)
def test_flags_that_cannot_work_are_refused_before_any_question(desk, installed, flags, words):
    desk.set_up(*flags.split(), status=2)
    [line] = desk.shown.splitlines()
    assert words in line


@pytest.mark.parametrize(("state", "status"), [("on", "failed"), ("off", "ok")])
def test_the_doctor_checks_power_saving_once_phones_are_in_use(
    desk, installed, capsys, state, status
):
    installed.power_save = state
    desk.set_up("--no-phones")
    assert invoke(["doctor"]) == 0 and "wifi" not in capsys.readouterr().out
    desk.set_up("--phones")
    assert invoke(["doctor"]) == (status == "failed")
    assert re.search(f"wifi +{status} +power saving is {state}", capsys.readouterr().out)


def test_a_program_that_fails_or_is_missing_is_one_line():
    with pytest.raises(Refused, match=r"failed: last$"):
        system.run("sh", "-c", "echo first >&2; echo last >&2; exit 1")
    with pytest.raises(Refused, match="no-such-program is not installed"):
        system.run("no-such-program")
