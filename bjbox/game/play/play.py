"""The way round a game of Play: the bets, the turns, the result, and back."""

from contextlib import suppress

from msgspec.structs import replace

from bjbox.blackjack import Action, Need, Table
from bjbox.blackjack.money import DOLLAR, in_dollars
from bjbox.blackjack.payouts import nets
from bjbox.errors import Refused
from bjbox.game.commands import Answer, Bet, Choose, Command, Deal, Hint, Next, Quit, TakeBack
from bjbox.game.context import Context, SolverDown
from bjbox.game.dealt import show_table
from bjbox.game.play import coach, seating
from bjbox.game.play.seating import those
from bjbox.game.state.game import Game, Outcome
from bjbox.game.state.play import COMPUTER
from bjbox.game.status import Legal, Status, legal, legal_choices
from bjbox.record.entries import Entry, Played, PlayerId
from bjbox.strategy.counts import HI_LO

CANNOT_BET = {
    "no bank": "Buy in first",
    "sitting out": "Sitting out",
    "broke": "Broke: buy in",
    "ceiling": "Past the ceiling",
}


def apply(game: Game, command: Command, ctx: Context) -> Outcome:
    if game.play.in_round:
        return _in_round(game, command, ctx)
    if coach.wants_count(game, ctx):
        return coach.apply(game, command, ctx)
    table = ctx.settings.table
    match command:
        case Next():
            return Outcome(game.with_play(betting=True))
        case TakeBack(who) if who in those(game, table, "ready"):
            return Outcome(game.with_play(ready=tuple(x for x in game.play.ready if x != who)))
        case TakeBack():
            raise Refused("No bet is placed")
        case Bet(who, amount):
            return _deal_if_ready(_bet(game, ctx, who, amount), ctx)
        case Deal() if those(game, table, "betting", "ready"):
            for who in those(game, table, "betting"):
                if seating.can_repeat(game, who, table):
                    game = game.with_play(ready=(*game.play.ready, who))
            return _deal_if_ready(game, ctx)
        case Deal():
            raise Refused("Nobody can bet")
    raise Refused("Round is over")


def show(game: Game, ctx: Context, status: Status) -> Status:
    play, hide_count = game.play, bool(ctx.settings.trainer.ask_count)
    status = show_table(play.table, ctx, status, count=not hide_count, money=True)
    names = [seating.name_at(game, (hand.seat or 1) - 1) for hand in status.hands]
    hands = tuple(replace(hand, name=name) for hand, name in zip(status.hands, names, strict=True))
    status = replace(status, hands=hands, banks=_banks(game, ctx)).allowing(*_legal(game, ctx))
    if is_choosing(game):
        coach.prepare(game, ctx)
    # Exact values would give the count away.
    if play.hinted and not hide_count:
        status = status.with_advice(coach.hint(game, ctx))
    return coach.show(game, ctx, status, values=not hide_count)


def is_choosing(game: Game) -> bool:
    table = game.play.table
    return table is not None and table.round.need in (Need.INSURANCE, Need.PLAY)


def whose_turn(game: Game) -> PlayerId | None:
    """COMPUTER if it is a computer's, and None if nobody has a choice to make."""
    play = game.play
    if play.table is None or not is_choosing(game):
        return None
    return play.dealt_to.get(play.table.round.hand.seat, COMPUTER)


def computer_move(game: Game, ctx: Context) -> Choose:
    """What the computer whose turn it is does: it plays the chart."""
    assert game.play.table
    round = game.play.table.round
    with suppress(SolverDown):
        action = ctx.wait_for(coach.question(game, ctx, "basic")).action
        return Choose(action, COMPUTER)
    # With no chart to be had, it plays as the dealer does, so that the round can go on.
    hits = round.hand.total.points < 17
    wanted = (Action.DECLINE, Action.HIT if hits else Action.STAND, *round.legal)
    return Choose(next(action for action in wanted if action in round.legal), COMPUTER)


def _legal(game: Game, ctx: Context) -> tuple[Legal, ...]:
    play, table = game.play, ctx.settings.table
    if play.table and play.in_round:
        who = whose_turn(game)
        return legal_choices(play.table.round.legal, who) + legal(Hint, player=who) if who else ()
    if coach.wants_count(game, ctx):
        return legal(Next if play.missed else Answer, Quit)
    playing = those(game, table, "betting", "ready")
    allowed = legal(Next, Deal) if playing else legal(Next)
    for who in playing:
        allowed += legal(Bet, player=who)
    for who in those(game, table, "ready"):
        allowed += legal(TakeBack, player=who)
    return allowed


def _banks(game: Game, ctx: Context) -> tuple[float | None, ...]:
    banks = [game.player(who).bank for who in seating.seating(game, ctx.settings.table)]
    while banks and banks[-1] is None:
        banks.pop()
    return tuple(None if bank is None else in_dollars(bank) for bank in banks)


def _bet(game: Game, ctx: Context, who: PlayerId, amount: int) -> Game:
    table = ctx.settings.table
    if who not in seating.people(game, table):
        raise Refused("Not at the table")
    if objection := (
        CANNOT_BET.get(seating.state_of(game, who, table))
        or seating.objection(game, who, amount * DOLLAR, table)
    ):
        raise Refused(objection)
    ready = tuple({*game.play.ready, who})
    return game.with_player(who, bet=amount * DOLLAR).with_play(ready=ready)


def _deal_if_ready(game: Game, ctx: Context) -> Outcome:
    rules, table = ctx.settings.rules, ctx.settings.table
    if those(game, table, "no bank", "betting"):
        return Outcome(game.with_play(betting=True))
    seated, ready = dict(enumerate(seating.seating(game, table))), those(game, table, "ready")
    dealt_to = {seat: who for seat, who in seated.items() if who in ready}
    bets = {
        seat: game.player(who).bet or table.min_bet * DOLLAR
        for seat, who in seated.items()
        if who in (*ready, COMPUTER)
    }
    purses = {seat: seating.purse(game, who, table) for seat, who in dealt_to.items()}
    graded = coach.grade_bet(game, ctx) if game.student in ready else ()
    steps = Table.deal(game.play.table, rules, table.cut_card, bets, purses, ctx.shuffle)
    game = replace(game, wiped=None).with_play(
        betting=False,
        ready=(),
        dealt_to=dealt_to,
        true_count=HI_LO.true(steps[0].unseen),
        mistakes=(),
        count_due=False,
        missed=None,
    )
    return _advance(game, ctx, steps, graded)


def _in_round(game: Game, command: Command, ctx: Context) -> Outcome:
    table, who = game.play.table, whose_turn(game)
    assert table
    if not isinstance(command, Choose | Hint):
        raise Refused("After this round")
    # With no player named it comes from the keypad, which acts for any person but no computer.
    if command.player != who and (command.player is not None or who == COMPUTER):
        raise Refused("Not your turn")
    if isinstance(command, Hint):
        if ctx.answers.solver_is_down:  # Say so, unless the answer came before that.
            ctx.wait_for(coach.question(game, ctx, ctx.settings.advisor.play))
        return Outcome(game.with_play(hinted=True))
    table.round.choose(command.action)  # A refusal need not wait for the solver.
    # The second try at a play that the coach held up is not graded: its answer has been shown.
    decision = None if who == COMPUTER or game.play.held else coach.grade(game, ctx, command.action)
    graded = (decision,) if decision else ()
    if decision and not decision.correct:
        game = game.with_play(mistakes=(*game.play.mistakes, decision))
        if ctx.settings.trainer.coach:
            return Outcome(game.with_play(held=decision, hinted=False), graded)
    return _advance(game, ctx, table.choose(command.action, ctx.shuffle), graded)


def _advance(game: Game, ctx: Context, steps: list[Table], entries: tuple[Entry, ...]) -> Outcome:
    """Go through these steps to the next choice, or to the end of the round, which is then paid."""
    table = steps[-1]
    game = game.with_play(table=table, hinted=False, held=None)
    if not table.over:
        return Outcome(game, entries, tuple(steps))
    play, banks = game.play, {}
    won = {seat: net for seat, net in nets(table.round).items() if seat in play.dealt_to}
    for seat, who in play.dealt_to.items():
        player = game.player(who)
        banks[seat] = (player.bank or 0) + won[seat]
        game = game.with_player(who, bank=banks[seat], net=player.net + won[seat])
    number = game.records.totals.net.steps + 1
    played = Played(number, table.round, play.dealt_to, won, banks, play.true_count, play.mistakes)
    game = game.with_play(betting=False, count_due=coach.count_falls_due(ctx, table, number))
    return Outcome(game, (*entries, played), tuple(steps))
