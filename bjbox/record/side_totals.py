"""What a player has staked and won on each side bet."""

from msgspec import Struct

from bjbox.blackjack.money import Cents
from bjbox.blackjack.payouts import side_winnings
from bjbox.record.entries import Played


class SideTotal(Struct, frozen=True):
    bets: int = 0
    net: Cents = 0
    wagered: dict[int, Cents] = {}
    """By the number of decks, on which a side bet's edge depends."""


def side_totals_after(totals: dict[str, SideTotal], played: Played) -> dict[str, SideTotal]:
    round, decks = played.round, played.round.rules.decks
    for side in round.sides:
        if side.seat in played.players:
            old = totals.get(side.name, SideTotal())
            wagered = old.wagered | {decks: old.wagered.get(decks, 0) + side.stake}
            net = old.net + side_winnings(round, side)
            totals = totals | {side.name: SideTotal(old.bets + 1, net, wagered)}
    return totals
