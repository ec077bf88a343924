"""Holds the game, and gives each command to the part of it that the command is for."""

from collections.abc import Collection, Mapping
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
from bjbox.overrides import Value, in_force, overridden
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
    def __init__(
        self, game: Game, configured: Settings, random: Random, pinned: Collection[str] = ()
    ) -> None:
        """`configured` is what the file and the flags say, and `pinned` names the flags' part."""
        self.game = game
        self.configured, self.pinned = configured, pinned
        self.settings = in_force(configured, game.overrides, pinned)
        self.answers = Answers()
        self.entries: list[Entry] = []
        """For the log. Whoever saves them clears this."""
        self._random = random

    def resume(self, game: Game) -> None:
        self.game, self.settings = game, in_force(self.configured, game.overrides, self.pinned)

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
            game = self._with_settings(game, outcome.settings)
        for entry in outcome.entries:
            game = replace(game, records=game.records.after(entry))
        if game.on_show != before.on_show:
            game = replace(game, position=before.position + 1)
        if game.overrides != before.overrides:
            self.settings = in_force(self.configured, game.overrides, self.pinned)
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
            case Set(values):
                return self._set(values)
            case Restore(section):
                settings = [s for s in settings_of(Settings).values() if s.name.startswith(section)]
                values = {s.name: s.of(self.configured) for s in settings}
                values.pop("table.seats", None)  # Nobody loses their seat by it.
                return self._set(values)
        if isinstance(command, people.COMMANDS):
            return people.apply(game, command, ctx)
        return APPLY[command.mode or game.mode](game, command, ctx)

    def _set(self, values: Mapping[str, Value]) -> Outcome:
        # A lock that the file sets can only be opened in the file.
        allowed = NEVER_LOCKED | (set() if self.configured.table.locked else {"table.locked"})
        if self.settings.table.locked and not values.keys() <= allowed:
            raise Refused("Settings locked")
        return Outcome(self._with_settings(self.game, values))

    def _with_settings(self, game: Game, values: Mapping[str, Value]) -> Game:
        overrides = overridden(self.configured, game.overrides, values, self.pinned)
        return replace(game, overrides=overrides)
