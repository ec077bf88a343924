"""Which screen the trainer calls for."""

from bjbox.ui.context import FaceContext
from bjbox.ui.screen import Screen
from bjbox.ui.trainer import counting, flash, real_cards
from bjbox.ui.trainer.menu import TrainerMenu
from bjbox.ui.trainer.numbers import Quiz


class TrueCount(Quiz, frozen=True):
    pass


def home(ctx: FaceContext) -> Screen:
    drill = ctx.status.drill
    if drill is None:
        return TrainerMenu()
    match drill.name:
        case "flash" | "index":
            return flash.FlashCards()
        case "counting":
            return counting.CountingSetup() if drill.stage == "ready" else counting.Counting()
        case "true count":
            return TrueCount()
        case "real deck":
            return real_cards.DECK_STAGES[drill.stage]()
        case "real table":
            return real_cards.TableQuiz() if drill.stage == "asking" else real_cards.TableCards()
