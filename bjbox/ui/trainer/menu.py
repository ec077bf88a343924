"""Choosing a drill."""

from typing import get_args

from bjbox.game.commands import Pack, Start
from bjbox.game.drill_names import DRILLS
from bjbox.ui.context import FaceContext
from bjbox.ui.menu import Menu
from bjbox.ui.picker import Picker
from bjbox.ui.players import Students, name_of
from bjbox.ui.screen import Offer, Offers, Scene, View
from bjbox.ui.settings import Edit
from bjbox.ui.stats import Mistakes
from bjbox.ui.trainer import course

TITLE_SECONDS = 2.0
ON_THE_MENU = 6
"""The digits run out after so many drills. The others are stages of the course."""


class TrainerMenu(Picker, frozen=True):
    def items(self, ctx: FaceContext) -> list[Offer]:
        items = [
            _starting(ctx, words.title if ctx.tall else words.short, Start(name))
            for name, words in list(DRILLS.items())[:ON_THE_MENU]
        ]
        return [
            Offer(items[0].label, go=FlashMenu()),
            *items[1:],
            Offer("Coach", open=Edit("trainer")),
            Offer("Mistakes", open=Mistakes()),
            Offer(f"Who: {name_of(ctx, ctx.status.student, 7)}", open=Students()),
            Offer("Stages", go=course.Stages()),
        ]

    def offers(self, ctx: FaceContext) -> Offers:
        # With three columns the usual key for this turns the page, so it has a role of its own.
        return super().offers(ctx) | {"course": course.onward(ctx)}

    def words(self, ctx: FaceContext) -> list[str]:
        return [ctx.legend(course="Course"), *super().words(ctx)]

    def back(self, ctx: FaceContext) -> Offer:
        return Offer("Back", open=Menu())


class FlashMenu(Picker, frozen=True):
    def items(self, ctx: FaceContext) -> list[Offer]:
        return [_starting(ctx, pack.title(), Start("flash", pack)) for pack in get_args(Pack)]

    def back(self, ctx: FaceContext) -> Offer:
        return Offer("Back")


def _starting(ctx: FaceContext, label: str, start: Start) -> Offer:
    # A pack that may be empty has no title, so that its refusal comes at once.
    rows = () if start.pack in ("weakest", "surrender") else _what_it_asks(ctx, start)
    view = View((DRILLS[start.drill].title, "", *rows) if ctx.tall else rows)
    return Offer(label, start, title=Scene(view, TITLE_SECONDS) if rows else None)


def _what_it_asks(ctx: FaceContext, start: Start) -> tuple[str, ...]:
    count = ctx.settings.count
    match start.drill:
        case "flash":
            return "Pick the play by", "the basic chart"
        case "index":
            whose = ctx.row(f"{count.title} indices", f"{count.title} index")
            return whose, "RC=running count" if count.by_running else "TC=true count"
        case "true count" if count.by_running:
            return "Pick the bet", "RC=running count"
        case "true count":
            return "RC=running count", "TC=RC/decks left"
    return ()
