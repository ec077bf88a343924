"""One player's way through the lesson. Each hand is a real round, dealt from a stacked shoe."""

import re
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from bjbox.blackjack import Action, Round, Table
from bjbox.blackjack.money import in_dollars
from bjbox.blackjack.payouts import nets
from bjbox.blackjack.shoe import stacked
from bjbox.errors import Refused
from bjbox.game import dealt, events
from bjbox.game.commands import Choose, Next, Quit
from bjbox.game.context import Change, Commands, Context, Rule, always, that_player
from bjbox.game.lesson.script import BET, Example, examples
from bjbox.game.state.game import Game, LessonSoFar
from bjbox.game.status import Legal, ShownTeaching, Status
from bjbox.reasons import Why


def show(ctx: Context, status: Status) -> Status:
    so_far, example = _so_far(ctx), _example(ctx)
    table, says, wanted = so_far.table, example.before, _wanted(ctx)
    if table:
        status = status.with_round(table.round, money=True)
        status = replace(status, hands=tuple(replace(hand, name="You") for hand in status.hands))
        says = example.plays[so_far.plays][1] if wanted else example.after
    hands = [each for each in examples(ctx.settings.rules) if each.possible and each.mine]
    earlier = examples(ctx.settings.rules)[: so_far.example]
    shown = ShownTeaching(
        title=example.title,
        hand=min(len(hands), 1 + sum(each.possible for each in earlier)),
        hands=len(hands),
        says=() if status.paused else tuple(re.split(r"(?<=[.!?]) ", says)),
        wanted=None if status.paused else wanted,
        chips=in_dollars(so_far.chips),
        finished=not example.mine,
    )
    return replace(status, rules=table.round.rules if table else ctx.settings.rules, lesson=shown)


def _so_far(ctx: Context) -> LessonSoFar:
    """If the rules have just forbidden the hand that was to come, the next takes its place."""
    so_far, script = ctx.game.lessons.get(ctx.student, LessonSoFar()), examples(ctx.settings.rules)
    while not (so_far.table or script[so_far.example].possible):
        so_far = replace(so_far, example=so_far.example + 1)
    return so_far


def _example(ctx: Context) -> Example:
    so_far = _so_far(ctx)
    return examples(so_far.table.round.rules if so_far.table else ctx.settings.rules)[
        so_far.example
    ]


def _wanted(ctx: Context) -> Action | None:
    so_far = _so_far(ctx)
    choosing = so_far.table and so_far.table.round.legal
    return _example(ctx).plays[so_far.plays][0] if choosing else None


def _with(ctx: Context, so_far: LessonSoFar) -> Game:
    return ctx.game.with_lesson(ctx.student, so_far)


def _why_not_go_on(ctx: Context, asked: Legal) -> Refused | None:
    return Why.LESSON_WANTS(wanted) if (wanted := _wanted(ctx)) else None


def _go_on(ctx: Context, command: Next) -> Change:
    so_far, example, rules = _so_far(ctx), _example(ctx), ctx.settings.rules
    if so_far.table:
        return Change(_with(ctx, LessonSoFar(so_far.example + 1, so_far.chips)))
    if not example.mine:
        return _quit(ctx, command)
    (first, second, *draws), (upcard, *dealers) = example.mine.split(), example.dealers.split()
    hole = [dealers.pop(0)] if rules.dealer_peeks else []
    stack = partial(stacked, top=[first, upcard, second, *hole, *draws, *dealers])
    # The first step is the shuffle, which a beginner need not wait for.
    return _advance(ctx, so_far, Table.deal(None, Round.start(rules, {0: BET}, {}), 100, stack)[1:])


def _why_not_choose(ctx: Context, asked: Legal) -> Refused | None:
    if (wanted := _wanted(ctx)) is None:
        return Why.READ_ON()
    return None if asked.action is wanted else Why.LESSON_WANTS(wanted)


def _choose(ctx: Context, command: Choose) -> Change:
    so_far = _so_far(ctx)
    assert so_far.table
    steps = so_far.table.choose(command.action, ctx.shuffle)
    return _advance(ctx, replace(so_far, plays=so_far.plays + 1), steps)


def _advance(ctx: Context, so_far: LessonSoFar, steps: Sequence[Table]) -> Change:
    table, pace = steps[-1], ctx.settings.table.pace
    moments = tuple(dealt.moments(steps, pace, lambda at: _with(ctx, replace(so_far, table=at))))
    won = nets(table.round)[0] if table.over else 0
    event = dealt.round_over(table.round, won) if table.over else events.Dealt()
    return Change(
        _with(ctx, replace(so_far, table=table, chips=so_far.chips + won)), (), moments, event
    )


def _quit(ctx: Context, command: Quit | Next) -> Change:
    """The next lesson starts from the beginning. A keypad that was showing this goes to Play."""
    game = ctx.game.with_lesson(ctx.student, None)
    return Change(replace(game, mode="play") if ctx.activity == game.on_keypad else game)


COMMANDS: Commands = {
    Next: Rule(that_player, _why_not_go_on, _go_on),
    Choose: Rule(that_player, _why_not_choose, _choose),
    Quit: Rule(that_player, always, _quit),
}
