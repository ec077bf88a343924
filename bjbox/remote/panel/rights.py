"""What a browser may do. Its keys are held to this too, by the commands that they stand for.

A host with no seat can do all that the keypad can. A browser that holds a seat bets, plays and
answers for that player alone. A guest can also change no setting, wipe no bank and touch no other
player.
"""

from typing import NamedTuple

from bjbox.errors import Refused
from bjbox.game import commands
from bjbox.game.commands import Command
from bjbox.game.play import people, play, seating
from bjbox.game.state.drills import RealTable
from bjbox.game.state.game import Game
from bjbox.record.entries import PlayerId
from bjbox.settings import TableSettings

FOR_HOSTS = (commands.Set, commands.Restore, commands.NewGame, commands.UndoNewGame)
ABOUT_ONE_PLAYER = (*people.ABOUT_ONE_SEAT, *people.ABOUT_ANYONE, commands.Bet, commands.TakeBack)
MOVES = (
    commands.Bet,
    commands.TakeBack,
    commands.Deal,
    commands.Choose,
    commands.Hint,
    commands.Answer,
)


class Browser(NamedTuple):
    id: str
    guest: bool = False
    player: PlayerId | None = None

    def check_host(self) -> None:
        if self.guest:
            raise Refused("Only a host can do that")

    def check(self, command: Command | None, game: Game, table: TableSettings) -> None:
        """Raises Refused if it may not give this command now. None stands for shutting down."""
        if command is None or isinstance(command, FOR_HOSTS):
            self.check_host()
        elif isinstance(command, commands.Switch):
            if self.guest and game.mode == "play" and game.play.in_round:
                raise Refused("After this round")
        else:
            in_play = (command.mode or game.mode) == "play"
            limited = self.guest or (self.player and isinstance(command, MOVES))
            if limited and self._players_touched(command, game, table) - {self.player}:
                if self.player is None:
                    raise Refused("Take a seat first")
                a_play = in_play and isinstance(command, commands.Choose | commands.Hint)
                raise Refused("Not your turn" if a_play else "That is for another player")

    def _players_touched(
        self, command: Command, game: Game, table: TableSettings
    ) -> set[PlayerId | None]:
        """Those whose money, seat or record the command changes. None is a newcomer."""
        if isinstance(command, ABOUT_ONE_PLAYER):
            return {command.player}
        match command.mode or game.mode, command:
            case _, commands.Join(name):
                # With no seat yet, it may bring anyone to the table, but not end their sitting out.
                who = people.named(game, name)
                return {who} if self.player or (who and game.player(who).sitting_out) else set()
            case "play", commands.Choose() | commands.Hint():
                return {command.player or play.whose_turn(game) or self.player}
            case "play", commands.Deal():
                return {*seating.those(game, table, "betting")}
            case "play", commands.Next() if not game.play.missed:
                return set()
            case "trainer", commands.Card() | commands.Undo() if isinstance(game.drill, RealTable):
                return set()  # A friend keys these.
            case "play" | "trainer", _:
                return {game.student}  # All else in Play is about the coach's question.
        return set()  # The advisor and Quick game are nobody's.
