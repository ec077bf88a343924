"""The person that `bjbox doctor --mock` talks to, who answers by looking at the rig."""

from bjbox.frame import Frame, Key
from bjbox.sim.clock import SimulatedLoop
from bjbox.sim.rig import Rig

REACTION_SECONDS = 0.2
PRESS_SECONDS = 0.1
LISTEN_SECONDS = 1.0


class Tester:
    def __init__(self, rig: Rig, loop: SimulatedLoop) -> None:
        self._rig = rig
        self._loop = loop

    def sees(self, question: str, frame: Frame) -> bool:
        """Each of the doctor's questions is about the one part that its frame lights."""
        if frame.lcd:
            return self._rig.lcd == frame.lcd
        if frame.leds:
            return self._rig.leds == frame.leds
        return self._rig.digits == frame.digits

    def hears(self, question: str) -> bool:
        heard = False
        for _ in range(100):
            self._loop.run_for(LISTEN_SECONDS / 100)
            heard |= self._rig.sounding
        return heard and not self._rig.sounding

    def is_asked_for(self, key: Key) -> None:
        self._loop.call_later(REACTION_SECONDS, self._rig.press, key)
        self._loop.call_later(REACTION_SECONDS + PRESS_SECONDS, self._rig.release, key)
