"""The test: whole shoes at a private table, with every bet, play and count graded in silence.

The drill holds a `Play` of its own, and Play's own commands are run on it, in a context made for
that table. Of what they log, only the graded answers are kept, so the rounds reach no history and
no bank. The test also keeps the settings that it began with, so nobody's change disturbs it.
"""

import dataclasses
from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from bjbox.blackjack.money import DOLLAR
from bjbox.game import events
from bjbox.game.actors import A_COMPUTER, COMPUTER
from bjbox.game.commands import Answer, Bet, Choose, Command, Deal, Quit
from bjbox.game.context import Change, Commands, Context, Moment, Rule
from bjbox.game.dealt import shuffle_is_next
from bjbox.game.play import people, play
from bjbox.game.state.drills import ExamDrill
from bjbox.game.state.game import Game
from bjbox.game.state.play import Play, Player
from bjbox.game.status import ShownDrill, ShownTray, Status
from bjbox.game.trainer import marking
from bjbox.game.trainer.steps import becomes, drill_of, leave, scored, step, timed
from bjbox.reasons import Why
from bjbox.record.entries import Decision, Entry, Guess
from bjbox.settings import Settings, TableSettings, TrainerSettings

ASKS_COUNT = 0.2
"""The share of rounds after which the count is asked. It is always asked at the end of a shoe."""
ENDLESS = 10**9
"""The table's credit and ceiling, so that luck cannot end a test or cut a bet short."""
UNITS_OF_CHIPS = 200
COACH = TrainerSettings(grade_by="indices", ask_count=1, grade_bets=True)
"""It grades everything, says nothing, and hides the count."""


def start(ctx: Context, _: object = None) -> ExamDrill:
    settings, who = _with_a_private_table(ctx.settings), ctx.student
    chips = max(settings.advisor.bankroll, UNITS_OF_CHIPS * settings.advisor.unit)
    table = Play({who: Player(bank=chips * DOLLAR)}, betting=True)
    order = (*[COMPUTER] * settings.trainer.test_computers, who)
    return ExamDrill(settings, replace(table, order=order), ctx.random.getrandbits(63))


def commands(ctx: Context, drill: ExamDrill) -> Commands:
    if drill.over:
        return {}
    table = _at_the_table(ctx, drill)
    moves = {kind: _as_in_play(table, kind) for kind in (Bet, Deal, Choose, Answer)}
    return {**moves, Quit: step(_give_up)}


def show(ctx: Context, drill: ExamDrill, status: Status) -> Status:
    table = _at_the_table(ctx, drill)
    seats = tuple(each for each in people.shown(table) if each.seat)
    dealt = play.show(table, replace(status, players=seats))
    shoes, decks = drill.settings.trainer.test_shoes, drill.settings.rules.decks
    # As at a real table, a round's cards go into the tray when it is over.
    in_play = sum(len(hand.cards) for hand in (*dealt.hands, dealt.dealer) if hand)
    discards = (dealt.cards_seen or 0) - in_play * drill.play.in_round
    new_shoe = dealt.shuffle_next and not drill.play.asked
    shown = ShownDrill(
        "test",
        "report" if drill.over else "playing",
        progress=(min(shoes, max(1, drill.shoe + new_shoe)), shoes),
        starts_at=drill.settings.count.start(decks),
        tray=ShownTray(0 if new_shoe else max(0, discards), decks),
        seats=seats,
        report=marking.report(ctx, drill) if drill.over else None,
    )
    if drill.shoe == shoes:
        marking.perfect_win(ctx.ask_in_background, drill.settings)  # The report will need it.
    return replace(dealt, players=status.players, drill=shown)


def _with_a_private_table(settings: Settings) -> Settings:
    table = TableSettings(
        cut_card=settings.table.cut_card,
        min_bet=settings.table.min_bet,
        max_bet=settings.table.max_bet,
        computers=settings.trainer.test_computers,
    )
    return replace(settings, table=table, set_aside=None)


def _at_the_table(ctx: Context, drill: ExamDrill) -> Context:
    pace = ctx.settings.table.pace
    table = replace(drill.settings.table, credit=ENDLESS, ceiling=ENDLESS, pace=pace)
    return dataclasses.replace(
        ctx,
        game=Game("play", ctx.student, ctx.game.names, drill.play),
        settings=replace(drill.settings, table=table, trainer=COACH),
    )


def _move(ctx: Context, command: Command) -> Change:
    """The student's bet, play or count, and then all that the computers do before the next."""
    if ctx.answers.solver_is_down:
        raise Why.SOLVER_DOWN()  # Play goes on ungraded, but a test must not.
    before: ExamDrill = drill_of(ctx)
    table = _at_the_table(ctx, before)
    # A command that waits for the solver is run again, and must then deal the same cards.
    table.random = Random(before.seed)
    change = play.COMMANDS[type(command)].does(table, command)
    drill = replace(before, seed=table.random.getrandbits(63))
    if change.game.play.table is not before.play.table and not before.play.in_round:
        new_shoe = before.play.table is None or shuffle_is_next(before.play.table, table.settings)
        drill = replace(drill, rounds=drill.rounds + 1, shoe=drill.shoe + new_shoe)
    answers = []
    for entry in change.entries:
        if isinstance(entry, Decision | Guess):
            answer, drill = marking.marked(table, drill, timed(ctx, entry))
            answers.append(answer)
    if isinstance(command, Answer):
        change = Change(change.game.with_play(asked=None, missed=None, betting=True))
    change = _after_the_computers(table, change)
    ctx.on_top = table.on_top
    drill = replace(drill, play=_asking_now_and_then(table, change.game.play))
    moments = [
        moment._replace(game=becomes(ctx, replace(drill, play=moment.game.play)).game)
        for moment in change.moments
        if not isinstance(moment.event, events.Graded)
    ]
    drill = scored(ctx, drill, *answers)
    last_shoe = drill.shoe == drill.settings.trainer.test_shoes
    done = last_shoe and shuffle_is_next(drill.play.table, table.settings) and not drill.play.asked
    return _stored(ctx, replace(drill, over=done, finished=done), answers)._replace(
        moments=moments, event=change.event
    )


def _after_the_computers(table: Context, change: Change) -> Change:
    moments = list(change.moments)
    while change.game.play.whose_turn == COMPUTER:
        moments.append(Moment(events.Dealt(), table.settings.table.pace, change.game))
        turn = dataclasses.replace(table, game=change.game, actor=A_COMPUTER)
        change = play.COMMANDS[Choose].does(turn, play.computers_move(turn))
        moments += change.moments
    return change._replace(moments=moments)


def _asking_now_and_then(table: Context, after: Play) -> Play:
    asks = shuffle_is_next(after.table, table.settings) or table.random.random() < ASKS_COUNT
    return after if asks else replace(after, asked=None)


def _stored(ctx: Context, drill: ExamDrill, answers: Sequence[Entry] = ()) -> Change:
    result = [marking.result(ctx, drill)] if drill.over else []
    return Change(ctx.game.with_drill(ctx.student, drill), [*answers, *result])


def _give_up(ctx: Context, drill: ExamDrill, command: Quit) -> Change:
    """There is a report on whatever was played, but no pass."""
    if not drill.rounds:
        return leave(ctx, drill, command)
    return _stored(ctx, replace(drill, over=True, play=replace(drill.play, asked=None)))


def _as_in_play(table: Context, kind: type[Command]) -> Rule:
    rule = play.COMMANDS[kind]
    return Rule(
        lambda ctx, asked: rule.who(table, asked),
        lambda ctx, asked: rule.when(table, asked),
        _move,
        lambda ctx: rule.for_each(table),
    )
