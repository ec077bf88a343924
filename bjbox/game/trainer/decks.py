"""Judging the decks left from the cards in the discard tray."""

from msgspec.structs import replace

from bjbox.game import numbers
from bjbox.game.context import Context
from bjbox.game.state.drills import TrayDrill
from bjbox.game.status import ShownDrill, ShownTray, Status
from bjbox.game.trainer.steps import asking

FEWEST = 10
"""The fewest cards that are in the tray, and the fewest that are left."""


def start(ctx: Context, _: object = None) -> TrayDrill:
    """Any depth up to the cut card."""
    cards = 52 * ctx.settings.rules.decks
    deepest = min(cards - FEWEST, max(cards // 2, cards * ctx.settings.table.cut_card // 100))
    return TrayDrill(ctx.random.randint(FEWEST, deepest))


def show(ctx: Context, drill: TrayDrill, status: Status) -> Status:
    tray = ShownTray(drill.discards, ctx.settings.rules.decks)
    status = replace(status, drill=ShownDrill("decks", "asking", tray=tray))
    return _number(ctx, drill).show(status, drill.missed)


def _number(ctx: Context, drill: TrayDrill) -> numbers.Number:
    decks = ctx.settings.rules.decks
    return numbers.decks_left(decks, 52 * decks - drill.discards)


COMMANDS = asking(_number, start)
