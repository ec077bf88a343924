"""All that the box remembers. Each field is saved under its own name."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.blackjack.cards import Card
from bjbox.choices import Choices
from bjbox.record.entries import Entry
from bjbox.record.memory import Memory
from bjbox.record.tally import Tally
from bjbox.ui.advisor.screens import Advisor, NewShoe
from bjbox.ui.menu import Menu, ShutDown
from bjbox.ui.play.screens import Betting, Corrected, CountCheck, GameOver, NewGame, Result, Turn
from bjbox.ui.quick import Quick
from bjbox.ui.screen import Mode, Screen
from bjbox.ui.settings import Edit, Preset, SettingsMenu
from bjbox.ui.stats import Stats
from bjbox.ui.trainer import TrainerMenu, TrainerScreens

Overlays = Menu | NewGame | NewShoe | ShutDown | Stats | SettingsMenu | Edit | Preset


class State(Struct, frozen=True):
    mode: Mode
    play: Betting | Turn | Corrected | Result | CountCheck | GameOver = Betting()
    quick: Quick = Quick()
    advisor: Advisor = Advisor()
    trainer: TrainerScreens = TrainerMenu()
    overlay: Overlays | None = None
    on_top: tuple[Card, ...] = ()
    """To be laid on top of the next shoe, for a script or a demonstration."""
    choices: Choices = {}
    tally: Tally = Tally()
    memory: Memory = Memory()

    @property
    def beneath(self) -> Screen:
        """The mode's own screen, whatever lies over it."""
        screen: Screen = getattr(self, self.mode)
        return screen

    @property
    def screen(self) -> Screen:
        return self.overlay or self.beneath

    def showing(self, screen: Screen) -> Self:
        if screen.mode is None:
            return replace(self, overlay=screen)
        return replace(self, mode=screen.mode, overlay=None, **{screen.mode: screen})

    def without_record(self) -> Self:
        """The games and the settings, with all that followed from the log forgotten."""
        return type(self)(self.mode, self.play, self.quick, self.advisor, choices=self.choices)

    def after(self, entry: Entry) -> Self:
        return replace(self, tally=self.tally.after(entry), memory=self.memory.after(entry))
