import errno
import os
import struct
import sys
from contextlib import closing

import pytest

from bjbox.errors import BadConfig
from bjbox.hardware.backend import PiBackend
from bjbox.hardware.board import Board
from bjbox.hardware.devices import InputNode
from bjbox.hardware.parts import Buttons, Buzzer, Digits, Keypad, Lcd, Leds, Parts, UsbPad
from bjbox.sim.clock import SimulatedLoop
from bjbox.sim.keyboard import Keyboard
from tests.hardware.harness import USB_PAD, box_of

if sys.platform != "linux":
    pytest.skip("evdev is part of Linux", allow_module_level=True)

import evdev

PAD = USB_PAD.usb_pad.id


def code(name):
    return evdev.ecodes.ecodes[f"KEY_{name}"]


def type_on(keyboard, box, names):
    """Names joined by + are down together."""
    for chord in names.split():
        for value in (1, 0):
            for name in chord.split("+"):
                keyboard.send(code(name), value)
        box.wait(0.06)


def plug(box, device_id, socket):
    node = InputNode(f"event{len(box.rig.keyboards)}", device_id, "", socket, True)
    keyboard = Keyboard(node, box.loop)
    box.rig.keyboards.append(keyboard)
    return keyboard


@pytest.mark.parametrize(
    ("names", "keys"),
    [
        ("KP1 KP2 KP3 KP4 KP5 KP6 KP7 KP8 KP9 KP0", "1234567890"),
        ("KPENTER KPDOT KPCOMMA KPMINUS BACKSPACE KPPLUS KPASTERISK KPSLASH", "ABBCCD*#"),
        ("1 2 3 4 5 6 7 8 9 0 A B C D H S R", "1234567890ABCDHSR"),
        ("ENTER DOT MINUS EQUAL SLASH LEFTSHIFT+3 RIGHTSHIFT+8 3", "ABCD##*3"),
        ("NUMLOCK KP7 NUMLOCK TAB Q", "7"),
        ("LEFTALT+KP6+KP1 LEFTCTRL+C KP2", "2"),
    ],
)
def test_the_keys_by_the_kernels_own_names(names, keys):
    with box_of(USB_PAD) as box:
        type_on(box.rig.usb_pad, box, names)
        assert (box.typed, box.rig.usb_pad.console) == (keys, [])


@pytest.mark.parametrize("zeros", [2, 3])
@pytest.mark.parametrize("gap", [0.001, 0.016, 0.032])
def test_a_double_or_treble_zero_key_is_one_zero(zeros, gap):
    with box_of(USB_PAD) as box:
        for _ in range(2):
            for _ in range(zeros):
                box.tap("0", gap / 2, gap / 2)
            box.wait(0.1)
        assert box.edges == ["0 down", "0 up"] * 2


def test_quick_presses_all_count_even_when_they_are_read_together():
    with box_of(USB_PAD) as box:
        for _ in range(3):
            box.rig.press("0")
            box.rig.release("0")
            box.loop.sleep(0.08)  # Time passes, but the driver does not run.
        box.wait(0.02)
        assert box.typed == "000"


def test_a_held_key_is_held_once_and_its_repeats_are_ignored():
    with box_of(USB_PAD) as box:
        box.rig.press("#")
        for _ in range(60):
            box.wait(0.033)
            box.rig.usb_pad.send(code("KPSLASH"), 2)
        box.rig.release("#")
        box.wait(0.02)
        assert box.edges == ["# down", "# held", "# up"]


def test_a_release_that_the_kernel_dropped_does_not_become_a_hold():
    with box_of(USB_PAD) as box:
        box.rig.press("#")
        box.wait(0.02)
        box.rig.release("#")
        for _ in range(30):
            box.rig.usb_pad.send(code("Q"), 2)
        box.wait(2)
        assert box.edges == ["# down", "# up"]


def test_it_can_be_plugged_in_at_any_time(caplog):
    with box_of(USB_PAD, start=False) as box:
        box.rig.unplug("usb_pad")
        box.start()
        for key in "12":
            box.wait(30)
            assert f"the USB pad {PAD} is not there" in box.board.faults["usb_pad"]
            box.rig.replug("usb_pad")
            box.wait(0.52)
            box.rig.press(key)
            box.wait(0.02)
            assert box.board.faults == {}
            box.rig.unplug("usb_pad")
        box.wait(1)
        assert box.edges == ["1 down", "1 up", "2 down", "2 up"]
        assert (len(caplog.records), box.rig.usb_pad.console) == (3, [])


def test_no_other_keyboard_is_opened_even_while_the_pad_is_away():
    with box_of(USB_PAD, start=False) as box:
        other = plug(box, "046d:c31c", "usb-1.2")
        box.start()
        box.rig.unplug("usb_pad")
        box.wait(5)
        type_on(other, box, "S 3 C R 3 ENTER")
        assert (box.typed, other.readers, len(other.console)) == ("", [], 6)


def test_of_two_devices_with_one_id_neither_is_guessed_at():
    with box_of(USB_PAD) as box:
        twin = plug(box, PAD, "usb-1.2")
        box.wait(5)
        type_on(twin, box, "9")
        box.tap("1")
        assert box.typed == "1"  # The pad that was there first goes on working.
        box.rig.power_cycle("usb_pad")
        box.wait(5)
        assert "two USB devices" in box.board.faults["usb_pad"]
        assert twin.readers == box.rig.usb_pad.readers == []


def test_a_late_second_node_of_the_pad_is_grabbed_too():
    with box_of(USB_PAD) as box:
        second = plug(box, PAD, box.rig.usb_pad.node.socket)
        box.wait(3.1)
        type_on(second, box, "KP4")
        assert (box.typed, second.console) == ("4", [])


def test_a_pad_that_is_forbidden_or_grabbed_is_waited_for_and_given_back():
    with box_of(USB_PAD, start=False) as box:
        rival = box.rig.input_device("event0")
        rival.grab()
        box.rig.unavailable["input"] = errno.EACCES
        box.start()
        assert box.board.fault("usb_pad").cause == "no permission"
        box.rig.unavailable.clear()
        box.wait(1)
        assert box.board.fault("usb_pad").cause == "busy"
        rival.close()
        box.wait(1)
        box.tap("A")
        assert box.typed == "A"
    assert (box.rig.usb_pad.readers, box.rig.usb_pad.grabbed_by) == ([], None)


@pytest.mark.parametrize("device", ["/dev/input/event0", "1a2c", "1a2c:0e24:1", "yes"])
def test_a_device_that_is_no_usb_id_is_refused(device):
    with pytest.raises(BadConfig, match="bjbox doctor"):
        UsbPad(device)


def test_the_real_evdev_reads_the_kernels_records_from_the_chosen_node(tmp_path, monkeypatch):
    """A FIFO stands in for the device, so only evdev's ioctls are replaced."""
    for node, vendor in (("event0", "046d"), ("event1", "1a2c")):
        files = {"id/vendor": vendor, "id/product": "0e24", "id/bustype": "0003", "name": "Pad"}
        for name, text in (files | {"phys": "usb-1.2/input0", "capabilities/ev": "120013"}).items():
            path = tmp_path / "sys" / node / "device" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text + "\n")
    (tmp_path / "input").mkdir()
    os.mkfifo(tmp_path / "input/event1")
    grabs, contacts = [], []
    monkeypatch.setattr(evdev._input, "ioctl_devinfo", lambda fd: (3, 1, 1, 1, "Pad", "", ""))
    monkeypatch.setattr(evdev._input, "ioctl_EVIOCGRAB", lambda fd, on: grabs.append(on))
    for ioctl in ("EVIOCGVERSION", "capabilities", "EVIOCGEFFECTS"):
        monkeypatch.setattr(evdev._input, f"ioctl_{ioctl}", lambda fd: 0)
    off = (Keypad, Buttons, Leds, Buzzer, Lcd, Digits)
    parts = Parts(usb_pad=UsbPad(PAD), **{s.__name__.lower(): s(enabled=False) for s in off})
    backend = PiBackend(parts, tmp_path, tmp_path / "sys")
    assert backend.input_nodes()[1] == InputNode("event1", PAD, "Pad", "usb-1.2", True)
    with (
        closing(SimulatedLoop()) as loop,
        closing(Board(parts, backend, contacts.append, clock=loop, pace=loop.pace)) as board,
    ):
        records = [struct.pack("llHHi", 0, 0, 1, code("KP7"), value) for value in (1, 0)]
        (tmp_path / "input/event1").write_bytes(b"".join(records))
        loop.run_for(0.05)
        assert (board.faults, grabs) == ({}, [1])
    assert [(contact.key, contact.edge) for contact in contacts] == [("7", "down"), ("7", "up")]
