"""Quick game: one hand, no money and no record."""

from collections.abc import Sequence

from msgspec.structs import replace

from bjbox.blackjack import Action, Round, Table
from bjbox.blackjack.money import DOLLAR
from bjbox.blackjack.payouts import nets
from bjbox.errors import Refused
from bjbox.game import dealt, events
from bjbox.game.commands import Choose, Deal, Hint
from bjbox.game.context import Change, Commands, Context, Moment, Rule, always, anyone
from bjbox.game.explaining import with_hint
from bjbox.game.status import Legal, Status
from bjbox.reasons import Why

PLAYS = (Action.STAND, Action.HIT)
ALL_IN = {0: DOLLAR}
"""The hand stakes its whole purse, which leaves nothing for insurance."""


def show(ctx: Context, status: Status) -> Status:
    table = ctx.game.quick
    status = dealt.show_shoe(table, ctx, status, count=True)
    if table is None:
        return status
    status = status.with_round(table.round, money=False)
    if status.paused or ctx.game.quick_hinted_at != ctx.game.position(ctx.activity):
        return status
    question = dealt.what_to_play(table, ctx, ctx.settings.advisor.play)
    spot = replace(question.spot, legal=PLAYS)
    return with_hint(ctx, replace(question, spot=spot), status)


def _deal(ctx: Context, command: Deal) -> Change:
    old, table, first = ctx.game.quick, ctx.settings.table, []
    if old and old.hole:
        # A hand that is given up still has its hole card turned, or the count would include a card
        # that nobody has seen.
        round = replace(old.round, dealer=(*old.round.dealer, old.hole), hole="none")
        turned = replace(ctx.game, quick=replace(old, round=round, hole=None))
        first = [Moment(events.HandGivenUp(), table.pace, turned)]
    round = Round.start(ctx.settings.rules, ALL_IN, ALL_IN)
    return _advance(ctx, Table.deal(old, round, table.cut_card, ctx.shuffle), first)


def _why_not_choose(ctx: Context, asked: Legal) -> Refused | None:
    if ctx.game.quick is None or ctx.game.quick.over:
        return Why.DEAL_FIRST()
    return None if asked.action in PLAYS else Why.HIT_OR_STAND()


def _why_not_hint(ctx: Context, asked: Legal) -> Refused | None:
    if ctx.game.quick is None or ctx.game.quick.over:
        return Why.DEAL_FIRST()
    return Why.SOLVER_DOWN() if ctx.answers.solver_is_down else None


def _hint(ctx: Context, command: Hint) -> Change:
    return Change(replace(ctx.game, quick_hinted_at=ctx.game.position(ctx.activity)))


def _choose(ctx: Context, command: Choose) -> Change:
    assert ctx.game.quick
    return _advance(ctx, ctx.game.quick.choose(command.action, ctx.shuffle))


def _advance(ctx: Context, steps: list[Table], first: Sequence[Moment] = ()) -> Change:
    table = steps[-1]
    moments = dealt.moments(steps, ctx.settings.table.pace, lambda at: replace(ctx.game, quick=at))
    event = dealt.round_over(table.round, nets(table.round)[0]) if table.over else events.Dealt()
    return Change(replace(ctx.game, quick=table), (), (*first, *moments), event)


COMMANDS: Commands = {
    Deal: Rule(anyone, always, _deal),
    Choose: Rule(anyone, _why_not_choose, _choose),
    Hint: Rule(anyone, _why_not_hint, _hint),
}
