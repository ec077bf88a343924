"""Side bets, as the faces see them."""

from typing import Self

from msgspec import Struct

from bjbox.blackjack import Need, Round
from bjbox.blackjack.money import in_dollars
from bjbox.blackjack.payouts import side_line, side_winnings
from bjbox.blackjack.side_bets import SIDE_BETS, SideBet
from bjbox.record.side_totals import SideTotal

ON = {2: "your first two cards", 3: "your first two cards and the dealer's upcard"}


class OfferedSideBet(Struct, frozen=True):
    name: str
    title: str
    short: str
    on: str
    pays: tuple[tuple[str, int], ...]
    """Each way to win, and what it pays to 1."""
    edge: float | None
    """What it wins for each unit, with the cards left. None in a round, or with a hidden count."""

    @classmethod
    def of(cls, name: str, edge: float | None) -> Self:
        kind = SIDE_BETS[name]
        pays = tuple((line.name, line.odds) for line in kind.lines)
        return cls(name, kind.title, kind.short, ON[kind.cards], pays, edge)


class ShownSideBet(Struct, frozen=True):
    """One that has been placed."""

    name: str
    short: str
    stake: float
    line: str | None
    """The way in which it has won, if it has."""
    net: float | None
    """None until the round is paid."""

    @classmethod
    def of(cls, round: Round, side: SideBet) -> Self:
        line, paid = side_line(round, side), round.need is Need.NOTHING
        net = in_dollars(side_winnings(round, side)) if paid else None
        short = SIDE_BETS[side.name].short
        return cls(side.name, short, in_dollars(side.stake), line.name if line else None, net)


class ShownSideTotal(Struct, frozen=True):
    """One line of a record."""

    title: str
    short: str
    bets: int
    net: float

    @classmethod
    def of(cls, name: str, total: SideTotal) -> Self:
        return cls(SIDE_BETS[name].title, SIDE_BETS[name].short, total.bets, in_dollars(total.net))
