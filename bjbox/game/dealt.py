"""What may be seen of a table that the box deals."""

from bjbox.blackjack import Table
from bjbox.blackjack.cards import full_shoe
from bjbox.game.context import Context
from bjbox.game.status import Status
from bjbox.strategy.counts import Count


def count_at(table: Table | None, ctx: Context) -> Count:
    """The count in use, told of this shoe's size and suits."""
    settings = ctx.settings
    if table is None:
        return settings.count
    count = settings.count_named(settings.advisor.count, table.shoe.decks)
    return count.with_unseen((*table.shoe.cards, *filter(None, [table.hole])))


def show_table(
    table: Table | None, ctx: Context, status: Status, *, count: bool, money: bool
) -> Status:
    rules = table.round.rules if table else ctx.settings.rules
    unseen = table.unseen if table else full_shoe(rules.decks)
    status = status.with_shoe(rules, ctx.settings.count, unseen)
    if count:
        status = status.with_count(count_at(table, ctx), unseen)
    return status.with_round(table.round, paid=table.over, money=money) if table else status
