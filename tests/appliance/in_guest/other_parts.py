"""The parts that a box has only when its configuration says so."""

import time

import pytest

from bjbox.sim.oled import Ssd1306
from bjbox.sim.violations import Violations
from scripts.vm.guest import wait_for
from tests.appliance.in_guest.installed import (
    INSTALL,
    PAD,
    BusTrace,
    UinputPad,
    configured,
    passing_key,
)
from tests.hardware.reading import shows

KEYBOARD = "1a2c:0e25"
WITH_PAD = f'[usb_pad]\ndevice = "{PAD.upper()}"\n'


@pytest.fixture(scope="module")
def pads(guest):
    return UinputPad(guest, PAD), UinputPad(guest, KEYBOARD)


def readable(box, pad):
    """Whether the service's user may open it, and whether the unit lets it open input devices."""
    permitted = box.guest.attempt(f"runuser --user bjbox -- test -r {pad.node}")[0] == 0
    return permitted, "char-input" in box.unit("DeviceAllow")


def test_it_installs(box):
    assert "bjbox is running" in box.as_pi(f"sudo {INSTALL}")


def test_a_tm1637_is_never_refused_its_pins(guest, box):
    """It turns its pins round all the time, which fails while another process has a copy."""
    with configured(guest, '[digits]\nchip = "tm1637"\n'):
        journal = box.mark_journal()
        for _ in range(4):
            guest.run("systemctl restart bjbox")
            daemon, first = box.unit("MainPID"), wait_for(box.solver, "the solver")
            guest.run(f"kill -KILL {first}")
            wait_for(lambda old=first: box.solver() not in ("", old), "another solver")
            assert not [entry for entry in journal() if "busy" in entry["MESSAGE"]]
            # The simulated GPIO chip cannot acknowledge, so this is as far as the driver can get.
            wait_for(lambda: "no answer from the TM1637" in box.unit("StatusText"), "a transfer")
        time.sleep(int(box.unit("WatchdogUSec").removesuffix("s")) + 5)
        assert box.unit("MainPID") == daemon


def test_no_input_device_is_open_to_the_service_until_one_is_configured(guest, box, pads):
    pad, keyboard = pads
    for each in pads:
        each.plug_in()
        assert readable(box, each) == (False, False)
    with configured(guest, WITH_PAD):
        guest.run("systemctl restart bjbox")
        assert (readable(box, pad), readable(box, keyboard)[0]) == ((True, True), False)
        assert box.exposure() <= 2.0
    assert readable(box, pad) == (False, False)


def test_a_usb_pad_plays_a_hand_and_keys_a_shoe_across_an_unplugging(guest, box, pads):
    pad, keyboard = pads

    def press(keys, until):
        pad.press(keys)
        return wait_for(lambda: until(status := box.status()) and status, f"the result of {keys}")

    with configured(guest, WITH_PAD):
        guest.run("systemctl restart bjbox")
        wait_for(lambda: box.unit("StatusText") == "play mode", "a status with no fault")
        grab = f"import evdev; evdev.InputDevice('{pad.node}').grab()"
        assert "busy" in guest.attempt(f'python3 -c "{grab}"')[1]

        status = press("1 0 0 A 1 0 A", lambda status: status["hands"])
        while not status["hands"][0]["outcome"]:
            time.sleep(1)
            status = press(passing_key(status), lambda status: status["hands"])
        net = {"blackjack": 15, "win": 10, "push": 0, "lose": -10}[status["hands"][0]["outcome"]]
        wait_for(lambda: box.status()["banks"] == [100 + net], "the bet to be settled")

        wait_for(lambda: "A" in box.status()["keys"], "the round to end")
        press("~# 3", lambda status: status["mode"] == "advisor")
        keyboard.press("9 9 9")
        assert press("2 3 4 5 5", lambda status: status["cards_seen"] >= 5)["running_count"] == 5

        pad.unplug()
        wait_for(lambda: "is not there" in box.unit("StatusText"), "the pad to be missed")
        pad.plug_in()
        wait_for(lambda: box.unit("StatusText") == "advisor mode", "the pad to be found")
        status = press("# 0 6 0", lambda status: status["advice"])
        assert (status["cards_seen"], status["running_count"], status["advice"]) == (8, 4, "stand")


def test_the_oleds_picture_decodes_from_the_bus(guest, box):
    with configured(guest, '[lcd]\ninterface = "ssd1306"\n'):
        guest.run("systemctl stop bjbox")
        violations = Violations()
        oled = Ssd1306(violations)
        trace = BusTrace(guest, {0x3C: oled})

        def pixels():
            trace.feed()
            return oled.pixels

        guest.run("systemctl start bjbox")
        wait_for(lambda: shows(pixels(), "STAND"), "the advice on the OLED")
        (guest.folder / "oled.txt").write_text("\n".join(oled.pixels))
        assert box.status()["faults"] == {}
        guest.run("systemctl stop bjbox")
        assert "#" not in "".join(pixels())
