"""Holds the game, and gives each command to the part of it that the command is for."""

from collections.abc import Collection
from random import Random

from msgspec.structs import replace

from bjbox.errors import Refused
from bjbox.game import quick
from bjbox.game.advisor import advisor, showing
from bjbox.game.commands import Command, Restore, Set, Switch
from bjbox.game.context import Answers, Context
from bjbox.game.play import people, play
from bjbox.game.state.game import Game, Outcome
from bjbox.game.status import Status, legal
from bjbox.game.trainer import trainer
from bjbox.overrides import Configured
from bjbox.record.entries import Entry
from bjbox.schema import settings_of
from bjbox.settings import Settings

APPLY = {
    "play": play.apply,
    "quick": quick.apply,
    "advisor": advisor.apply,
    "trainer": trainer.apply,
}
SHOW = {"play": play.show, "quick": quick.show, "advisor": showing.show, "trainer": trainer.show}
NEVER_LOCKED = {"trainer.pace", "trainer.pairs", "trainer.cards"}
"""These are chosen on the counting drill's own first screen."""


class Engine:
    def __init__(self, game: Game, configured: Configured, random: Random) -> None:
        self.configured = configured
        self.resume(game)
        self.answers = Answers()
        self.entries: list[Entry] = []
        """For the log. Whoever saves them clears this."""
        self._random = random

    def resume(self, game: Game) -> None:
        self.game = replace(game, overrides=self.configured.standing(game.overrides))
        self.settings = self.configured.in_force(self.game.overrides)

    def context(self, elapsed: float = 0) -> Context:
        return Context(
            settings=self.settings,
            random=self._random,
            answers=self.answers,
            elapsed=elapsed,
            on_top=self.game.on_top,
        )

    def send(self, command: Command, elapsed: float = 0) -> Outcome:
        """Raises Refused or Pending, and then nothing has changed."""
        before, ctx = self.game, self.context(elapsed)
        outcome = self._apply(command, ctx)
        game = replace(outcome.game, on_top=ctx.on_top)
        if outcome.settings:
            overrides = self.configured.with_values(game.overrides, outcome.settings)
            game = replace(game, overrides=overrides)
        for entry in outcome.entries:
            game = replace(game, records=game.records.after(entry))
        if game.on_show != before.on_show:
            game = replace(game, position=before.position + 1)
        if game.overrides != before.overrides:
            self.settings = self.configured.in_force(game.overrides)
        self.game = game
        self.entries += outcome.entries
        return replace(outcome, game=game)

    def status(self, ctx: Context, game: Game | None = None) -> Status:
        """Of the game as it is, or of an earlier moment that a face is still showing."""
        game, table = game or self.game, self.settings.table
        status = Status(
            mode=game.mode,
            position=game.position,
            legal=legal(Switch) + (() if table.locked else legal(Set, Restore)),
            currency=table.currency,
            set_aside=self.settings.set_aside and self.settings.set_aside.sentence,
            student=game.student,
        )
        status = SHOW[game.mode](game, ctx, people.show(game, ctx, status))
        return replace(status, house_rules=tuple(status.rules.in_words() if status.rules else ()))

    def _apply(self, command: Command, ctx: Context) -> Outcome:
        game = self.game
        if command.position not in (None, game.position):
            raise Refused("Play has moved on")
        if command.mode not in (None, game.mode, "advisor"):
            raise Refused(f"Not in {command.mode}")
        match command:
            case Switch(to):
                return Outcome(replace(game, mode=to))
            case Set(values, plan_for):
                self._check_lock(values)
                overrides = self.configured.with_values(game.overrides, values, plan_for)
                return Outcome(replace(game, overrides=overrides))
            case Restore(section):
                names = {name for name in settings_of(Settings) if name.startswith(section)}
                names.discard("table.seats")  # Nobody loses their seat by it.
                self._check_lock(names)
                overrides = self.configured.without(game.overrides, names)
                return Outcome(replace(game, overrides=overrides))
        if isinstance(command, people.COMMANDS):
            return people.apply(game, command, ctx)
        return APPLY[command.mode or game.mode](game, command, ctx)

    def _check_lock(self, names: Collection[str]) -> None:
        # A lock that the file sets can only be opened in the file.
        by_file = self.configured.settings.table.locked
        allowed = NEVER_LOCKED | (set() if by_file else {"table.locked"})
        if self.settings.table.locked and not allowed.issuperset(names):
            raise Refused("Settings locked")
