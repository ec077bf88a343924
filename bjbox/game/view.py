"""The game at one instant: what each actor sees of each activity, and may do there."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.game import anywhere, quick
from bjbox.game.actors import ADVISOR, KEYPAD, PLAY, Activity, Actor
from bjbox.game.advisor import advisor, showing
from bjbox.game.advisor.real_table import RealTable
from bjbox.game.answers import Answers, Waits
from bjbox.game.commands import Choose, Mode
from bjbox.game.context import Commands, Context, Moment
from bjbox.game.events import Event, Graded
from bjbox.game.grades import ShownRecord
from bjbox.game.lesson import lesson
from bjbox.game.play import people, play, scoreboard, tournament
from bjbox.game.play.absent import Absences
from bjbox.game.state.drills import ExamDrill, TableDrill
from bjbox.game.state.game import Game
from bjbox.game.state.seating import Seating
from bjbox.game.state.tournament import seating_of
from bjbox.game.status import Legal, ShownInput, Status
from bjbox.game.trainer import trainer
from bjbox.overrides import Configured
from bjbox.reasons import Why
from bjbox.record.entries import FROM_PLAY, PlayerId, Time
from bjbox.record.record import Record
from bjbox.settings import Settings
from bjbox.strategy.questions import Question, WhatIndices


class ActivityKind(NamedTuple):
    commands: Callable[[Context], Commands]
    show: Callable[[Context, Status], Status]
    otherwise: Callable[[Context], Why] = lambda ctx: Why.NOT_NOW
    """The answer to a command that is not in its table."""


KINDS: dict[Mode, ActivityKind] = {
    "play": ActivityKind(tournament.table_commands, play.show),
    "quick": ActivityKind(lambda ctx: quick.COMMANDS, quick.show),
    "advisor": ActivityKind(advisor.commands_for, showing.show),
    "trainer": ActivityKind(trainer.commands_for, trainer.show, trainer.otherwise),
    "lesson": ActivityKind(lambda ctx: lesson.COMMANDS, lesson.show),
}


@dataclass
class ActivityClock:
    """One activity's time since its last change. It is not saved: a restart skips the moments."""

    moments: tuple[Moment, ...] = ()
    event: Event | None = None
    timed: bool = True
    started: float = math.inf
    """It starts once the change has been saved, so that a slow disk cannot use up a moment."""

    @property
    def ends(self) -> list[float]:
        return [self.started + end for end in accumulate(each.seconds for each in self.moments)]

    @property
    def settled(self) -> float:
        """When the moments are over, and the next choice or question is on show."""
        return max(self.ends, default=self.started)

    def moment(self, now: float) -> Moment | None:
        timed = zip(self.moments, self.ends, strict=True)
        return next((moment for moment, end in timed if now < end), None)


class Look(NamedTuple):
    """A status, with what it is waiting for."""

    status: Status
    waits: Waits
    timely: tuple[object, ...]
    """The pauses that its own activity and Play were in when it was made, and who was overdue."""


@dataclass(kw_only=True)
class GameView:
    """A command makes a new view. Only the time moves on in an old one, so the faces can go on
    reading the view that was last saved while the next is on its way to the disk."""

    game: Game
    settings: Settings
    configured: Configured
    clocks: Mapping[Activity, ActivityClock]
    restart: ActivityClock
    """The clock of every activity that has not changed since the box started."""
    answers: Answers
    random: Random
    now: float = 0
    time: Time = 0
    """The date and the time of day, which are only ever put on record. `now` paces the game."""
    absences: Absences = field(default_factory=Absences)
    _looks: dict[tuple[Actor, Activity | None], Look] = field(default_factory=dict, init=False)

    def status(self, actor: Actor = KEYPAD, activity: Activity | None = None) -> Status:
        """With no activity, of the one that the keypad is looking at."""
        return self.look(actor, activity).status

    def look(self, actor: Actor, activity: Activity | None) -> Look:
        """Each status is made once, and again only when time or a solver's answer changes it."""
        clock, look = self.clock(activity), self._looks.get((actor, activity))
        timely = clock.moment(self.now), self.clock(PLAY).moment(self.now), self._overdue(actor)
        due = look and self.now >= clock.settled + look.waits.changes_at
        if look is None or look.timely != timely or due:
            ctx = self.context(actor, activity, self._shown(activity or self.game.on_keypad))
            look = self._looks[actor, activity] = Look(self._status(ctx, activity), ctx, timely)
        return look

    def forget(self, answered: Question[object]) -> None:
        """Drop the statuses that were made without this answer."""
        for viewer, look in list(self._looks.items()):
            if answered in look.waits.questions:
                del self._looks[viewer]

    def next_change(self) -> float:
        """When a status that somebody is looking at will next change by itself."""
        changes = [end for clock in self.clocks.values() for end in clock.ends]
        for (actor, activity), look in self._looks.items():
            changes.append(self.clock(activity).settled + look.waits.changes_at)
            changes += self._deadlines(actor).values()
        return min((at for at in changes if at > self.now), default=math.inf)

    def record(self, player: PlayerId | None) -> ShownRecord:
        """With no player, everyone's totals."""
        dealing = self.clock(PLAY).moment(self.now)
        records = (dealing.game if dealing else self.game).records
        # A mistake on record may come from the very shoe whose count is about to be asked for.
        hidden = set(FROM_PLAY) if self.settings.trainer.ask_count else set()
        drill = self.game.drills.get(player or 0)
        in_test = isinstance(drill, ExamDrill) and not drill.over
        if isinstance(drill, TableDrill):
            hidden.add("real table")
        if in_test:
            hidden.add("test")
        record = records.of(player) if player else Record(records.totals)
        return ShownRecord.of(player, record, hidden, in_test=in_test)

    @cached_property
    def inputs(self) -> tuple[ShownInput, ...]:
        """All that has been entered at the real table since the shuffle, oldest first."""
        shoe = RealTable.of(self.context(KEYPAD, ADVISOR)).shoe
        return tuple(map(showing.shown_input, shoe.listed))

    def clock(self, activity: Activity | None) -> ActivityClock:
        return self.clocks.get(activity or self.game.on_keypad, self.restart)

    def paused(self, activity: Activity | None) -> bool:
        return self.clock(activity).moment(self.now) is not None

    def context(self, actor: Actor, activity: Activity | None, game: Game | None = None) -> Context:
        clock = self.clock(activity)
        return Context(
            game=game or self.game,
            settings=self.settings,
            configured=self.configured,
            actor=actor,
            activity=activity or self.game.on_keypad,
            random=self.random,
            answers=self.answers,
            elapsed=max(0, self.now - clock.settled),
            timed=clock.timed,
            time=self.time,
            on_top=self.game.on_top,
            overdue=self._overdue(actor),
        )

    def commands(self, ctx: Context, activity: Activity | None) -> Commands:
        """The commands that need not wait for a pause to end. For a script that follows the keypad
        they all wait, so that each acts on cards that have been shown."""
        if activity is None and self.paused(activity):
            return {}
        return {
            **anywhere.COMMANDS,
            **({} if self.paused(PLAY) else tournament.peoples_commands(ctx)),
            **({} if self.paused(activity) else KINDS[ctx.activity.mode].commands(ctx)),
        }

    @cached_property
    def _seating(self) -> Seating:
        return seating_of(self.game.play, self.settings.table)

    def _deadlines(self, actor: Actor) -> dict[PlayerId, float]:
        """From when this actor may pass over each player that the table is waiting for."""
        every = self.absences.deadlines(self.game.play, self._seating, self.clock(PLAY).settled)
        return {who: at for who, at in every.items() if not actor.acts_for(who)}

    def _overdue(self, actor: Actor) -> frozenset[PlayerId]:
        return frozenset(who for who, at in self._deadlines(actor).items() if self.now >= at)

    def _shown(self, activity: Activity) -> Game:
        """The game as far as it has been shown. Every status has the banks, so every one of them
        keeps to the pace of Play's cards."""
        game = self.game
        for each in (PLAY, activity):
            if moment := self.clock(each).moment(self.now):
                game = game.with_state_of(each, moment.game)
        return game

    def _status(self, ctx: Context, activity: Activity | None) -> Status:
        clock = self.clock(activity)
        moment = clock.moment(self.now)
        event = moment.event if moment else clock.event
        if isinstance(event, Graded) and not ctx.may_see(event.answer.player):
            event = None
        # The legal commands come from the real game, even if a pause is showing an earlier one.
        now = ctx if ctx.game is self.game else self.context(ctx.actor, activity)
        status = Status(
            mode=ctx.activity.mode,
            position=ctx.game.position(activity),
            legal=tuple(_legal(now, self.commands(now, activity))),
            event=event,
            paused=moment is not None,
            currency=self.settings.table.currency,
            set_aside=self.settings.set_aside and self.settings.set_aside.sentence,
            players=people.shown(ctx),
            student=ctx.student,
        )
        if (by_indices := self.settings.method("indices")).top not in (None, "own", 0):
            # Finding the top so many takes all the others, so it is begun before a hand needs one.
            ctx.ask_in_background(WhatIndices(self.settings.rules, by_indices))
        status = KINDS[status.mode].show(ctx, scoreboard.show(ctx, status))
        return replace(status, house_rules=tuple(status.rules.in_words() if status.rules else ()))


def _legal(ctx: Context, commands: Commands) -> Iterator[Legal]:
    for kind, rule in commands.items():
        for player in rule.for_each(ctx):
            for action in Action if kind is Choose else [None]:
                if not rule.why_not(ctx, asked := Legal(kind.name(), action, player)):
                    yield asked
