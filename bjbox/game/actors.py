"""Who is acting, and what they are looking at."""

from typing import NamedTuple, Self

from bjbox.game.commands import Mode
from bjbox.record.entries import PlayerId

COMPUTER: PlayerId = 0
"""Stands for any computer player where a player's number is wanted."""


class Actor(NamedTuple):
    """A phone acts for its own player. The keypad and the box's scripts act for every person, a
    shared screen for those who have no phone, and a guest who is neither for nobody."""

    player: PlayerId | None = None
    host: bool = True
    shared: bool = False
    """It is a shared screen. A host with no player of its own is one without saying so."""
    not_for: frozenset[PlayerId] = frozenset()
    """On a shared screen, the players who have phones of their own."""

    @property
    def only_watches(self) -> bool:
        return self.player is None and not (self.host or self.shared)

    def acts_for(self, player: PlayerId) -> bool:
        if self.player is None:
            return not self.only_watches and player != COMPUTER and player not in self.not_for
        return self.player == player


KEYPAD = Actor()
A_COMPUTER = Actor(COMPUTER, host=False)


class Activity(NamedTuple):
    """Something that goes on by itself: Play, Quick game, the real table, or a player's drill."""

    mode: Mode
    student: PlayerId | None = None
    """Whose drill or lesson it is."""

    @classmethod
    def of(cls, mode: Mode, student: PlayerId) -> Self:
        """What this student finds in this mode."""
        return cls(mode, student if mode in ("trainer", "lesson") else None)

    @property
    def name(self) -> str:
        return f"{self.mode}/{self.student}" if self.student else self.mode


PLAY, ADVISOR = Activity("play"), Activity("advisor")
