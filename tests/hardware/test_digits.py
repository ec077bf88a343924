import string

import pytest

from bjbox.frame import Frame
from bjbox.hardware.digits import FONT
from bjbox.hardware.parts import Digits, Parts
from tests.hardware.harness import DEFAULT, HAND, RESULT, TM1637, box_of

pytestmark = pytest.mark.parametrize("parts", [DEFAULT, TM1637], ids=["ht16k33", "tm1637"])

WORDS = ["HIt ", "Stnd", "dbL ", "SPLt", "Surr", "InS ", "  10", "   A"]
SUMS = ["0123", "4567", "89- ", "17. 6", "8.8.8.8.", " . 5.5", "    "]


def test_words_and_sums_read_back_as_written(parts):
    with box_of(parts) as box:
        for text in WORDS + SUMS + [f"{letter}   " for letter in FONT if letter not in "OSZ"]:
            box.show(Frame(digits=text))
            assert box.rig.digits == text


def test_every_letter_lights_something(parts):
    with box_of(parts) as box:
        for letter in string.ascii_letters:
            box.show(Frame(digits=f"   {letter}"))
            assert box.rig.segments[3]


def test_segments_are_the_data_sheets(parts):
    with box_of(parts) as box:
        box.show(Frame(digits="17.-0"))
        assert box.rig.segments == (0x06, 0x87, 0x40, 0x3F)


def test_brightness_spans_the_chips_range(parts):
    chip = parts.digits.chip
    levels = []
    for brightness in (1, 8):
        with box_of(Parts(digits=Digits(chip=chip, brightness=brightness))) as box:
            box.show(HAND)
            levels.append(box.rig.digits_chip.brightness)
    assert levels == {"ht16k33": [1, 15], "tm1637": [0, 7]}[chip]


def test_a_silent_power_cycle_is_fixed(parts):
    with box_of(parts) as box:
        box.show(HAND)
        box.rig.power_cycle("digits")
        assert box.rig.digits == "    "
        box.wait(3.1)
        assert box.seen == HAND


def test_a_display_that_does_not_answer_is_a_fault_until_it_does(parts):
    with box_of(parts) as box:
        box.show(RESULT)
        box.rig.unplug("digits")
        box.show(HAND)
        box.wait(10)
        assert "no answer" in box.board.faults["digits"]
        assert box.rig.lcd == HAND.lcd
        box.rig.replug("digits")
        box.wait(2.1)
        assert (box.seen, box.board.faults) == (HAND, {})
