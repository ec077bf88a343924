"""The real Board on the rig, in simulated time."""

from contextlib import closing, contextmanager

from bjbox.frame import Frame
from bjbox.hardware.board import Board
from bjbox.hardware.parts import Digits, Keypad, Lcd, Parts, UsbPad
from bjbox.sim.clock import SimulatedLoop
from bjbox.sim.rig import Rig

DEFAULT = Parts()
BIG = Parts(lcd=Lcd(size="20x4"))
PARALLEL = Parts(lcd=Lcd(interface="parallel"))
MCP23008 = Parts(lcd=Lcd(interface="mcp23008", address=0x20))
TM1637 = Parts(digits=Digits(chip="tm1637"))
SSD1306 = Parts(lcd=Lcd(interface="ssd1306"))
SH1106 = Parts(lcd=Lcd(interface="sh1106"))
CATHODE = Parts(digits=Digits(chip="bare"))
ANODE = Parts(digits=Digits(chip="bare", common="anode"))
SMALL_KEYPAD = Parts(keypad=Keypad(columns=(12, 16, 20)))
USB_PAD = Parts(keypad=Keypad(enabled=False), usb_pad=UsbPad("1A2C:0e24"))

HAND = Frame(("P1 K♠6♥       16", "D  T♦5♣ €     15"), ("player",), "16.15")
RESULT = Frame(("YOU WIN!!! +$10 ", "$1010    A=again"), ("win",), "2017")


class Box:
    def __init__(self, parts, loop, rig):
        self.parts, self.loop, self.rig = parts, loop, rig
        self.contacts = []
        self.wait = loop.run_for

    def start(self):
        loop = self.loop
        self.board = Board(self.parts, self.rig, self.contacts.append, clock=loop, pace=loop.pace)

    def show(self, frame):
        """Returns how long the frame took."""
        began = self.loop.now
        self.board.show(frame)
        while not self.board.settled:
            self.wait(0.002)
            assert self.loop.now < began + 5
        return self.loop.now - began

    def tap(self, key, down=0.04, up=0.06):
        self.rig.press(key)
        self.wait(down)
        self.rig.release(key)
        self.wait(up)

    @property
    def seen(self):
        return Frame(self.rig.lcd, self.rig.leds, self.rig.digits)

    @property
    def edges(self):
        return [f"{contact.key} {contact.edge}" for contact in self.contacts]

    @property
    def typed(self):
        return "".join(contact.key for contact in self.contacts if contact.edge == "down")


@contextmanager
def box_of(parts=DEFAULT, wired=None, start=True):
    with closing(SimulatedLoop()) as loop:
        box = Box(parts, loop, Rig(wired or parts, loop))
        if start:
            box.start()
        yield box
        box.board.close()
        assert not box.rig.violations
