"""Counting down: cards go by at a set pace, and then the running count is asked."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from bjbox.game.commands import Next, Quit, Replay, Set, Undo
from bjbox.game.status import ShownDrill
from bjbox.overrides import Value
from bjbox.schema import settings_of
from bjbox.settings import Settings
from bjbox.ui.context import FaceContext
from bjbox.ui.quiz import Quiz
from bjbox.ui.screen import Offer, Offers, Screen, View
from bjbox.ui.trainer.course import tag_rows
from bjbox.ui.widgets import signed, suited

LENGTHS = (10, 20, 40, 80)


class CountingSetup(Screen, frozen=True):
    def offers(self, ctx: FaceContext) -> Offers:
        trainer, paces = ctx.settings.trainer, settings_of(Settings)["trainer.pace"].steps
        other = "Singles" if trainer.pairs else "Pairs"
        return {
            "ok": Offer("Start", Next()),
            "back": Offer("Quit", Quit()),
            "next": Offer("Pace", Set({"trainer.pace": _after(trainer.pace, paces)})),
            "double": Offer(other, Set({"trainer.pairs": not trainer.pairs})),
            "previous": Offer("How many", Set({"trainer.cards": _after(trainer.cards, LENGTHS)})),
        }

    def draw(self, ctx: FaceContext) -> View:
        trainer = ctx.settings.trainer
        many = (
            f"{math.ceil(trainer.cards / 2)} pairs" if trainer.pairs else f"{trainer.cards} cards"
        )
        assert ctx.status.drill
        pace, other = f"{ctx.status.drill.pace:g}s", "singles" if trainer.pairs else "pairs"
        top = ctx.row(f"{many}, {pace} each", f"{many} at {pace}", f"{many}, {pace}")
        start = ctx.legend(ok="start", back="quit")
        options = (ctx.legend(next="pace", double=other), ctx.legend(previous="how many cards"))
        notes = (starts_at(ctx), *tag_rows(ctx))
        if ctx.tall:
            return View((top, ctx.tip(*notes), ctx.tip(*options), start), prompt=start)
        return View((top, ctx.tip(start, *options, *notes)), prompt=start)

    def refusal(self, ctx: FaceContext) -> str:
        return f"{ctx.key('ok')} starts it"


class Counting(Quiz, frozen=True):
    def offers(self, ctx: FaceContext) -> Offers:
        if _running(ctx):
            return {"back": Offer("Stop", Undo()), "more": Offer("Skip", Next())}
        offers = super().offers(ctx)
        if ctx.status.correction:
            return offers | {"more": Offer("See cards", go=Recount())}
        if not ctx.status.allows(Replay()):
            return offers
        # The first key of the answer ends the run, which a restart would otherwise show again.
        return {
            role: replace(offer, command=Next()) if offer.go else offer
            for role, offer in offers.items()
        } | {"more": Offer("See again", Replay())}

    def draw(self, ctx: FaceContext) -> View:
        run = _running(ctx)
        if run is None or run.progress is None:
            return super().draw(ctx)
        place, length = run.progress
        # Cards stay off the rows that a refusal covers.
        top, middle = "Ready...", starts_at(ctx)
        if place:
            # They step from side to side, so that two alike are not taken for one.
            margin = " " * (ctx.columns // 2 - 2 - 2 * (place % 2))
            top, middle = (
                f"{place}/{length}",
                margin + " ".join(suited([card]) for card in run.cards),
            )
        digits = "".join(f"{card[0].replace('T', '10'):>2}" for card in run.cards)
        digits = digits.ljust(4) if place and place % 2 == 0 else digits.rjust(4)
        if ctx.tall:
            return View((top, middle, "", ctx.legend(back="stop", more="skip")), digits=digits)
        return View((ctx.row((top, ctx.legend(back="stop"))), middle), digits=digits)

    def refusal(self, ctx: FaceContext) -> str:
        return "Keep counting" if _running(ctx) else super().refusal(ctx)


class Recount(Screen, frozen=True):
    """After a miss: the cards again, with the running count under each."""

    page: int = 0

    def offers(self, ctx: FaceContext) -> Offers:
        later = Recount(self.page + 1) if self.page + 1 < len(self._pages(ctx)) else None
        return {
            "ok": Offer("Next", Next()),
            "back": Offer("Back"),
            "more": Offer("More", go=later),
        }

    def draw(self, ctx: FaceContext) -> View:
        pages, keys = self._pages(ctx), ctx.legend(more="more", ok="next")
        rows = pages[self.page % len(pages)]
        place = f"Page {self.page + 1} of {len(pages)}"
        return View((*rows, place, keys) if ctx.tall else rows, prompt=keys)

    def refusal(self, ctx: FaceContext) -> str:
        return f"{ctx.key('ok')} to go on"

    def _pages(self, ctx: FaceContext) -> list[tuple[str, str]]:
        assert ctx.status.drill
        cards = [suited([card]) for card in ctx.status.drill.cards]
        counts = [signed(count) if count else "0" for count in ctx.status.drill.counts]
        width = 1 + max(map(len, cards + counts))
        many = ctx.columns // width

        def row(words: list[str], at: int) -> str:
            return "".join(word.rjust(width - 1) + " " for word in words[at : at + many])

        return [(row(cards, at), row(counts, at)) for at in range(0, len(cards), many)]


def starts_at(ctx: FaceContext) -> str:
    """The count in use, and where it starts: not at 0, if it is unbalanced."""
    start, name = ctx.status.drill and ctx.status.drill.starts_at, ctx.status.count
    number = signed(start) if start else "0"
    return ctx.row(f"{name} starts at {number}", f"{name} from {number}", f"From {number}")


def _running(ctx: FaceContext) -> ShownDrill | None:
    drill = ctx.status.drill
    return drill if drill and drill.stage == "running" else None


def _after(value: Value, steps: Sequence[Value]) -> Value:
    return steps[(steps.index(value) + 1) % len(steps)] if value in steps else steps[0]
