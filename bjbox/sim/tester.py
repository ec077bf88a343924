"""The person that `bjbox doctor --mock` talks to, who answers by looking at the rig."""

from itertools import groupby

from bjbox.frame import Key
from bjbox.hardware.catalogue import DoctorQuestion, Part
from bjbox.sim.clock import SimulatedLoop
from bjbox.sim.rig import Rig

REACTION_SECONDS = 0.2
PRESS_SECONDS = 0.1
LISTEN_SECONDS = 1.0
WATCH_SECONDS = 2.5


class Tester:
    def __init__(self, rig: Rig, loop: SimulatedLoop) -> None:
        self._rig = rig
        self._loop = loop

    def says_yes(self, part: Part, question: DoctorQuestion) -> bool:
        rig, frame = self._rig, question.frame
        if question.sound:
            return self._hears_a_sound_that_stops()
        if frame.picture:
            from bjbox.hardware.oled_image import draw

            lit = bytes(255 * (pixel == "#") for row in rig.pixels for pixel in row)
            return lit == draw(frame).convert("L").tobytes()
        if frame.lcd:
            rows = zip(rig.lcd, frame.lcd, strict=False)
            return all(seen == row.ljust(len(seen))[: len(seen)] for seen, row in rows)
        if frame.leds:
            return rig.leds == frame.leds
        if part.role == "lights":
            return self._watches_one_digit() == frame.digits
        return rig.digits == frame.digits

    def is_asked_for(self, part: Part, key: Key, name: str) -> None:
        press, release = self._rig.press, self._rig.release
        self._loop.call_later(REACTION_SECONDS, press, key, part.section)
        self._loop.call_later(REACTION_SECONDS + PRESS_SECONDS, release, key, part.section)

    def _watches_one_digit(self) -> str:
        seen = []
        for _ in range(25):
            seen.append(self._rig.digits.strip())
            self._loop.run_for(WATCH_SECONDS / 25)
        return "".join(figure for figure, _ in groupby(seen))

    def _hears_a_sound_that_stops(self) -> bool:
        heard = False
        for _ in range(100):
            self._loop.run_for(LISTEN_SECONDS / 100)
            heard |= self._rig.sounding
        return heard and not self._rig.sounding
