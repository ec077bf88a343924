"""The five LEDs."""

from bjbox.frame import LEDS, Frame
from bjbox.hardware.connections import Connections

WINK_SECONDS = 0.1
WINK_EVERY = 3.0


class LedsDriver:
    """If the LCD has a fault and no LED is lit, all five wink to show that the box is running."""

    def __init__(self, connections: Connections) -> None:
        self._faults = connections.faults
        self._clock = connections.clock
        self._pins = {led: connections.output(getattr(connections.parts.leds, led)) for led in LEDS}
        self._wink_at = self._clock.monotonic() + WINK_EVERY

    def step(self, frame: Frame) -> float:
        now = self._clock.monotonic()
        wink = False
        if now >= self._wink_at:
            self._wink_at = now + WINK_EVERY
            wink = not (frame.leds or frame.dark) and "lcd" in self._faults.by_part
        for led, pin in self._pins.items():
            pin.state = wink or led in frame.leds
        return WINK_SECONDS if wink else self._wink_at - now

    def off(self) -> None:
        for pin in self._pins.values():
            pin.state = False
