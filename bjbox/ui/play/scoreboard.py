"""How a tournament stands, in rows for the screens of Play."""

from bjbox.game.status import ShownPlayer
from bjbox.ui.context import FaceContext
from bjbox.ui.widgets import money, short_name


def progress(ctx: FaceContext) -> list[str]:
    """The rounds that are left, and the lead. Outside a tournament there are no rows."""
    if not (tournament := ctx.status.tournament):
        return []
    left = tournament.rounds - tournament.round + 1
    rounds = (
        "Playoff" if tournament.playoff else f"{left} rounds left" if left > 1 else "Last round"
    )
    leader, *level = [each for each in ctx.status.players if each.place == 1]
    if level:
        tied, chips = f"{len(level) + 1} lead", money(leader.chips)
        return [rounds, ctx.row((tied, chips), (tied, chips.partition(".")[0]))]
    return [rounds, named_row(ctx, leader, "leads", money(leader.chips))]


def open_bets(ctx: FaceContext) -> list[str]:
    ready = [each for each in ctx.status.players if each.state == "ready" and each.place]
    return [named_row(ctx, each, "bet", money(each.bet)) for each in ready]


def ranking(ctx: FaceContext) -> list[str]:
    lines = []
    for each in sorted(ctx.status.players, key=lambda each: each.place or 0):
        if each.place:
            broke = each.state == "out" and not each.chips
            chips = "left" if not each.seat else "out" if broke else money(each.chips)
            name = short_name(ctx, each.name, max(2, ctx.columns - len(chips) - 3))
            lines.append(ctx.row((f"{each.place} {name}", chips)))
    return lines


def named_row(ctx: FaceContext, player: ShownPlayer, verb: str, amount: str) -> str:
    name = short_name(ctx, player.name, max(3, ctx.columns - len(verb + amount) - 2))
    return ctx.row(
        (f"{name} {verb}", amount), (f"{name} {verb}", amount.partition(".")[0]), f"{name} {verb}"
    )


def knocked_out(ctx: FaceContext, player: ShownPlayer) -> tuple[str, str]:
    entrants = sum(each.place is not None for each in ctx.status.players)
    name = short_name(ctx, player.name, ctx.columns - 7)
    return f"{name} is out", f"Finishes {player.place} of {entrants}"
