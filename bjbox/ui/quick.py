"""Quick game, which can be played with three buttons, five LEDs and four digits."""

from bjbox.blackjack import Action
from bjbox.frame import Led
from bjbox.game.commands import Deal, Hint
from bjbox.ui import dealing
from bjbox.ui.context import FaceContext
from bjbox.ui.explaining import hint_rows
from bjbox.ui.screen import Offer, Offers, Screen, View
from bjbox.ui.widgets import choices, play_legend

PLAYS = (Action.HIT, Action.STAND)
TURNS: tuple[Led, ...] = ("player", "dealer")
LIGHTS: dict[str | None, Led] = {"blackjack": "win", "win": "win", "push": "push"}
VERDICTS = {"win": "YOU WIN!", "lose": "YOU LOSE", "push": "PUSH"}


class Quick(Screen, frozen=True):
    def offers(self, ctx: FaceContext) -> Offers:
        deal = Offer("Deal", Deal(), owner=ctx.status.position)
        if ctx.status.actions:
            return choices(PLAYS, None) | {"hint": Offer("Hint", Hint()), "reset": deal}
        return {"ok": deal, "reset": deal}

    def draw(self, ctx: FaceContext) -> View:
        deal = ctx.legend(ok="deal")
        if not ctx.status.hands:
            return View(("Quick game", deal), digits="----")
        [hand] = ctx.status.hands
        if hand.turn:
            tips = [play_legend(ctx, action) for action in PLAYS]
            prompt = "  ".join(tips)
            tips.append(ctx.legend(hint="hint"))
            dealer = dealing.dealer_row(ctx, None if ctx.tall else ctx.tip(*tips))
            hint = ctx.tip(*hint_rows(ctx, ctx.status.advice)) if ctx.status.advice else ""
            below = (dealer, hint or tips[-1], prompt) if ctx.tall else (hint or dealer,)
            rows = (dealing.hand_row(ctx, hand), *below)
            return View(rows, ("player",), dealing.totals(ctx, hand), prompt)
        result, whose = LIGHTS.get(hand.outcome, "lose"), ctx.cycle(TURNS, 1.0)
        cards, verdict = dealing.table_rows(ctx, 0), ctx.row((VERDICTS[result], deal))
        rows = (*cards, "", verdict) if ctx.tall else (verdict, cards[whose == "player"])
        return View(rows, (result, whose), dealing.totals(ctx, hand, whose), deal, VERDICTS[result])

    def refusal(self, ctx: FaceContext) -> str:
        return "Hit or stand?" if ctx.status.actions else "Deal first"


def home(ctx: FaceContext) -> Screen:
    return Quick()
