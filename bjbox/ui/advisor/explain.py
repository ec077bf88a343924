"""Why the advisor says what it says: each action's value, the count and the cards left."""

from collections.abc import Iterator

from bjbox.blackjack import Action
from bjbox.blackjack.cards import RANKS, name_of
from bjbox.game.advisor.reading import Reading
from bjbox.strategy.questions import Advice
from bjbox.ui.advisor.rows import count_row
from bjbox.ui.context import TIPS_FOR, FaceContext
from bjbox.ui.widgets import STANDARDS, exact_difference, flow, index_rule, percent

PAGE_SECONDS = 3.0


def explanation(ctx: FaceContext, reading: Reading, first_page: int) -> tuple[str, ...]:
    """The pages turn by themselves, and the key that opened them turns one."""
    lines = [*_lines(ctx, reading), ctx.legend(explain="next page")]
    pages = [lines[at : at + ctx.rows] for at in range(0, len(lines), ctx.rows)]
    turned = ctx.beat(PAGE_SECONDS) if ctx.elapsed < TIPS_FOR else 0
    return tuple(pages[(first_page + turned) % len(pages)])


def _lines(ctx: FaceContext, reading: Reading) -> Iterator[str]:
    method = reading.method
    if (advice := reading.advice()) and advice.values:
        for action, value in sorted(advice.values.items(), key=lambda at: -at[1]):
            name = action.upper() if action is advice.action else action.title()
            yield ctx.row((name, percent(value)), (name[:4], percent(value)))
        yield ctx.row((f"By {STANDARDS[method.standard].lower()}", ctx.legend(back="back")))
        yield from _reasons(ctx, reading, advice)
    if insurance := reading.insurance():
        yield ctx.row(("Insure", percent(insurance.values[Action.INSURE])))
        yield from _reasons(ctx, reading, insurance)
    yield count_row(ctx, reading)
    if (edge := reading.edge()) is not None:
        yield ctx.row(("Edge", percent(edge, 2)))
        yield ctx.row(("Bet by", ctx.settings.advisor.bet))
    yield ctx.row((method.count.title, f"{round(sum(reading.shoe.unseen))} left"), "Cards left")
    [page] = flow(ctx, _cards_left(reading), "", rows=len(RANKS))
    yield from (row for row in page if row.strip())


def _reasons(ctx: FaceContext, reading: Reading, advice: Advice) -> Iterator[str]:
    if advice.index:
        condition = advice.index.condition(reading.method.count, sum(reading.shoe.unseen))
        yield index_rule(ctx, f"{advice.index.action.title()} if {condition}")
    if not reading.by_tags:
        yield from exact_difference(ctx, advice)


def _cards_left(reading: Reading) -> list[str]:
    by_rank = {name_of(rank): round(reading.shoe.unseen[rank - 1]) for rank in RANKS}
    left = reading.shoe.groups if reading.by_tags else by_rank
    return [f"{name}:{many}" for name, many in left.items()]
