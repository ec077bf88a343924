"""The advisor's home screen, for either way of entering cards."""

from msgspec.structs import replace

from bjbox.game import commands
from bjbox.game.status import TABLE, ShownHand
from bjbox.ui.advisor import free, questions, review, rows, table
from bjbox.ui.advisor.explain import explanation
from bjbox.ui.context import FaceContext
from bjbox.ui.screen import Offer, Offers, Screen, View


class Advisor(Screen, frozen=True):
    explaining: int | None = None
    """The page of the explanation that is on show."""

    def offers(self, ctx: FaceContext) -> Offers:
        shown, page = rows.shown(ctx), 0 if self.explaining is None else self.explaining + 1
        offers: Offers = {
            "back": rows.undo(ctx) if self.explaining is None else Offer("Back"),
            "park": Offer("Resume" if shown.parked else "Park", commands.Park()),
            "explain": Offer("More" if page else "Explain", go=Advisor(page)),
            "review": review.opened(ctx),
        }
        return questions.with_answers(offers | (table if shown.seats else free).offers(ctx), ctx)

    def draw(self, ctx: FaceContext) -> View:
        view = table.draw(ctx) if rows.shown(ctx).seats else free.draw(ctx)
        if self.explaining is None:
            return questions.with_question(view, ctx)
        return replace(view, rows=explanation(ctx, self.explaining))


def home(ctx: FaceContext) -> Screen:
    return Advisor()


def what_became_of(ctx: FaceContext, hand: ShownHand) -> str:
    name = rows.name_of(ctx, hand.place or TABLE)
    return f"{name} is BUST" if hand.outcome == "bust" else f"{name} has {hand.total}"
