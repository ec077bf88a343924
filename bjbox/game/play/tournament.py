"""A tournament: Play's own commands on a table with chips, and what follows each round.

While it lasts it takes the place of `Game.play`, and keeps the table with the banks to one side.
"""

import dataclasses
from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from bjbox.blackjack.money import DOLLAR
from bjbox.blackjack.payouts import nets
from bjbox.errors import Refused
from bjbox.game import commands, events
from bjbox.game.actors import COMPUTER
from bjbox.game.commands import Bet, Choose, Deal, Hint, Next, PassOver, Quit, TakeBack
from bjbox.game.context import Change, Commands, Context, Moment, Rule, a_host, always, anyone
from bjbox.game.play import people
from bjbox.game.play import play as ordinary
from bjbox.game.state.play import Contest, Play, Player
from bjbox.game.state.tournament import TournamentSeating
from bjbox.game.status import Legal
from bjbox.reasons import Why
from bjbox.record.entries import Finish, PlayerId

RIVALS = 2
"""The computers who join one person at a table that has none."""
LAST_RESULT = 3
"""The last round's result stays for this many of the dealer's paces, before the winner is named."""

Does = Callable[[Context, Any], Change]


def table_commands(ctx: Context) -> Commands:
    return _AT_THE_TABLE if ctx.play.tournament else ordinary.COMMANDS


def peoples_commands(ctx: Context) -> Commands:
    """Those that work from any activity."""
    return _PEOPLE_MEANWHILE if ctx.play.tournament else PEOPLE


def _contest(play: Play) -> Contest:
    assert play.tournament
    return play.tournament


def _with_contest(play: Play, **changes: object) -> Play:
    return replace(play, tournament=replace(_contest(play), **changes))


def _seating(ctx: Context, play: Play) -> TournamentSeating:
    return TournamentSeating(play, ctx.settings.table)


def _for_money(ctx: Context) -> Context:
    return dataclasses.replace(ctx, game=ctx.game.with_play(ctx.play.for_money))


# The start and the end.


def _why_not_start(ctx: Context, asked: Legal) -> Refused | None:
    if ctx.play.tournament and not ctx.play.tournament.winners:
        return Why.AFTER_THE_TOURNAMENT()
    if ctx.play.in_round:
        return Why.AFTER_THE_ROUND()
    return (
        Why.NOBODY_CAN_BET()
        if {*_for_money(ctx).seating.states.values()} == {"sitting out"}
        else None
    )


def _start(ctx: Context, command: commands.Tournament) -> Change:
    table, seating = ctx.settings.table, _for_money(ctx).seating
    order = [who for who in seating.order if seating.states.get(who) != "sitting out"]
    if command.chips < table.min_bet:
        raise Why.TOO_FEW_CHIPS(table.min_bet)
    order = order if order[1:] else [*[COMPUTER] * RIVALS, *order]
    chips, put_aside = command.chips * DOLLAR, replace(ctx.play.for_money, ready=())
    computers = {seat: chips for seat, who in enumerate(order) if who == COMPUTER}
    contest = Contest(command.rounds, chips, (table.min_bet, table.max_bet), computers, put_aside)
    players = {who: Player(chips) for who in order if who != COMPUTER}
    game = ctx.game.with_play(Play(players, tuple(order), betting=True, tournament=contest))
    return Change(replace(game, mode="play") if ctx.activity == game.on_keypad else game)


def _who_may_quit(ctx: Context, asked: Legal) -> Refused | None:
    """Once it has been won, there is nothing left to spoil."""
    return _anyone_playing(ctx, asked) if _contest(ctx.play).winners else a_host(ctx, asked)


def _anyone_playing(ctx: Context, asked: Legal) -> Refused | None:
    return Why.NO_SEAT() if ctx.actor.only_watches else None


def _quit(ctx: Context, command: Quit) -> Change:
    return Change(_for_money(ctx).game)


# The bets.


def _while_it_lasts(ctx: Context, asked: Legal) -> Refused | None:
    if _contest(ctx.play).winners:
        return Why.TOURNAMENT_OVER()
    return Why.AFTER_THE_ROUND() if ctx.play.in_round else None


def _why_not_bet(ctx: Context, asked: Legal) -> Refused | None:
    state = ctx.seating.states.get(asked.player or COMPUTER, "out")
    why = Why.OUT_OF_IT if state == "out" else Why.BET_IN_TURN
    return _while_it_lasts(ctx, asked) or (None if state == "betting" else why())


def _why_not_take_back(ctx: Context, asked: Legal) -> Refused | None:
    later = asked.player in ctx.play.ready[:-1]
    return Why.BET_STANDS() if later else ordinary.COMMANDS[TakeBack].when(ctx, asked)


def _who_may_deal(ctx: Context, asked: Legal) -> Refused | None:
    return _anyone_playing(ctx, asked) or ordinary.COMMANDS[Deal].who(ctx, asked)


def _deal(ctx: Context, command: Deal) -> Change:
    """Each in turn bets the same again, as far as the first whom this actor cannot bet for."""
    play = ctx.play
    while in_turn := (seating := _seating(ctx, play)).who_is("betting"):
        if not (ctx.actor.acts_for(in_turn[0]) and seating.can_repeat(in_turn[0])):
            break
        play = play.with_bet_placed(in_turn[0])
    return ordinary.deal_if_ready(ctx, play)


def _pass_over(ctx: Context, command: PassOver) -> Change:
    """Nobody can sit a round out, so one who has gone makes the smallest bet."""
    if ctx.play.in_round:
        return ordinary.COMMANDS[PassOver].does(ctx, command)
    who, least = command.player, _contest(ctx.play).limits[0] * DOLLAR
    play = ctx.play.with_player(who, bet=least, sides={}, sitting_out=True)
    return ordinary.deal_if_ready(ctx, play.with_bet_placed(who))


# After a round.


def _scored(does: Does) -> Does:
    """Play has paid the people. Its log entries are dropped, since chips are in no record."""

    def scored(ctx: Context, command: Any) -> Change:
        change = does(ctx, command)
        game, play = replace(change.game, wiped=ctx.game.wiped), change.game.play
        if play.table is ctx.play.table or play.in_round:
            return change._replace(game=game, entries=())
        assert play.table and change.event
        won, computers = nets(play.table.round), _contest(play).computers
        computers = {seat: chips + won.get(seat, 0) for seat, chips in computers.items()}
        paid = _with_contest(play, computers=computers)
        after = _after_a_round(ctx, paid)
        if not _contest(after).winners:
            return change._replace(game=game.with_play(after), entries=())
        last = Moment(change.event, LAST_RESULT * ctx.settings.table.pace, game.with_play(paid))
        moments = (*change.moments, last)
        return Change(game.with_play(after), _finishes(ctx, after), moments, events.TournamentWon())

    return scored


def _after_a_round(ctx: Context, play: Play) -> Play:
    contest, seating = _contest(play), _seating(ctx, play)
    least = contest.limits[0] * DOLLAR
    can_bet = [seat for seat in seating.still_in if seating.chips(seat) >= least]
    if contest.playoff or contest.round >= contest.rounds or _is_no_contest(play, can_bet):
        play = _decided(ctx, play, contest.round)
    else:
        play = _without(play, set(seating.still_in) - set(can_bet), contest.round)
    if _contest(play).winners:
        return play
    still_in = _seating(ctx, play).still_in
    button = next(seat for seat in still_in if seat != seating.still_in[0])
    return _with_contest(play, round=contest.round + 1, button=button)


def _is_no_contest(play: Play, seats: list[int]) -> bool:
    """One player is left, or only computers, whom nobody would stay to watch."""
    return len(seats) < 2 or not any(play.order[seat] for seat in seats)


def _decided(ctx: Context, play: Play, round: int) -> Play:
    """The most chips win. Those who tie play on, with fresh chips if they cannot bet."""
    contest, seating = _contest(play), _seating(ctx, play)
    most = max(map(seating.chips, seating.still_in))
    leaders = [seat for seat in seating.still_in if seating.chips(seat) == most]
    play = _without(play, set(seating.still_in) - set(leaders), round)
    if len(leaders) == 1:
        return _with_contest(play, winners=tuple(leaders))
    for seat in leaders if most < contest.limits[0] * DOLLAR else ():
        if who := play.order[seat]:
            play = play.with_player(who, bank=contest.chips)
        else:
            play = _with_contest(play, computers=_contest(play).computers | {seat: contest.chips})
    return _with_contest(play, playoff=True)


def _without(play: Play, seats: Iterable[int], round: int) -> Play:
    return _with_contest(play, out=_contest(play).out | dict.fromkeys(sorted(seats), round))


def _finishes(ctx: Context, play: Play) -> list[Finish]:
    seating, contest = _seating(ctx, play), _contest(play)
    return [
        Finish(who, seating.place(seat), len(play.order), contest.rounds, seating.chips(seat))
        for seat, who in enumerate(play.order)
        if who != COMPUTER
    ]


# Coming and going meanwhile.


def _at_the_money_table(does: Does) -> Does:
    def there(ctx: Context, command: Any) -> Change:
        game = does(_for_money(ctx), command).game
        return Change(game.with_play(_with_contest(ctx.play, put_aside=game.play)))

    return there


def _at_either_table(ctx: Context) -> list[PlayerId]:
    return list(ctx.seating.states | _for_money(ctx).seating.states)


def _why_not_leave(ctx: Context, asked: Legal) -> Refused | None:
    state, money = ctx.seating.states.get(asked.player or COMPUTER), _for_money(ctx)
    if state == "playing":
        return Why.AFTER_THE_ROUND()
    # A change of `table.seats` can take away someone's seat there, and leave them playing here.
    only_here = state and asked.player not in money.seating.states
    return None if only_here else people.COMMANDS[commands.Leave].when(money, asked)


def _leave(ctx: Context, command: commands.Leave) -> Change:
    """One who leaves is out, and finishes behind everyone who is still in."""
    game, who = ctx.game, command.player
    if who in _for_money(ctx).seating.states:
        game = _at_the_money_table(people.COMMANDS[commands.Leave].does)(ctx, command).game
    contest = _contest(game.play)
    if who not in ctx.seating.states:
        return Change(game)
    play = _with_contest(game.play.without_bet(who), left=(*contest.left, who))
    if contest.winners or ctx.seating.states[who] == "out":
        return Change(game.with_play(play))
    play = _without(play, [play.order.index(who)], contest.round - 1)
    if _is_no_contest(play, _seating(ctx, play).still_in):
        play = _decided(ctx, play, contest.round)
    if not _contest(play).winners:
        return Change(game.with_play(play))
    event = events.TournamentWon() if ctx.activity.mode == "play" else None
    return Change(game.with_play(play), _finishes(ctx, play), event=event)


def _refused(rule: Rule, why: Why) -> Rule:
    return rule._replace(when=lambda ctx, asked: why())


def _like(kind: type[commands.Command], **changes: Any) -> Rule:
    rule = ordinary.COMMANDS[kind]._replace(**changes)
    return rule._replace(does=_scored(rule.does))


_START = Rule(a_host, _why_not_start, _start)
PEOPLE: Commands = {**people.COMMANDS, commands.Tournament: _START}
_PEOPLE_MEANWHILE: Commands = {
    **{kind: _refused(rule, Why.AFTER_THE_TOURNAMENT) for kind, rule in people.COMMANDS.items()},
    commands.Join: Rule(anyone, always, _at_the_money_table(people.COMMANDS[commands.Join].does)),
    commands.Leave: Rule(
        people.COMMANDS[commands.Leave].who, _why_not_leave, _leave, _at_either_table
    ),
    commands.Tournament: _START,
}
_AT_THE_TABLE: Commands = {
    Bet: _like(Bet, when=_why_not_bet),
    TakeBack: _like(TakeBack, when=_why_not_take_back),
    Deal: _like(Deal, who=_who_may_deal, when=_while_it_lasts, does=_deal),
    Choose: _like(Choose),
    PassOver: _like(PassOver, does=_pass_over),
    Next: _like(Next, when=_while_it_lasts),
    Hint: _refused(ordinary.COMMANDS[Hint], Why.NO_HINTS),
    Quit: Rule(_who_may_quit, always, _quit),
}
