"""`bjbox doctor` and `bjbox off`. No test here may reach the real pins of a Pi that runs it."""

import errno
import json
import os
import socket
import sys
from importlib import metadata

import pytest

from bjbox.cli import doctor, invoke, off
from bjbox.errors import Refused
from bjbox.frame import LEDS
from bjbox.hardware.devices import InputNode
from bjbox.hardware.parts import Parts
from bjbox.sim.keyboard import Keyboard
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


def no_lgpio(parts):
    raise Refused("the pins need lgpio")


def statuses(capsys):
    findings = json.loads(capsys.readouterr().out)["findings"]
    return {finding["part"]: finding["cause"] or finding["status"] for finding in findings}


def test_mock_parts_pass_with_a_simulated_user(capsys):
    assert invoke(["doctor", "--mock"]) == 0
    lines = [line.split()[:2] for line in capsys.readouterr().out.splitlines()]
    assert lines == [
        *([part, "ok"] for part in ["lcd", "digits", "leds", "buzzer", "keypad", "buttons"]),
        ["usb_pad", "off"],
    ]


def test_the_configuration_chooses_the_parts(tmp_path, capsys):
    config = tmp_path / "box.toml"
    config.write_text('[keypad]\nenabled = false\n[digits]\nchip = "tm1637"\n')
    assert invoke(["doctor", "--mock", "--json", "--config", str(config)]) == 0
    found = statuses(capsys)
    assert (found["keypad"], found["digits"]) == ("off", "ok")


def test_with_nobody_there_nothing_is_asked_or_called_ok(rig, capsys):
    rig.unplug("lcd")
    assert invoke(["doctor", "--json"]) == 1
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
    assert invoke(["doctor"]) == 130
    assert lit == [("♥" * 16,) * 2]
    assert not rig.backlight


def test_a_running_daemon_is_noticed_and_left_alone(rig, running, capsys):
    assert invoke(["doctor", "--json", *running]) == 1
    assert statuses(capsys) == {"daemon": "daemon running"}
    assert invoke(["doctor", "--mock", "--unattended", "--json", *running]) == 0
    assert "lcd" in statuses(capsys)
    assert invoke(["off", *running]) == 2
    assert "systemctl stop bjbox" in capsys.readouterr().err
    assert rig.i2c.writes == 0


def test_the_report_has_versions_findings_and_timings_and_nothing_personal(
    rig, tmp_path, monkeypatch, capsys
):
    config = tmp_path / "box.toml"
    config.write_text('[panel]\nname = "annes-house"\n')
    rig.keyboards.append(Keyboard(InputNode("event0", "05ac:0267", "Anne's keys", "bt", True)))
    rig.unplug("digits")
    monkeypatch.chdir(tmp_path)
    assert invoke(["doctor", "--report", "--config", str(config)]) == 1
    assert '"05ac:0267" (Anne\'s keys)' in capsys.readouterr().out
    text = (tmp_path / "bjbox-report.json").read_text()
    report = json.loads(text)
    assert report["versions"]["gpiozero"] == metadata.version("gpiozero")
    assert report["findings"][1]["cause"] == "no answer"
    timings = report["milliseconds"]
    assert timings["lcd: a whole frame"]["median"] > 20  # 34 bytes of four writes, at 100 kHz
    assert {"keypad: one scan", "bjbox edge", "write and sync 4 kB"} <= set(timings)
    assert "digits: a whole frame" not in timings
    assert not any(word in text.lower() for word in ("anne", str(tmp_path).lower()))
    assert f'"{socket.gethostname()}"' not in text
    assert (rig.leds, rig.backlight) == ((), False)


def test_a_box_without_lgpio_can_still_be_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(doctor, "PiBackend", no_lgpio)
    monkeypatch.setattr("bjbox.cli.report.COMMANDS", ())
    assert invoke(["doctor", "--report", str(tmp_path / "r.json")]) == 1
    [finding] = json.loads((tmp_path / "r.json").read_text())["findings"]
    assert finding["cause"] == "no library"


def test_a_report_with_nowhere_to_go_is_refused_before_any_question(rig, tmp_path, capsys):
    assert invoke(["doctor", "--report", str(tmp_path / "no/such.json")]) == 2
    assert "give --report a file somewhere else" in capsys.readouterr().err
    assert rig.i2c.writes == 0


def test_a_low_trigger_buzzer_is_told_how_to_keep_quiet_during_boot(tmp_path, capsys):
    config = tmp_path / "box.toml"
    config.write_text("[buzzer]\nactive_low = true\npin = 14\n")
    assert invoke(["doctor", "--mock", "--config", str(config)]) == 0
    assert "gpio=14=op,dh" in capsys.readouterr().out


def test_off_undoes_what_a_killed_daemon_left_on(rig, capsys):
    for pin in (*range(22, 27), 18):
        rig.pins[pin].output_with_state(1)
    bus = rig.bus()
    for command in (0x21, 0x81):
        bus.write_byte(0x70, command)
    assert (rig.leds, rig.sounding, rig.backlight, all(rig.segments)) == (LEDS, True, True, True)
    assert invoke(["off"]) == 0
    assert (rig.leds, rig.sounding, rig.backlight, rig.digits) == ((), False, False, "    ")
    assert capsys.readouterr() == ("", "")


def test_off_is_quiet_with_nothing_to_reach(rig, monkeypatch, capsys):
    rig.unavailable.update(gpio=errno.EACCES, i2c=errno.ENOENT)
    assert invoke(["off"]) == 0
    monkeypatch.setattr(off, "PiBackend", no_lgpio)
    assert invoke(["off"]) == 0
    assert capsys.readouterr() == ("", "")
