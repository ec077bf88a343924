"""Holding a play to a standard, in Play and in the drills alike."""

from bjbox.blackjack import Action
from bjbox.blackjack.cards import Counts
from bjbox.record.entries import Decision
from bjbox.strategy.counts import Count
from bjbox.strategy.questions import Advice, Spot, Standard


def graded(source: str, standard: Standard, spot: Spot, advice: Advice, chosen: Action) -> Decision:
    """A play that loses nothing with these very cards is right, whatever the standard says."""
    cost = max(0.0, round(advice.values[advice.action] - advice.values[chosen], 12))
    return Decision(source, standard, spot, chosen, advice.action if cost else chosen, cost)


def count_said(count: Count, unseen: Counts) -> str:
    """The count that its users go by: the running count if it is unbalanced."""
    if count.by_running:
        return f"RC{round(count.running(unseen), 2) + 0:+g}"
    return f"TC{count.whole(unseen):+}"


def index_said(advice: Advice | None, count: Count, unseen: Counts) -> str:
    """The index that bears on this advice, if any: "Stand if TC>=+3"."""
    if advice is None or advice.index is None:
        return ""
    return f"{advice.index.action.title()} if {advice.index.condition(count, sum(unseen))}"
