"""Quick game, which can be played with three buttons, five LEDs and four digits."""

from msgspec.structs import replace

from bjbox.blackjack import Action, Round
from bjbox.blackjack.cards import total_of
from bjbox.blackjack.payouts import nets
from bjbox.frame import Led
from bjbox.game.commands import Command, Deal
from bjbox.game.quick import PLAYS
from bjbox.game.state.game import Game, Outcome
from bjbox.ui import dealing
from bjbox.ui.context import FaceContext
from bjbox.ui.screen import Offer, Offers, Scene, Screen, Transition, View
from bjbox.ui.widgets import choices, play_legend, total_digits

TURNS: tuple[Led, ...] = ("player", "dealer")
VERDICTS = {"win": "YOU WIN!", "lose": "YOU LOSE", "push": "PUSH"}


class Quick(Screen, frozen=True):
    def offers(self, ctx: FaceContext) -> Offers:
        table, deal = ctx.game.quick, Offer("Deal", Deal(), owner=ctx.game.position)
        if table and not table.over:
            return choices(ctx, PLAYS, None) | {"reset": deal}
        return {"ok": deal, "reset": deal}

    def draw(self, ctx: FaceContext) -> View:
        table, deal = ctx.game.quick, ctx.legend(ok="deal")
        if table is None:
            return View(("Quick game", deal), digits="----")
        round = table.round
        if not table.over:
            tips = [play_legend(ctx, action) for action in (Action.HIT, Action.STAND)]
            prompt = "  ".join(tips)
            dealer = dealing.dealer_row(ctx, round, None if ctx.tall else ctx.tip(*tips))
            rows = (dealing.hand_row(ctx, round, 0), dealer, "", prompt)[: ctx.rows]
            return View(rows, ("player",), _one_total(round, 0, "player"), prompt)
        result = dealing.result_of(nets(round)[0])
        whose = ctx.cycle(TURNS, 1.0)
        cards = dealing.table_rows(ctx, round, 0)
        verdict = ctx.row((VERDICTS[result], deal))
        rows = (*cards, "", verdict) if ctx.tall else (verdict, cards[whose == "player"])
        return View(rows, (result, whose), _one_total(round, 0, whose), deal, VERDICTS[result])

    def refusal(self, ctx: FaceContext) -> str:
        return "Hit or stand?" if ctx.game.quick and not ctx.game.quick.over else "Deal first"


def home(ctx: FaceContext) -> Screen:
    return Quick()


def transition(before: Game, command: Command, outcome: Outcome, ctx: FaceContext) -> Transition:
    if not outcome.steps:
        return Transition()
    table, old = outcome.steps[-1], before.quick
    scenes = tuple(
        dealing.scenes(ctx, outcome.steps, lambda at: replace(before, quick=at), _one_total)
    )
    if isinstance(command, Deal) and old and old.hole:
        # A hand given up still has its hole card turned, or the count would know an unseen card.
        round = replace(old.round, dealer=(*old.round.dealer, old.hole), hole="none")
        rows = (dealing.dealer_row(ctx, round), "New deal")
        view = View(rows, ("dealer",), _one_total(round, 0, "dealer"))
        scenes = (Scene(view, ctx.settings.table.pace, "card", before), *scenes)
    if not table.over:
        return Transition(scenes, sound="card")
    return Transition(scenes, sound=dealing.result_sound(table.round, nets(table.round)[0]))


def _one_total(round: Round, place: int, turn: Led) -> str:
    total = round.hands[place].total if turn == "player" else total_of(round.dealer)
    return "  " + total_digits(total)
