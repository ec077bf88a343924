"""What a screen is: a value that says what its keys would do, and draws itself."""

from abc import abstractmethod

from msgspec import Struct

from bjbox.frame import Led, Sound
from bjbox.game.commands import Command
from bjbox.game.status import Legal, ShownTray
from bjbox.ui.context import FaceContext
from bjbox.ui.keymap import Role


class View(Struct, frozen=True):
    rows: tuple[str, ...]
    leds: tuple[Led, ...] = ()
    digits: str = "    "
    prompt: str | None = None
    """Shown under a refusal, in place of the second row."""
    headline: str = ""
    """The advice or the result, for a display that has large type."""
    hand: int | None = None
    """The place of the hand that the rows are about, if that is not the one in turn."""
    qr: str = ""
    """A menu's QR code, for a display that has pixels."""
    tray: ShownTray | None = None
    """For such a display to draw, in place of the row that has it as a bar."""


class Scene(Struct, frozen=True):
    """Something to read that covers the screen for a while, such as a title."""

    view: View
    seconds: float


class Transition(Struct, frozen=True):
    """What this face adds to an event of the game."""

    sound: Sound | None = None
    notice: str | None = None
    scenes: tuple[Scene, ...] = ()


class Offer(Struct, frozen=True):
    """What a key would do. One with no `go`, `open` or `close` leads home to the game's screen."""

    label: str | None
    """For a keypad whose labels can change. It is left off while the command is not legal, when
    the key answers with the reason. None is for a second key that does the same thing."""
    command: Command | None = None
    go: "Screen | None" = None
    """Takes this screen's place."""
    open: "Screen | None" = None
    """Lies over this screen until it is closed."""
    close: bool = False
    refusal: str | None = None
    notice: str | None = None
    title: Scene | None = None
    """It is shown first, and the command is sent afterwards."""
    owner: object = None
    """The hand, seat or question that it acts on. If the key then belongs to another, a quick
    second press is ignored."""
    repeats: bool = False
    """It is a digit of a number, or a card, and so may well be meant twice in quick succession."""
    power_off: bool = False


Offers = dict[Role, Offer]


class Screen(Struct, frozen=True, tag=True):
    """Saved as it is, but free to change: one that cannot be read gives way to the home screen."""

    @abstractmethod
    def offers(self, ctx: FaceContext) -> Offers: ...

    @abstractmethod
    def draw(self, ctx: FaceContext) -> View: ...

    def refusal(self, ctx: FaceContext) -> str:
        """The answer to a key that is not on offer."""
        return "Not that key"

    @property
    def hosts_only(self) -> bool:
        """A guest's browser can neither open this screen nor read it."""
        return False

    @property
    def typing_for(self) -> Legal | None:
        """The command for which an amount is half typed here."""
        return None
