import errno
import subprocess
import sys
import threading
from itertools import combinations

import pytest
from msgspec.structs import replace

from bjbox.frame import LEDS, Frame
from bjbox.hardware.board import Board
from bjbox.hardware.parts import Leds, Parts
from bjbox.sim.rig import Rig
from scripts.running import until
from tests.hardware.harness import DEFAULT, HAND, RESULT, SMALL_KEYPAD, TM1637, box_of

PARTS = ("keypad", "buttons", "leds", "buzzer", "lcd", "digits")
DARK = Frame((" " * 16,) * 2)


def without(*names):
    return Parts(**{name: replace(getattr(DEFAULT, name), enabled=False) for name in names})


@pytest.mark.parametrize("off", [*combinations(PARTS, 1), *combinations(PARTS, 5), PARTS])
def test_any_part_can_be_off_and_the_others_carry_on(off):
    with box_of(without(*off)) as box:
        box.show(HAND)
        box.board.play("lose")
        box.tap("5", up=0.02)
        assert box.rig.sounding == ("buzzer" not in off)
        box.tap("H")
        assert box.typed == "5" * ("keypad" not in off) + "H" * ("buttons" not in off)
        assert box.rig.lcd == (() if "lcd" in off else HAND.lcd)
        assert box.rig.leds == (() if "leds" in off else HAND.leds)
        assert box.rig.digits == ("    " if "digits" in off else HAND.digits)
        scans = box.board.scans
        box.wait(0.3)
        assert box.board.scans > scans
        assert box.board.faults == {}


def test_a_dark_frame_puts_out_every_light_until_the_next_frame():
    with box_of() as box:
        box.show(HAND)
        box.show(HAND._replace(dark=True))
        box.wait(10)
        assert (box.seen, box.rig.backlight) == (Frame(HAND.lcd), False)
        box.show(HAND)
        assert (box.seen, box.rig.backlight) == (HAND, True)


def test_with_every_part_off_no_hardware_library_is_loaded():
    program = f"""
import sys, msgspec
from bjbox.frame import Frame
from bjbox.hardware.backend import PiBackend
from bjbox.hardware.board import Board
from bjbox.hardware.parts import Parts
parts = msgspec.convert(dict.fromkeys({PARTS}, {{"enabled": False}}), Parts)
board = Board(parts, PiBackend(parts), print)
board.show(Frame(("x",)))
board.close()
print(board.faults, *{{"gpiozero", "RPLCD", "smbus2", "lgpio"}} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "{}\n"


def test_rpi_gpio_is_never_imported():
    program = """
import sys
from tests.hardware.harness import HAND, PARALLEL, box_of
sys.addaudithook(lambda event, args: event == "import" and "RPi" in args[0] and print(args[0]))
with box_of(PARALLEL) as box:
    box.show(HAND)
print("RPLCD" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "True\n"


def test_outputs_that_a_killed_run_left_on_are_off_at_start():
    with box_of(start=False) as box:
        for pin in (DEFAULT.leds.win, DEFAULT.buzzer.pin):
            box.rig.pins[pin].output_with_state(1)
        assert (box.rig.leds, box.rig.sounding, box.rig.backlight) == (("win",), True, True)
        box.start()
        assert (box.rig.leds, box.rig.sounding) == ((), False)
        box.show(Frame())
        assert (box.seen, box.rig.backlight) == (DARK, False)


@pytest.mark.parametrize("parts", [DEFAULT, TM1637])
@pytest.mark.parametrize("after", [0, 0.001, 0.01, 3.0])
def test_closing_at_any_moment_switches_everything_off(parts, after):
    with box_of(parts) as box:
        box.show(RESULT)
        box.board.show(HAND)
        box.wait(after)
    assert (box.seen, box.rig.backlight, box.rig.i2c.connections) == (DARK, False, 0)


def test_closing_just_after_a_failed_write_still_darkens_the_lcd():
    with box_of(without("digits")) as box:
        box.show(RESULT)
        box.rig.fail_write(7)
        box.show(HAND)
        assert box.board.faults
    assert (box.seen, box.rig.backlight) == (DARK, False)


@pytest.mark.parametrize(
    ("device", "code", "parts", "words"),
    [
        ("i2c", errno.ENOENT, {"lcd", "digits"}, "no I2C bus at /dev/i2c-1; switch I2C on"),
        ("i2c", errno.EACCES, {"lcd", "digits"}, "no permission to use /dev/i2c-1"),
        ("gpio", errno.ENOENT, set(PARTS[:4]), "no Raspberry Pi GPIO chip was found"),
        ("gpio", errno.EPERM, set(PARTS[:4]), "sudo adduser $USER gpio"),
    ],
)
def test_a_missing_or_forbidden_device_is_waited_for(device, code, parts, words, caplog):
    with box_of(start=False) as box:
        box.rig.unavailable[device] = code
        box.start()
        box.show(HAND)
        box.board.play("lose")
        box.wait(30)
        assert set(box.board.faults) == parts
        assert all(words in line for line in box.board.faults.values())
        assert len(caplog.records) == len(parts)
        assert box.board.scans > 100
        box.rig.unavailable.clear()
        box.wait(2.5)
        box.tap("1")
        assert (box.seen, box.typed, box.board.faults) == (HAND, "1", {})


@pytest.mark.parametrize(
    ("holder", "words"), [("spi0 CS0", "SPI holds it"), ("lg", "bjbox"), ("w1", "w1 holds it")]
)
def test_a_busy_pin_is_named_with_its_holder_and_costs_one_part(holder, words):
    with box_of(start=False) as box:
        box.rig.holders[DEFAULT.buttons.reset] = holder
        box.start()
        box.tap("1")
        assert list(box.board.faults) == ["buttons"]
        for expected in ("GPIO4 is busy", words, "buttons.reset"):
            assert expected in box.board.faults["buttons"]
        assert box.typed == "1"


def test_the_leds_wink_only_while_the_lcd_is_lost_and_they_have_nothing_to_say():
    def sights(box):
        return {box.wait(0.05) or box.rig.leds for _ in range(140)}

    with box_of() as box:
        assert sights(box) == {()}
        box.rig.unplug("lcd")
        assert sights(box) == {(), LEDS}
        box.show(HAND)
        assert sights(box) == {HAND.leds}


def test_a_jammed_bus_stalls_neither_keys_nor_leds():
    with box_of() as box:
        box.show(RESULT)
        box.rig.jam()
        box.board.show(HAND)
        for key in "1234567890" * 5:
            box.tap(key)
        assert (box.typed, box.rig.leds) == ("1234567890" * 5, HAND.leds)
        assert "jammed" in box.board.faults["lcd"]
        box.rig.jam(False)
        box.wait(5)
        assert (box.seen, box.board.faults) == (HAND, {})


@pytest.mark.parametrize("line", ["SDA", "SCL"])
def test_a_shorted_line_is_named_on_a_pi_whose_bus_does_not_time_out(line):
    with box_of(start=False) as box:
        box.rig.short(line)
        box.start()
        box.show(HAND)
        assert all(f"look for {line} shorted" in box.board.faults[p] for p in ("lcd", "digits"))
        box.rig.short(None)
        box.wait(5)
        assert (box.seen, box.board.faults) == (HAND, {})


def test_a_pin_that_fails_under_a_finger_ends_that_press_and_heals():
    with box_of() as box:
        box.rig.press("5")
        box.wait(0.05)
        box.rig.pins[DEFAULT.keypad.rows[2]].failures = 2
        box.wait(0.02)
        assert box.board.fault("keypad").cause == "pin error"
        box.rig.release("5")
        box.wait(1)
        box.tap("8")
        assert (box.edges, box.board.faults) == (["5 down", "5 up", "8 down", "8 up"], {})


def test_a_3x4_keypad_has_twelve_keys_and_leaves_its_eighth_pin_free():
    with box_of(replace(SMALL_KEYPAD, leds=Leds(win=21))) as box:
        for key in "123A456B789C*0#D":
            box.tap(key)
        assert box.typed == "123456789*0#"


def test_a_bug_in_any_job_stops_the_scan_count():
    with box_of() as box:
        box.board.show(Frame(digits=None))
        with pytest.raises(TypeError):
            box.wait(1)
        scans = box.board.scans
        box.wait(1)
        assert box.board.scans == scans


def test_on_real_threads_keys_and_closing_do_not_wait_for_a_write_that_never_returns(monkeypatch):
    monkeypatch.setattr("bjbox.hardware.pacing.STOP_SECONDS", 0.25)
    rig, contacts, freed = Rig(DEFAULT), [], threading.Event()
    before = set(threading.enumerate())
    board = Board(DEFAULT, rig, contacts.append)
    try:
        for frame in (HAND, RESULT):
            board.show(frame)
            until(lambda: board.settled)
            assert Frame(rig.lcd, rig.leds, rig.digits) == frame
        for target in rig.i2c.targets.values():
            target.receive = lambda data, now: freed.wait()
        board.show(HAND)
        rig.press("5")
        until(lambda: contacts and rig.leds == HAND.leds)
        assert not board.settled
        board.close()
        until(lambda: rig.leds == ())
    finally:
        freed.set()
    until(lambda: set(threading.enumerate()) <= before)
    assert not rig.violations
