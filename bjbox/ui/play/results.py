"""After a round: the result, and the coach's question."""

from typing import ClassVar

from bjbox.game.commands import Deal, Next
from bjbox.ui.context import FaceContext
from bjbox.ui.play import endings, scoreboard
from bjbox.ui.play.betting import BetEntry
from bjbox.ui.play.standings import between_rounds, has_company
from bjbox.ui.quiz import Quiz
from bjbox.ui.screen import Offer, Offers, Screen, View
from bjbox.ui.widgets import DIGITS


class Result(Screen, frozen=True):
    review: int = 0
    """0 is the result itself, and the rest are the hands as they ended."""

    def offers(self, ctx: FaceContext) -> Offers:
        offers: Offers = {"ok": Offer("Count", go=CountCheck())}
        if not ctx.status.question:
            first = ctx.who_is("betting")[:1]
            offers = {
                digit: Offer("Bet", Next(), go=BetEntry(who, digit), repeats=True)
                for digit in DIGITS
                for who in first
            }
            offers["ok"] = Offer("Deal", Deal() if first else Next(), owner=ctx.status.position)
        if ctx.status.tournament:  # Each bet depends on the others, so all are asked for again.
            offers["ok"] = Offer("Bets", Next(), owner=ctx.status.position)
        after = (self.review + 1) % (len(ctx.status.hands) + 1)
        offers["cards"] = Offer("Cards", go=Result(after))
        if self.review:
            offers["back"] = Offer("Back")
        return offers | between_rounds(ctx)

    def draw(self, ctx: FaceContext) -> View:
        again = ctx.legend(ok="again")
        onward = [again, again, "0-9=bet", ctx.legend(cards="cards")]
        if ctx.status.question:
            count = ctx.legend(ok="count")
            onward = [count, count, ctx.legend(cards="cards")]
        elif ctx.status.tournament:
            bets = ctx.legend(ok="bets")
            onward = [bets, *scoreboard.progress(ctx), bets, ctx.legend(standings="scores")]
        elif has_company(ctx):
            onward += [ctx.legend(standings="scores"), ctx.legend(players="players")]
        if self.review:
            return endings.review(ctx, self.review - 1, onward[0])
        return endings.result(ctx, onward)

    def refusal(self, ctx: FaceContext) -> str:
        return "Count comes 1st" if ctx.status.question else "Round is over"


class CountCheck(Quiz, frozen=True):
    leaving: ClassVar[str] = "skip"
