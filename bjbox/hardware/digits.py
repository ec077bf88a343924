"""The 7-segment display: four digits behind an HT16K33 or a TM1637, or one bare digit."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import cycle, repeat

from bjbox.frame import Frame
from bjbox.hardware.connections import Connections
from bjbox.hardware.devices import Pin
from bjbox.hardware.faults import Fault
from bjbox.hardware.repair import REPAIR_SECONDS
from bjbox.hardware.supervisor import IDLE

POINT = 0x80
# fmt: off
FONT = {
    "0": 0x3F, "1": 0x06, "2": 0x5B, "3": 0x4F, "4": 0x66, "5": 0x6D, "6": 0x7D, "7": 0x07,
    "8": 0x7F, "9": 0x6F, "-": 0x40, "A": 0x77, "b": 0x7C, "C": 0x39, "c": 0x58, "d": 0x5E,
    "E": 0x79, "F": 0x71, "G": 0x3D, "H": 0x76, "h": 0x74, "I": 0x30, "i": 0x10, "J": 0x1E,
    "K": 0x75, "L": 0x38, "M": 0x37, "n": 0x54, "O": 0x3F, "o": 0x5C, "P": 0x73, "q": 0x67,
    "r": 0x50, "S": 0x6D, "t": 0x78, "U": 0x3E, "u": 0x1C, "V": 0x62, "W": 0x7E, "X": 0x49,
    "y": 0x6E, "Z": 0x5B,
}
"""Bits 0 to 6 are segments a to g. A letter that has one shape here has it in both cases."""
# fmt: on


def encode(text: str) -> list[int]:
    """Four segment codes. A point joins the character before it."""
    codes = [
        FONT.get(character, FONT.get(character.swapcase(), 0)) | (POINT if point else 0)
        for character, point in re.findall(r"([^.])(\.?)", text)
    ]
    return [*codes, 0, 0, 0, 0][:4]


class FourDigits(ABC):
    def __init__(self, connections: Connections) -> None:
        self._clock = connections.clock
        self._shown = ""
        self._repair_at = 0.0

    def step(self, frame: Frame) -> float:
        now = self._clock.monotonic()
        if frame.digits != self._shown or now >= self._repair_at:
            self.send(encode(frame.digits))
            self._shown = frame.digits
            self._repair_at = now + REPAIR_SECONDS
        return self._repair_at - now

    def off(self) -> None:
        self.send(encode(""))

    @abstractmethod
    def send(self, codes: list[int]) -> None:
        """Send the set-up as well as the digits, since the chip may have lost power."""


class Ht16k33Driver(FourDigits):
    OSCILLATOR_ON, DISPLAY_ON, BRIGHTNESS = 0x21, 0x81, 0xE0

    def __init__(self, connections: Connections) -> None:
        super().__init__(connections)
        wiring = connections.parts.digits
        self._level = 2 * wiring.brightness - 1
        self._chip = connections.chip([wiring.address], greeting=self.OSCILLATOR_ON)

    def send(self, codes: list[int]) -> None:
        ram = [0] * 16
        ram[0], ram[2], ram[6], ram[8] = codes  # Byte 4 is the colon.
        self._chip.write(self.OSCILLATOR_ON)
        self._chip.write_block(0, ram)
        self._chip.write(self.BRIGHTNESS | self._level)
        self._chip.write(self.DISPLAY_ON)


class Tm1637Driver(FourDigits):
    """Two open-drain wires, like I2C but with no address and the lowest bit first."""

    WRITE, FIRST_DIGIT, DISPLAY_ON = 0x40, 0xC0, 0x88
    STEP_SECONDS = 100e-6  # Common modules have capacitors on both wires that slow every edge.

    def __init__(self, connections: Connections) -> None:
        super().__init__(connections)
        self._wiring = connections.parts.digits
        self._clk = connections.input(self._wiring.clk)
        self._dio = connections.input(self._wiring.dio)

    def send(self, codes: list[int]) -> None:
        self._transfer(self.WRITE)
        self._transfer(self.FIRST_DIGIT, *codes)
        self._transfer(self.DISPLAY_ON | self._wiring.brightness - 1)

    def _transfer(self, *data: int) -> None:
        self._set(self._dio, False)  # Start: DIO falls while CLK is high.
        answers = [self._write(byte) for byte in data]
        self._clock_out(False)
        self._set(self._dio, True)  # Stop: DIO rises while CLK is high.
        # A wire that is shorted to ground would pass for an answer, but stays low after the stop.
        if not (all(answers) and self._dio.state):
            wires = f"CLK on GPIO{self._wiring.clk} and DIO on GPIO{self._wiring.dio}"
            raise Fault("no answer", f"no answer from the TM1637; check its power, {wires}")

    def _write(self, byte: int) -> bool:
        for bit in range(8):
            self._clock_out(bool(byte >> bit & 1))
        self._clock_out(True)  # The chip answers by holding DIO low through a ninth clock.
        return not self._dio.state

    def _clock_out(self, high: bool) -> None:
        self._set(self._clk, False)
        self._set(self._dio, high)
        self._set(self._clk, True)

    def _set(self, pin: Pin, high: bool) -> None:
        if high:
            pin.input_with_pull("up")
        else:
            pin.output_with_state(False)
        self._clock.sleep(self.STEP_SECONDS)


class BareDigitDriver:
    """Shows the figures in turn, with a blink between them so that 11 is seen as two."""

    FIGURE_SECONDS, BLINK_SECONDS = 0.55, 0.12
    BETWEEN_SECONDS, END_SECONDS = 0.5, 1.0

    def __init__(self, connections: Connections) -> None:
        wiring = connections.parts.digits
        self._clock = connections.clock
        self._dark = wiring.common == "anode"
        self._pins = [connections.output(pin, self._dark) for pin in wiring.segments]
        self._text: str | None = None
        self._turns = self._plan("")
        self._turn_ends = 0.0

    def step(self, frame: Frame) -> float:
        now = self._clock.monotonic()
        if frame.digits != self._text:
            self._text, self._turns = frame.digits, self._plan(frame.digits)
        elif now < self._turn_ends:
            return self._turn_ends - now
        code, seconds = next(self._turns)
        self._light(code)
        self._turn_ends = now + seconds
        return seconds

    def off(self) -> None:
        self._light(0)

    def _plan(self, text: str) -> Iterator[tuple[int, float]]:
        """Segment codes with their durations, for ever."""
        codes = encode(text)
        places = [place for place, code in enumerate(codes) if code]
        if len(places) < 2:
            return repeat((max(codes), IDLE))
        two_totals = re.fullmatch(r"[ \d]\d\.?[ \d]\d\.?", text)
        turns = []
        for place in places:
            pause = self.BETWEEN_SECONDS if two_totals and place == 1 else self.BLINK_SECONDS
            turns += [(codes[place], self.FIGURE_SECONDS), (0, pause)]
        return cycle([*turns[:-1], (0, self.END_SECONDS)])

    def _light(self, code: int) -> None:
        for segment, pin in enumerate(self._pins):
            pin.state = bool(code >> segment & 1) != self._dark
