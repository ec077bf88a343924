"""The models, driven with no driver of ours: they must act as the chips do, and be as strict."""

import tracemalloc
from types import SimpleNamespace

import pytest
from RPLCD import common, i2c

from bjbox.hardware.parts import Digits, Lcd, Parts
from bjbox.sim.rig import Rig
from bjbox.sim.violations import Violation


class Clock:
    now = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def rig(clock):
    return Rig(Parts(), clock)


@pytest.fixture
def stock(clock, monkeypatch):
    """RPLCD's own I2C driver on a 20x4, waiting three times as long, as a slow clone needs."""
    rig = Rig(Parts(lcd=Lcd(size="20x4")), clock)
    monkeypatch.setattr(i2c, "SMBus", lambda port: rig.bus())
    monkeypatch.setattr(common, "time", SimpleNamespace(sleep=lambda s: clock.sleep(3 * s)))
    return rig, i2c.CharLCD("PCF8574", 0x27, charmap="A00", auto_linebreaks=False)


def test_stock_rplcd_writes_all_four_rows(stock):
    rig, lcd = stock
    lcd.write_string("one\r\ntwo\r\nthree\r\nfour")
    assert [row.rstrip() for row in rig.lcd] == ["one", "two", "three", "four"]


def test_the_first_row_spills_into_the_third_and_then_the_second(stock):
    rig, lcd = stock
    lcd.write_string("a" * 20 + "b" * 20 + "c")
    assert rig.lcd == ("a" * 20, "c".ljust(20), "b" * 20, " " * 20)


def test_shift_cursor_and_display_off_are_visible(stock):
    rig, lcd = stock
    lcd.write_string("ab")
    lcd.shift_display(2)
    lcd.cursor_mode = "line"
    assert rig.lcd[0].rstrip() == "  ab_"
    lcd.display_enabled = False
    assert rig.lcd[0].isspace()


def test_glyphs_are_known_by_their_bitmaps_not_their_slots(stock):
    rig, lcd = stock
    lcd.create_char(7, [0x1F] * 8)
    for code in (7, 15, 0, 0x5C):
        lcd.write(code)
    assert rig.lcd[0].rstrip() == "██▒¥"


def test_a_write_while_the_lcd_is_busy_is_a_violation(stock):
    rig, lcd = stock
    lcd.command(common.LCD_CLEARDISPLAY)
    with pytest.raises(Violation, match="before it was ready"):
        lcd.write_string("x")
    assert len(rig.violations) == 1


@pytest.mark.parametrize(("ports", "rule"), [((0, 0x05), "E rose"), ((0, 0x34, 0x20), "E fell")])
def test_lines_must_be_steady_at_the_edges_of_e(rig, ports, rule):
    bus = rig.bus()
    with pytest.raises(Violation, match=rule):
        for port in ports:
            bus.write_byte(0x27, port)


def test_a_parallel_pulse_must_have_some_width(clock):
    e = Rig(Parts(lcd=Lcd(interface="parallel")), clock).pin(8)
    e.output_with_state(1)
    with pytest.raises(Violation, match="too briefly"):
        e.state = 0


def test_the_bus_takes_twenty_bit_times_a_write(rig, clock):
    bus = rig.bus()
    for _ in range(272):
        bus.write_byte(0x27, 0)
    bus.close()
    assert clock.now == pytest.approx(0.0544)


def test_the_ht16k33_is_dark_until_it_runs_and_is_on(rig):
    bus = rig.bus()
    bus.write_i2c_block_data(0x70, 0, [0x06, 0, 0xDB, 0, 0x02, 0, 0x4F, 0, 0x66])
    for command in (0x21, 0x81):
        assert rig.digits == "    "
        bus.write_byte(0x70, command)
    assert rig.digits == "12.34"
    with pytest.raises(Violation, match="not a command"):
        bus.write_byte(0x70, 0x55)


def test_the_tm1637_takes_neither_a_high_drive_nor_a_quick_edge(clock):
    rig = Rig(Parts(digits=Digits(chip="tm1637")), clock)
    rig.pin(10).output_with_state(0)
    with pytest.raises(Violation, match="an edge came"):
        rig.pin(11).output_with_state(0)
    with pytest.raises(Violation, match="open-drain"):
        rig.pin(11).state = 1


def test_a_row_driven_high_is_a_violation(rig):
    with pytest.raises(Violation, match="GPIO5 is driven high"):
        rig.pin(5).output_with_state(1)


def test_contacts_bounce_both_ways_for_five_milliseconds(rig, clock):
    pin = rig.pin(17)
    pin.input_with_pull("up")
    for move, level in ((rig.press, False), (rig.release, True)):
        move("H")
        levels = [clock.sleep(0.0005) or pin.state for _ in range(20)]
        assert (set(levels[:10]), set(levels[10:])) == ({True, False}, {level})


def test_three_corners_close_the_fourth(rig, clock):
    rig.pin(6).output_with_state(0)  # The row and the column of 5.
    rig.pin(16).input_with_pull("up")
    for key in "124":
        assert rig.pin(16).state
        rig.press(key)
        clock.sleep(0.01)
    assert not rig.pin(16).state


def test_pins_keep_no_history(rig):
    pin = rig.pin(22)
    tracemalloc.start()
    for _ in range(5000):
        pin.output_with_state(1)
        pin.input_with_pull("down")
    grown, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert grown < 20_000
