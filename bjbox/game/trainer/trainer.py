"""Starts and ends the drills, and gives each its commands."""

from msgspec.structs import replace

from bjbox.errors import Refused
from bjbox.game.commands import Command, Quit, Start
from bjbox.game.context import Context
from bjbox.game.state.drills import Counting, Drill, Flash, RealDeck, RealTable, TrueCount
from bjbox.game.state.game import Game, Outcome
from bjbox.game.status import Status, legal
from bjbox.game.trainer import counting, flash, real_cards


def apply(game: Game, command: Command, ctx: Context) -> Outcome:
    drill = game.drill
    if isinstance(command, Start):
        return Outcome(replace(game, drill=_started(game, command, ctx)))
    # At a real table, Quit first skips the questions.
    if isinstance(command, Quit) and drill and not (isinstance(drill, RealTable) and drill.asking):
        return Outcome(replace(game, drill=None))
    match drill:
        case Flash():
            after, entry = flash.apply(drill, command, game, ctx)
            return Outcome(replace(game, drill=after), (entry,) if entry else ())
        case Counting():
            drill, guess = counting.apply_counting(drill, command, game.student, ctx)
        case TrueCount():
            drill, guess = counting.apply_true_count(drill, command, game.student, ctx)
        case RealDeck():
            drill, guess = real_cards.apply_deck(drill, command, game.student, ctx)
        case RealTable():
            drill, guess = real_cards.apply_table(drill, command, game.student, ctx)
        case None:
            raise Refused("Pick a drill")
    return Outcome(replace(game, drill=drill), (guess,) if guess else ())


def show(game: Game, ctx: Context, status: Status) -> Status:
    """No drill shows the count, the cards left or a value before its question is answered."""
    status = replace(status, rules=ctx.settings.rules, count=ctx.settings.count.title)
    status = status.allowing(*legal(Start))
    match game.drill:
        case Flash() as drill:
            return flash.show(drill, game, ctx, status)
        case Counting() as drill:
            return counting.show_counting(drill, ctx, status)
        case TrueCount() as drill:
            return counting.show_true_count(drill, ctx, status)
        case RealDeck() as drill:
            return real_cards.show_deck(drill, ctx, status)
        case RealTable() as drill:
            return real_cards.show_table(drill, ctx, status)
    return status


def _started(game: Game, start: Start, ctx: Context) -> Drill:
    match start.drill:
        case "flash":
            return flash.started(Flash("flash", start.pack), game, ctx)
        case "index":
            return flash.started(Flash("index"), game, ctx)
        case "counting":
            return Counting()
        case "true count":
            return counting.part_shoe(ctx)
        case "real deck":
            return RealDeck()
        case "real table":
            return RealTable()
