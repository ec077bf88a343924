"""Choosing a drill."""

from typing import ClassVar, get_args

from bjbox.frame import Key
from bjbox.ui.context import Context
from bjbox.ui.menu import Menu
from bjbox.ui.picker import Picker
from bjbox.ui.screen import Mode, Screen, Step
from bjbox.ui.settings import Edit
from bjbox.ui.trainer.counting import CountingSetup
from bjbox.ui.trainer.drill import Drill
from bjbox.ui.trainer.flash import ChartCard, IndexCard
from bjbox.ui.trainer.hands import Pack
from bjbox.ui.trainer.real_deck import RealDeck
from bjbox.ui.trainer.real_table import RealTable
from bjbox.ui.trainer.true_count import TrueCount


class DrillPicker(Picker, frozen=True):
    mode: ClassVar[Mode] = "trainer"

    def press(self, key: Key, ctx: Context) -> Step:
        step = super().press(key, ctx)
        return step.screen.begin(ctx) if isinstance(step.screen, Drill) else step


class TrainerMenu(DrillPicker, frozen=True):
    def items(self, ctx: Context) -> dict[str, Screen]:
        drills: dict[tuple[str, str], Screen] = {
            ("Flash", "Flash cards"): FlashMenu(),
            ("Index", "Index plays"): IndexCard(),
            ("Count", "Counting"): CountingSetup(),
            ("True count", "True count"): TrueCount(),
            ("Deck", "Real deck"): RealDeck(),
            ("Real table", "Real table"): RealTable(),
            ("Coach", "Coach"): Edit("trainer"),
        }
        return {names[ctx.tall]: screen for names, screen in drills.items()}

    def back(self, ctx: Context) -> Screen:
        return Menu()


class FlashMenu(DrillPicker, frozen=True):
    def items(self, ctx: Context) -> dict[str, Screen]:
        return {pack.title(): ChartCard(pack=pack) for pack in get_args(Pack)}

    def back(self, ctx: Context) -> Screen:
        return TrainerMenu()
