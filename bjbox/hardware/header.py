"""The Pi's 40-pin header through lgpio. Only PiBackend imports this, once lgpio is loaded."""

import errno
import os
from pathlib import Path

import lgpio
from gpiozero import PinError
from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin
from gpiozero.pins.local import LocalPiFactory

from bjbox.hardware.devices import Pin

LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
"""The header's chip on a Pi 5, a Pi 4 and older boards. Its number changes with the kernel."""

PIN_ERRORS = (lgpio.error, PinError)
"""gpiozero lets most of lgpio's errors through, and turns a few into its own."""


def find_chip(devices: Path, wanted: int) -> int:
    """The number of the header's chip. Unless `wanted` is -1, only that number is tried."""
    failure = OSError(errno.ENOENT, "no GPIO chip")
    for path in sorted(devices.glob("gpiochip[0-9]*" if wanted < 0 else f"gpiochip{wanted}")):
        number = int(path.name.removeprefix("gpiochip"))
        try:
            os.close(os.open(path, os.O_RDWR))  # lgpio does not say why an open failed.
        except OSError as error:
            failure = error
            continue
        if number == wanted or _label(number) in LABELS:
            return number
    raise failure


def _label(chip: int) -> str:
    handle = lgpio.gpiochip_open(chip)
    try:
        return str(lgpio.gpio_get_chip_info(handle)[3])
    finally:
        lgpio.gpiochip_close(handle)


class Header(LGPIOFactory):  # type: ignore[misc]
    """gpiozero's lgpio factory, on the chip that we choose: 2.0 and 2.0.1 ignore `chip=`."""

    def __init__(self, chip: int) -> None:
        LocalPiFactory.__init__(self)
        self._handle = lgpio.gpiochip_open(chip)
        self._chip = chip
        self.pin_class = LGPIOPin

    def _get_revision(self) -> int:
        # Every 40-pin header has a Pi 3B's numbers, so there is no need to look in /proc.
        return 0xA02082

    def claim(self, number: int) -> Pin:
        try:
            pin: Pin = self.pin(number)
            pin.function = "input"  # gpiozero remembers a pin even if its line has been lost.
        except lgpio.error as error:
            if error.value != lgpio.error_text(lgpio.GPIO_BUSY):
                raise OSError(errno.EIO, error.value) from error
            holder = lgpio.gpio_get_line_info(self._handle, number)[4]
            raise OSError(errno.EBUSY, holder) from error
        return pin
