"""Which screens are open: the game's own at the bottom, and any menus over it."""

from collections.abc import Iterator
from functools import cache, reduce
from operator import or_
from typing import Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bjbox.frame import Sound
from bjbox.game import events
from bjbox.ui import lesson, quick
from bjbox.ui.advisor import screens as advisor
from bjbox.ui.context import FaceContext
from bjbox.ui.menu import Menu
from bjbox.ui.paused import Paused
from bjbox.ui.play import home as play
from bjbox.ui.screen import Offer, Screen, Transition
from bjbox.ui.trainer import home as trainer

HOMES = {
    "play": play.home,
    "quick": quick.home,
    "advisor": advisor.home,
    "trainer": trainer.home,
    "lesson": lesson.home,
}


class Face(Struct, frozen=True):
    position: int
    home: Screen
    """The screen that the game called for at that position."""
    screen: Screen
    """The same, or one reached from it with no change to the game: with digits typed, say."""
    menus: tuple[Screen, ...] = ()

    @classmethod
    def at_home(cls, ctx: FaceContext) -> Self:
        home = Paused() if ctx.status.paused else HOMES[ctx.status.mode](ctx)
        return cls(ctx.status.position, home, home)

    @classmethod
    def restored(cls, saved: bytes, ctx: FaceContext) -> Self:
        """What was open before a restart, if it can be read and still suits the game."""
        try:
            position, (home, screen, *menus) = _decoder().decode(saved)
        except (ValueError, msgspec.DecodeError):  # In older msgspec, neither includes the other.
            return cls.at_home(ctx)
        return cls(position, home, screen, tuple(menus)).following(ctx)

    @property
    def saved(self) -> bytes:
        if self.screen == self.home and not self.menus:
            return b""
        return msgspec.json.encode((self.position, (self.home, self.screen, *self.menus)))

    @property
    def top(self) -> Screen:
        return self.menus[-1] if self.menus else self.screen

    def following(self, ctx: FaceContext) -> Self:
        """If the game has moved on, whatever was half done on its screen is dropped.

        An amount stays while it can still be entered, or its last digits would go to someone else.
        """
        fresh = replace(self.at_home(ctx), menus=self.menus)
        wanted = fresh.home == self.home or self.screen.typing_for in ctx.status.legal
        stays = fresh.position == self.position and wanted
        return replace(fresh, screen=self.screen) if stays else fresh

    def with_menu(self) -> Self:
        return replace(self, menus=(Menu(),))

    def taking(self, offer: Offer, *, in_menu: bool) -> Self:
        """After a key on the top menu, or else on the game's screen, and after its command."""
        if offer.open:
            return replace(self, menus=(*self.menus, offer.open))
        if not in_menu:
            return replace(self, screen=offer.go or self.home)
        if offer.go:
            return replace(self, menus=(*self.menus[:-1], offer.go))
        return replace(self, menus=self.menus[:-1] if offer.close else ())


def transition(ctx: FaceContext) -> Transition:
    """The same whoever sent the command."""
    mode, event = ctx.status.mode, ctx.status.event
    match event:
        case events.RoundOver() if mode == "play":
            return Transition(_sound(ctx), scenes=play.after_the_round(ctx))
        case events.HandEnded(hand) if mode == "advisor":
            return Transition("key", advisor.what_became_of(ctx, ctx.status.hands[hand]))
        case events.DrillLeft(_, right, asked):
            return Transition("key", ctx.row(f"{right} of {asked} right", f"{right}/{asked}"))
    return Transition(_sound(ctx))


def _sound(ctx: FaceContext) -> Sound | None:
    match ctx.status.event:
        case events.Shuffle():
            return "shuffle"
        case events.RoundOver(result):
            return result
        case events.TournamentWon():
            return "fanfare"
        case events.Graded(answer) if answer.correct:
            return "win"
        case events.StagePassed():
            return "blackjack"
        case events.Graded():
            return "refused" if ctx.status.mode == "play" else "lose"
        case events.ImpossibleCard():
            return "refused"
        case events.ComputerPlayed() | None:
            return None
    return "card"


@cache
def _decoder() -> msgspec.json.Decoder[tuple[int, tuple[Screen, ...]]]:
    any_screen = reduce(or_, all_screens())
    return msgspec.json.Decoder(tuple[int, tuple[any_screen, ...]])  # type: ignore[valid-type]


def all_screens(kind: type[Screen] = Screen) -> Iterator[type[Screen]]:
    """Each kind that can be on show, which leaves out those that others are built on."""
    for each in kind.__subclasses__():
        yield from all_screens(each) if each.__subclasses__() else [each]
