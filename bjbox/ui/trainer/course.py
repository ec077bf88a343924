"""The stages of the course, and the two small drills that only it leads to."""

from typing import cast

from bjbox.game.commands import Continue, DrillName, Next, Quit, Start
from bjbox.game.progress import ShownStage
from bjbox.game.status import ShownTag
from bjbox.ui.context import FaceContext
from bjbox.ui.picker import Picker
from bjbox.ui.quiz import Quiz
from bjbox.ui.screen import Offer, Offers, Scene, Screen, View
from bjbox.ui.widgets import signed, suited

TITLE_SECONDS = 2.5


class Stages(Picker, frozen=True):
    """A star marks each that has been passed."""

    def items(self, ctx: FaceContext) -> list[Offer]:
        return [
            Offer(
                stage.short + "*" * (stage.state == "passed"),
                Start(_drill_of(stage)),
                title=_title(ctx, stage),
            )
            for stage in ctx.status.course
        ]

    def back(self, ctx: FaceContext) -> Offer:
        return Offer("Back")


def onward(ctx: FaceContext) -> Offer:
    stages = ctx.status.course
    stage = next((each for each in stages if each.state == "next"), stages[-1])
    return Offer("Course", Continue(), title=_title(ctx, stage))


def passed(ctx: FaceContext, name: str) -> View:
    stage = next(each for each in ctx.status.course if each.name == name)
    top = ctx.row(f"{stage.short} passed!", "Stage passed!")
    onward = ctx.row(f"Quit, then {ctx.key('course')}", "Quit to go on")
    return View((top, onward), ("win",), headline="PASSED")


def _drill_of(stage: ShownStage) -> DrillName:
    return cast(DrillName, stage.drill)


def _title(ctx: FaceContext, stage: ShownStage) -> Scene:
    """What it is, and its pass mark."""
    place = ctx.status.course.index(stage) + 1
    top = ctx.row(f"{place}. {stage.title}", f"{place}. {stage.short}")
    many, share, seconds = stage.pass_answers, stage.pass_percent, f"{stage.pass_seconds:g}s"
    each = "a deck" if stage.drill == "counting" else "each"
    if not ctx.tall:
        mark = f"{share}% of {many}, {seconds}" if many else f"{share}%, {seconds} each"
        return Scene(View((top, mark)), TITLE_SECONDS)
    mark = f"Pass: {share}% of {many or 'all'}"
    so_far = f"Now {stage.right}/{stage.asked}, {stage.seconds:g}s" if stage.asked else ""
    return Scene(View((top, mark, f"at {seconds} {each}", so_far)), TITLE_SECONDS)


class TagLesson(Screen, frozen=True):
    def offers(self, ctx: FaceContext) -> Offers:
        return {"ok": Offer("Start", Next()), "back": Offer("Quit", Quit())}

    def draw(self, ctx: FaceContext) -> View:
        keys, rows, size = ctx.legend(ok="start", back="quit"), tag_rows(ctx), ctx.rows - 1
        page = ctx.tip(*(rows[at : at + size] for at in range(0, len(rows), size)))
        return View((*page, *[""] * (size - len(page)), keys), prompt=keys)

    def refusal(self, ctx: FaceContext) -> str:
        return f"{ctx.key('ok')} starts it"


class NumberDrill(Quiz, frozen=True):
    """A drill that is nothing but its questions."""


def tag_rows(ctx: FaceContext) -> list[str]:
    """What each card adds: "+1 for 2 3 4 5 6"."""
    assert ctx.status.drill
    return [_tag_row(ctx, tag) for tag in ctx.status.drill.tags]


def _tag_row(ctx: FaceContext, tag: ShownTag) -> str:
    cards, adds = [suited([card]) for card in tag.cards], signed(tag.tag) if tag.tag else "0"
    spaced = " ".join(cards).replace("T", "10-K")
    return ctx.row(f"{adds} for {spaced}", f"{adds} {''.join(cards)}", f"{adds} for the rest")
