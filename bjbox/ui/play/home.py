"""Which screen Play calls for, and what is shown on the way to it."""

from bjbox.game.commands import Choose, Command
from bjbox.game.play import coach, play
from bjbox.game.play.seating import those
from bjbox.game.state.game import Game, Outcome
from bjbox.game.state.play import COMPUTER
from bjbox.record.entries import Guess, Played
from bjbox.ui import dealing
from bjbox.ui.context import FaceContext
from bjbox.ui.play import betting, endings, results
from bjbox.ui.play.turns import ComputerTurn, Corrected, Turn
from bjbox.ui.players import name_of
from bjbox.ui.screen import Scene, Screen, Transition, View
from bjbox.ui.trainer.numbers import right_answer
from bjbox.ui.widgets import play_word

READING_SECONDS = 2.5


def home(ctx: FaceContext) -> Screen:
    game, table = ctx.game, ctx.settings.table
    if game.play.in_round:
        if play.whose_turn(game) == COMPUTER:
            return ComputerTurn()
        return Corrected() if game.play.held else Turn()
    if coach.wants_count(game, ctx):
        return results.CountCheck() if game.play.missed else results.Result()
    unfunded, to_bet = those(game, table, "no bank"), those(game, table, "betting")
    ready = those(game, table, "ready")
    if not (unfunded or to_bet or ready):
        return betting.GameOver()
    if game.play.table and not game.play.betting:
        return results.Result()
    # Once bets are under way a newcomer waits, or the next bet typed would become their bank.
    if unfunded and not (ready and to_bet):
        return betting.BankEntry(unfunded[0])
    # If all have bet and no cards came, someone has since left: the last bet deals.
    return betting.BetEntry(to_bet[0] if to_bet else ready[-1])


def transition(before: Game, command: Command, outcome: Outcome, ctx: FaceContext) -> Transition:
    guesses = [entry for entry in outcome.entries if isinstance(entry, Guess)]
    if not outcome.steps:
        if guesses and guesses[0].correct:
            return Transition((right_answer(ctx, guesses[0], "", before),))
        return Transition(sound="refused" if outcome.entries else "key")

    def game_at(table: object) -> Game:
        # The banks and the record as they were, until the last card has been shown.
        return before.with_play(
            table=table, dealt_to=ctx.game.play.dealt_to, held=None, hinted=False
        )

    scenes = [_wrong_bet(ctx, guess, before) for guess in guesses if not guess.correct]
    if isinstance(command, Choose) and command.player == COMPUTER:
        scenes += _computers_play(ctx, before, command)
    scenes += dealing.scenes(ctx, outcome.steps, game_at, dealing.both_totals)
    played = outcome.entries[-1] if outcome.entries else None
    if not isinstance(played, Played):
        return Transition(tuple(scenes), sound="card")
    sound = dealing.result_sound(played.round, sum(played.nets.values()))
    if isinstance(home(ctx), betting.GameOver):
        last = Scene(endings.result(ctx, onward=[""]), READING_SECONDS, sound, ctx.game)
        return Transition((*scenes, last))
    for who in those(ctx.game, ctx.settings.table, "broke", "ceiling"):
        if who in played.players.values():
            rows = (betting.why_out(ctx, who), "Can buy in again")
            scenes.append(Scene(View(rows), READING_SECONDS))
    return Transition(tuple(scenes), sound=sound)


def _wrong_bet(ctx: FaceContext, guess: Guess, before: Game) -> Scene:
    rows = (
        f"Ramp says ${guess.right:g}",
        f"{name_of(ctx, before.student, 6)} bet ${guess.given:g}",
    )
    return Scene(View(rows, ("lose",)), READING_SECONDS, "refused", before)


def _computers_play(ctx: FaceContext, before: Game, move: Choose) -> list[Scene]:
    """A hit speaks for itself, since its card follows."""
    assert before.play.table
    round = before.play.table.round
    if move.action == "hit" or round.turn is None:
        return []
    rows = (dealing.hand_row(ctx, round, round.turn), play_word(move.action))
    view = View(rows, ("player",), dealing.both_totals(round, round.turn))
    return [Scene(view, ctx.settings.table.pace, None, before)]
