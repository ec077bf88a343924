import pytest

from bjbox.errors import BadConfig
from bjbox.hardware.parts import Buzzer, Digits, I2c, Keypad, Lcd, Leds, Parts


def test_default_pins_leave_id_spi_and_serial_free():
    assert not set(Parts().pins().values()) & {0, 1, 7, 8, 9, 10, 11, 14, 15}


def test_default_outputs_are_on_pins_that_boot_low():
    outputs = [pin for name, pin in Parts().pins().items() if name.startswith(("leds", "buzzer"))]
    assert len(outputs) == 6
    assert all(pin > 8 and pin != 14 for pin in outputs)


@pytest.mark.parametrize(
    ("sections", "line"),
    [
        ({"leds": Leds(win=5)}, r"GPIO5 is both leds.win and keypad.rows\[0\]"),
        ({"buzzer": Buzzer(pin=2)}, "GPIO2 is both i2c.sda and buzzer.pin"),
        ({"keypad": Keypad(rows=(5, 6, 13, 6))}, r"keypad.rows\[1\] and keypad.rows\[3\]"),
        ({"lcd": Lcd(interface="parallel"), "digits": Digits(chip="tm1637")}, "lcd.data.*digits"),
    ],
)
def test_a_pin_used_twice_names_both_owners(sections, line):
    with pytest.raises(BadConfig, match=line):
        Parts(**sections)


def test_pins_of_parts_not_in_use_are_free():
    assert Parts(keypad=Keypad(enabled=False), leds=Leds(win=5)).pins()["leds.win"] == 5
    assert Parts(i2c=I2c(bus=3), buzzer=Buzzer(pin=2)).pins()["buzzer.pin"] == 2
    no_bus = Parts(lcd=Lcd(interface="parallel"), digits=Digits(chip="tm1637", clk=3, dio=2))
    assert "i2c.sda" not in no_bus.pins()
