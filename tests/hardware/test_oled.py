import gc
import subprocess
import sys

import pytest
from luma.core.device import device

from bjbox.frame import Frame, Picture
from bjbox.hardware.oled_image import draw
from bjbox.hardware.parts import Digits, Lcd, Parts
from bjbox.sim.oled import BLANK
from tests.hardware.harness import SH1106, SSD1306, box_of
from tests.hardware.reading import inverted, scan, shows

ROWS = ("You 16     Dealer 10", "Hit -54%  Stand -54%", "RC +3  TC +1.2", "A=hit B=stand D=dbl")
MENU = Frame(ROWS)
ADVICE = Frame(ROWS, picture=Picture(("KS", "6H"), ("9D", "??"), "STAND"))
either_chip = pytest.mark.parametrize("parts", [SSD1306, SH1106], ids=["ssd1306", "sh1106"])


def pixels_of(frame):
    image = draw(frame)
    return tuple("".join(".#"[bool(image.getpixel((x, y)))] for x in range(128)) for y in range(64))


def seen(frame):
    with box_of(SSD1306) as box:
        box.show(frame)
        return box.rig.pixels


@either_chip
def test_each_frame_arrives_pixel_for_pixel_and_closing_leaves_it_dark(parts):
    with box_of(parts) as box:
        for frame in (ADVICE, MENU, Frame(("♥" * 20,) * 4), ADVICE):
            box.show(frame)
            assert box.rig.pixels == pixels_of(frame)
    assert (box.rig.oled.lit, box.rig.i2c.connections) == (False, 0)


@either_chip
def test_the_model_shows_what_luma_itself_sends(parts):
    """Without this, the driver's addressing and the model could be wrong in the same way."""
    import luma.oled.device
    from luma.core.interface.serial import i2c

    with box_of(parts) as box:
        box.show(MENU)
        getattr(luma.oled.device, parts.lcd.interface)(i2c(box.rig.bus())).display(draw(ADVICE))
        assert box.rig.pixels == pixels_of(ADVICE)


def test_the_rows_can_be_read_with_or_without_a_picture():
    for pixels in (seen(MENU), seen(ADVICE)):
        assert all(shows(pixels, row) for row in ROWS)
        assert not shows(pixels, "A=stand")


def test_the_advice_is_in_large_type_over_lit_cards():
    pixels = seen(ADVICE)
    assert shows(pixels, "STAND", sizes=[(2, 2)])
    assert [rank for rank in "KQ69" if shows(inverted(pixels), rank)] == ["K", "6", "9"]


@pytest.mark.parametrize("cards", range(1, 22))
def test_however_long_the_hand_its_last_card_and_the_dealers_are_seen(cards):
    hand = (*["AS"] * (cards - 1), "9H")
    pixels = pixels_of(Frame(ROWS, picture=Picture(hand, ("7D", "3C", "4C", "QH"))))
    assert all(shows(inverted(pixels), rank) for rank in "94Q")
    assert all(shows(pixels, row) for row in ROWS)


@pytest.mark.parametrize("host", ["10.0.0.2", "raspberrypi.local", "a-long-name" * 5 + ".local"])
def test_a_phone_can_read_the_pairing_code(host):
    url = f"http://{host}:8021/#pair=123456"
    pixels = seen(Frame(("Pair with code", "123456"), picture=Picture(qr=url)))
    assert scan(pixels) == [url]
    assert shows(pixels, "123456")


@either_chip
def test_it_sleeps_while_the_frame_is_dark_and_wakes_on_the_new_picture(parts):
    with box_of(parts) as box:
        box.show(MENU)
        box.wait(3.02)  # in the middle of a repair
        box.show(MENU._replace(dark=True))
        assert not any(box.wait(0.1) or box.rig.oled.lit for _ in range(100))
        box.board.show(ADVICE)
        assert {box.wait(0.01) or box.rig.pixels for _ in range(30)} <= {BLANK, pixels_of(ADVICE)}
        assert box.rig.oled.lit


@either_chip
def test_a_small_change_is_quick_and_a_repair_is_never_seen(parts):
    typed = Frame((*ROWS[:2], "RC +4  TC +1.2", ROWS[3]))
    with box_of(parts) as box:
        box.show(MENU)
        assert box.show(typed) < 0.01
        oled, states = box.rig.oled, set()
        receive = oled.receive
        oled.receive = lambda data, now: receive(data, now) or states.add(oled.pixels)
        box.wait(3.5)
        assert states == {pixels_of(typed)}


@either_chip
@pytest.mark.parametrize("mishap", ["power", "unplug", "noise", *range(1, 40, 6)])
def test_the_picture_comes_back_after_any_mishap(parts, mishap):
    with box_of(parts) as box:
        box.show(MENU)
        if mishap == "power":
            box.rig.power_cycle("lcd")
        elif mishap == "unplug":
            box.rig.unplug("lcd")
            box.wait(5)
            assert "0x3C or 0x3D; check power, SDA and SCL, or" in box.board.faults["lcd"]
            box.rig.replug("lcd")
        elif mishap == "noise":
            box.rig.oled.receive([0x00, 0xA7, 0xC0, 0x55, 0xA8, 0x1F, 0x81], 0)
        else:
            box.rig.fail_write(mishap)
        box.show(ADVICE)
        box.wait(5)
        assert (box.rig.pixels, box.board.faults) == (pixels_of(ADVICE), {})


def test_the_second_address_needs_no_setting():
    with box_of(SSD1306, wired=Parts(lcd=Lcd(interface="ssd1306", address=0x3D))) as box:
        box.show(MENU)
        assert box.rig.pixels == pixels_of(MENU)


def test_a_loose_wire_does_not_pile_up_lumas_devices():
    def devices():
        gc.collect()
        return sum(issubclass(type(thing), device) for thing in gc.get_objects())

    with box_of(Parts(lcd=SSD1306.lcd, digits=Digits(enabled=False))) as box:
        box.show(MENU)
        before = devices()
        for _ in range(5):
            box.rig.fail_write(1)
            box.wait(4)
        assert devices() <= before


def test_a_box_with_no_oled_or_usb_pad_loads_none_of_their_libraries():
    program = """
import sys
from tests.hardware.harness import HAND, box_of
with box_of() as box:
    box.show(HAND)
print(*{"luma", "PIL", "segno", "evdev"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "\n"
