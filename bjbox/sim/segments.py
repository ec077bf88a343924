"""The 7-segment displays from their data sheets, and a reader for what they light."""

from collections.abc import Sequence

from bjbox.hardware.pacing import Clock
from bjbox.sim.pins import WiredPin
from bjbox.sim.violations import Violations

DARK = (0, 0, 0, 0)
STROKES = """
    0=abcdef 1=bc 2=abdeg 3=abcdg 4=bcfg 5=acdfg 6=acdefg 7=abc 8=abcdefg 9=abcdfg -=g
    A=abcefg b=cdefg C=adef c=deg d=bcdeg E=adefg F=aefg G=acdef H=bcefg h=cefg I=ef i=e
    J=bcde K=acefg L=def M=abcef n=ceg o=cdeg P=abefg q=abcfg r=eg t=defg U=bcdef u=cde
    V=bfg W=bcdefg X=adg y=bcdfg
"""
"""Segment a is the top, b to f run clockwise from it, and g is the middle."""

SHAPES = {0: " "} | {
    sum(1 << "abcdefg".index(segment) for segment in entry[2:]): entry[0]
    for entry in STROKES.split()
}
WORDS_WITH_S = {
    word.replace("S", "5"): word
    for word in ("Stnd", "SPLt", "Surr", "UStd", "USPL", "USur", "ShuF", "InS ")
}


def read(segments: Sequence[int]) -> str:
    """As a person reads it: a shape that could be either is a digit, except in a known word."""
    text = "".join(SHAPES.get(code & 0x7F, "?") for code in segments)
    return "".join(
        character + "." * (code >> 7)
        for character, code in zip(WORDS_WITH_S.get(text, text), segments, strict=True)
    )


class BareDigit:
    """A segment is an LED between its pin and the common leg. It reads as the first of four."""

    def __init__(self, pins: Sequence[WiredPin], common_anode: bool) -> None:
        self._pins = pins
        self._lighting_level = 0 if common_anode else 1
        self.plugged = True

    def power_on(self, now: float) -> None:
        """It has no memory."""

    @property
    def segments(self) -> tuple[int, ...]:
        lit = [self.plugged and pin.driving == self._lighting_level for pin in self._pins]
        return sum(on << segment for segment, on in enumerate(lit)), 0, 0, 0


class Ht16k33:
    """On the usual backpack, whose digits are at bytes 0, 2, 6 and 8."""

    def __init__(self, violations: Violations) -> None:
        self._violations = violations
        self.plugged = True
        self.power_on(0)

    def power_on(self, now: float) -> None:
        self.ram = bytearray(b"\xa5" * 16)  # Undefined on a real chip.
        self.brightness = 15
        self._running = self._on = False

    @property
    def segments(self) -> tuple[int, ...]:
        lit = self._running and self._on
        return tuple(self.ram[byte] for byte in (0, 2, 6, 8)) if lit else DARK

    def disturb(self) -> None:
        """Each transfer stands alone, so a lost one confuses nothing."""

    def receive(self, data: Sequence[int], now: float) -> None:
        kind, value = divmod(data[0], 0x10)
        if kind == 0x0:
            for offset, byte in enumerate(data[1:]):
                self.ram[(value + offset) % 16] = byte
        elif len(data) > 1 or kind not in (0x2, 0x8, 0xA, 0xE):
            self._violations.fail(f"HT16K33: {bytes(data).hex(' ')} is not a command")
        elif kind == 0x2:
            self._running = bool(value & 1)
        elif kind == 0x8:
            self._on = bool(value & 1)
        elif kind == 0xE:
            self.brightness = value


class Tm1637:
    """On a module with pull-ups, and with capacitors that make its edges slow."""

    EDGE_SECONDS = 50e-6

    def __init__(self, clk: WiredPin, dio: WiredPin, clock: Clock, violations: Violations) -> None:
        self._clk, self._dio = clk, dio
        self._clock = clock
        self._violations = violations
        self.plugged = True
        self._levels = (True, True)
        self._last_edge = float("-inf")
        self.power_on(0)
        clk.changed = dio.changed = self._changed
        dio.sense = lambda: not self._answering if self.plugged else None

    def power_on(self, now: float) -> None:
        self.ram = bytearray(b"\xa5" * 6)
        self.brightness = 0
        self._on = self._answering = self._fixed_address = False
        self._bits: list[bool] | None = None
        """The byte so far; None outside a transfer."""
        self._address: int | None = None

    @property
    def segments(self) -> tuple[int, ...]:
        return tuple(self.ram[:4]) if self._on else DARK

    def _changed(self) -> None:
        if self._clk.driving or self._dio.driving:
            self._violations.fail("TM1637: its wires are open-drain, and one was driven high")
        clk_was, dio_was = self._levels
        clk, dio = self._levels = self._clk.driving is None, self._dio.driving is None
        if not self.plugged or (clk, dio) == (clk_was, dio_was):
            return
        now = self._clock.monotonic()
        if now - self._last_edge < self.EDGE_SECONDS:
            self._violations.fail("TM1637: an edge came before the last had finished")
        self._last_edge = now
        if clk and clk_was:
            self._bits = None if dio else []
            self._address = None
        elif self._bits is not None and clk != clk_was:
            self._clocked(self._bits, clk, dio)

    def _clocked(self, bits: list[bool], rising: bool, dio: bool) -> None:
        if rising:
            bits.append(dio)
        elif len(bits) == 8:
            self._answering = True
            self._take(sum(bit << place for place, bit in enumerate(bits)))
        elif len(bits) == 9:
            self._answering = False
            bits.clear()

    def _take(self, byte: int) -> None:
        if self._address is not None:
            if self._address < len(self.ram):
                self.ram[self._address] = byte
            self._address += not self._fixed_address
        elif byte >> 6 == 0b11:
            self._address = byte & 0x0F
        elif byte >> 6 == 0b10:
            self._on, self.brightness = bool(byte & 0x08), byte & 0x07
        elif byte in (0x40, 0x44):
            self._fixed_address = byte == 0x44
        else:
            self._violations.fail(f"TM1637: {byte:02x} is not a command for a display")
