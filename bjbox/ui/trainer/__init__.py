"""The trainer."""

from typing import ClassVar

from bjbox.ui.context import Context
from bjbox.ui.picker import Picker
from bjbox.ui.screen import Mode, Screen


class TrainerMenu(Picker, frozen=True):
    mode: ClassVar[Mode] = "trainer"

    def items(self, ctx: Context) -> dict[str, Screen]:
        return {"Play": ctx.state.play}

    def back(self, ctx: Context) -> Screen:
        return ctx.state.play


TrainerScreens = TrainerMenu
