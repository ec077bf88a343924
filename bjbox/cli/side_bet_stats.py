"""The side bets' part of `bjbox stats`."""

from bjbox.blackjack.money import in_dollars
from bjbox.record.tally import Tally
from bjbox.strategy.side_edges import side_edges


def expected(tally: Tally) -> float:
    """What the side bets were worth in cents, each at its edge in a full shoe."""
    return sum(
        wagered * side_edges([name], decks)[name]
        for name, total in tally.side_bets.items()
        for decks, wagered in total.wagered.items()
    )


def for_programs(tally: Tally) -> dict[str, object]:
    return {
        name: {
            "bets": total.bets,
            "wagered": in_dollars(sum(total.wagered.values())),
            "net": in_dollars(total.net),
        }
        for name, total in tally.side_bets.items()
    }
