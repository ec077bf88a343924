"""`bjbox doctor` and `bjbox off`. No test here may reach the real pins of a Pi that runs it."""

import errno
import json
import os
import sys

import pytest

from bjbox.cli import doctor, off, run
from bjbox.errors import Refused
from bjbox.frame import LEDS
from bjbox.hardware.parts import Parts
from bjbox.sim.rig import Rig
from bjbox.store.lock import claim


@pytest.fixture(autouse=True)
def rig(monkeypatch):
    rig = Rig(Parts())
    for module in (doctor, off):
        monkeypatch.setattr(module, "PiBackend", lambda parts: rig)
    return rig


@pytest.fixture
def running(tmp_path):
    lock = claim(tmp_path / "state")
    yield ["--state", str(tmp_path / "state")]
    os.close(lock)


def statuses(capsys):
    findings = json.loads(capsys.readouterr().out)["findings"]
    return {finding["part"]: finding["cause"] or finding["status"] for finding in findings}


def test_mock_parts_pass_with_a_simulated_user(capsys):
    assert run(["doctor", "--mock"]) == 0
    lines = [line.split()[:2] for line in capsys.readouterr().out.splitlines()]
    assert lines == [
        *([part, "ok"] for part in ["lcd", "digits", "leds", "buzzer", "keypad", "buttons"]),
        ["usb_pad", "off"],
    ]


def test_the_configuration_chooses_the_parts(tmp_path, capsys):
    config = tmp_path / "box.toml"
    config.write_text('[keypad]\nenabled = false\n[digits]\nchip = "tm1637"\n')
    assert run(["doctor", "--mock", "--json", "--config", str(config)]) == 0
    found = statuses(capsys)
    assert (found["keypad"], found["digits"]) == ("off", "ok")


def test_with_nobody_there_nothing_is_asked_or_called_ok(rig, capsys):
    rig.unplug("lcd")
    assert run(["doctor", "--json"]) == 1
    found = statuses(capsys)
    assert found.pop("lcd") == "no answer"
    assert found.pop("usb_pad") == "off"
    assert set(found.values()) == {"unconfirmed"}


def test_interrupting_a_question_leaves_everything_off(rig, monkeypatch):
    lit = []

    def interrupt(*question, **options):
        lit.append(rig.lcd)
        raise KeyboardInterrupt

    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr(doctor.click, "confirm", interrupt)
    assert run(["doctor"]) == 130
    assert lit == [("█" * 16,) * 2]
    assert not rig.backlight


def test_a_running_daemon_is_noticed_and_left_alone(rig, running, capsys):
    assert run(["doctor", "--json", *running]) == 1
    assert statuses(capsys) == {"daemon": "daemon running"}
    assert run(["off", *running]) == 2
    assert "systemctl stop bjbox" in capsys.readouterr().err
    assert rig.i2c.writes == 0


def test_off_undoes_what_a_killed_daemon_left_on(rig, capsys):
    for pin in (*range(22, 27), 18):
        rig.pins[pin].output_with_state(1)
    bus = rig.bus()
    for command in (0x21, 0x81):
        bus.write_byte(0x70, command)
    assert (rig.leds, rig.sounding, rig.backlight, all(rig.segments)) == (LEDS, True, True, True)
    assert run(["off"]) == 0
    assert (rig.leds, rig.sounding, rig.backlight, rig.digits) == ((), False, False, "    ")
    assert capsys.readouterr() == ("", "")


def test_off_is_quiet_with_nothing_to_reach(rig, monkeypatch, capsys):
    def no_lgpio(parts):
        raise Refused("the pins need lgpio")

    rig.unavailable.update(gpio=errno.EACCES, i2c=errno.ENOENT)
    assert run(["off"]) == 0
    monkeypatch.setattr(off, "PiBackend", no_lgpio)
    assert run(["off"]) == 0
    assert capsys.readouterr() == ("", "")
