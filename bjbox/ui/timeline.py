"""What follows a key in time: its scenes, then the screen, under a notice at first."""

import math
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Self

from bjbox.frame import Sound
from bjbox.ui.screen import Scene, Transition

NOTICE_SECONDS = 1.5


@dataclass
class Timeline:
    """None of this is saved: a restart goes straight to the screen.

    The clock starts when the timeline is first looked at, which is after its change has been saved.
    So a slow disk cannot use up a scene.
    """

    scenes: tuple[Scene, ...] = ()
    sounds: dict[int, Sound] = field(default_factory=dict)
    """Yet to be played, by scene. The screen itself comes after the last scene."""
    message: str | None = None
    refused: bool = False
    started: float = math.inf
    message_from: float = math.inf

    @classmethod
    def of(cls, transition: Transition) -> Self:
        scenes = tuple(scene for scene in transition.scenes if scene.seconds)
        sounds = {place: scene.sound for place, scene in enumerate(scenes) if scene.sound}
        sounds[len(scenes)] = transition.sound
        return cls(scenes, sounds, transition.notice)

    def refusing(self, reason: str, now: float) -> Self:
        """The same scenes and screen on the same clock, under the reason."""
        sounds: dict[int, Sound] = self.sounds | {self._place(now): "refused"}
        return replace(self, sounds=sounds, message=reason, refused=True, message_from=math.inf)

    def advance(self, now: float) -> Sound | None:
        """Start the clock if need be, and give the sound that is due."""
        self.started = min(self.started, now)
        # A refusal shows at once. A notice is about the new screen, and waits for it.
        self.message_from = min(self.message_from, now if self.refused else max(now, self.settled))
        return self.sounds.pop(self._place(now), None)

    def scene(self, now: float) -> Scene | None:
        place = self._place(now)
        return self.scenes[place] if place < len(self.scenes) else None

    def notice(self, now: float) -> str | None:
        return self.message if self.message_from <= now < self._message_until else None

    def elapsed(self, now: float) -> float:
        return max(0.0, now - self.settled)

    def next_change(self, now: float) -> float:
        changes = [*self._ends, self._message_until if self.message else math.inf]
        return min((change for change in changes if change > now), default=math.inf)

    @property
    def settled(self) -> float:
        """When the scenes are over and the screen itself is on show."""
        return max(self._ends, default=self.started)

    @property
    def _message_until(self) -> float:
        until = self.message_from + NOTICE_SECONDS
        # A key refused during the scenes must not hide the screen that they lead to.
        return min(until, self.settled) if self.message_from < self.settled else until

    @property
    def _ends(self) -> list[float]:
        return [self.started + end for end in accumulate(scene.seconds for scene in self.scenes)]

    def _place(self, now: float) -> int:
        return sum(end <= now for end in self._ends)
