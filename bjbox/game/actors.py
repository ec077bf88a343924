"""Who is acting, and what they are looking at."""

from typing import NamedTuple, Self

from bjbox.game.commands import Mode
from bjbox.record.entries import PlayerId

COMPUTER: PlayerId = 0
"""Stands for any computer player where a player's number is wanted."""


class Actor(NamedTuple):
    """A host with no player of its own (the keypad, a script, a shared screen) acts for every
    person. A guest with none acts for nobody, and can only watch."""

    player: PlayerId | None = None
    host: bool = True

    def acts_for(self, player: PlayerId) -> bool:
        if self.player is None:
            return self.host and player != COMPUTER
        return self.player == player


KEYPAD = Actor()
A_COMPUTER = Actor(COMPUTER, host=False)


class Activity(NamedTuple):
    """Something that goes on by itself: Play, Quick game, the real table, or a player's drill."""

    mode: Mode
    student: PlayerId | None = None
    """In the trainer, whose drill it is."""

    @classmethod
    def of(cls, mode: Mode, student: PlayerId) -> Self:
        """What this student finds in this mode."""
        return cls(mode, student if mode == "trainer" else None)

    @property
    def name(self) -> str:
        return f"{self.mode}/{self.student}" if self.student else self.mode


PLAY, ADVISOR = Activity("play"), Activity("advisor")
