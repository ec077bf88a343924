"""Counting down: cards go by at a set pace, and then the running count is asked."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from bjbox.blackjack.cards import RANKS, TEN, name_of
from bjbox.game.commands import Next, Quit, Replay, Set, Start
from bjbox.game.status import ShownDrill
from bjbox.overrides import Value
from bjbox.schema import settings_of
from bjbox.settings import Settings
from bjbox.strategy.counts import Count
from bjbox.ui.context import FaceContext
from bjbox.ui.screen import Offer, Offers, Screen, View
from bjbox.ui.trainer.numbers import Quiz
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
        pace, other = f"{trainer.pace:g}s", "singles" if trainer.pairs else "pairs"
        top = ctx.row(f"{many}, {pace} each", f"{many} at {pace}", f"{many}, {pace}")
        start = ctx.legend(ok="start", back="quit")
        options = (ctx.legend(next="pace", double=other), ctx.legend(previous="how many cards"))
        notes = (starts_at(ctx), *_tag_rows(ctx, ctx.settings.count))
        if ctx.tall:
            return View((top, ctx.tip(*notes), ctx.tip(*options), start), prompt=start)
        return View((top, ctx.tip(start, *options, *notes)), prompt=start)

    def refusal(self, ctx: FaceContext) -> str:
        return f"{ctx.key('ok')} starts it"


class Counting(Quiz, frozen=True):
    def offers(self, ctx: FaceContext) -> Offers:
        if _running(ctx):
            return {"back": Offer("Stop", Start("counting")), "more": Offer("Skip", Next())}
        offers = super().offers(ctx)
        if ctx.status.correction or not ctx.status.allows(Replay()):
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
        digits = "".join(f"{card[0].replace('T', '10'):>2}" for card in run.cards).rjust(4)
        if ctx.tall:
            return View((top, middle, "", ctx.legend(back="stop", more="skip")), digits=digits)
        return View((ctx.row((top, ctx.legend(back="stop"))), middle), digits=digits)

    def refusal(self, ctx: FaceContext) -> str:
        return "Keep counting" if _running(ctx) else super().refusal(ctx)


def starts_at(ctx: FaceContext) -> str:
    """The count in use, and where it starts: not at 0, if it is unbalanced."""
    start, name = ctx.status.drill and ctx.status.drill.starts_at, ctx.status.count
    number = signed(start) if start else "0"
    return ctx.row(f"{name} starts at {number}", f"{name} from {number}", f"From {number}")


def _running(ctx: FaceContext) -> ShownDrill | None:
    drill = ctx.status.drill
    return drill if drill and drill.stage == "running" else None


def _tag_rows(ctx: FaceContext, count: Count) -> list[str]:
    """A reminder of what each card adds: "+1 for 2 3 4 5 6"."""
    tags = {name_of(rank): count.tags[rank - 1] for rank in RANKS}
    if count.tag("7H") != count.tag("7S"):
        del tags["7"]
        tags |= {"7♥": count.tag("7H"), "7♦": count.tag("7D")}
    rows = []
    for tag in sorted(set(tags.values()) - {0}, reverse=True):
        cards = [card for card in tags if tags[card] == tag]
        spaced = " ".join(cards).replace(name_of(TEN), "10-K")
        rows.append(ctx.row(f"{signed(tag)} for {spaced}", f"{signed(tag)} {''.join(cards)}"))
    return rows


def _after(value: Value, steps: Sequence[Value]) -> Value:
    return steps[(steps.index(value) + 1) % len(steps)] if value in steps else steps[0]
