"""Short sounds. An active buzzer has one pitch, so each sound has a rhythm of its own too."""

from collections import deque

from bjbox.frame import Frame, Sound
from bjbox.hardware.connections import Connections
from bjbox.hardware.supervisor import IDLE

Note = tuple[int, float]
"""Hertz and seconds."""

REST = 0
G4, C5, EB5, E5, G5, C6, E6, G6 = 392, 523, 622, 659, 784, 1047, 1319, 1568
GAP = (REST, 0.025)

# lgpio's PWM thread may sleep through the first 20 ms of a note, so every note lasts 30 ms or more.
TUNES: dict[Sound, tuple[Note, ...]] = {
    "key": ((G6, 0.03),),
    "card": ((C6, 0.045),),
    "refused": ((G4, 0.06), GAP, (G4, 0.06)),
    "shuffle": ((C6, 0.035), GAP, (G5, 0.035), GAP) * 3,
    "win": ((C5, 0.06), GAP, (E5, 0.06), GAP, (G5, 0.14)),
    "blackjack": ((G5, 0.06), GAP, (C6, 0.06), GAP, (E6, 0.06), GAP, (G6, 0.22)),
    "lose": ((EB5, 0.12), GAP, (C5, 0.22)),
    "push": ((E5, 0.09), (REST, 0.08), (E5, 0.09)),
    "fanfare": (*((C5, 0.1), GAP) * 3, (G5, 0.3), GAP, (E5, 0.1), GAP, (G5, 0.1), GAP, (C6, 0.5)),
}


class BuzzerDriver:
    """Plays what is put in `requests`. A new sound cuts the last one short."""

    def __init__(self, connections: Connections, requests: deque[Sound]) -> None:
        self._wiring = connections.parts.buzzer
        self._clock = connections.clock
        self._pin = connections.output(self._wiring.pin, self._wiring.active_low)
        self._requests = requests
        requests.clear()  # Whatever was asked for while the pin was out of reach is stale.
        self._notes: deque[Note] = deque()
        self._note_ends = 0.0

    def step(self, frame: Frame) -> float:
        now = self._clock.monotonic()
        if self._requests:
            self._notes = deque(TUNES[self._requests.pop()])
        elif now < self._note_ends:
            return self._note_ends - now
        hertz, seconds = self._notes.popleft() if self._notes else (REST, IDLE)
        self._note_ends = now + seconds
        if hertz == REST:
            self.off()
        elif self._wiring.kind == "active":
            self._pin.state = not self._wiring.active_low
        else:
            self._pin.frequency = hertz
            self._pin.state = 0.5
        return seconds

    def off(self) -> None:
        # Stopping the PWM leaves the pin wherever it was, and a buzzer that is left on hisses.
        self._pin.frequency = None
        self._pin.state = self._wiring.active_low
