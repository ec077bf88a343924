"""Which screen the trainer calls for, and what is shown on the way to it."""

from bjbox.game.commands import Command, NewShoe, Start, Undo
from bjbox.game.state import drills
from bjbox.game.state.game import Game, Outcome
from bjbox.game.trainer.counting import part_shoe_number
from bjbox.record.entries import Decision, Guess
from bjbox.ui.advisor.screens import undid
from bjbox.ui.context import FaceContext
from bjbox.ui.screen import Scene, Screen, Transition, View
from bjbox.ui.trainer import counting, flash, real_cards
from bjbox.ui.trainer.menu import TrainerMenu
from bjbox.ui.trainer.numbers import Quiz, right_answer

TITLE_SECONDS = 2.0


class TrueCount(Quiz, frozen=True):
    pass


def home(ctx: FaceContext) -> Screen:
    match ctx.game.drill:
        case drills.Flash():
            return flash.FlashCards()
        case drills.Counting(cards):
            return counting.Counting() if cards else counting.CountingSetup()
        case drills.TrueCount():
            return TrueCount()
        case drills.RealDeck(stage):
            return real_cards.DECK_STAGES[stage]()
        case drills.RealTable(asking=asking):
            return real_cards.TableQuiz() if asking else real_cards.RealTable()
    return TrainerMenu()


def transition(before: Game, command: Command, outcome: Outcome, ctx: FaceContext) -> Transition:
    entry, was = next(iter(outcome.entries), None), before.drill
    match command, entry:
        case Start(), _ if rows := _title(ctx, command):
            view = View((rows[0], "", *rows[1:]) if ctx.tall else rows[1:])
            return Transition((Scene(view, TITLE_SECONDS, "key"),), sound="card")
        case _, (Decision(correct=False) | Guess(correct=False)):
            return Transition(sound="lose")
        case _, Decision() as decision:
            return Transition((flash.right(ctx, decision, before),), sound="card")
        case _, Guess() if isinstance(was, drills.RealDeck):
            return Transition(sound="win")
        case _, Guess() as guess:
            number = isinstance(was, drills.TrueCount) and part_shoe_number(was, ctx, ctx.ask)
            return Transition((right_answer(ctx, guess, number.working if number else "", before),))
        case Undo(), _ if isinstance(was, drills.RealTable) and was.shoe:
            return Transition(notice=undid(was.shoe))
    return Transition(sound="shuffle" if isinstance(command, NewShoe) else "key")


def _title(ctx: FaceContext, start: Start) -> tuple[str, ...]:
    """The drill's name, and then two rows on what it asks."""
    count = ctx.settings.count
    match start.drill:
        case "flash":
            return "Flash cards", "Pick the play by", "the basic chart"
        case "index":
            whose = ctx.row(f"{count.title} indices", f"{count.title} index")
            return "Index plays", whose, "RC=running count" if count.by_running else "TC=true count"
        case "true count" if count.by_running:
            return "Count and bet", "Pick the bet", "RC=running count"
        case "true count":
            return "True count and bet", "RC=running count", "TC=RC/decks left"
    return ()
