"""Starts and ends a player's drill, and finds the commands and the status of the one under way."""

from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple, cast

from msgspec.structs import replace

from bjbox.game.commands import Answer, Choose, Continue, DrillName, Quit, Start
from bjbox.game.context import Change, Commands, Context, Moment, Rule
from bjbox.game.events import StagePassed
from bjbox.game.progress import ShownStage, stages
from bjbox.game.state.drills import Drill, ExamDrill, FlashDrill, made_for, name_of
from bjbox.game.state.game import Game
from bjbox.game.status import Status
from bjbox.game.trainer import (
    counting,
    decks,
    exam,
    flash,
    marking,
    real_deck,
    real_table,
    tags,
    true_count,
)
from bjbox.game.trainer.steps import becomes, drill_of, leave, step
from bjbox.reasons import Why
from bjbox.record.course import BY_DRILL, TEST
from bjbox.record.record import Record

PASSED_SECONDS = 2.5


class DrillKind(NamedTuple):
    start: Callable[[Context, Start], Drill]
    commands: Callable[[Context, Any], Commands]
    show: Callable[[Context, Any, Status], Status]
    renew: Callable[[Context, Any], Drill] | None = None
    """Gives up the question, and keeps the rest. A drill that has nothing to keep starts again."""


_FLASH = DrillKind(flash.start, lambda *_: flash.COMMANDS, flash.show, flash.go_on)
_TRUE_COUNT = DrillKind(true_count.start, lambda *_: true_count.COMMANDS, true_count.show)
DRILLS: dict[DrillName, DrillKind] = {
    "flash": _FLASH,
    "index": _FLASH,
    "counting": DrillKind(counting.start, counting.commands, counting.show),
    "true count": _TRUE_COUNT,
    "real deck": DrillKind(real_deck.start, real_deck.commands, real_deck.show),
    "real table": DrillKind(
        real_table.start, real_table.commands, real_table.show, real_table.skip
    ),
    "tags": DrillKind(tags.start, tags.commands, tags.show),
    "decks": DrillKind(decks.start, lambda *_: decks.COMMANDS, decks.show),
    "ramp": _TRUE_COUNT,
    "test": DrillKind(exam.start, exam.commands, exam.show),
}


def _start(ctx: Context, drill: Drill | None, start: Start) -> Change:
    """Unlike `becomes`, it does not carry over the score of the drill before."""
    new = DRILLS[start.drill].start(ctx, start)
    new = replace(new, made_for=made_for(new, ctx.settings))
    change = Change(ctx.game.with_drill(ctx.student, new))
    if isinstance(drill, ExamDrill) and drill.rounds and not drill.over:
        return change._replace(entries=[marking.result(ctx, drill)])  # It has been given up.
    return change


def _continue(ctx: Context, drill: Drill | None, _: Continue) -> Change:
    if isinstance(drill, ExamDrill) and not drill.over:
        return Change(ctx.game)  # A stray press must not throw a test away.
    name = next((stage.drill for stage in _stages(ctx) if stage.state == "next"), TEST.drill)
    return _start(ctx, drill, Start(cast(DrillName, name)))


def _stages(ctx: Context) -> tuple[ShownStage, ...]:
    return stages(ctx.game.records.of(ctx.student).course, ctx.settings)


ALWAYS: Commands = {
    Start: step(_start),
    Continue: step(_continue),
    Quit: step(leave, lambda drill: drill, Why.NO_DRILL),
}


def commands_for(ctx: Context) -> Commands:
    drill = drill_of(ctx)
    own = DRILLS[name_of(drill)].commands(ctx, drill) if drill else {}
    answers = {kind: _telling_of_a_pass(own[kind]) for kind in (Choose, Answer) if kind in own}
    return {**ALWAYS, **own, **answers}


def _telling_of_a_pass(rule: Rule) -> Rule:
    def does(ctx: Context, command: object) -> Change:
        change, record = rule.does(ctx, command), ctx.game.records.of(ctx.student)
        passed = reduce(Record.after, change.entries, record).course.passed
        # The next question stays hidden until this has been read. A test has its report instead.
        shown = change.moments[-1].game if change.moments else change.game
        news = [name for name in passed if name not in (*record.course.passed, TEST.name)]
        told = [Moment(StagePassed(name), PASSED_SECONDS, shown) for name in news]
        return change._replace(moments=[*change.moments, *told])

    return rule._replace(does=does)


def without_stale_question(ctx: Context) -> Game:
    """A new question is asked if a setting that this one depends on has changed."""
    drill = drill_of(ctx)
    if drill.made_for in (0, made_for(drill, ctx.settings)):
        return ctx.game
    kind = DRILLS[name_of(drill)]
    new = kind.renew(ctx, drill) if kind.renew else kind.start(ctx, Start(name_of(drill)))
    return becomes(ctx, new).game


def otherwise(ctx: Context) -> Why:
    return Why.NOT_NOW if drill_of(ctx) else Why.NO_DRILL


def show(ctx: Context, status: Status) -> Status:
    """No drill shows the count, the cards left or a value before its question is answered."""
    status = replace(status, rules=ctx.settings.rules, count=ctx.settings.count.title)
    status, drill = replace(status, course=_stages(ctx)), drill_of(ctx)
    if drill is None:
        return status
    status = DRILLS[name_of(drill)].show(ctx, drill, status)
    assert status.drill
    score = None if isinstance(drill, ExamDrill) else (drill.right, drill.asked)
    in_part = isinstance(drill, FlashDrill) and (drill.pack != "all" or bool(drill.cells))
    in_course = name_of(drill) in BY_DRILL and not in_part
    return replace(status, drill=replace(status.drill, score=score, in_course=in_course))
