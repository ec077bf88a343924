"""Choosing a drill."""

from typing import get_args

from bjbox.game.commands import Pack, Start
from bjbox.ui.context import FaceContext
from bjbox.ui.menu import Menu
from bjbox.ui.picker import Picker
from bjbox.ui.players import Students, name_of
from bjbox.ui.screen import Offer
from bjbox.ui.settings import Edit
from bjbox.ui.stats import Mistakes


class TrainerMenu(Picker, frozen=True):
    def items(self, ctx: FaceContext) -> list[Offer]:
        tall = ctx.tall
        return [
            Offer("Flash cards" if tall else "Flash", go=FlashMenu()),
            Offer("Index plays" if tall else "Index", Start("index")),
            Offer("Counting" if tall else "Count", Start("counting")),
            Offer("True count", Start("true count")),
            Offer("Real deck" if tall else "Deck", Start("real deck")),
            Offer("Real table", Start("real table")),
            Offer("Coach", open=Edit("trainer")),
            Offer("Mistakes", open=Mistakes()),
            Offer(f"Who: {name_of(ctx, ctx.game.student, 7)}", open=Students()),
        ]

    def back(self, ctx: FaceContext) -> Offer:
        return Offer("Back", open=Menu())


class FlashMenu(Picker, frozen=True):
    def items(self, ctx: FaceContext) -> list[Offer]:
        return [Offer(pack.title(), Start("flash", pack)) for pack in get_args(Pack)]

    def back(self, ctx: FaceContext) -> Offer:
        return Offer("Back")
