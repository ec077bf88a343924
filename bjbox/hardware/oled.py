"""A 128x64 OLED through luma.oled. Only the columns that have changed are sent."""

from collections.abc import Iterator, Sequence
from types import SimpleNamespace

import luma.core.device
import luma.oled.device
from luma.oled.const import ssd1306 as commands
from PIL import Image

from bjbox.frame import Frame
from bjbox.hardware.connections import Connections, I2cChip
from bjbox.hardware.oled_image import HEIGHT, WIDTH, draw
from bjbox.hardware.repair import REPAIR_SECONDS, Repair

# luma keeps every device it has ever made, to clear it at exit. A loose wire makes thousands.
luma.core.device.atexit = SimpleNamespace(register=lambda hook: None)

PAGES = HEIGHT // 8
"""The controller's memory is in pages of eight rows, with a byte for each column."""
SH1106_FIRST_COLUMN = 2
"""It has 132 columns, and the glass shows the middle 128."""
SET_PAGE = 0xB0
CONTRAST = 0x7F
"""Half of the greatest current. Pixels wear in proportion to it."""


class I2cInterface:
    """What luma calls a serial interface, on a chip of ours, so that failures are Faults."""

    COMMANDS, DATA = 0x00, 0x40
    BLOCK = 32

    def __init__(self, chip: I2cChip) -> None:
        self._chip = chip
        self.set_up: tuple[int, ...] = ()
        """The first commands that luma sent. They configure the chip, so a repair repeats them."""

    def command(self, *codes: int) -> None:
        self.set_up = self.set_up or codes
        self._chip.write_block(self.COMMANDS, list(codes))

    def data(self, data: Sequence[int]) -> None:
        for start in range(0, len(data), self.BLOCK):
            self._chip.write_block(self.DATA, list(data[start : start + self.BLOCK]))


class OledDriver:
    """A step sends one page at most. A frame that is dark or has no rows puts it to sleep."""

    def __init__(self, connections: Connections) -> None:
        settings, usual = connections.parts.lcd, connections.part.addresses
        addresses = sorted(usual, key=lambda address: address != settings.address)
        self._interface = I2cInterface(connections.chip(addresses, I2cInterface.COMMANDS))
        self._controller = settings.interface
        self._device = getattr(luma.oled.device, self._controller)(self._interface)
        self._device.contrast(CONTRAST)
        self._awake = True
        self._shown = [bytes(WIDTH)] * PAGES  # luma has just cleared it.
        self._wanted = list(self._shown)
        self._drawn: object = None
        self._last_page = -1
        self._repair = Repair(connections.clock, self._send_everything)

    def step(self, frame: Frame) -> float:
        if frame.dark or not frame.lcd:
            self.off()  # Again at every step, in case noise has woken it.
            return REPAIR_SECONDS
        if self._drawn != (frame.lcd, frame.picture):
            self._drawn, self._wanted = (frame.lcd, frame.picture), _pages(draw(frame))
        painting = self._paint_a_page()
        if not self._awake:
            if painting:
                return 0  # It wakes afterwards, so that the old picture is not seen.
            self._device.show()
            self._awake = True
        return self._repair.step(painting)

    def off(self) -> None:
        self._device.hide()
        self._awake = False

    def _paint_a_page(self) -> bool:
        pages = [page for page in range(PAGES) if self._shown[page] != self._wanted[page]]
        if not pages:
            return False
        # Take turns, or a top page that changes without pause would starve the others.
        page = self._last_page = next((page for page in pages if page > self._last_page), pages[0])
        old, new = self._shown[page], self._wanted[page]
        changed = [column for column in range(WIDTH) if old[column] != new[column]]
        self._send(page, changed[0], changed[-1] + 1)
        return True

    def _send(self, page: int, start: int, end: int) -> None:
        if self._controller == "sh1106":
            high, low = divmod(start + SH1106_FIRST_COLUMN, 16)
            address = SET_PAGE | page, commands.SETLOWCOLUMN | low, commands.SETHIGHCOLUMN | high
            self._device.command(*address)
        else:
            self._device.command(commands.COLUMNADDR, start, end - 1, commands.PAGEADDR, page, page)
        self._device.data(self._wanted[page][start:end])
        self._shown[page] = self._wanted[page]

    def _send_everything(self) -> Iterator[None]:
        set_up = self._interface.set_up
        self._device.command(*set_up[set_up.index(commands.DISPLAYOFF) + 1 :])  # with no blink
        self._device.contrast(CONTRAST)
        for page in range(PAGES):
            yield
            self._send(page, 0, WIDTH)
        self._device.show()


def _pages(image: Image.Image) -> list[bytes]:
    """Turned on its side, each column of the image is eight bytes, the bottom page's first."""
    columns = image.transpose(Image.Transpose.ROTATE_270).tobytes()
    return [columns[PAGES - 1 - page :: PAGES] for page in range(PAGES)]
