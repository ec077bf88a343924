"""The LCD's own time: scenes that cover the screen for a while, and a notice on top of it."""

import math
from collections import deque

from bjbox.frame import Sound
from bjbox.ui.screen import Scene

NOTICE_SECONDS = 1.5


class Timeline:
    """None of this is saved, and none of it holds up the game or any other face.

    Each time is infinite until `advance` sets it, which is after the change has been saved. So a
    slow disk cannot use up a scene or a notice.
    """

    def __init__(self) -> None:
        self.scenes: deque[Scene] = deque()
        self.sound: Sound | None = None
        self.settled = math.inf
        """When the screen came on show, after any scenes."""
        self.message: str | None = None
        self.refused = False
        self._scene_ends = self._message_ends = math.inf

    def restart(self, *scenes: Scene) -> None:
        """There is a new screen, which comes after these scenes and any that are under way."""
        self.scenes += scenes
        self.settled = math.inf

    def skip_scenes(self) -> None:
        self.scenes.clear()
        self.settled = self._scene_ends = math.inf

    def say(self, message: str | None, *, refused: bool = False) -> None:
        self.message, self.refused, self._message_ends = message, refused, math.inf

    def advance(self, now: float) -> Sound | None:
        """Start whatever is due, and return the sound to play."""
        if now >= self._scene_ends:
            self.scenes.popleft()
            self._scene_ends = math.inf
            self.say(None)  # A key that was refused meanwhile must not hide what comes next.
        if not self.scenes:
            self.settled = min(self.settled, now)
        elif self._scene_ends == math.inf:
            self._scene_ends = now + self.scenes[0].seconds
        if now >= self._message_ends:
            self.say(None)
        elif self.message:
            self._message_ends = min(self._message_ends, now + NOTICE_SECONDS)
        sound, self.sound = self.sound, None
        return sound

    def next_change(self) -> float:
        return min(self._scene_ends, self._message_ends)
