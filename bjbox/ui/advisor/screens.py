"""The advisor's keys."""

from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.game import commands
from bjbox.game.advisor.reading import Reading
from bjbox.game.state.game import Game, Outcome
from bjbox.game.state.real_shoe import RealShoe, group_of
from bjbox.ui.advisor import views
from bjbox.ui.advisor.explain import explanation
from bjbox.ui.context import FaceContext
from bjbox.ui.screen import Offer, Offers, Screen, Transition, View
from bjbox.ui.widgets import choices, question

PLAYS = (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT)
UNDONE = {
    "open": "new hand",
    "retype": "retype",
    "mark": "upcard key",
    "park": "parking",
    "resume": "resuming",
}


class Advisor(Screen, frozen=True):
    explaining: int | None = None
    """The page of the explanation that is on show."""

    def offers(self, ctx: FaceContext) -> Offers:
        hand, legal = Reading.of(ctx.game.advisor, ctx).hand, {each.do for each in ctx.status.legal}

        def offer(label: str, command: commands.Command) -> Offer:
            return Offer(label if command.name() in legal else None, command)

        page = 0 if self.explaining is None else self.explaining + 1
        offers: Offers = {
            **views.card_keys(ctx, by_rank=bool(hand and not hand.parked)),
            "my_hand": offer("My hand", commands.MyHand()),
            "back": offer("Undo", commands.Undo()) if self.explaining is None else Offer("Back"),
            "park": offer("Resume" if hand and hand.parked else "Park", commands.Park()),
            "retype": offer("Retype", commands.Retype()),
            "explain": Offer("More" if page else "Explain", go=Advisor(page)),
        }
        if hand and hand.round is None and not hand.parked:
            offers["upcard"] = offer("Upcard", commands.Upcard())
        return offers | choices(ctx, PLAYS, None)

    def draw(self, ctx: FaceContext) -> View:
        reading = Reading.of(ctx.game.advisor, ctx)
        view = views.advisor(ctx, reading)
        if self.explaining is None:
            return view
        return replace(view, rows=explanation(ctx, reading, self.explaining))


class NewShoe(Screen, frozen=True):
    def offers(self, ctx: FaceContext) -> Offers:
        return {"ok": Offer("Yes", commands.NewShoe()), "back": Offer("No")}

    def draw(self, ctx: FaceContext) -> View:
        return question(ctx, "New shoe?", "The count is wiped")

    def refusal(self, ctx: FaceContext) -> str:
        return "Yes or no?"


def home(ctx: FaceContext) -> Screen:
    return Advisor()


def transition(
    before: Game, command: commands.Command, outcome: Outcome, ctx: FaceContext
) -> Transition:
    if isinstance(command, commands.Undo) and before.advisor:
        return Transition(notice=undid(before.advisor))
    return Transition(sound="shuffle" if isinstance(command, commands.NewShoe) else "key")


def undid(shoe: RealShoe) -> str:
    keyed = shoe.keys[-1]
    match keyed.what:
        case "table" | "mine" | "upcard":
            return f"Undid {keyed.cards[0]} ({keyed.what})"
        case "tag":
            return f"Undid {group_of(keyed.cards[0])} card"
        case "amend":
            return f"Undid {keyed.play}"
    return f"Undid {UNDONE[keyed.what]}"
