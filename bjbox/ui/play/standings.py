"""The standings, and every hand on the table."""

from typing import ClassVar

from bjbox.ui import dealing
from bjbox.ui.context import FaceContext
from bjbox.ui.picker import Pages
from bjbox.ui.play import scoreboard
from bjbox.ui.players import ConfirmNewGame, Players
from bjbox.ui.screen import Offer, Offers
from bjbox.ui.tournament import ConfirmEnd
from bjbox.ui.widgets import money, short_name


class Standings(Pages, frozen=True):
    """By what each has won, so that buying in again moves nobody up."""

    turns_by_itself: ClassVar[bool] = True

    def lines(self, ctx: FaceContext) -> list[str]:
        if ctx.status.tournament:
            return [*scoreboard.ranking(ctx), *scoreboard.open_bets(ctx)]
        lines, players = [], [each for each in ctx.status.players if each.bank is not None]
        for each in sorted(players, key=lambda each: -each.net):
            net = money(each.net, signed=True) if each.net else "even"
            name = short_name(ctx, each.name, max(2, ctx.columns - len(net) - 1))
            if each.seat or each.net:
                lines.append(ctx.row((f"{name} {money(each.bank)}", net), (name, net)))
        return lines or ["No banks yet"]


class Hands(Pages, frozen=True):
    turns_by_itself: ClassVar[bool] = True

    def lines(self, ctx: FaceContext) -> list[str]:
        hands = [dealing.hand_row(ctx, hand) for hand in ctx.status.hands]
        return [dealing.dealer_row(ctx), *hands] if hands else ["No cards yet"]


def in_a_round(ctx: FaceContext) -> Offers:
    return {
        "hands": Offer("All hands", open=Hands()),
        "standings_in_round": Offer("Scores", open=Standings()),
        "reset": reset_offer(ctx),
    }


def between_rounds(ctx: FaceContext) -> Offers:
    return {
        "standings": Offer("Scores", open=Standings()),
        "players": Offer("Players", open=Players()),
        "reset": reset_offer(ctx),
    }


def reset_offer(ctx: FaceContext) -> Offer:
    if ctx.status.tournament:
        return Offer("End it", open=ConfirmEnd())
    return Offer("New game", open=ConfirmNewGame())


def has_company(ctx: FaceContext) -> bool:
    """One person alone is not told of keys that are of use only at a fuller table."""
    return sum(each.seat is not None for each in ctx.status.players) > 1


def may_sit_out(ctx: FaceContext) -> bool:
    return not ctx.status.tournament and any(each.player is None for each in ctx.status.players)
