"""What a screen is: a value that answers a key with the next screen, and draws itself."""

from abc import abstractmethod
from typing import TYPE_CHECKING, ClassVar, Literal

from msgspec import Struct

from bjbox.choices import Value
from bjbox.frame import Key, Led, Sound
from bjbox.record.entries import Entry
from bjbox.ui.facts import Facts

if TYPE_CHECKING:
    from bjbox.ui.context import Context

Mode = Literal["play", "quick", "advisor", "trainer"]


class View(Struct, frozen=True):
    rows: tuple[str, ...]
    keys: dict[Key, str] = {}
    """What each key does here, for a keypad whose labels can change."""
    leds: tuple[Led, ...] = ()
    digits: str = "    "
    prompt: str | None = None
    """Shown under a refusal, in place of the second row."""


class Scene(Struct, frozen=True):
    """A moment on the way to the next screen, such as a dealer's card. Keys are ignored."""

    view: View
    seconds: float
    sound: Sound | None = None
    facts: Facts | None = None
    """The table as it then stood, so that no remote screen runs ahead of the LCD."""


class Step(Struct, frozen=True):
    """All that follows from one key. Only `screen`, `entries` and `choose` are saved."""

    screen: "Screen"
    scenes: tuple[Scene, ...] = ()
    entries: tuple[Entry, ...] = ()
    choose: dict[str, Value] = {}
    """Settings to change."""
    notice: str | None = None
    sound: Sound = "key"
    guard: bool = False
    """Ignore keys for the screen's first moment, so that a double press cannot bet money."""
    power_off: bool = False


class Screen(Struct, frozen=True, tag=True):
    """Screens are saved as they are, so their names and fields are part of the stored format."""

    mode: ClassVar[Mode | None] = None
    """Each mode keeps its own screen. One with no mode, such as the menu, lies over them."""
    holds: ClassVar[str] = ""
    """The keys that can be held here, besides #."""

    @abstractmethod
    def press(self, key: Key, ctx: "Context") -> Step:
        """Raises Refused, with a reason that fits the LCD, for a key that changes nothing."""

    @abstractmethod
    def draw(self, ctx: "Context") -> View: ...

    def facts(self, ctx: "Context") -> Facts:
        return Facts()
