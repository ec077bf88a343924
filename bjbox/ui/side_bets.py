"""Choosing which side bets the table offers."""

from bjbox.blackjack.side_bets import SIDE_BETS
from bjbox.game.commands import Set
from bjbox.ui.context import FaceContext
from bjbox.ui.picker import Picker
from bjbox.ui.screen import Offer


class SideBetsOffered(Picker, frozen=True):
    """Each pick turns one on or off."""

    def items(self, ctx: FaceContext) -> list[Offer]:
        now, items = set(ctx.settings.table.side_bets), []
        for name, kind in SIDE_BETS.items():
            wanted = tuple(each for each in SIDE_BETS if each in now ^ {name})
            label = f"{kind.short}:{'on' if name in now else 'off'}"
            items.append(Offer(label, Set({"table.side_bets": wanted}), go=self))
        return items
