"""What a flash card and the coach say after a wrong play."""

from bjbox.blackjack import Action
from bjbox.record.entries import Decision
from bjbox.strategy.counts import Count
from bjbox.strategy.questions import Index, Standard
from bjbox.ui.context import Context
from bjbox.ui.widgets import signed

STANDARDS: dict[Standard, str] = {"basic": "Chart", "indices": "Index", "exact": "Exact"}


def play_word(action: Action) -> str:
    return "NO INSURE" if action is Action.DECLINE else action.upper()


def right_play(ctx: Context, decision: Decision) -> str:
    standard, play = STANDARDS[decision.standard], play_word(decision.right)
    return ctx.row(f"{standard} says {play}", f"{standard}: {play}")


def index_rule(ctx: Context, index: Index, count: Count, cards_left: float) -> str:
    rule = f"{'RC' if count.imbalance else 'TC'}>={signed(index.shown(count, cards_left))}"
    play = index.action.title()
    return ctx.row(f"{play} if {rule}", f"{play} {rule}", f"{play[:4]} {rule}")
