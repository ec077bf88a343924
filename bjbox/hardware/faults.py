"""What can be wrong with a part, in words that name the cause and the fix."""

import errno
import logging
import threading
from collections.abc import Sequence
from typing import Literal

from bjbox.hardware.catalogue import Part
from bjbox.hardware.parts import Parts

log = logging.getLogger(__name__)

Cause = Literal[
    "no chip",
    "no bus",
    "no library",
    "no permission",
    "no answer",
    "wrong chip",
    "unplugged",
    "busy",
    "pin error",
    "jammed",
    "stuck",
]


class Fault(Exception):
    """A part cannot be used for now. Trying again later may help."""

    def __init__(self, cause: Cause, line: str) -> None:
        super().__init__(line)
        self.cause = cause


def pin_fault(error: OSError, parts: Parts, number: int) -> Fault:
    if isinstance(error, PermissionError):
        return Fault("no permission", f"no permission to use the GPIO chip; {_join('gpio')}")
    if error.errno == errno.EBUSY:
        owner = next(name for name, pin in parts.pins().items() if pin == number)
        return Fault("busy", f"GPIO{number} is busy: {_holder(error.strerror)}, or move {owner}")
    if error.errno != errno.ENOENT:
        problem = f"GPIO{number} cannot be claimed ({error.strerror})"
    elif parts.gpio.chip < 0:
        problem = "no Raspberry Pi GPIO chip was found"
    else:
        problem = f"there is no /dev/gpiochip{parts.gpio.chip}"
    return Fault("no chip", f"{problem}; set gpio.chip to the header's number in `gpiodetect`")


def pin_failure(error: Exception) -> Fault:
    """For a pin that was claimed and failed later."""
    fix = "if it lasts, look in `gpioinfo` for another program on its pins"
    return Fault("pin error", f"a pin failed ({error}); {fix}")


def pad_fault(error: OSError, device_id: str) -> Fault:
    if isinstance(error, PermissionError):
        fix = "run `sudo bjbox setup`, which gives the box that right"
        return Fault("no permission", f"no permission to read the USB pad; {fix}")
    if error.errno == errno.EBUSY:
        return Fault("busy", "another program has grabbed the USB pad; stop that program")
    fix = "plug it in, or choose another with `sudo bjbox setup`"
    return Fault("unplugged", f"the USB pad {device_id} is not there; {fix}")


def bus_fault(error: OSError, parts: Parts) -> Fault:
    path = f"/dev/i2c-{parts.i2c.bus}"
    if isinstance(error, PermissionError):
        return Fault("no permission", f"no permission to use {path}; {_join('i2c')}")
    fix = "switch I2C on with `sudo raspi-config nonint do_i2c 0`, or set i2c.bus"
    return Fault("no bus", f"there is no I2C bus at {path}; {fix}")


def write_fault(error: OSError, part: Part, addresses: Sequence[int]) -> Fault:
    where = " or ".join(f"0x{address:02X}" for address in addresses)
    # A Pi 5 times out whichever line is low. The older Pis give EIO, and only for SCL.
    if error.errno in (errno.ETIMEDOUT, errno.EIO):
        return jammed_fault("SCL" if error.errno == errno.EIO else "SDA or SCL")
    if error.errno == errno.EBUSY:
        return Fault("busy", f"a kernel driver holds I2C address {where}; remove its dtoverlay")
    shifter = " on both sides of the level shifter" if part.supply == "5 V" else ""
    fix = f"check power, SDA and SCL{shifter}, or set {part.section}.address"
    return Fault("no answer", f"no answer at I2C address {where}; {fix}")


def jammed_fault(lines: str) -> Fault:
    fix = f"look for {lines} shorted to ground, then switch the box off and on"
    return Fault("jammed", f"the I2C bus is jammed; {fix}")


def _join(group: str) -> str:
    return f"run `sudo adduser $USER {group}` and log in again"


def _holder(name: str | None) -> str:
    if name and name.startswith("spi"):
        return "SPI holds it; switch SPI off in raspi-config"
    if not name or name == "lg":  # lgpio gives this name to every program that uses it.
        return "another program holds it; stop that (bjbox: `sudo systemctl stop bjbox`)"
    return f"{name} holds it; stop that program or overlay"


class Faults:
    """The faults of the moment, by part. Each fault and each recovery is logged once."""

    def __init__(self) -> None:
        self.by_part: dict[str, Fault] = {}
        """Replaced whole on each change, so any thread may read it."""
        self._changing = threading.Lock()

    def report(self, part: str, fault: Fault) -> None:
        with self._changing:
            if str(self.by_part.get(part)) != str(fault):
                self.by_part = self.by_part | {part: fault}
                log.warning("%s: %s", part, str(fault))

    def clear(self, part: str) -> None:
        with self._changing:
            if part in self.by_part:
                self.by_part = {name: fault for name, fault in self.by_part.items() if name != part}
                log.info("%s: working again", part)
