"""The trainer: drills for the plays, the count and the bet."""

from bjbox.ui.trainer.counting import Counting, CountingSetup
from bjbox.ui.trainer.flash import ChartCard, IndexCard
from bjbox.ui.trainer.menu import FlashMenu, TrainerMenu
from bjbox.ui.trainer.real_deck import DeckAside, DeckClock, DeckCount, DeckResult, RealDeck
from bjbox.ui.trainer.real_table import RealTable, TableQuiz
from bjbox.ui.trainer.true_count import TrueCount

__all__ = ["TrainerMenu", "TrainerScreens"]

TrainerScreens = (
    TrainerMenu
    | FlashMenu
    | ChartCard
    | IndexCard
    | CountingSetup
    | Counting
    | TrueCount
    | RealDeck
    | DeckClock
    | DeckCount
    | DeckAside
    | DeckResult
    | RealTable
    | TableQuiz
)
