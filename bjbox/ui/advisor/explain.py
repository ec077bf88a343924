"""Why the advisor says what it says: each action's value, the count and the cards left."""

from collections.abc import Iterator

from bjbox.blackjack import Action
from bjbox.blackjack.cards import RANKS, name_of
from bjbox.ui.advisor.rows import count_row, shown
from bjbox.ui.context import TIPS_FOR, FaceContext
from bjbox.ui.picker import PAGE_SECONDS
from bjbox.ui.widgets import STANDARDS, exact_difference, flow, index_rule, percent


def explanation(ctx: FaceContext, first_page: int) -> tuple[str, ...]:
    """The pages turn by themselves, and the key that opened them turns one."""
    lines = [*_lines(ctx), ctx.legend(explain="next page")]
    pages = [lines[at : at + ctx.rows] for at in range(0, len(lines), ctx.rows)]
    turned = ctx.beat(PAGE_SECONDS) if ctx.elapsed < TIPS_FOR else 0
    return tuple(pages[(first_page + turned) % len(pages)])


def _lines(ctx: FaceContext) -> Iterator[str]:
    status, table = ctx.status, shown(ctx)
    if status.advice and status.values and status.standard:
        for action, value in sorted(status.values.items(), key=lambda at: -at[1]):
            name = action.upper() if action is status.advice else action.title()
            yield ctx.row((name, percent(value)), (name[:4], percent(value)))
        yield ctx.row((f"By {STANDARDS[status.standard].lower()}", ctx.legend(back="back")))
        yield from _reasons(ctx, status.advice, status.values, status.index)
    if values := table.insurance_values:
        yield ctx.row(("Insure", percent(values[Action.INSURE])))
        advice = Action.INSURE if status.insure else Action.DECLINE
        yield from _reasons(ctx, advice, values, table.insurance_index)
    yield count_row(ctx)
    if status.edge is not None:
        yield ctx.row(("Edge", percent(status.edge, 2)))
        yield ctx.row(("Bet by", ctx.settings.advisor.bet))
    yield ctx.row((status.count or "", f"{status.cards_left} left"), "Cards left")
    by_rank = {name_of(rank): many for rank, many in enumerate(status.unseen or (), start=1)}
    left = [f"{name}:{round(many)}" for name, many in (table.groups or by_rank).items()]
    [page] = flow(ctx, left, "", rows=len(RANKS))
    yield from (row for row in page if row.strip())


def _reasons(
    ctx: FaceContext, advice: Action, values: dict[Action, float], index: str
) -> Iterator[str]:
    if index:
        yield index_rule(ctx, index)
    if not shown(ctx).groups:
        yield from exact_difference(ctx, advice, values)
