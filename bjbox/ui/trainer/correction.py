"""What a flash card and the coach say after a wrong play."""

from bjbox.blackjack import Action
from bjbox.record.entries import Decision
from bjbox.strategy.questions import Standard
from bjbox.ui.context import Context

STANDARDS: dict[Standard, str] = {"basic": "Chart", "indices": "Index", "exact": "Exact"}


def play_word(action: Action) -> str:
    return "NO INSURE" if action is Action.DECLINE else action.upper()


def right_play(ctx: Context, decision: Decision) -> str:
    standard, play = STANDARDS[decision.standard], play_word(decision.right)
    return ctx.row(f"{standard} says {play}", f"{standard}: {play}")
