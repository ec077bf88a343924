"""How a drill declares its commands. Each step makes the next state of one player's drill."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from bjbox.errors import Refused
from bjbox.game.commands import Answer, Next
from bjbox.game.context import Change, Commands, Context, Rule, that_player, that_player_or_a_host
from bjbox.game.state.drills import Drill, made_for
from bjbox.game.status import Legal
from bjbox.game.trainer.numbers import Number
from bjbox.reasons import Why


def drill_of(ctx: Context) -> Any:
    """A drill's commands are looked up by its class, so each knows which class this is."""
    return ctx.game.drills.get(ctx.student)


def becomes(ctx: Context, drill: Drill | None) -> Change:
    drill = drill and replace(drill, made_for=made_for(drill, ctx.settings))
    return Change(ctx.game.with_drill(ctx.student, drill))


def step(
    does: Callable[[Context, Any, Any], Drill | Change | None],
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
    source: str,
    number: Callable[[Context, Any], Number | None],
    onward: Callable[[Context, Any], Drill],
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
        guess = asked.marked(source, command.number, ctx.student)
        after = onward(ctx, drill) if guess.correct else replace(drill, missed=guess)
        return asked.change(ctx, guess, becomes(ctx, after).game)

    go_on = step(lambda ctx, drill, _: onward(ctx, drill), lambda it: it.missed, Why.TYPE_A_NUMBER)
    return {Answer: Rule(that_player, why_not_answer, answer), Next: go_on}
