"""PiBackend, with the real gpiozero on a stand-in for lgpio, and the real smbus2."""

import os
import shutil
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import psutil
import pytest

from bjbox.errors import Refused
from bjbox.frame import Frame
from bjbox.hardware.backend import PiBackend
from bjbox.hardware.board import Board
from bjbox.hardware.parts import Gpio, Parts
from bjbox.sim.clock import SimulatedLoop


@pytest.fixture
def devices(tmp_path, monkeypatch):
    for folder in ("dev", "lib", "home"):
        (tmp_path / folder).mkdir()
    shutil.copy(Path(__file__).with_name("fake_lgpio.py"), tmp_path / "lib/lgpio.py")
    monkeypatch.syspath_prepend(tmp_path / "lib")
    monkeypatch.chdir(tmp_path / "home")
    yield tmp_path / "dev"
    for module in ("lgpio", "gpiozero.pins.lgpio", "bjbox.hardware.header"):
        sys.modules.pop(module, None)


@contextmanager
def running(devices, chip=-1):
    parts = Parts(gpio=Gpio(chip=chip))
    backend = PiBackend(parts, devices)
    lgpio = sys.modules["lgpio"]
    lgpio.devices = devices
    with closing(SimulatedLoop()) as loop:
        with closing(Board(parts, backend, print, clock=loop, pace=loop.pace)) as board:
            board.show(Frame(leds=("win",)))
            loop.run_for(0.1)
            yield board, loop, lgpio
        assert (lgpio.handles, lgpio.outputs) == ([], {})


def lit(lgpio):
    return [line for line, level in lgpio.outputs.items() if level]


@pytest.mark.parametrize("label", ["pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835"])
@pytest.mark.parametrize("number", [0, 4, 15])
def test_the_chip_is_found_by_label_whatever_its_number(devices, label, number):
    for other in (0, 1, 11):
        (devices / f"gpiochip{other}").write_text("raspberrypi-exp-gpio")
    (devices / f"gpiochip{number}").write_text(label)
    with running(devices) as (_, _, lgpio):
        assert lit(lgpio) == [(number, 22)]


def test_a_chip_named_in_the_configuration_needs_no_label(devices):
    (devices / "gpiochip0").write_text("pinctrl-rp1")
    (devices / "gpiochip2").write_text("gpio-sim")
    with running(devices, chip=2) as (_, _, lgpio):
        assert lit(lgpio) == [(2, 22)]
    with running(devices, chip=3) as (board, _, _):
        assert "there is no /dev/gpiochip3" in board.faults["leds"]


def test_a_chip_that_appears_late_is_taken_up(devices):
    (devices / "gpiochip0").write_text("another chip")
    with running(devices) as (board, loop, lgpio):
        assert "set gpio.chip" in board.faults["leds"]
        (devices / "gpiochip4").write_text("pinctrl-rp1")
        loop.run_for(2)
        assert lit(lgpio) == [(4, 22)]


def test_a_forbidden_chip_says_so(devices, monkeypatch):
    def open_but_not_chips(path, *rest, real=os.open, **named):  # No file mode would stop root.
        if "gpiochip" in str(path):
            raise PermissionError(13, "Permission denied")
        return real(path, *rest, **named)

    (devices / "gpiochip0").write_text("pinctrl-rp1")
    monkeypatch.setattr(os, "open", open_but_not_chips)
    with running(devices) as (board, _, _):
        assert board.fault("leds").cause == "no permission"


def test_a_busy_pin_names_its_holder(devices):
    (devices / "gpiochip0").write_text("pinctrl-rp1\n4 onewire@4")
    with running(devices) as (board, _, _):
        assert "GPIO4 is busy: onewire@4 holds it" in board.faults["buttons"]


@pytest.mark.parametrize(("pin", "part"), [(12, "keypad"), (17, "buttons"), (22, "leds")])
def test_an_lgpio_error_in_a_running_driver_is_a_fault_that_heals(devices, pin, part):
    (devices / "gpiochip0").write_text("pinctrl-rp1")
    with running(devices) as (board, loop, lgpio):
        lgpio.failing.add(pin)
        loop.run_for(4)
        assert board.fault(part).cause == "pin error"
        # Now another program takes the line, so even closing the pin fails.
        (devices / "gpiochip0").write_text(f"pinctrl-rp1\n{pin} gpiomon")
        loop.run_for(4)
        assert "gpiomon holds it" in board.faults[part]
        (devices / "gpiochip0").write_text("pinctrl-rp1")
        lgpio.failing.clear()
        scans = board.scans
        loop.run_for(4)
        assert (board.fault(part), lit(lgpio)) == (None, [(0, 22)])
        assert board.scans > scans


def test_lgpio_leaves_nothing_in_the_working_directory(devices):
    home = Path.cwd()
    PiBackend(Parts(), devices)
    assert "lgpio" in sys.modules
    assert (Path.cwd(), list(home.iterdir())) == (home, [])


@pytest.mark.parametrize("source", ["", "raise ImportError"], ids=["empty", "missing"])
def test_no_real_lgpio_is_refused_with_the_fix(devices, source):
    (devices.parent / "lib/lgpio.py").write_text(source)
    with pytest.raises(Refused, match="apt install python3-lgpio"):
        PiBackend(Parts(), devices)


def test_a_bus_that_opens_but_is_no_bus_leaks_no_descriptor(devices):
    (devices / "i2c-1").touch()
    with running(devices) as (board, loop, _):
        before = psutil.Process().num_fds()
        loop.run_for(200)
        assert board.fault("lcd").cause == "no bus"
        assert psutil.Process().num_fds() == before
