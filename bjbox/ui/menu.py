"""The menu that can be opened from anywhere."""

from typing import get_args

from bjbox.game.commands import Mode, Switch
from bjbox.presets import PRESETS
from bjbox.ui.advisor.questions import ConfirmNewShoe
from bjbox.ui.context import FaceContext
from bjbox.ui.phones import Phones
from bjbox.ui.picker import Picker, YesOrNo
from bjbox.ui.plan import PlanMenu
from bjbox.ui.players import Players
from bjbox.ui.screen import Offer, Scene, View
from bjbox.ui.settings import SECTIONS, Edit, Presets, preset_offer
from bjbox.ui.side_bets import SideBetsOffered
from bjbox.ui.stats import Stats
from bjbox.ui.widgets import question

GOODBYE = Scene(View(("Shutting down", "Unplug in 20 s")), seconds=60)


class Menu(Picker, frozen=True):
    def items(self, ctx: FaceContext) -> list[Offer]:
        items = [Offer("New shoe", go=ConfirmNewShoe())] if ctx.status.mode == "advisor" else []
        items += [Offer(mode.title(), Switch(mode)) for mode in get_args(Mode) if mode != "lesson"]
        items += [Offer("Stats", go=Stats()), Offer("Settings", go=SettingsMenu())]
        items += [Offer("Shut down", go=ShutDown())] if ctx.can_power_off else []
        items += [Offer("Players", go=Players())]
        items += [Offer("Phones", go=Phones())] if ctx.invitation else []
        return [*items, Offer("Learn", Switch("lesson"))]


class SettingsMenu(Picker, frozen=True):
    def items(self, ctx: FaceContext) -> list[Offer]:
        items = [Offer(section.title(), open=Edit(section)) for section in SECTIONS]
        items += [preset_offer(name) for name in list(PRESETS)[:2]]
        items += [Offer("Other tables", open=Presets()), Offer("Plan bets", open=PlanMenu())]
        return [*items, Offer("Side bets", open=SideBetsOffered())]


class ShutDown(YesOrNo, frozen=True):
    def agreed(self, ctx: FaceContext) -> Offer:
        return Offer("Yes", power_off=ctx.can_power_off)

    def draw(self, ctx: FaceContext) -> View:
        return question(ctx, "Shut down?", "The game is saved")
