import errno
import random
from contextlib import closing

import pytest

from bjbox.hardware.doctor.checkup import Bench, Checkup
from bjbox.hardware.parts import Buttons, Buzzer, Digits, Keypad, Lcd, Leds, Parts, UsbPad
from bjbox.sim import tester
from bjbox.sim.clock import SimulatedLoop
from bjbox.sim.rig import Rig
from tests.hardware.harness import (
    ANODE,
    BIG,
    CATHODE,
    DEFAULT,
    PARALLEL,
    SH1106,
    SMALL_KEYPAD,
    SSD1306,
    TM1637,
    USB_PAD,
)


def failures(wired=DEFAULT, configured=DEFAULT, spoil=lambda rig: None):
    with closing(SimulatedLoop()) as loop:
        rig = Rig(wired, loop)
        spoil(rig)
        loop.run_for(0.1)
        person = tester.Tester(rig, loop)
        bench = Bench(lambda parts: rig, person, loop, loop.pace, loop.run_for)
        findings = list(Checkup(configured, bench).findings())
    assert (len(findings), rig.leds, rig.sounding, rig.violations) == (7, (), False, [])
    return {finding.part: finding for finding in findings if finding.status == "failed"}


def fingers(**instead):
    """Makes the person press other keys than those asked for; "" is a key that does nothing."""

    def spoil(rig):
        press, release = rig.press, rig.release
        rig.press = lambda key, part: press(instead.get(key, key), part)
        rig.release = lambda key, part: release(instead.get(key, key), part)

    return spoil


@pytest.mark.parametrize(
    "parts",
    [DEFAULT, BIG, PARALLEL, TM1637, SMALL_KEYPAD, USB_PAD, SSD1306, SH1106, CATHODE, ANODE],
)
def test_a_sound_box_passes(parts):
    assert failures(parts, parts) == {}


@pytest.mark.parametrize(
    ("spoil", "part", "cause"),
    [
        (lambda rig: rig.unavailable.update(i2c=errno.ENOENT), "lcd", "no bus"),
        (lambda rig: rig.unavailable.update(i2c=errno.EACCES), "lcd", "no permission"),
        (lambda rig: rig.unavailable.update(gpio=errno.ENOENT), "leds", "no chip"),
        (lambda rig: rig.unavailable.update(gpio=errno.EACCES), "keypad", "no permission"),
        (lambda rig: rig.unplug("lcd"), "lcd", "no answer"),
        (lambda rig: rig.unplug("digits"), "digits", "no answer"),
        (lambda rig: rig.jam(), "lcd", "jammed"),
        (lambda rig: rig.short("SDA"), "lcd", "jammed"),
        (lambda rig: rig.short("SCL"), "digits", "jammed"),
        (lambda rig: setattr(rig.pins[5], "failures", 1), "keypad", "pin error"),
        (lambda rig: rig.holders.update({12: "lg"}), "keypad", "busy"),
        (lambda rig: rig.press("S"), "buttons", "stuck"),
    ],
)
def test_causes_are_told_apart(spoil, part, cause):
    assert failures(spoil=spoil)[part].cause == cause


def test_a_chip_at_another_address_is_found():
    found = failures(Parts(lcd=Lcd(address=0x3B), digits=Digits(address=0x71)))
    for part, address in (("lcd", "0x3B"), ("digits", "0x71")):
        assert found[part].detail.startswith(f"a chip answers at {address}; ")
        assert found[part].detail.endswith(f"set {part}.address to that")


@pytest.mark.parametrize("seed", range(8))
def test_a_keypad_in_any_order_gets_the_right_pin_lists(seed):
    pins = random.Random(seed).sample(DEFAULT.keypad.rows + DEFAULT.keypad.columns, 8)
    found = failures(Parts(keypad=Keypad(rows=tuple(pins[:4]), columns=tuple(pins[4:]))))
    assert list(found) == ["keypad"]
    assert found["keypad"].detail.endswith(f"rows = {pins[:4]} and columns = {pins[4:]}")


def test_a_3x4_keypad_in_any_order_gets_the_right_pin_lists():
    wired = Parts(keypad=Keypad(rows=(16, 19, 20, 5), columns=(6, 12, 13)))
    found = failures(wired, SMALL_KEYPAD)
    assert found["keypad"].detail.endswith("rows = [16, 19, 20, 5] and columns = [6, 12, 13]")


def test_a_pad_that_is_not_there_gets_a_list_of_those_that_are():
    found = failures(USB_PAD, Parts(usb_pad=UsbPad("dead:beef")))
    assert found["usb_pad"].detail == 'dead:beef is not there; plugged in: "1a2c:0e24" (Number pad)'


def test_a_dead_key_of_the_pad_is_named_as_it_is_printed():
    assert (
        "nothing from + on the pad" in failures(USB_PAD, USB_PAD, fingers(D=""))["usb_pad"].detail
    )


@pytest.mark.parametrize(
    ("wired", "configured", "part", "setting"),
    [
        (SH1106, SSD1306, "lcd", "lcd.interface"),
        (SSD1306, SH1106, "lcd", "lcd.interface"),
        (ANODE, CATHODE, "digits", "digits.common"),
        (
            Parts(digits=Digits(chip="bare", segments=(8, 7, 9, 10, 11, 15, 14))),
            CATHODE,
            "digits",
            "digits.segments",
        ),
    ],
)
def test_a_part_of_the_other_sort_is_told_which_setting_to_change(wired, configured, part, setting):
    found = failures(wired, configured)
    assert list(found) == [part]
    assert setting in found[part].detail


def test_swapped_buttons_get_the_right_pins():
    found = failures(Parts(buttons=Buttons(hit=27, stand=17)))
    assert found["buttons"].detail.endswith("hit = 27, stand = 17, reset = 4")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (fingers(**dict.fromkeys("123A", "")), "key A; check the wire to GPIO5"),
        (fingers(B=""), "nothing from key B; every wire works"),
        (fingers(B="C"), "the presses fit no wiring"),
        (fingers(B="C", C="B"), "the presses fit no wiring"),
        (fingers(**dict.fromkeys("123A4", "")), "no press arrived"),
        (lambda rig: rig.press("8"), "stuck down: key 8"),
        (lambda rig: setattr(rig.pins[12], "sense", lambda: False), "GPIO12 to ground"),
    ],
)
def test_keypad_troubles_are_named(spoil, words):
    assert words in failures(spoil=spoil)["keypad"].detail


def test_what_the_person_does_not_see_or_hear_fails():
    found = failures(Parts(leds=Leds(win=23, lose=22), buzzer=Buzzer(pin=7), lcd=BIG.lcd))
    assert set(found) == {"lcd", "leds", "buzzer"}
    assert "lcd.size" in found["lcd"].detail
    assert found["leds"].detail == (
        "the win LED's long leg goes through its resistor to GPIO22; "
        "the lose LED's long leg goes through its resistor to GPIO23"
    )
