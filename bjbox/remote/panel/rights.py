"""What a browser may do. Its keys are held to this too, by the commands that they stand for.

A host with no seat can do all that the keypad can. A browser that holds a seat bets and plays for
that player alone. A guest can also change no setting, wipe no bank and touch no other player.
"""

from typing import NamedTuple

from bjbox.errors import Refused
from bjbox.game import commands
from bjbox.game.commands import Command
from bjbox.game.play import people, play, seating
from bjbox.game.state.game import Game
from bjbox.record.entries import PlayerId
from bjbox.settings import TableSettings

FOR_HOSTS = (commands.Set, commands.Restore, commands.NewGame, commands.UndoNewGame)
AT_A_SEAT = (commands.Bet, commands.TakeBack, commands.Deal, commands.Choose, commands.Hint)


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
            return
        if isinstance(command, commands.Switch) and game.mode == "play" and game.play.in_round:
            if self.guest:
                raise Refused("After this round")
            return
        mode = command.mode or game.mode
        seated = self.player and mode == "play" and isinstance(command, AT_A_SEAT)
        if (self.guest or seated) and self._acts_for(command, game, table) - {self.player}:
            if self.player is None:
                raise Refused("Take a seat first")
            playing = mode == "play" and isinstance(command, commands.Choose | commands.Hint)
            raise Refused("Not your turn" if playing else "That is for another player")

    def _acts_for(self, command: Command, game: Game, table: TableSettings) -> set[PlayerId | None]:
        """The players whose money, seat or record the command touches."""
        match command.mode or game.mode, command:
            case _, commands.Join(name):
                who = people.named(game, name)
                if self.player:
                    return {who}
                # With no seat yet, it may bring anyone to the table, but not call them back in.
                return {who} if who and game.player(who).sitting_out else set()
            case _, commands.Switch():
                return set()
            case "play", commands.Choose() | commands.Hint():
                return {command.player or play.whose_turn(game) or self.player}
            case "play", commands.Deal():
                return {*seating.those(game, table, "betting")}
            case "play", commands.Next() if not game.play.missed:
                return set()
            case _ if who := getattr(command, "player", None):
                if isinstance(command, (*people.COMMANDS, commands.Bet, commands.TakeBack)):
                    return {who}
        # All else in Play is the coach's question. The advisor and Quick game are nobody's.
        return {game.student} if (command.mode or game.mode) in ("play", "trainer") else set()
