"""All the parts as one: contacts come out of it, and frames and sounds go in."""

import time
from collections import deque
from collections.abc import Callable
from functools import partial

from bjbox.frame import Contact, Frame, Sound
from bjbox.hardware.connections import Connections
from bjbox.hardware.devices import Backend
from bjbox.hardware.faults import Fault, Faults
from bjbox.hardware.pacing import Clock, Job, Pacer, ThreadPacer
from bjbox.hardware.parts import Parts
from bjbox.hardware.supervisor import IDLE, Supervisor

SLOWEST_SCAN = 0.25
"""With no keys to read, the scan still runs this often, for the watchdog's sake."""


class Board:
    """The keys and each output run as separate jobs, so a slow or jammed part holds up no other.

    `on_contact` is called from the scanning job, which in real time is a thread of its own. If it
    is not given, the keys are not read at all.
    """

    def __init__(
        self,
        parts: Parts,
        backend: Backend,
        on_contact: Callable[[Contact], None] | None = None,
        *,
        clock: Clock = time,
        pace: Callable[[Job], Pacer] = ThreadPacer,
    ) -> None:
        self.scans = 0
        """Counts the scans. It stops if any job crashes, and the watchdog then restarts the box."""
        self._backend = backend
        self._faults = Faults()
        self._frame = Frame()
        self._sounds: deque[Sound] = deque(maxlen=1)
        self._closing = self._crashed = False

        def supervise(role: str, *arguments: object) -> list[Supervisor]:
            return [
                Supervisor(Connections(part, parts, backend, clock, self._faults), *arguments)
                for part in parts.fitted()
                if part.role == role
            ]

        self._keys = supervise("keys", on_contact) if on_contact else []
        sounds, lights = supervise("sound", self._sounds), supervise("lights")
        self._displays = lights + supervise("display")
        # These parts cannot block, so their first step is taken here. The outputs are then off, and
        # the keys are being read, by the time that the Board has been made.
        for supervisor in sounds + lights + self._keys:
            supervisor.step(self._frame)
        self._scanning = pace(self._scan)
        self._sounding = [pace(partial(self._step, sound)) for sound in sounds]
        self._showing = [pace(partial(self._step, display)) for display in self._displays]

    @property
    def has_lights(self) -> bool:
        return bool(self._displays)

    @property
    def settled(self) -> bool:
        """Whether the newest frame is wholly on every display that can be reached."""
        return self._crashed or all(display.done_with(self._frame) for display in self._displays)

    @property
    def faults(self) -> dict[str, str]:
        """For each part in trouble, one line with the cause and the fix."""
        return {part: str(fault) for part, fault in self._faults.by_part.items()}

    def fault(self, part: str) -> Fault | None:
        return self._faults.by_part.get(part)

    def show(self, frame: Frame) -> None:
        if frame.dark:
            frame = Frame(frame.lcd, dark=True)
        if frame != self._frame:
            # `settled` compares frames by identity, so this must be an object that is new.
            self._frame = Frame(*frame)
            for pacer in self._showing:
                pacer.wake()

    def play(self, sound: Sound) -> None:
        self._sounds.append(sound)
        for pacer in self._sounding:
            pacer.wake()

    def close(self) -> None:
        """Switch every output off. A display that does not answer in time is left behind."""
        if self._closing:
            return
        self._closing = True
        for pacer in [self._scanning, *self._sounding, *self._showing]:
            pacer.stop()
        self._backend.close()

    def _scan(self) -> float:
        self.scans += not self._crashed
        wait = SLOWEST_SCAN
        for supervisor in self._keys:
            wait = min(wait, self._step(supervisor))
        return wait

    def _step(self, supervisor: Supervisor) -> float:
        if self._closing:
            supervisor.close()
            return IDLE
        try:
            return supervisor.step(self._frame)
        except Exception:
            # This is a bug in the program, not a fault of the part. Once the scans are no longer
            # counted, the watchdog restarts the box.
            self._crashed = True
            raise
