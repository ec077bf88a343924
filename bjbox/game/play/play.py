"""The way round a game of Play: the bets, the turns, the result, and back."""

from collections.abc import Sequence
from functools import reduce

from msgspec.structs import replace

from bjbox.blackjack import Action, Table
from bjbox.blackjack.money import DOLLAR
from bjbox.blackjack.payouts import nets
from bjbox.errors import Refused
from bjbox.game import dealt, events
from bjbox.game.actors import COMPUTER
from bjbox.game.commands import Answer, Bet, Choose, Deal, Hint, Next, PassOver, Quit, TakeBack
from bjbox.game.context import Change, Commands, Context, Moment, Rule, only_for, that_player
from bjbox.game.explaining import with_meanings
from bjbox.game.play import absent, coach, side_bets
from bjbox.game.play.people import seated
from bjbox.game.state.game import Game
from bjbox.game.state.play import Play
from bjbox.game.state.seating import Seating
from bjbox.game.state.tournament import seating_of
from bjbox.game.status import Legal, ShownHand, Status
from bjbox.reasons import Why
from bjbox.record.entries import Entry, Played, PlayerId
from bjbox.settings import fingerprint
from bjbox.strategy.counts import HI_LO
from bjbox.strategy.questions import WhatToPlay

CANNOT_BET = {
    None: Why.NOT_SEATED,
    "no bank": Why.NO_BANK,
    "sitting out": Why.SITTING_OUT,
    "broke": Why.BROKE,
    "ceiling": Why.PAST_THE_CEILING,
}


def show(ctx: Context, status: Status) -> Status:
    table, shuffle_next = ctx.play.table, dealt.shuffle_is_next(ctx.play.table, ctx.settings)
    hidden = coach.hides_count(ctx) or ctx.play.tournament
    shoe = None if shuffle_next and ctx.play.betting else table
    status = dealt.show_shoe(shoe, ctx, status, count=not hidden)
    if table:
        status = with_meanings(table.round, status.with_round(table.round, money=True))
    banks = [each.bank for each in status.players if each.seat]
    while banks and banks[-1] is None:
        banks.pop()
    hands = tuple(_named(ctx, hand) for hand in status.hands)
    status = replace(status, hands=hands, banks=tuple(banks), betting=ctx.play.betting)
    status = replace(status, side_bets=side_bets.offered(ctx))
    turn = None if ctx.play.held else status.hand_in_turn
    slip = bool(turn and turn.total >= 19 and not turn.soft and Action.HIT in status.actions)
    return coach.show(ctx, replace(status, shuffle_next=shuffle_next, confirm_hit=slip))


def without_stale_bets(ctx: Context) -> Game:
    """Bets are asked for again if a setting has changed the rules or the shoe that they are on."""
    stale = ctx.play.ready and ctx.play.bets_for not in (0, _next_round(ctx))
    return ctx.game.with_play(ready=()) if stale else ctx.game


def _next_round(ctx: Context) -> int:
    return fingerprint(ctx.settings.rules, dealt.shuffle_is_next(ctx.play.table, ctx.settings))


def computers_question(ctx: Context) -> WhatToPlay:
    return coach.question(ctx, "basic")


def computers_move(ctx: Context) -> Choose:
    """A computer plays the chart."""
    assert ctx.play.table
    round = ctx.play.table.round
    if advice := ctx.wait_for(computers_question(ctx)):
        return Choose(advice.action)
    # With no chart to be had, it plays as the dealer does, so that the round can go on.
    hits = round.hand.total.points < 17
    wanted = (Action.DECLINE, Action.HIT if hits else Action.STAND, *round.legal)
    return Choose(next(action for action in wanted if action in round.legal))


def _named(ctx: Context, hand: ShownHand) -> ShownHand:
    """A computer is named for its seat: C1, C2."""
    who = ctx.play.dealt_to.get((hand.seat or 1) - 1)
    return replace(hand, player=who, name=ctx.game.name(who) if who else f"C{hand.seat}")


# Between rounds.


def _why_not_bet(ctx: Context, asked: Legal) -> Refused | None:
    if ctx.play.in_round:
        return Why.AFTER_THE_ROUND()
    if asked.player == coach.who_is_asked(ctx):
        return Why.COUNT_FIRST()
    why = CANNOT_BET.get(ctx.seating.states.get(asked.player or COMPUTER))
    return why() if why else None


def _bet(ctx: Context, command: Bet) -> Change:
    who, hands = command.player, command.hands if command.amount else 1
    bet, sides = command.amount * DOLLAR, side_bets.placed(ctx, command)
    play = ctx.play.with_player(who, bet=bet, hands=hands, sides=sides, sitting_out=False)
    play = play.without_bet(who)
    if refusal := seating_of(play, ctx.settings.table).why_not_bet(who, play.player(who)):
        raise refusal
    return deal_if_ready(ctx, play.with_bet_placed(who))


def _why_not_take_back(ctx: Context, asked: Legal) -> Refused | None:
    if ctx.play.in_round:
        return Why.AFTER_THE_ROUND()
    return None if asked.player in ctx.seating.who_is("ready") else Why.NO_BET()


def _take_back(ctx: Context, command: TakeBack) -> Change:
    return Change(ctx.game.with_play(ctx.play.without_bet(command.player)))


def _all_who_have_yet_to_bet(ctx: Context, asked: Legal) -> Refused | None:
    return only_for(ctx, *ctx.seating.who_is("betting"))


def _why_not_deal(ctx: Context, asked: Legal) -> Refused | None:
    if ctx.play.in_round:
        return Why.AFTER_THE_ROUND()
    if coach.who_is_asked(ctx):
        return Why.COUNT_FIRST()
    can_bet = ctx.seating.who_is("betting", "ready")
    return None if can_bet or _only_watching(ctx.seating) else Why.NOBODY_CAN_BET()


def _only_watching(seating: Seating) -> list[PlayerId]:
    """Those who sit out, if nobody else could play and there are computers to watch."""
    others = seating.who_is("no bank", "betting", "ready")
    return seating.who_is("sitting out") if seating.has_computers and not others else []


def _deal(ctx: Context, command: Deal) -> Change:
    again = filter(ctx.seating.can_repeat, ctx.seating.who_is("betting"))
    return deal_if_ready(ctx, reduce(Play.with_bet_placed, again, ctx.play))


def deal_if_ready(ctx: Context, play: Play) -> Change:
    play = replace(play, betting=True, bets_for=_next_round(ctx))
    seating = seating_of(play, ctx.settings.table)
    if seating.who_is("no bank", "betting"):
        return Change(ctx.game.with_play(play))
    round, dealt_to = seating.next_round(ctx.settings.rules)
    present = seating.who_is("ready") or _only_watching(seating)
    watching = tuple(who for who in present if who not in dealt_to.values())
    graded = coach.grade_bet(ctx, play, present, watching)
    steps = Table.deal(play.table, round, ctx.settings.table.cut_card, ctx.shuffle)
    play = replace(
        play.cleared(),
        dealt_to=dealt_to,
        watching=watching,
        true_count=HI_LO.true(steps[0].unseen),
    )
    game = replace(graded.game, play=play, wiped=None)
    return _advance(ctx, game, steps, graded.entries, graded.moments)


# In a round.


def _in_turn(ctx: Context) -> list[PlayerId]:
    return [ctx.play.whose_turn] if ctx.play.whose_turn else []


def _the_player_in_turn(ctx: Context, asked: Legal) -> Refused | None:
    turn = ctx.play.whose_turn
    if turn is None:
        return None
    if asked.player not in (None, turn):
        return Why.NOT_YOUR_TURN()
    return only_for(ctx, turn, why=Why.NOT_YOUR_TURN)


def _why_not_choose(ctx: Context, asked: Legal) -> Refused | None:
    if not (ctx.play.table and ctx.play.in_round and asked.action):
        return Why.ROUND_OVER()
    return ctx.play.table.round.why_not(asked.action)


def _choose(ctx: Context, command: Choose) -> Change:
    game, play = ctx.game, ctx.play
    assert play.table
    if play.whose_turn == COMPUTER:
        # A hit needs no pause of its own, since its card follows.
        pace = 0 if command.action is Action.HIT else ctx.settings.table.pace
        said = [Moment(events.ComputerPlayed(command.action), pace, game)]
        return _advance(ctx, game, play.table.choose(command.action, ctx.shuffle), (), said)
    graded = coach.grade(ctx, command.action)
    if graded.game.play.held:
        return graded
    steps = play.table.choose(command.action, ctx.shuffle)
    # A player who was passed over earlier in this round has come back.
    back = graded.game.play.with_player(play.whose_turn or COMPUTER, sitting_out=False)
    return _advance(ctx, graded.game.with_play(back), steps, graded.entries)


def _pass_over(ctx: Context, command: PassOver) -> Change:
    """No more of their money is staked, and nothing is graded, since the choice was not theirs."""
    who = command.player
    play = replace(ctx.play.with_player(who, sitting_out=True), held=None)
    if not play.in_round:
        return deal_if_ready(ctx, play)
    table, steps = play.table, list[Table]()
    while table and replace(play, table=table).whose_turn == who:
        legal = table.round.legal
        steps += table.choose(
            Action.STAND if Action.STAND in legal else Action.DECLINE, ctx.shuffle
        )
        table = steps[-1]
    return _advance(ctx, ctx.game.with_play(play), steps, ())


def _advance(
    ctx: Context,
    game: Game,
    steps: list[Table],
    entries: Sequence[Entry],
    first: Sequence[Moment] = (),
) -> Change:
    """Go through these steps to the next choice, or to the end of the round, which is then paid."""
    table, unpaid = steps[-1], game.with_play(hinted=False)
    paced = dealt.moments(steps, ctx.settings.table.pace, lambda at: unpaid.with_play(table=at))
    moments, play = (*first, *paced), replace(unpaid.play, table=table)
    if not table.over:
        return Change(game.with_play(play), entries, moments, events.Dealt())
    won = {seat: net for seat, net in nets(table.round).items() if seat in play.dealt_to}
    for seat, who in play.dealt_to.items():
        player = play.player(who)
        play = play.with_player(
            who, bank=(player.bank or 0) + won[seat], net=player.net + won[seat]
        )
    number = game.records.totals.net.steps + bool(won)
    if won:
        banks = {seat: play.player(who).bank or 0 for seat, who in play.dealt_to.items()}
        played = Played(
            number, table.round, play.dealt_to, won, banks, play.true_count, play.mistakes
        )
        entries = (*entries, played)
    else:
        play = replace(play, rounds_watched=play.rounds_watched + 1)
    asked = coach.who_to_ask(ctx, play, number + play.rounds_watched)
    over = dealt.round_over(table.round, sum(won.values()))
    return Change(game.with_play(play, betting=False, asked=asked), entries, moments, over)


COMMANDS: Commands = {
    Bet: Rule(that_player, _why_not_bet, _bet, seated),
    TakeBack: Rule(that_player, _why_not_take_back, _take_back, seated),
    Deal: Rule(_all_who_have_yet_to_bet, _why_not_deal, _deal),
    Choose: Rule(_the_player_in_turn, _why_not_choose, _choose, _in_turn),
    Hint: Rule(_the_player_in_turn, coach.why_not_hint, coach.hint, _in_turn),
    PassOver: Rule(absent.another_at_the_table, absent.why_not_pass_over, _pass_over, seated),
    Answer: Rule(coach.the_player_asked, coach.why_not_answer, coach.answer),
    Quit: Rule(coach.the_player_asked, coach.why_not_skip, coach.go_to_the_bets),
    Next: Rule(coach.the_player_asked, coach.why_not_go_on, coach.go_to_the_bets),
}
