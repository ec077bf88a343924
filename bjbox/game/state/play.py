"""A table that the box deals for money, with all that belongs to it."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.blackjack import Need, Table
from bjbox.blackjack.money import Cents
from bjbox.game.actors import COMPUTER
from bjbox.record.entries import Decision, Guess, PlayerId


class Player(Struct, frozen=True):
    bank: Cents | None = None
    """None until they buy in. It changes when a round is paid, not when a bet is placed."""
    net: Cents = 0
    """Won or lost since the game began."""
    bet: Cents | None = None
    """The latest, on each hand. 0 is for watching the computers play."""
    sitting_out: bool = False
    hands: int = 1
    sides: dict[str, Cents] = {}
    """The side bets that went with each hand."""


class Contest(Struct, frozen=True):
    """What makes a table a tournament. Its seats are places in `Play.order`."""

    rounds: int
    chips: Cents
    """What each player started with."""
    limits: tuple[int, int]
    """The smallest and the largest bet in dollars, as they were at the start."""
    computers: dict[int, Cents]
    """Their chips, by seat. A person's chips are their bank at this table."""
    put_aside: "Play"
    """The table with the real banks."""
    round: int = 1
    """The one that is being bet on or played."""
    button: int = 0
    playoff: bool = False
    out: dict[int, int] = {}
    """For each seat that is out, the last round that it played."""
    left: tuple[PlayerId, ...] = ()
    winners: tuple[int, ...] = ()


class Play(Struct, frozen=True):
    """The banks are part of it, so a second table would have chips of its own."""

    players: dict[PlayerId, Player] = {}
    order: tuple[PlayerId, ...] = ()
    """Who sits where. The settings say how many sit; see `Seating`."""
    betting: bool = False
    """Bets are being taken for the next round, and the last one's result has been left."""
    ready: tuple[PlayerId, ...] = ()
    """Those who have bet on the next round, in the order of their bets."""
    bets_for: int = 0
    """The fingerprint of the rules and the shoe that they bet on."""
    table: Table | None = None
    dealt_to: dict[int, PlayerId] = {}
    """The people in the table's round, by seat. Its other seats are computers'."""
    watching: tuple[PlayerId, ...] = ()
    """Those who chose to watch that round."""
    rounds_watched: int = 0
    """Rounds that only computers played. They are in no record."""
    true_count: float = 0
    """Hi-Lo, before that round was dealt."""
    mistakes: tuple[Decision, ...] = ()
    """Those of that round, for its line in the history."""
    hinted: bool = False
    """A hint was given for the choice at hand."""
    held: Decision | None = None
    """The wrong play that the coach has held up. Its card has not been dealt."""
    asked: PlayerId | None = None
    """The player whom the coach is asking for the running count, before their next bet."""
    missed: Guess | None = None
    """Their wrong answer, while its correction is on show."""
    tournament: Contest | None = None

    @property
    def for_money(self) -> "Play":
        return self.tournament.put_aside if self.tournament else self

    @property
    def in_round(self) -> bool:
        return self.table is not None and not self.table.over

    @property
    def whose_turn(self) -> PlayerId | None:
        """COMPUTER if it is a computer's, and None if nobody has a choice to make."""
        if self.table is None or self.table.round.need not in (Need.INSURANCE, Need.PLAY):
            return None
        return self.dealt_to.get(self.table.round.hand.seat, COMPUTER)

    def cleared(self) -> Self:
        """With nothing left of the last round, or of the bets before the next."""
        watched, tournament = self.rounds_watched, self.tournament
        return type(self)(self.players, self.order, rounds_watched=watched, tournament=tournament)

    def player(self, player: PlayerId) -> Player:
        return self.players.get(player) or Player()

    def with_player(self, player: PlayerId, **changes: object) -> Self:
        changed = replace(self.player(player), **changes)
        return replace(self, players=self.players | {player: changed})

    def without_bet(self, player: PlayerId) -> Self:
        return replace(self, ready=tuple(other for other in self.ready if other != player))

    def with_bet_placed(self, player: PlayerId) -> Self:
        return replace(self, ready=(*self.without_bet(player).ready, player))
