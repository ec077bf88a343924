"""The menu that holding # opens from anywhere."""

from bjbox.frame import Key
from bjbox.ui.advisor.screens import NewShoe
from bjbox.ui.context import Context
from bjbox.ui.picker import Picker
from bjbox.ui.screen import Scene, Screen, Step, View
from bjbox.ui.settings import SettingsMenu
from bjbox.ui.stats import Stats
from bjbox.ui.widgets import agrees, question

SHUTDOWN_SECONDS = 60


class Menu(Picker, frozen=True):
    def items(self, ctx: Context) -> dict[str, Screen]:
        state = ctx.state
        items: dict[str, Screen] = {"New shoe": NewShoe()} if state.mode == "advisor" else {}
        items |= {"Play": state.play, "Quick": state.quick, "Advisor": state.advisor}
        items |= {"Trainer": state.trainer, "Stats": Stats(), "Settings": SettingsMenu()}
        return items | ({"Shut down": ShutDown()} if ctx.can_power_off else {})

    def back(self, ctx: Context) -> Screen:
        return ctx.state.beneath


class ShutDown(Screen, frozen=True):
    def press(self, key: Key, ctx: Context) -> Step:
        if not (agrees(key) and ctx.can_power_off):
            return Step(ctx.state.beneath)
        goodbye = Scene(View(("Shutting down", "Unplug in 20 s")), SHUTDOWN_SECONDS)
        return Step(ctx.state.beneath, (goodbye,), power_off=True)

    def draw(self, ctx: Context) -> View:
        return question(ctx, "Shut down?", "The game is saved")
