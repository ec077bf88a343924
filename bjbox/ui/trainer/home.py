"""Which screen the trainer calls for."""

from bjbox.ui.context import FaceContext
from bjbox.ui.screen import Screen
from bjbox.ui.trainer import counting, course, exam, flash, real_cards
from bjbox.ui.trainer.menu import TrainerMenu


def home(ctx: FaceContext) -> Screen:
    drill = ctx.status.drill
    if drill is None:
        return TrainerMenu()
    match drill.name:
        case "flash" | "index":
            return flash.FlashCards()
        case "counting":
            return counting.CountingSetup() if drill.stage == "ready" else counting.Counting()
        case "tags" if drill.stage == "ready":
            return course.TagLesson()
        case "true count" | "ramp" | "tags" | "decks":
            return course.NumberDrill()
        case "test":
            return exam.home(ctx)
        case "real deck":
            return real_cards.DECK_STAGES[drill.stage]()
        case "real table":
            return real_cards.TableQuiz() if drill.stage == "asking" else real_cards.TableCards()
