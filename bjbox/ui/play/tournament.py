"""The two screens that only a tournament has."""

from bjbox.frame import LEDS
from bjbox.game.commands import Deal, Quit
from bjbox.ui.context import TIPS_FOR, FaceContext
from bjbox.ui.play import scoreboard
from bjbox.ui.play.standings import between_rounds
from bjbox.ui.screen import Offer, Offers, Screen, View
from bjbox.ui.widgets import money, on_digits, short_name

CHASE_SECONDS = 0.2


class BetsAreIn(Screen, frozen=True):
    """The last person to bet has left, or only computers are playing off."""

    def offers(self, ctx: FaceContext) -> Offers:
        return {"ok": Offer("Deal", Deal(), owner=ctx.status.position), **between_rounds(ctx)}

    def draw(self, ctx: FaceContext) -> View:
        deal = ctx.legend(ok="deal")
        return View((ctx.tip("All bets are in", *scoreboard.progress(ctx)), deal), prompt=deal)

    def refusal(self, ctx: FaceContext) -> str:
        return "Deal first"


class Winner(Screen, frozen=True):
    def offers(self, ctx: FaceContext) -> Offers:
        """The key that hits is left out, so that one press too many cannot clear the screen."""
        return {"back": Offer("Done", Quit()), **between_rounds(ctx)}

    def draw(self, ctx: FaceContext) -> View:
        winner = next(each for each in ctx.status.players if each.place == 1)
        name, chips = short_name(ctx, winner.name, ctx.columns), money(winner.chips)
        title = ctx.row(
            f"** {name} WINS! **".center(ctx.columns), f"{name} WINS!".center(ctx.columns), ""
        )
        # A name that leaves no room for the word takes turns with it, and is not cut short.
        title = title.rstrip() or ctx.tip(name, "** WINS! **").center(ctx.columns)
        keys = ctx.legend(standings="scores", back="done")
        rows: tuple[str, ...] = (title, ctx.tip(f"with {chips}".center(ctx.columns), keys))
        if ctx.tall:
            rows = (title, *scoreboard.ranking(ctx)[:2], keys)
        lit = ctx.cycle(LEDS, CHASE_SECONDS) if ctx.elapsed < TIPS_FOR else "win"
        return View(rows, (lit,), on_digits(str(int(winner.chips or 0))), keys, "WINNER")

    def refusal(self, ctx: FaceContext) -> str:
        return f"{ctx.key('back')} ends it"
