"""What Play remembers."""

from msgspec import Struct

from bjbox.blackjack import Table
from bjbox.blackjack.money import Cents
from bjbox.record.entries import Decision, Guess, PlayerId

COMPUTER: PlayerId = 0
"""Stands for any computer player in a list of who sits where."""


class Player(Struct, frozen=True):
    name: str = ""
    bank: Cents | None = None
    """None until they buy in. It changes when a round is paid, not when a bet is placed."""
    net: Cents = 0
    """Won or lost since the game began."""
    bet: Cents | None = None
    """The latest."""
    sitting_out: bool = False


class Play(Struct, frozen=True):
    order: tuple[PlayerId, ...] = ()
    """Who sits where. The settings say how many sit; see `seating.seating`."""
    betting: bool = False
    """Bets are being taken for the next round, and the last one's result has been left."""
    ready: tuple[PlayerId, ...] = ()
    """Those who have bet on the next round."""
    table: Table | None = None
    dealt_to: dict[int, PlayerId] = {}
    """The people in the table's round, by seat. Its other seats are computers'."""
    true_count: float = 0
    """Hi-Lo, before that round was dealt."""
    mistakes: tuple[Decision, ...] = ()
    """Those of that round, for its line in the history."""
    hinted: bool = False
    """A hint was given for the choice at hand."""
    held: Decision | None = None
    """The wrong play that the coach has held up. Its card has not been dealt."""
    count_due: bool = False
    """The coach wants the running count before the next bets."""
    missed: Guess | None = None
    """The wrong count whose correction is on show."""

    @property
    def in_round(self) -> bool:
        return self.table is not None and not self.table.over


class Wiped(Struct, frozen=True):
    """What New game took away. It is kept until the next deal, so that it can be given back."""

    players: dict[PlayerId, Player]
    play: Play
