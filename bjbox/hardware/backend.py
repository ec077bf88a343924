"""The Raspberry Pi as a Backend: gpiozero on lgpio, smbus2 and evdev. It never uses mock pins."""

import os
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from bjbox.errors import Refused
from bjbox.hardware.devices import Bus, InputDevice, InputNode, Pin
from bjbox.hardware.faults import Fault
from bjbox.hardware.parts import Parts

if TYPE_CHECKING:
    from bjbox.hardware.header import Header

BUS_USB, BUS_BLUETOOTH = 0x03, 0x05
EV_REP = 0x14
"""The capability bit for keys that repeat. It tells a keyboard from a power button, say."""


class PiBackend:
    """Each library is imported only when a part needs it."""

    def __init__(
        self, parts: Parts, devices: Path = Path("/dev"), inputs: Path = Path("/sys/class/input")
    ) -> None:
        self.pin_errors: tuple[type[Exception], ...] = ()
        self._parts = parts
        self._devices = devices
        self._inputs = inputs
        self._header: Header | None = None
        self._claiming = threading.Lock()
        if any(part.pins for part in parts.fitted()):
            _import_lgpio()
            from bjbox.hardware.header import PIN_ERRORS

            self.pin_errors = PIN_ERRORS

    def pin(self, number: int) -> Pin:
        from bjbox.hardware.header import Header, find_chip

        with self._claiming:
            if self._header is None:
                self._header = Header(find_chip(self._devices, self._parts.gpio.chip))
            return self._header.claim(number)

    def bus(self) -> Bus:
        from smbus2 import SMBus

        bus = SMBus()
        try:
            bus.open(str(self._devices / f"i2c-{self._parts.i2c.bus}"))
        except OSError:
            bus.close()  # It may have failed after opening the file, and it has no finaliser.
            raise
        return bus

    def input_nodes(self) -> list[InputNode]:
        nodes = []
        for folder in sorted(self._inputs.glob("event*")):
            with suppress(OSError):  # It was unplugged just now.
                nodes.append(_input_node(folder))
        return nodes

    def input_device(self, node: str) -> InputDevice:
        try:
            import evdev
        except ImportError:
            fix = "run `sudo apt install python3-evdev`, or install bjbox[pi]"
            raise Fault("no library", f"a USB pad needs evdev; {fix}") from None
        device: InputDevice = evdev.InputDevice(str(self._devices / "input" / node))
        return device

    def close(self) -> None:
        with self._claiming:
            if self._header is not None:
                header, self._header = self._header, None
                with suppress(*self.pin_errors):
                    header.close()


def _input_node(folder: Path) -> InputNode:
    def read(name: str) -> str:
        return (folder / "device" / name).read_text(errors="replace").strip()

    repeats = int(read("capabilities/ev"), 16) >> EV_REP & 1
    return InputNode(
        folder.name,
        f"{read('id/vendor')}:{read('id/product')}",
        read("name"),
        socket=read("phys").partition("/input")[0],
        is_keyboard=bool(repeats) and int(read("id/bustype"), 16) in (BUS_USB, BUS_BLUETOOTH),
    )


def _import_lgpio() -> None:
    """Importing lgpio makes a FIFO in the working directory, so import it in a temporary one."""
    try:
        home = Path.cwd()
    except FileNotFoundError:
        home = Path("/")
    with tempfile.TemporaryDirectory(prefix="bjbox-") as scratch:
        os.chdir(scratch)
        try:
            import lgpio
        except ImportError:
            lgpio = None
        finally:
            # `sudo -u` can start us in a folder that we may not enter again.
            os.chdir(home if os.access(home, os.X_OK) else "/")
    # Where there is no wheel for this Python, pip can pick an old release that is empty.
    if not hasattr(lgpio, "gpiochip_open"):
        raise Refused(
            "the pins need lgpio: on a Pi, `sudo apt install python3-lgpio` and make the virtual "
            "environment with --system-site-packages; anywhere else, add --mock"
        )
