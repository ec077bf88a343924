"""The side bets that the table offers, each with its exact edge for the cards left."""

from collections import Counter

from bjbox.blackjack import Table
from bjbox.blackjack.cards import DECK
from bjbox.blackjack.money import DOLLAR, Cents
from bjbox.blackjack.side_bets import SIDE_BETS
from bjbox.game import dealt
from bjbox.game.commands import Bet
from bjbox.game.context import Context
from bjbox.game.play import coach
from bjbox.game.shown_sides import OfferedSideBet
from bjbox.reasons import Why
from bjbox.schema import same_choice
from bjbox.strategy.questions import WhatSideEdges


def offered(ctx: Context) -> tuple[OfferedSideBet, ...]:
    names = tuple(name for name in SIDE_BETS if name in ctx.settings.table.side_bets)
    edges = None
    # An edge moves with the count, so it is held back while the coach may ask for that.
    if names and not ctx.play.in_round and not coach.hides_count(ctx):
        table = None if dealt.shuffle_is_next(ctx.play.table, ctx.settings) else ctx.play.table
        edges = ctx.ask_in_background(WhatSideEdges(names, ctx.settings.rules.decks, _seen(table)))
    return tuple(OfferedSideBet.of(name, edges[name] if edges else None) for name in names)


def placed(ctx: Context, bet: Bet) -> dict[str, Cents]:
    """The side bets of this command, under the table's own names. A stake of 0 is no bet."""
    offered, sides = ctx.settings.table.side_bets, dict[str, Cents]()
    for typed, stake in bet.sides.items():
        name = next((each for each in offered if same_choice(each, typed)), None)
        if stake and name is None:
            raise Why.NO_SUCH_SIDE_BET(", ".join(offered) or "none")
        if stake and name:
            sides[name] = sides.get(name, 0) + stake * DOLLAR
    if sides and not bet.amount:
        raise Why.MAIN_BET_FIRST()
    return sides


def _seen(table: Table | None) -> tuple[str, ...]:
    """Between rounds, every card that has left the shoe has been shown."""
    if table is None:
        return ()
    return tuple((Counter(DECK * table.shoe.decks) - Counter(table.shoe.cards)).elements())
