"""Which screen Play calls for."""

from bjbox.ui.context import FaceContext
from bjbox.ui.play import betting, endings, results, scoreboard, tournament
from bjbox.ui.play.turns import ComputerTurn, Corrected, Turn
from bjbox.ui.screen import Scene, Screen, View

READING_SECONDS = 2.5


def home(ctx: FaceContext) -> Screen:
    status = ctx.status
    if hand := status.hand_in_turn:
        if hand.player is None:
            return ComputerTurn()
        return Corrected() if status.correction else Turn()
    if status.tournament:
        return _in_a_tournament(ctx)
    if status.question:
        return results.CountCheck() if status.correction else results.Result()
    unfunded, to_bet, ready = ctx.who_is("no bank"), ctx.who_is("betting"), ctx.who_is("ready")
    if not (unfunded or to_bet or ready):
        return betting.GameOver()
    if status.hands and not status.betting:
        return results.Result()
    # Once bets are under way a newcomer waits, or the next bet typed would become their bank.
    if unfunded and not (ready and to_bet):
        return betting.BankEntry(unfunded[0])
    # If all have bet and no cards came, someone has since left, and the last bet deals.
    return betting.BetEntry(to_bet[0] if to_bet else ready[-1])


def _in_a_tournament(ctx: FaceContext) -> Screen:
    if ctx.status.tournament and ctx.status.tournament.winners:
        return tournament.Winner()
    if ctx.status.hands and not ctx.status.betting:
        return results.Result()
    in_turn = ctx.who_is("betting")
    return betting.BetEntry(in_turn[0]) if in_turn else tournament.BetsAreIn()


def after_the_round(ctx: FaceContext) -> tuple[Scene, ...]:
    """What must be read before the next screen: a last result, or who can no longer bet."""
    if ctx.status.tournament:
        names = {hand.name for hand in ctx.status.hands}
        out = (each for each in ctx.status.players if each.state == "out" and each.name in names)
        return tuple(
            Scene(View(scoreboard.knocked_out(ctx, each)), READING_SECONDS) for each in out
        )
    if isinstance(home(ctx), betting.GameOver):
        return (Scene(endings.result(ctx, onward=[""]), READING_SECONDS),)
    played = {hand.player for hand in ctx.status.hands}
    return tuple(
        Scene(View((betting.why_out(ctx, who), "Can buy in again")), READING_SECONDS)
        for who in ctx.who_is("broke", "ceiling")
        if who in played
    )
