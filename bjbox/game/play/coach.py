"""The coach: grades each play and bet, and asks for the count between rounds."""

from contextlib import suppress

from msgspec.structs import replace

from bjbox.blackjack import Action, Table
from bjbox.blackjack.cards import full_shoe
from bjbox.blackjack.money import DOLLAR
from bjbox.errors import Refused
from bjbox.game.bets import ramp_for
from bjbox.game.commands import Answer, Command, Next, Quit
from bjbox.game.context import Context, SolverDown
from bjbox.game.dealt import count_at
from bjbox.game.grading import count_said, graded
from bjbox.game.play.seating import purse
from bjbox.game.state.drills import RealTable
from bjbox.game.state.game import Game, Outcome
from bjbox.game.status import ShownMistake, Status
from bjbox.game.trainer import numbers
from bjbox.record.entries import FROM_PLAY, Decision, Guess
from bjbox.settings import Settings
from bjbox.strategy.questions import Advice, Spot, Standard, WhatToPlay


def question(game: Game, ctx: Context, standard: Standard) -> WhatToPlay:
    table = game.play.table
    assert table
    rules = table.round.rules
    method = replace(ctx.settings.method(standard, decks=rules.decks), count=count_at(table, ctx))
    return WhatToPlay(rules, Spot.of(table.round), table.unseen, method)


def prepare(game: Game, ctx: Context) -> None:
    """Ask now for what the next command will need, so that it does not have to wait."""
    assert game.play.table
    by_person = game.play.table.round.hand.seat in game.play.dealt_to
    ctx.ask(question(game, ctx, ctx.settings.trainer.grade_by if by_person else "basic"))


def hint(game: Game, ctx: Context) -> Advice | None:
    return ctx.ask(question(game, ctx, ctx.settings.advisor.play)) if game.play.hinted else None


def grade(game: Game, ctx: Context, chosen: Action) -> Decision | None:
    """A play that was hinted, or is exactly best, is right whatever the standard says.

    While the solver is down, plays go ungraded.
    """
    play, settings = game.play, ctx.settings
    assert play.table
    standard, hand = settings.trainer.grade_by, play.table.round.hand
    try:
        asked = question(game, ctx, standard)
        advice = ctx.wait_for(asked)
        hinted = play.hinted and ctx.wait_for(question(game, ctx, settings.advisor.play)).action
    except SolverDown:
        return None
    best = advice.values[chosen] >= advice.values[advice.best] - 1e-12
    if chosen is not advice.action and (best or chosen is hinted):
        standard = "exact" if best else settings.advisor.play
        advice = replace(advice, action=chosen)
    decision = graded("play", standard, asked.spot, advice, chosen)
    count = count_said(asked.method.count, asked.unseen)
    return replace(decision, bet=hand.bet, player=play.dealt_to[hand.seat], count=count)


def grade_bet(game: Game, ctx: Context) -> tuple[Guess, ...]:
    """The student's bet against the ramp, for the shoe that is about to be dealt from."""
    settings, table = ctx.settings, game.play.table
    if not settings.trainer.grade_bets:
        return ()
    rules, cut_card = settings.rules, settings.table.cut_card
    fresh = table is None or table.needs_shuffle(rules, cut_card)
    unseen = table.unseen if table and not fresh else full_shoe(rules.decks)
    count = count_at(None if fresh else table, ctx)
    with suppress(SolverDown):
        asked = numbers.bet(ctx, ctx.wait_for, rules, count, unseen, by_eye=True)
        assert asked
        # Nobody who is dealt in can bet less than the minimum, or more than they have.
        least, most = settings.table.min_bet, purse(game, game.student, settings.table) // DOLLAR
        asked = replace(asked, accepted=tuple(min(max(bet, least), most) for bet in asked.accepted))
        return (asked.marked("bets", (game.player(game.student).bet or 0) / DOLLAR, game.student),)
    return ()


def count_falls_due(ctx: Context, table: Table, round_number: int) -> bool:
    """Not once a shoe has run dry, as the count of its reshuffled discards means nothing."""
    every = ctx.settings.trainer.ask_count
    return bool(every) and round_number % every == 0 and not table.shoe.last_round


def wants_count(game: Game, ctx: Context) -> bool:
    return game.play.count_due and bool(ctx.settings.trainer.ask_count)


def hides_count_of(entry: Decision | Guess, game: Game, settings: Settings) -> bool:
    """A mistake on record may come from the very shoe whose count is about to be asked for."""
    if entry.source == "real table":
        return isinstance(game.drill, RealTable)
    return entry.source in FROM_PLAY and bool(settings.trainer.ask_count)


def count_question(game: Game, ctx: Context) -> numbers.Number:
    assert game.play.table
    return numbers.running_count(count_at(game.play.table, ctx), game.play.table.unseen)


def apply(game: Game, command: Command, ctx: Context) -> Outcome:
    """The count comes before the bets, which depend on it."""
    onward = game.with_play(count_due=False, missed=None, betting=True)
    match command:
        case Answer(number) if not game.play.missed:
            guess = count_question(game, ctx).marked("coach", number, game.student)
            return Outcome(onward if guess.correct else game.with_play(missed=guess), (guess,))
        case Next() if game.play.missed:
            return Outcome(onward)
        case Quit():
            return Outcome(onward)
    raise Refused("Count comes 1st")


def show(game: Game, ctx: Context, status: Status, *, values: bool) -> Status:
    play = game.play
    if ctx.settings.trainer.grade_bets:  # so that the deal does not have to wait for it
        ramp_for(ctx, ctx.ask_in_background, ctx.settings.rules, count_at(None, ctx))
    if play.held:
        correction = ShownMistake.of(play.held)
        if values and (advice := ctx.ask(question(game, ctx, play.held.standard))):
            correction = replace(correction, values=advice.values)
        # The count may be asked for later, so it is not given away here.
        return replace(status, correction=correction if values else replace(correction, count=""))
    if wants_count(game, ctx):
        return count_question(game, ctx).show(status, play.missed)
    return status
