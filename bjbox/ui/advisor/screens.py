"""The advisor's home screen, in either way of keying, and what it says of each command."""

from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.game import commands
from bjbox.game.advisor.reading import Reading
from bjbox.game.state.free_round import FreeRound
from bjbox.game.state.game import Game, Outcome
from bjbox.game.state.real_round import DEALER, TABLE
from bjbox.game.state.real_shoe import RealShoe, group_of
from bjbox.game.state.table_round import TableRound
from bjbox.ui.advisor import free, questions, review, rows, table
from bjbox.ui.advisor.explain import explanation
from bjbox.ui.context import FaceContext
from bjbox.ui.dealing import result_of
from bjbox.ui.screen import Offer, Offers, Screen, Transition, View

UNDONE = {
    "park": "parking",
    "resume": "resuming",
    "not shuffled": "answer",
    "same upcard": "extra hand",
    "dealer's turn": "dealer",
    "empty seat": "sit out",
    "end of round": "round end",
}


class Advisor(Screen, frozen=True):
    explaining: int | None = None
    """The page of the explanation that is on show."""

    def offers(self, ctx: FaceContext) -> Offers:
        reading = Reading.at_table(ctx.game.advisor, ctx)
        round, page = reading.round, 0 if self.explaining is None else self.explaining + 1
        undo = rows.if_legal(ctx, "Undo", commands.Undo())
        offers: Offers = {
            "back": undo if self.explaining is None else Offer("Back"),
            "park": rows.if_legal(ctx, "Resume" if round.parked else "Park", commands.Park()),
            "explain": Offer("More" if page else "Explain", go=Advisor(page)),
            "review": review.opened(reading),
        }
        if isinstance(round, TableRound):
            offers |= table.offers(ctx, round)
        elif isinstance(round, FreeRound):
            offers |= free.offers(ctx, round)
        return questions.with_answers(offers, ctx, reading)

    def draw(self, ctx: FaceContext) -> View:
        reading = Reading.at_table(ctx.game.advisor, ctx)
        if isinstance(round := reading.round, TableRound):
            view = table.draw(ctx, reading, round)
        else:
            assert isinstance(round, FreeRound)
            view = free.draw(ctx, reading, round)
        if self.explaining is None:
            return questions.over(view, ctx, reading)
        return replace(view, rows=explanation(ctx, reading, self.explaining))


def home(ctx: FaceContext) -> Screen:
    return Advisor()


def transition(
    before: Game, command: commands.Command, outcome: Outcome, ctx: FaceContext
) -> Transition:
    old, new = before.advisor, outcome.game.advisor
    if isinstance(command, commands.NewShoe):
        return Transition(sound="shuffle")
    if old is None or new is None or old is new:
        return Transition()
    match command:
        case commands.Shuffled():
            kept = len(new.cards)
            notice = f"Kept {kept} card{'s' * (kept != 1)}" if kept else "New shoe"
            return Transition(notice=notice, sound="shuffle")
        case commands.Undo():
            return Transition(notice=undid(old))
    if new.left.impossible and not old.left.impossible:
        return Transition(sound="refused")
    if (net := rows.shown(ctx).net) is not None and old.round.stage != "over":
        return Transition(sound=result_of(net))
    return Transition(notice=_notice(ctx, command, old, new))


def _notice(
    ctx: FaceContext, command: commands.Command, old: RealShoe, new: RealShoe
) -> str | None:
    match command:
        case commands.Correct(id):
            return f"{old.step(id).face} is now {new.keys[-1].card}"
        case commands.Remove(id):
            return f"Removed {old.step(id).face or 'it'}"
        case commands.Give(id, to):
            return f"{old.step(id).face} goes to {rows.name_of(ctx, to)}"
        case commands.Insert():
            return f"Added {new.keys[-1].card or new.keys[-1].play}"
        case commands.NotShuffled() if old.left.impossible:
            return f"Removed {old.left.impossible[0].face}"
        case commands.Choose(Action.INSURE | Action.DECLINE as action):
            return "You insured" if action is Action.INSURE else "You declined"
        case commands.Card() if new.round.seating.seats and new.round.stage != "deal":
            # The turn moves on by itself, so say what became of the hand that took the card.
            for hand in ctx.status.hands:
                if (
                    hand.place == new.steps[-1].place
                    and not hand.turn
                    and old.round.stage == "play"
                ):
                    name = rows.name_of(ctx, hand.place or TABLE)
                    return f"{name} {'is BUST' if hand.outcome == 'bust' else f'has {hand.total}'}"
    return None


def undid(shoe: RealShoe) -> str:
    return f"Undid {_last_key(shoe)}"


def _last_key(shoe: RealShoe) -> str:
    keyed = shoe.last_key
    if keyed is None or shoe.just_shuffled:
        return "new shoe"
    if keyed.before or sum(each.id == keyed.id for each in shoe.keys) > 1:
        return "removal" if keyed.what == "removed" else "the fix"
    if not keyed.card:
        return keyed.play or UNDONE.get(keyed.what, keyed.what)
    step = shoe.step(keyed.id)
    if step.tagged:
        return f"{group_of(keyed.card)} card"
    if step.round.seating.seats:
        place = step.place if step.place in (TABLE, DEALER) else f"S{step.place}"
    else:
        place = {TABLE: "table", DEALER: "upcard"}.get(step.place or "", "mine")
    return f"{keyed.card} ({place})"
