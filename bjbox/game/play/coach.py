"""The coach: gives hints, grades each play and bet, and asks for the count between rounds."""

from collections.abc import Collection

from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.blackjack.cards import full_shoe
from bjbox.blackjack.money import DOLLAR
from bjbox.errors import Refused
from bjbox.game import numbers
from bjbox.game.commands import Answer, Command, Hint
from bjbox.game.context import Change, Context, Moment, only_for
from bjbox.game.dealt import count_at, shuffle_is_next, what_to_play
from bjbox.game.events import Graded
from bjbox.game.explaining import with_hint
from bjbox.game.grades import ShownAnswer
from bjbox.game.grading import count_said, graded
from bjbox.game.state.play import Play
from bjbox.game.state.seating import Seating
from bjbox.game.status import Legal, Status
from bjbox.reasons import Why
from bjbox.record.entries import Decision, PlayerId
from bjbox.strategy.bets import Wager
from bjbox.strategy.questions import Standard, WhatByEye, WhatToPlay

WRONG_BET_SECONDS = 2.5


def hides_count(ctx: Context) -> bool:
    """The coach will ask for it, so nothing may give it away. Exact values would."""
    return bool(ctx.settings.trainer.ask_count)


def show(ctx: Context, status: Status) -> Status:
    play, settings, turn = ctx.play, ctx.settings, ctx.play.whose_turn
    # What the next command will need is asked for now, so that it does not have to wait.
    if turn is not None and not status.paused:
        ctx.ask(question(ctx, settings.trainer.grade_by if turn else "basic"))
    if settings.trainer.grade_bets:
        settings.ramp(ctx.ask_in_background, settings.rules, settings.count)
    if play.hinted and ctx.may_see(turn):
        status = with_hint(ctx, question(ctx, settings.advisor.play), status)
        status = replace(status, values={}, reason="") if hides_count(ctx) else status
    if play.held and ctx.may_see(turn):
        correction = ShownAnswer.of(play.held)
        if hides_count(ctx):
            correction = correction.without_count()
        elif advice := ctx.ask(question(ctx, play.held.standard)):
            correction = replace(correction, values=advice.values)
        status = replace(status, correction=correction)
    asked = who_is_asked(ctx)
    return _count(ctx).show(status, play.missed) if asked and ctx.may_see(asked) else status


def question(ctx: Context, standard: Standard) -> WhatToPlay:
    table = ctx.play.table
    assert table
    return what_to_play(table, ctx, standard)


def why_not_hint(ctx: Context, asked: Legal) -> Refused | None:
    if not ctx.play.in_round:
        return Why.ROUND_OVER()
    if ctx.answers.solver_is_down and not ctx.answers.get(question(ctx, ctx.settings.advisor.play)):
        return Why.SOLVER_DOWN()
    return None


def hint(ctx: Context, command: Hint) -> Change:
    return Change(ctx.game.with_play(hinted=True))


def grade(ctx: Context, chosen: Action) -> Change:
    """A wrong play is held up, if the coach is on, so that it can be made again.

    It is logged with the second try, which is not graded but settles what the mistake cost.
    """
    play = ctx.play
    if play.tournament:  # The right play there depends on the others' chips, which no chart knows.
        return Change(ctx.game)
    decision, onward = _decision(ctx, chosen), ctx.game.with_play(held=None)
    if play.held in play.mistakes:  # Version 0.2.0 logged it at once, and then saved this game.
        return Change(onward)
    if play.held:
        unpriced = play.held.cost * (chosen is not play.held.right)
        decision = replace(play.held, second_cost=decision.cost if decision else unpriced)
    if decision is None or decision.correct:
        return Change(onward, [decision] if decision else [])
    if ctx.settings.trainer.coach and not play.held:
        said = Graded(ShownAnswer.of(decision).without_count())
        return Change(ctx.game.with_play(held=decision, hinted=False), event=said)
    return Change(onward.with_play(mistakes=(*play.mistakes, decision)), [decision])


def _decision(ctx: Context, chosen: Action) -> Decision | None:
    """While the solver is down, plays go ungraded."""
    play = ctx.play
    assert play.table
    standard = play.held.standard if play.held else ctx.settings.trainer.grade_by
    asked = question(ctx, standard)
    if (advice := ctx.wait_for(asked)) is None:
        return None
    decision = graded("play", standard, asked.spot, advice, chosen)
    if not decision.correct and _is_excused(ctx, asked, chosen):
        decision = replace(decision, right=chosen, cost=0)
    elif not decision.correct and (chart := ctx.wait_for(question(ctx, "basic"))):
        decision = replace(decision, off_chart=chart.action is not advice.action)
    count = count_said(asked.method.count, asked.unseen)
    return replace(decision, bet=play.table.round.hand.bet, player=play.whose_turn, count=count)


def _is_excused(ctx: Context, asked: WhatToPlay, chosen: Action) -> bool:
    """The box hinted this play, or it is the indices' play for a fair guess at the decks left."""
    if ctx.play.hinted:
        hinted = ctx.wait_for(question(ctx, ctx.settings.advisor.play))
        if hinted is None or hinted.action is chosen:
            return True
    return asked.method.standard == "indices" and chosen in (ctx.wait_for(WhatByEye(asked)) or ())


def _pupil(ctx: Context, playing: Collection[PlayerId]) -> PlayerId:
    """Of the people in a round, the one who is practising, or else the first."""
    return ctx.game.student if ctx.game.student in playing else next(iter(playing))


def grade_bet(
    ctx: Context, play: Play, present: list[PlayerId], watching: Collection[PlayerId]
) -> Change:
    """The pupil's bet against the ramp, for the shoe that is about to be dealt from."""
    if play.tournament or not ctx.settings.trainer.grade_bets:
        return Change(ctx.game)
    settings, table, who = ctx.settings, play.table, _pupil(ctx, present)
    table = None if shuffle_is_next(table, settings) else table
    unseen, count = table.unseen if table else full_shoe(settings.rules.decks), count_at(table, ctx)
    asked = numbers.bet(ctx, ctx.wait_for, settings.rules, count, unseen, by_eye=True)
    if asked is None:
        return Change(ctx.game)
    player, seating = play.player(who), Seating(play, settings.table)
    given = Wager(0) if who in watching else Wager((player.bet or 0) // DOLLAR, player.hands)
    right = [seating.nearest_bet(who, wager) for wager in asked.wagers]
    guess = replace(
        asked.marked("bets", given.amount, who),
        right=right[0].amount,
        correct=given in right,
        given_hands=given.hands,
        right_hands=right[0].hands,
    )
    working = right[0].written("$") if right[0].amount else "sit out"
    wrong = Graded(replace(ShownAnswer.of(guess, working), count=""))
    moments = [] if guess.correct else [Moment(wrong, WRONG_BET_SECONDS, ctx.game.with_play(play))]
    return Change(ctx.game, [guess], moments)


# The question between rounds. It comes before that player's bet, which depends on the count.


def who_to_ask(ctx: Context, play: Play, round_number: int) -> PlayerId | None:
    """Nobody once a shoe has run dry, as the count of its reshuffled discards means nothing."""
    assert play.table
    every = 0 if play.tournament else ctx.settings.trainer.ask_count
    due = every and round_number % every == 0 and not play.table.shoe.last_round
    return _pupil(ctx, [*play.dealt_to.values(), *play.watching]) if due else None


def who_is_asked(ctx: Context) -> PlayerId | None:
    """The question lapses if its player leaves or sits out, so that it holds nobody up."""
    asked = ctx.play.asked if ctx.settings.trainer.ask_count else None
    return None if ctx.seating.states.get(asked or 0) in (None, "sitting out") else asked


def the_player_asked(ctx: Context, asked: Legal) -> Refused | None:
    who = who_is_asked(ctx)
    return only_for(ctx, who) if who else None


def why_not_answer(ctx: Context, asked: Legal) -> Refused | None:
    return why_not_skip(ctx, asked) or (Why.GO_ON_FIRST() if ctx.play.missed else None)


def why_not_skip(ctx: Context, asked: Legal) -> Refused | None:
    return None if who_is_asked(ctx) else Why.NOT_NOW()


def why_not_go_on(ctx: Context, asked: Legal) -> Refused | None:
    if ctx.play.in_round:
        return Why.AFTER_THE_ROUND()
    return Why.COUNT_FIRST() if who_is_asked(ctx) and not ctx.play.missed else None


def answer(ctx: Context, command: Answer) -> Change:
    assert ctx.play.asked
    onward = go_to_the_bets(ctx, command).game
    count = _count(ctx)
    guess = count.marked("coach", command.number, ctx.play.asked)
    after = onward if guess.correct else ctx.game.with_play(missed=guess)
    return count.change(guess, ctx.game, after)


def go_to_the_bets(ctx: Context, command: Command) -> Change:
    return Change(ctx.game.with_play(asked=None, missed=None, betting=True))


def _count(ctx: Context) -> numbers.Number:
    assert ctx.play.table
    return numbers.running_count(count_at(ctx.play.table, ctx), ctx.play.table.unseen)
