"""Quick game: one hand, no money and no record."""

from msgspec.structs import replace

from bjbox.blackjack import Action, Table
from bjbox.blackjack.money import DOLLAR
from bjbox.errors import Refused
from bjbox.game.commands import Choose, Command, Deal
from bjbox.game.context import Context
from bjbox.game.dealt import show_table
from bjbox.game.state.game import Game, Outcome
from bjbox.game.status import Status, legal, legal_choices

PLAYS = (Action.HIT, Action.STAND)
# Staking the whole purse leaves nothing for insurance.
ALL_IN = {0: DOLLAR}


def apply(game: Game, command: Command, ctx: Context) -> Outcome:
    table = game.quick
    match command:
        case Deal():
            rules, cut_card = ctx.settings.rules, ctx.settings.table.cut_card
            steps = Table.deal(table, rules, cut_card, ALL_IN, ALL_IN, ctx.shuffle)
        case _ if table is None or table.over:
            raise Refused("Deal first")
        case Choose(action) if table and action in PLAYS:
            steps = table.choose(action, ctx.shuffle)
        case _:
            raise Refused("Hit or stand?")
    return Outcome(replace(game, quick=steps[-1]), steps=tuple(steps))


def show(game: Game, ctx: Context, status: Status) -> Status:
    playing = game.quick is not None and not game.quick.over
    status = status.allowing(*legal(Deal), *legal_choices(PLAYS if playing else ()))
    return show_table(game.quick, ctx, status, count=True, money=False)
