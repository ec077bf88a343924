"""Shoes made to order, for drills that start from a count."""

from bjbox.blackjack.cards import Counts, full_shoe
from bjbox.strategy.counts import Count


def at_true_count(count: Count, cards: float, true_count: float) -> Counts:
    """So many unseen cards, each rank as rich or poor as it is on average at this true count."""
    deck = full_shoe(1)
    leans = [tag - count.imbalance / 52 for tag in count.tags]
    pull = true_count / sum(many * lean**2 for many, lean in zip(deck, leans, strict=True))
    return tuple(
        max(0.0, cards / 52 * many * (1 - pull * lean))
        for many, lean in zip(deck, leans, strict=True)
    )


def at_running_count(count: Count, cards: float, running: float) -> Counts:
    return at_true_count(count, cards, count.imbalance + (running - count.imbalance) * 52 / cards)
