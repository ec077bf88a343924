"""How a drill declares its commands. Each step makes the next state of one player's drill."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from bjbox.errors import Refused
from bjbox.game.commands import Answer, Next
from bjbox.game.context import Change, Commands, Context, Rule, that_player, that_player_or_a_host
from bjbox.game.events import DrillLeft
from bjbox.game.numbers import Number
from bjbox.game.state.drills import Drill, UnderWay, made_for, name_of
from bjbox.game.status import Legal
from bjbox.reasons import Why
from bjbox.record.entries import Decision, Guess

A = TypeVar("A", bound=Decision | Guess)
D = TypeVar("D", bound=Drill)

AWAY_SECONDS = 60
"""An answer that took longer was not slow: nobody was there."""


def drill_of(ctx: Context) -> Any:
    """A drill's commands are looked up by its class, so each knows which class this is."""
    return ctx.game.drills.get(ctx.student)


def becomes(ctx: Context, drill: Drill, *answers: Decision | Guess) -> Change:
    drill = replace(scored(ctx, drill, *answers), made_for=made_for(drill, ctx.settings))
    return Change(ctx.game.with_drill(ctx.student, drill))


def scored(ctx: Context, drill: D, *answers: Decision | Guess) -> D:
    """With the score of the drill that is under way, and these answers added to it."""
    before = drill_of(ctx) or UnderWay()
    right = before.right + sum(answer.correct for answer in answers)
    return replace(drill, asked=before.asked + len(answers), right=right)


def timed(ctx: Context, answer: A) -> A:
    """With its date, and the seconds that it took. 0 seconds means that it could not be timed."""
    seconds = max(0.1, round(ctx.elapsed, 1)) if ctx.timed and ctx.elapsed < AWAY_SECONDS else 0
    return replace(answer, at=ctx.time, seconds=seconds)


def leave(ctx: Context, drill: Drill, _: object) -> Change:
    score = DrillLeft(name_of(drill), drill.right, drill.asked) if drill.asked else None
    return Change(ctx.game.with_drill(ctx.student, None), event=score)


def step(
    does: Callable[[Context, Any, Any], Drill | Change],
    when: Callable[[Any], object] = lambda drill: True,
    otherwise: Why = Why.NOT_NOW,
) -> Rule:
    """`does` is given the context, the drill and the command."""

    def change(ctx: Context, command: object) -> Change:
        after = does(ctx, drill_of(ctx), command)
        return after if isinstance(after, Change) else becomes(ctx, after)

    return Rule(
        that_player_or_a_host, lambda ctx, _: None if when(drill_of(ctx)) else otherwise(), change
    )


def asking(
    number: Callable[[Context, Any], Number | None],
    onward: Callable[[Context, Any], Drill],
    timing: Callable[[Context, Guess], Guess] = timed,
) -> Commands:
    """The commands of a drill that asks for a number, which is None until the solver has answered.

    The drill goes `onward` after a right answer, or after the correction of a wrong one.
    """

    def why_not_answer(ctx: Context, asked: Legal) -> Refused | None:
        if drill_of(ctx).missed:
            return Why.GO_ON_FIRST()
        return None if number(ctx, drill_of(ctx)) else Why.STILL_THINKING()

    def answer(ctx: Context, command: Answer) -> Change:
        drill = drill_of(ctx)
        asked = number(ctx, drill)
        assert asked
        guess = timing(ctx, asked.marked(name_of(drill), command.number, ctx.student))
        after = onward(ctx, drill) if guess.correct else replace(drill, missed=guess)
        marked, after_it = (becomes(ctx, each, guess).game for each in (drill, after))
        return asked.change(guess, marked, after_it)

    go_on = step(lambda ctx, drill, _: onward(ctx, drill), lambda it: it.missed, Why.TYPE_A_NUMBER)
    return {Answer: Rule(that_player, why_not_answer, answer), Next: go_on}
