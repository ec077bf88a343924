"""The shape that every menu shares."""

from abc import abstractmethod

from msgspec.structs import replace

from bjbox.errors import Refused
from bjbox.frame import Key
from bjbox.ui.context import Context
from bjbox.ui.screen import Screen, Step, View
from bjbox.ui.widgets import flow


class Picker(Screen, frozen=True):
    """A numbered list. A digit picks from any page, # turns the page and C goes back."""

    page: int = 0

    @abstractmethod
    def items(self, ctx: Context) -> dict[str, Screen]: ...

    @abstractmethod
    def back(self, ctx: Context) -> Screen: ...

    def press(self, key: Key, ctx: Context) -> Step:
        screens = {str(digit): to for digit, to in enumerate(self.items(ctx).values(), start=1)}
        if key in screens:
            return Step(screens[key])
        if key == "C":
            return Step(self.back(ctx))
        if key == "#":
            return Step(replace(self, page=(self.page + 1) % len(self._pages(ctx))))
        raise Refused(f"Pick 1 to {len(screens)}")

    def draw(self, ctx: Context) -> View:
        pages = self._pages(ctx)
        keys = self._labels(ctx) | {"C": "Back"} | ({"#": "More"} if len(pages) > 1 else {})
        return View(tuple(pages[self.page % len(pages)]), keys, prompt="#=more  C=back")

    def _labels(self, ctx: Context) -> dict[Key, str]:
        return {str(digit): name for digit, name in enumerate(self.items(ctx), start=1)}

    def _pages(self, ctx: Context) -> list[list[str]]:
        words = [f"{digit}={name}" for digit, name in self._labels(ctx).items()]
        return flow(ctx, words, "#=more", "C=back")
