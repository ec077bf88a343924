"""What every status shows of a tournament."""

from msgspec.structs import replace

from bjbox.blackjack.money import in_dollars
from bjbox.game.context import Context
from bjbox.game.state.tournament import TournamentSeating
from bjbox.game.status import ShownPlayer, ShownTournament, Status


def show(ctx: Context, status: Status) -> Status:
    seating, contest = ctx.seating, ctx.play.tournament
    # The trainer is left out, since a student's test shows a table of its own.
    if status.mode == "trainer" or not (contest and isinstance(seating, TournamentSeating)):
        return status
    betting = not (ctx.play.in_round or status.paused)
    players = [_with_chips(ctx, seating, each, betting) for each in status.players]
    seated = [each for each in players if each.seat]
    shown = ShownTournament(
        round=contest.round,
        rounds=contest.rounds,
        playoff=contest.playoff,
        button=seating.still_in[0] + 1,
        limits=contest.limits,
        leaders=tuple(each.name for each in seated if each.place == 1),
        winners=tuple(status.players[seat].name for seat in contest.winners),
    )
    away = (each for each in players if not each.seat)
    return replace(status, players=(*seated, *away), tournament=shown)


def _with_chips(
    ctx: Context, seating: TournamentSeating, player: ShownPlayer, betting: bool
) -> ShownPlayer:
    assert ctx.play.tournament
    if player.seat is None:
        return player
    seat, contest = player.seat - 1, ctx.play.tournament
    player = replace(player, chips=in_dollars(seating.chips(seat)), place=seating.place(seat))
    if player.player:
        return replace(player, seat=None) if player.player in contest.left else player
    if seat in seating.bets and betting:
        return replace(player, state="ready", bet=in_dollars(seating.bets[seat]))
    return replace(player, state="out") if seat in contest.out else player
