"""The lesson: its words a page at a time, and then the key to press."""

from msgspec.structs import replace

from bjbox.game.commands import Next, Quit
from bjbox.game.status import ShownHand, ShownTeaching
from bjbox.ui import dealing
from bjbox.ui.context import FaceContext
from bjbox.ui.picker import YesOrNo
from bjbox.ui.screen import Offer, Offers, Screen, View
from bjbox.ui.widgets import PLAYS, choices, flow, question, role_of


class Teaching(Screen, frozen=True):
    page: int = 0

    def offers(self, ctx: FaceContext) -> Offers:
        back = (
            Offer("Back", go=Teaching(self.page - 1)) if self.page else Offer("Leave", go=Leaving())
        )
        if self.page < len(_pages(ctx)) - 1:
            return {"ok": Offer("Next", go=Teaching(self.page + 1)), "back": back}
        if _lesson(ctx).wanted:
            return choices(PLAYS, ctx.status.position) | {"back": back}
        return {"ok": Offer("Next", Next(), owner=ctx.status.position), "back": back}

    def draw(self, ctx: FaceContext) -> View:
        pages, lesson = _pages(ctx), _lesson(ctx)
        rows = tuple(pages[min(self.page, len(pages) - 1)])
        asking = lesson.wanted and self.page >= len(pages) - 1
        view = View(rows, prompt=rows[-1] if asking else ctx.legend(ok="next", back="back"))
        if not ctx.status.hands:
            return view
        digits = dealing.totals(ctx, _hand(ctx))
        return replace(view, leds=("player" if lesson.wanted else "win",), digits=digits)

    def refusal(self, ctx: FaceContext) -> str:
        return "Not that key"


class Leaving(YesOrNo, frozen=True):
    def agreed(self, ctx: FaceContext) -> Offer:
        return Offer("Yes", Quit())

    def draw(self, ctx: FaceContext) -> View:
        return question(ctx, "End the lesson?")


def home(ctx: FaceContext) -> Screen:
    return Teaching()


def _lesson(ctx: FaceContext) -> ShownTeaching:
    assert ctx.status.lesson
    return ctx.status.lesson


def _hand(ctx: FaceContext) -> ShownHand:
    return ctx.status.hand_in_turn or ctx.status.hands[-1]


def _with_the_boxs_own_words(ctx: FaceContext) -> tuple[str, ...]:
    """The LCD's shorthand and the keys, which a phone has no need to explain."""
    lesson = _lesson(ctx)
    if lesson.finished:
        return (*lesson.says, f"Press {ctx.key('hint')} for one.")
    if lesson.wanted and lesson.hand == 1:
        return ("D means the dealer.", *lesson.says)
    if lesson.wanted and any(card.startswith("T") for card in _hand(ctx).cards):
        return ("T means ten.", *lesson.says)
    return lesson.says


def _sentences(ctx: FaceContext, onward: str) -> list[list[str]]:
    """A sentence shares a page with the one before only if both fit on it."""
    passages: list[list[str]] = []
    for words in map(str.split, _with_the_boxs_own_words(ctx)):
        if passages and len(flow(ctx, passages[-1] + words, onward)) == 1:
            passages[-1] += words
        else:
            passages.append(words)
    return [page for words in passages for page in flow(ctx, words, onward)]


def _pages(ctx: FaceContext) -> list[list[str]]:
    """The title or the cards come first."""
    lesson, onward = _lesson(ctx), f"{ctx.key('ok')}>"
    words = _sentences(ctx, onward)
    if not ctx.status.hands:
        title = ctx.row(lesson.title, lesson.title.removeprefix("The ").capitalize())
        place = "" if lesson.finished else f"Hand {lesson.hand}/{lesson.hands}"
        return [[title, ctx.row((place, ctx.legend(ok="next")), (place, onward))], *words]
    mine, dealers = dealing.hand_row(ctx, _hand(ctx)), dealing.dealer_row(ctx)
    if ctx.tall:
        cards = [mine, dealers, "", ctx.row(("", onward))]
    elif lesson.wanted:
        cards = [mine, dealing.dealer_row(ctx, onward)]
    else:
        cards = [mine, ctx.tip(dealers, ctx.row(("", onward)))]
    if not lesson.wanted:
        return [cards, *words]
    key = ctx.key(role_of(lesson.wanted))
    press = ctx.row(f"Press {key} to {lesson.wanted}", f"{key} to {lesson.wanted}")
    return [cards, *words, [mine, dealers, "", press] if ctx.tall else [mine, press]]
