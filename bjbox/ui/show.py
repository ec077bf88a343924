"""What follows a key in time: its scenes, then the screen, under a notice at first."""

import math
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Self

from bjbox.frame import Sound
from bjbox.ui.screen import Scene, Step

GUARD_SECONDS = 0.5
NOTICE_SECONDS = 1.5


@dataclass
class Show:
    """None of this is saved: a restart goes straight to the screen.

    The clock starts when the show is first looked at, which is after its step has been saved. So a
    slow disk cannot use up a scene, nor the guard.
    """

    scenes: tuple[Scene, ...] = ()
    guard: float = 0
    sounds: dict[int, Sound] = field(default_factory=dict)
    """Yet to be played, by scene. The screen itself comes after the last scene."""
    message: str | None = None
    refused: bool = False
    started: float = math.inf
    message_from: float = math.inf

    @classmethod
    def of(cls, step: Step) -> Self:
        scenes = tuple(scene for scene in step.scenes if scene.seconds)
        sounds = {place: scene.sound for place, scene in enumerate(scenes) if scene.sound}
        sounds[len(scenes)] = step.sound
        return cls(scenes, GUARD_SECONDS * step.guard, sounds, step.notice)

    def refusing(self, reason: str) -> Self:
        """The same screen on the same clock, under the reason."""
        sounds: dict[int, Sound] = {len(self.scenes): "refused"}
        return replace(self, sounds=sounds, message=reason, refused=True, message_from=math.inf)

    def advance(self, now: float) -> Sound | None:
        """Start the clock if need be, and give the sound that is due."""
        self.started = min(self.started, now)
        self.message_from = min(self.message_from, max(now, self._screen_from))
        return self.sounds.pop(self._place(now), None)

    def scene(self, now: float) -> Scene | None:
        place = self._place(now)
        return self.scenes[place] if place < len(self.scenes) else None

    def notice(self, now: float) -> str | None:
        showing = self.message_from <= now < self.message_from + NOTICE_SECONDS
        return self.message if showing else None

    def elapsed(self, now: float) -> float:
        return max(0.0, now - self._screen_from)

    def ignores(self, at: float) -> bool:
        return bool(self.scenes or self.guard) and at < self._screen_from + self.guard

    def next_change(self, now: float) -> float:
        changes = [*self._ends, self._screen_from + self.guard]
        if self.message:
            changes.append(self.message_from + NOTICE_SECONDS)
        return min((change for change in changes if change > now), default=math.inf)

    @property
    def _ends(self) -> list[float]:
        return [self.started + end for end in accumulate(scene.seconds for scene in self.scenes)]

    @property
    def _screen_from(self) -> float:
        return max(self._ends, default=self.started)

    def _place(self, now: float) -> int:
        return sum(end <= now for end in self._ends)
