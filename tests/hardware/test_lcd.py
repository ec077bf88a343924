import logging
import random

import pytest

from bjbox.frame import GLYPHS, Frame
from bjbox.hardware.parts import Digits, Lcd, Parts
from tests.hardware.harness import BIG, DEFAULT, HAND, MCP23008, PARALLEL, RESULT, box_of

ALONE = Parts(digits=Digits(enabled=False))
"""A box with no digits, so that every write on the bus is the LCD's."""
CHARACTERS = [chr(code) for code in range(32, 126) if code != 92] + list(GLYPHS)
WIRINGS = pytest.mark.parametrize(
    "parts", [DEFAULT, MCP23008, PARALLEL], ids=["pcf8574", "mcp23008", "parallel"]
)
BACKPACKS = pytest.mark.parametrize(
    "parts", [ALONE, Parts(lcd=MCP23008.lcd, digits=ALONE.digits)], ids=["pcf8574", "mcp23008"]
)


def noise(chance, lcd, characters=CHARACTERS):
    rows = ("".join(chance.choices(characters, k=lcd.columns)) for _ in range(lcd.rows))
    return Frame(tuple(rows))


@pytest.mark.parametrize(
    "parts", [DEFAULT, BIG, MCP23008, PARALLEL, Parts(lcd=Lcd(size="20x4", interface="parallel"))]
)
def test_any_frame_after_any_other_reads_back(parts):
    chance = random.Random(1)
    with box_of(parts) as box:
        for characters in [CHARACTERS, "ab", "aaaaaaaab"] * 30:
            frame = noise(chance, parts.lcd, characters)
            box.show(frame)
            assert box.rig.lcd == frame.lcd
            box.wait(chance.uniform(0, 0.2))


@WIRINGS
def test_a_bus_at_400_khz_still_leaves_a_slow_clone_time(parts):
    with box_of(parts) as box:
        box.rig.i2c.hertz = 400_000
        box.show(HAND)
        box.wait(4)
        assert box.seen == HAND


def test_odd_rows_are_fitted_and_unknown_characters_marked():
    with box_of() as box:
        box.show(Frame(("caf\u00e9\n" + "x" * 30,)))
        assert box.rig.lcd == ("caf??" + "x" * 11, " " * 16)


def test_only_what_changed_is_sent():
    with box_of(ALONE) as box:
        box.show(HAND)
        before = box.rig.i2c.writes
        box.show(Frame(*HAND))
        box.wait(2)
        assert box.rig.i2c.writes == before
        box.show(Frame((HAND.lcd[0], HAND.lcd[1][:-1] + "9")))
        assert box.rig.i2c.writes - before == 10  # A cursor move and a character.


def test_the_newest_frame_wins():
    chance = random.Random(2)
    with box_of() as box:
        box.show(HAND)
        for _ in range(200):
            box.board.show(noise(chance, DEFAULT.lcd))
            box.wait(0.001)
        assert box.show(RESULT) < 0.06
        assert box.seen == RESULT


@pytest.mark.parametrize("address", [0x27, 0x3F])
def test_either_usual_address_is_found(address):
    with box_of(wired=Parts(lcd=Lcd(address=address))) as box:
        box.show(HAND)
        assert box.seen == HAND


def test_an_mcp23008_is_found_at_its_usual_address_and_again_after_an_unplugging():
    with box_of(Parts(lcd=Lcd(interface="mcp23008")), wired=MCP23008) as box:
        box.show(RESULT)
        box.rig.unplug("lcd")
        box.show(HAND)
        assert "no answer at I2C address 0x27 or 0x20" in box.board.faults["lcd"]
        box.rig.replug("lcd")
        box.wait(2.5)
        assert (box.seen, box.rig.backlight) == (HAND, True)
    assert not box.rig.backlight


@pytest.mark.parametrize("has_been_used", [False, True])
def test_an_mcp23008_is_not_driven_as_a_pcf8574(has_been_used):
    with box_of(MCP23008, start=has_been_used) as box:
        if has_been_used:
            box.show(HAND)
            box.board.close()
        box.parts = Parts(lcd=Lcd(address=0x20))
        box.start()
        box.show(HAND)
        assert "0x20 is an MCP23008; run `sudo bjbox setup`" in box.board.faults["lcd"]


@pytest.mark.parametrize("interface", ["i2c", "mcp23008"])
def test_an_mcp23017_is_named_as_unsupported_and_left_as_it_was(interface):
    with box_of(Parts(lcd=Lcd(interface=interface, address=0x20)), wired=MCP23008) as box:
        registers = box.rig.lcd_module.registers
        registers[1] = 0xFF  # On that chip, the second port's pins are all inputs too.
        box.show(HAND)
        assert "is an MCP23017" in box.board.faults["lcd"]
    assert registers == [0xFF, 0xFF] + [0] * 9


def test_a_backpack_that_changes_address_is_found_again():
    with box_of(Parts(lcd=Lcd(address=0x3B)), wired=DEFAULT) as box:
        box.show(HAND)
        box.rig.i2c.targets[0x3B] = box.rig.i2c.targets.pop(0x27)
        box.show(RESULT)
        assert "0x3B or 0x27 or 0x3F" in box.board.faults["lcd"]
        box.wait(1)
        assert box.seen == RESULT


@pytest.mark.parametrize("at_start", [True, False])
def test_an_absent_lcd_is_logged_once_and_right_soon_after_it_returns(at_start, caplog):
    caplog.set_level(logging.INFO)
    with box_of() as box:
        if not at_start:
            box.show(RESULT)
        box.rig.unplug("lcd")
        box.show(HAND)
        box.wait(20)
        box.tap("7")
        assert (box.typed, box.rig.leds, box.rig.digits) == ("7", HAND.leds, HAND.digits)
        assert "no answer at I2C address 0x27 or 0x3F" in box.board.faults["lcd"]
        box.rig.replug("lcd")
        box.wait(2.5)
        assert (box.seen, box.rig.backlight, box.board.faults) == (HAND, True, {})
    assert [record.levelname for record in caplog.records] == ["WARNING", "INFO"]


@WIRINGS
def test_a_silent_power_cycle_at_any_moment_is_fixed_in_five_seconds(parts):
    with box_of(parts) as box:
        box.show(HAND)
        for number in range(120):
            box.wait(number * 0.026)
            box.rig.power_cycle("lcd")
            assert box.rig.lcd != HAND.lcd
            box.wait(5)
            assert box.rig.lcd == HAND.lcd


def writes_of(box, action):
    before = box.rig.i2c.writes
    action()
    return box.rig.i2c.writes - before


@BACKPACKS
def test_a_failure_at_any_write_of_a_frame_is_fixed(parts, caplog):
    with box_of(parts) as box:
        box.show(HAND)  # which loads its glyphs, once
        box.show(RESULT)
        writes = writes_of(box, lambda: box.show(HAND))
        for nth in range(1, writes + 1):
            box.show(RESULT)
            box.rig.fail_write(nth)
            box.show(HAND)
            box.wait(0.5)
            assert box.rig.lcd == HAND.lcd
        assert len(caplog.records) == writes > 100


@BACKPACKS
def test_a_failure_at_any_write_of_the_start_or_a_repair_is_fixed(parts):
    with box_of(parts) as box:
        box.board.show(HAND)
        writes = writes_of(box, lambda: box.wait(4))
    for nth in range(1, writes + 1, 5):
        with box_of(parts) as box:
            box.rig.fail_write(nth)
            box.board.show(HAND)
            box.wait(4)
            assert (box.rig.lcd, box.board.faults) == (HAND.lcd, {})


@WIRINGS
def test_whatever_noise_clocks_in_is_fixed(parts):
    chance = random.Random(3)
    with box_of(parts) as box:
        box.show(HAND)
        chip, spoilt = box.rig.lcd_module.lcd, 0
        for _ in range(150):
            chip.disturbed = True
            for _ in range(chance.randint(1, 40)):
                box.loop.sleep(0.005)
                chip.latch(chance.randrange(16), chance.random() < 0.4, box.loop.now)
            spoilt += box.rig.lcd != HAND.lcd
            box.wait(5)
            assert box.rig.lcd == HAND.lcd
        assert spoilt > 50


@WIRINGS
def test_the_repair_waits_out_a_slow_command_that_its_first_nibble_completes(parts):
    with box_of(parts) as box:
        box.show(HAND)
        box.wait(1)
        box.rig.lcd_module.lcd.latch(0, False, box.loop.now)
        box.wait(3)
        box.show(RESULT)
        assert box.seen == RESULT


@WIRINGS
def test_the_repair_changes_nothing_visible_at_any_nibble(parts):
    with box_of(parts) as box:
        box.show(HAND)
        chip, sights = box.rig.lcd_module.lcd, []
        latch = chip.latch
        chip.latch = lambda *nibble: (latch(*nibble), sights.append((chip.text, box.rig.backlight)))
        box.wait(4)
        assert len(sights) > 150
        assert set(sights) == {(HAND.lcd, True)}


def test_the_repair_yields_to_a_new_frame():
    for delay in range(0, 200, 7):
        with box_of() as box:
            box.show(HAND)
            box.wait(2.9 + delay / 1000)
            assert box.show(RESULT) < 0.06
            assert box.seen == RESULT


def test_an_unbroken_stream_of_frames_starves_neither_the_repair_nor_a_row():
    chance = random.Random(4)
    with box_of() as box:
        box.show(RESULT)
        box.rig.power_cycle("lcd")
        for _ in range(1000):
            box.board.show(Frame((noise(chance, DEFAULT.lcd).lcd[0], HAND.lcd[1])))
            box.wait(0.005)
        assert box.rig.lcd[1] == HAND.lcd[1]


def test_connections_stay_flat_over_a_thousand_recoveries(caplog):
    with box_of(ALONE) as box:
        for number in range(1000):
            box.rig.fail_write(1)
            box.show(Frame((str(number),)))
            box.wait(0.3)
        assert (len(caplog.records), box.rig.i2c.connections) == (1000, 1)
    assert box.rig.i2c.connections == 0


@WIRINGS
def test_a_restart_finds_the_display_as_the_last_run_left_it(parts):
    with box_of(parts) as box:
        box.show(RESULT)
        box.board.close()
        box.start()
        box.show(HAND)
        assert box.seen == HAND
