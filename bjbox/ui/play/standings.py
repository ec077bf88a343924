"""The standings, and every hand on the table."""

from typing import ClassVar

from bjbox.blackjack.money import dollars
from bjbox.ui import dealing
from bjbox.ui.context import FaceContext
from bjbox.ui.picker import Pages
from bjbox.ui.players import NewGame, Players, name_of
from bjbox.ui.screen import Offer, Offers


class Standings(Pages, frozen=True):
    """By what each has won, so that buying in again moves nobody up."""

    turns_by_itself: ClassVar[bool] = True

    def lines(self, ctx: FaceContext) -> list[str]:
        players = {who: each for who, each in ctx.game.players.items() if each.bank is not None}
        seated = {each.player for each in ctx.status.players if each.seat}
        lines = []
        for who in sorted(players, key=lambda who: -players[who].net):
            net, bank = dollars(players[who].net, signed=True), dollars(players[who].bank or 0)
            net = net if players[who].net else "even"
            name = name_of(ctx, who, max(2, ctx.columns - len(net) - 1))
            if who in seated or players[who].net:
                lines.append(ctx.row((f"{name} {bank}", net), (name, net)))
        return lines or ["No banks yet"]


class Hands(Pages, frozen=True):
    turns_by_itself: ClassVar[bool] = True

    def lines(self, ctx: FaceContext) -> list[str]:
        if ctx.game.play.table is None:
            return ["No cards yet"]
        round = ctx.game.play.table.round
        hands = (dealing.hand_row(ctx, round, place) for place in range(len(round.hands)))
        return [dealing.dealer_row(ctx, round), *hands]


def in_a_round() -> Offers:
    return {
        "hands": Offer("All hands", open=Hands()),
        "standings_in_round": Offer("Scores", open=Standings()),
        "reset": Offer("New game", open=NewGame()),
    }


def between_rounds() -> Offers:
    return {
        "standings": Offer("Scores", open=Standings()),
        "players": Offer("Players", open=Players()),
        "reset": Offer("New game", open=NewGame()),
    }


def has_company(ctx: FaceContext) -> bool:
    """One person alone is not told of keys that are of use only at a fuller table."""
    return sum(each.seat is not None for each in ctx.status.players) > 1
