"""The whole game as one value, and what a command makes of it."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.blackjack import Table
from bjbox.blackjack.cards import Card
from bjbox.game.commands import Mode
from bjbox.game.state.drills import Drill
from bjbox.game.state.play import Play, Player, Wiped
from bjbox.game.state.real_shoe import RealShoe
from bjbox.overrides import Overrides
from bjbox.record.entries import Entry, PlayerId
from bjbox.record.record import Records


class Game(Struct, frozen=True):
    mode: Mode
    position: int = 0
    """Goes up whenever `on_show` changes, so that a late command cannot act on another hand."""
    players: dict[PlayerId, Player] = {}
    play: Play = Play()
    wiped: Wiped | None = None
    quick: Table | None = None
    advisor: RealShoe | None = None
    drill: Drill | None = None
    student: PlayerId = 1
    on_top: tuple[Card, ...] = ()
    """To be laid on top of the next shoe, for a script or a demonstration."""
    overrides: Overrides = {}
    records: Records = Records()

    @property
    def on_show(self) -> object:
        """The cards or the question before the players. Bets are no part of it."""
        match self.mode:
            case "play":
                return self.play.table, self.play.held, self.play.count_due, self.play.missed
            case "quick":
                return "quick", self.quick
            case "advisor":
                return "advisor", self.advisor
            case "trainer":
                return "trainer", self.drill

    def player(self, player: PlayerId) -> Player:
        return self.players.get(player) or Player()

    def name(self, player: PlayerId) -> str:
        return self.player(player).name or f"P{player}"

    def with_player(self, player: PlayerId, **changes: object) -> Self:
        changed = replace(self.player(player), **changes)
        return replace(self, players=self.players | {player: changed})

    def with_play(self, **changes: object) -> Self:
        return replace(self, play=replace(self.play, **changes))

    def without_record(self) -> Self:
        """The games, players and settings, with all that followed from the log forgotten."""
        return replace(self, records=Records(), drill=None).with_play(mistakes=(), missed=None)


class Outcome(Struct, frozen=True):
    game: Game
    entries: tuple[Entry, ...] = ()
    """For the log. The engine adds them to the game's records."""
    steps: tuple[Table, ...] = ()
    """The table after each card that was dealt on the way, for a face to show at its own pace."""
    settings: dict[str, int] = {}
    """Settings that the command changes in passing, as joining does the number of seats."""
