"""Where pins and the I2C bus come from: a Raspberry Pi here, or the simulator's rig."""

import os
import tempfile
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from bjbox.errors import Refused
from bjbox.hardware.parts import Parts

if TYPE_CHECKING:
    from bjbox.hardware.header import Header


class Pin(Protocol):
    """What the drivers use of a gpiozero pin."""

    function: str
    state: float
    frequency: float | None

    def output_with_state(self, state: float) -> None: ...

    def input_with_pull(self, pull: str) -> None: ...

    def close(self) -> None: ...


class Bus(Protocol):
    """What the drivers use of smbus2's SMBus."""

    def write_quick(self, address: int, /) -> None: ...

    def write_byte(self, address: int, value: int, /) -> None: ...

    def write_i2c_block_data(self, address: int, register: int, data: list[int], /) -> None: ...

    def close(self) -> None: ...


class Backend(Protocol):
    """Both methods raise OSError: ENOENT with no device, EACCES or EPERM with no right to it."""

    def pin(self, number: int) -> Pin:
        """Claim a pin. If it is taken the error is EBUSY, and its text is the holder's name."""

    def bus(self) -> Bus:
        """Open a connection to the I2C bus, for the caller to close."""

    def close(self) -> None:
        """Give back every pin."""


class PiBackend:
    """The real thing: gpiozero on lgpio, and smbus2. It never falls back to anything else."""

    def __init__(self, parts: Parts, devices: Path = Path("/dev")) -> None:
        self._parts = parts
        self._devices = devices
        self._header: Header | None = None
        self._claiming = threading.Lock()
        if any(not owner.startswith("i2c.") for owner in parts.pins()):
            _import_lgpio()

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

    def close(self) -> None:
        with self._claiming:
            if self._header is not None:
                self._header.close()
                self._header = None


def _import_lgpio() -> None:
    """Importing lgpio makes and opens a FIFO in the working directory, so lend it one."""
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
