"""Starts and ends a player's drill, and finds the commands and the status of the one under way."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from bjbox.game.commands import DrillName, Quit, Start
from bjbox.game.context import Commands, Context
from bjbox.game.state.drills import Drill, made_for, name_of
from bjbox.game.state.game import Game
from bjbox.game.status import Status
from bjbox.game.trainer import counting, flash, real_deck, real_table, true_count
from bjbox.game.trainer.steps import becomes, drill_of, step
from bjbox.reasons import Why


class DrillKind(NamedTuple):
    start: Callable[[Context, Start], Drill]
    commands: Callable[[Any], Commands]
    show: Callable[[Context, Any, Status], Status]
    renew: Callable[[Context, Any], Drill] | None = None
    """Gives up the question, and keeps the rest. A drill that has nothing to keep starts again."""


_FLASH = DrillKind(flash.start, lambda drill: flash.COMMANDS, flash.show, flash.go_on)
DRILLS: dict[DrillName, DrillKind] = {
    "flash": _FLASH,
    "index": _FLASH,
    "counting": DrillKind(counting.start, counting.commands, counting.show),
    "true count": DrillKind(true_count.start, lambda drill: true_count.COMMANDS, true_count.show),
    "real deck": DrillKind(real_deck.start, real_deck.commands, real_deck.show),
    "real table": DrillKind(
        real_table.start, real_table.commands, real_table.show, real_table.skip
    ),
}
ALWAYS: Commands = {
    Start: step(lambda ctx, drill, start: DRILLS[start.drill].start(ctx, start)),
    Quit: step(lambda ctx, drill, quit: None, lambda drill: drill, Why.NO_DRILL),
}


def commands_for(ctx: Context) -> Commands:
    drill = drill_of(ctx)
    return {**ALWAYS, **DRILLS[name_of(drill)].commands(drill)} if drill else ALWAYS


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
    drill = drill_of(ctx)
    return DRILLS[name_of(drill)].show(ctx, drill, status) if drill else status
