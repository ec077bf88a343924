"""Holds the game, obeys commands, and moves each activity on as time passes."""

import dataclasses
import math
from collections.abc import Mapping
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from bjbox.game.actors import A_COMPUTER, ADVISOR, COMPUTER, KEYPAD, PLAY, Activity, Actor
from bjbox.game.answers import Answers, Pending
from bjbox.game.commands import Command, NewShoe, Shuffled
from bjbox.game.context import Change, Context
from bjbox.game.play import play, tournament
from bjbox.game.state.game import KEYPAD_MOVED, Game
from bjbox.game.state.tournament import seating_of
from bjbox.game.status import Legal
from bjbox.game.trainer import trainer
from bjbox.game.view import KINDS, ActivityClock, GameView
from bjbox.overrides import Configured
from bjbox.reasons import Why
from bjbox.record.entries import Entry, PlayerId
from bjbox.settings import Settings
from bjbox.strategy.questions import Question

SHORTEST_TURN = 0.01
"""So that even with no pace, each of a computer's moves is shown before the next."""


class Engine:
    def __init__(self, game: Game, configured: Configured, random: Random) -> None:
        self.configured = configured
        self.answers = Answers()
        self.entries: list[Entry] = []
        """For the log. Whoever saves them clears this."""
        self.computers_question: Question[object] | None = None
        """What the computer whose turn it is needs to know."""
        self._random = random
        self.resume(game)

    def resume(self, game: Game) -> None:
        game = replace(game, overrides=self.configured.standing(game.overrides))
        self.view = GameView(
            game=game,
            settings=self.configured.in_force(game.overrides),
            configured=self.configured,
            clocks={},
            restart=ActivityClock(timed=False),
            answers=self.answers,
            random=self._random,
        )
        self._drop_what_is_stale()

    @property
    def game(self) -> Game:
        return self.view.game

    @property
    def settings(self) -> Settings:
        return self.view.settings

    def send(self, actor: Actor, command: Command, activity: Activity | None = None) -> None:
        """To the activity that the actor is looking at, or with none, to the keypad's.

        Raises Refused or Pending, and then nothing has changed.
        """
        view, activity = self.view, self.route(command, activity)
        ctx, kind = view.context(actor, activity), type(command)
        rule = view.commands(ctx, activity).get(kind)
        if not rule and (view.paused(activity) or kind in tournament.PEOPLE):
            raise Pending()
        self.check_meant_for(command.position, command.mode, activity)
        if command.seen is not None and self.game.shuffled_since(ctx.activity, command.seen):
            raise Why.EARLIER_SHOE()
        if rule is None:
            raise KINDS[ctx.activity.mode].otherwise(ctx)()
        if refusal := rule.why_not(ctx, Legal.of(command)):
            raise refusal
        change = rule.does(ctx, command)
        if isinstance(command, NewShoe | Shuffled):
            change = change._replace(game=change.game.with_shuffle_in(ctx.activity))
        self._commit(ctx, change)
        if self.settings is not view.settings:
            self._drop_what_is_stale()

    def route(self, command: Command, activity: Activity | None) -> Activity | None:
        """A real card must be counted whatever its sender is looking at by now."""
        elsewhere = (activity or self.game.on_keypad) != ADVISOR
        return ADVISOR if command.mode == "advisor" and elsewhere else activity

    def check_meant_for(
        self, position: int | None, mode: str | None, activity: Activity | None = None
    ) -> None:
        if position not in (None, self.game.position(activity)):
            raise Why.MOVED_ON()
        if mode not in (None, (activity or self.game).mode):
            raise Why.OTHER_MODE(mode)

    def check_rights(self, actor: Actor, command: Command) -> None:
        """Refuse a command that this actor could not send to the keypad's activity at any time."""
        ctx = self.view.context(actor, None)
        rule = self.view.commands(ctx, ctx.activity).get(type(command))
        if rule and (refusal := rule.who(ctx, Legal.of(command))):
            raise refusal

    def add_answer(self, question: Question[object], answer: object) -> None:
        self.answers.add(question, answer)
        self.view.forget(question)

    def note_gone(self, gone: Mapping[PlayerId, float]) -> None:
        """The players whose phones are not connected, or are in another mode, and since when."""
        absences = self.view.absences._replace(gone=gone)
        self.view = dataclasses.replace(self.view, absences=absences)

    def advance(self, now: float, *, solver_is_down: bool = False) -> None:
        """Move the time on, and let a computer play if its time has come."""
        if solver_is_down != self.answers.solver_is_down:
            self.answers.solver_is_down, self.view = solver_is_down, dataclasses.replace(self.view)
        self.view.now, self.computers_question = now, None
        if now >= self._computer_moves_at():
            with suppress(Pending):
                ctx = self.view.context(A_COMPUTER, PLAY)
                self.computers_question = play.computers_question(ctx)
                self.send(A_COMPUTER, play.computers_move(ctx), PLAY)
                self.computers_question = None

    def start_clocks(self, now: float) -> None:
        """Call this when the changes so far have been saved, and are about to be shown."""
        self.view.now = now
        for clock in (self.view.restart, *self.view.clocks.values()):
            clock.started = min(clock.started, now)

    def next_change(self) -> float:
        move = self._computer_moves_at()
        return min(self.view.next_change(), move if not self.computers_question else math.inf)

    def _computer_moves_at(self) -> float:
        if self.game.play.whose_turn != COMPUTER:
            return math.inf
        return self.view.clock(PLAY).settled + max(self.settings.table.pace, SHORTEST_TURN)

    def _drop_what_is_stale(self) -> None:
        """No question or bet outlives the settings that it was made under."""
        checks = {
            Activity("trainer", who): trainer.without_stale_question for who in self.game.drills
        }
        for activity, check in (checks | {PLAY: play.without_stale_bets}).items():
            ctx = self.view.context(KEYPAD, activity)
            if (game := check(ctx)) is not self.game:
                self._commit(ctx, Change(game))

    def _commit(self, ctx: Context, change: Change) -> None:
        before, game, settings = self.game, replace(change.game, on_top=ctx.on_top), self.settings
        if game.overrides != before.overrides:
            settings = self.configured.in_force(game.overrides)
        for entry in change.entries:
            game = replace(game, records=game.records.after(entry))
        clocks, old, new = dict(self.view.clocks), before.on_show(), game.on_show()
        for activity in old | new:
            if old.get(activity) != new.get(activity):
                game, clocks[activity] = game.moved_on(activity.name), ActivityClock()
        if change.moments or change.event:
            moments = tuple(moment for moment in change.moments if moment.seconds)
            clocks[ctx.activity] = ActivityClock(moments, change.event)
        if game.on_keypad != before.on_keypad:
            game = game.moved_on(KEYPAD_MOVED)
        self.entries += change.entries
        seating = seating_of(game.play, settings.table)
        absences = self.view.absences.after_a_change(seating, self.view.now)
        self.view = dataclasses.replace(
            self.view, game=game, settings=settings, clocks=clocks, absences=absences
        )
