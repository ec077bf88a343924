"""The screen for as long as the game has paused to show an event."""

from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.frame import Led
from bjbox.game import events
from bjbox.game.commands import Deal
from bjbox.game.grades import ShownAnswer
from bjbox.game.status import ShownHand
from bjbox.ui import dealing, quiz
from bjbox.ui.context import FaceContext
from bjbox.ui.play import endings
from bjbox.ui.play.standings import reset_offer
from bjbox.ui.screen import Offer, Offers, Screen, View
from bjbox.ui.trainer import course, flash
from bjbox.ui.widgets import money, play_word, short_name


class Paused(Screen, frozen=True):
    def offers(self, ctx: FaceContext) -> Offers:
        if ctx.status.mode == "play":
            return {"reset": replace(reset_offer(ctx), label=None)}
        return {"reset": Offer(None, Deal())} if ctx.status.mode == "quick" else {}

    def draw(self, ctx: FaceContext) -> View:
        status = ctx.status
        match status.event:
            case events.Shuffle(discards) if status.rules:
                what = "the discards" if discards else f"New {status.rules.decks}-deck shoe"
                return View(("Shuffling...", what), digits="----")
            case events.InsuranceLost(amount):
                cost = ctx.row(("Insurance", money(-amount)), money(-amount))
                return View(("No blackjack", cost), leds=("dealer",))
            case events.ComputerPlayed(action):
                hand = dealing.in_turn(ctx)
                rows = (dealing.hand_row(ctx, hand), play_word(action))
                return _table_view(ctx, rows, hand, "player")
            case events.Dealt():  # In the test, a computer is about to play.
                hand = dealing.in_turn(ctx)
                rows = (dealing.hand_row(ctx, hand), dealing.dealer_row(ctx))
                return _table_view(ctx, rows, hand, "player")
            case events.StagePassed(name):
                return course.passed(ctx, name)
            case events.HandEnded(at):
                rows = (dealing.hand_row(ctx, status.hands[at]), dealing.dealer_row(ctx))
                return _table_view(ctx, rows, status.hands[at], "player")
            case events.DealerDrew(at):
                return _table_view(ctx, dealing.table_rows(ctx, at), status.hands[at], "dealer")
            case events.HandGivenUp():
                rows = (dealing.dealer_row(ctx), "New deal")
                return _table_view(ctx, rows, status.hands[0], "dealer")
            case events.RoundOver():
                return endings.result(ctx, onward=[""])
            case events.Graded(answer):
                return _graded(ctx, answer)
        raise AssertionError(f"the game does not pause for {status.event}")

    def refusal(self, ctx: FaceContext) -> str:
        return "One moment" if ctx.status.mode == "trainer" else "Still dealing"


def _table_view(ctx: FaceContext, rows: tuple[str, ...], hand: ShownHand, turn: Led) -> View:
    return View(rows, (turn,), dealing.totals(ctx, hand, turn), hand=ctx.status.hands.index(hand))


def _graded(ctx: FaceContext, answer: ShownAnswer) -> View:
    if isinstance(answer.given, Action):
        return flash.right(ctx, answer)
    if answer.correct:
        return quiz.right_answer(ctx, answer)
    right, bettor = answer.working, ctx.player(answer.player or 0)
    name, bet = short_name(ctx, bettor.name, 6), "2x" * (bettor.hands > 1) + money(bettor.bet)
    played = bettor.bet and bettor.state == "ready"
    did = ctx.row(f"{name} bet {bet}", f"{name} {bet}") if played else f"{name} sat out"
    return View((ctx.row(f"Ramp says {right}", f"Ramp: {right}"), did), ("lose",))
