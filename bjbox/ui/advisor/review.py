"""Paging through what was keyed, to correct a card, remove it, give it away or add a missed one."""

from typing import Literal

from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.game import commands
from bjbox.game.advisor.reading import Reading
from bjbox.game.advisor.showing import listed, shown_key
from bjbox.game.state.real_round import DEALER, TABLE
from bjbox.game.state.real_shoe import Step
from bjbox.ui.advisor import rows
from bjbox.ui.context import FaceContext
from bjbox.ui.screen import Offer, Offers, Screen, View
from bjbox.ui.widgets import DIGITS, card_of, role_of

LETTERS = {"hit": "h", "stand": "s", "double": "d", "split": "p", "surrender": "r"}
"""How a play is written among the cards. Any other key is a point."""


class Review(Screen, frozen=True):
    id: int
    """Of the key under the cursor."""
    doing: Literal["looking", "giving", "adding"] = "looking"
    seat: str = ""
    """The split seat that the card is being given to, while the hand is asked for."""

    def offers(self, ctx: FaceContext) -> Offers:
        if self.doing == "looking":
            return self._looking(ctx)
        offers = self._giving(ctx) if self.doing == "giving" else self._adding()
        return offers | {"back": Offer("Back", go=Review(self.id))}

    def draw(self, ctx: FaceContext) -> View:
        steps, at = self._cursor(ctx)
        keyed = shown_key(steps[at])
        ago = sum(step.place is not None for step in steps[at:])
        what = keyed.key or f"{keyed.card} to {rows.name_of(ctx, keyed.place or TABLE)}"
        said, tips = ctx.row((what, f"{ago} back" if keyed.card else ""), what), self._tips(ctx)
        strip = _strip(steps, at, ctx.columns)
        digits = f"{min(ago, 99):<2}.".replace(" .", ". ") + rows.echo(keyed.card or "--")[-2:]
        if ctx.tall:
            return View(("Fix a card", strip, said, ctx.tip(*tips)), digits=digits, prompt=tips[0])
        below = ctx.tip(said, *tips) if self.doing == "looking" else ctx.tip(*tips)
        return View((strip, below), digits=digits, prompt=tips[0])

    def refusal(self, ctx: FaceContext) -> str:
        return "No such hand" if self.doing == "giving" else "Not that key"

    def _cursor(self, ctx: FaceContext) -> tuple[list[Step], int]:
        steps = listed(Reading.at_table(ctx.game.advisor, ctx).shoe)
        return steps, [step.keyed.id for step in steps].index(self.id)

    def _looking(self, ctx: FaceContext) -> Offers:
        steps, at = self._cursor(ctx)
        later = steps[at + 1 :]

        def nearest(label: str, others: list[Step]) -> Offer:
            if not others:
                return Offer(label, refusal="No more cards")
            return Offer(label, go=Review(others[0].keyed.id))

        offers: Offers = {
            "earlier": nearest("Older", [step for step in steps[:at][::-1] if step.place]),
            "later": nearest("Newer", [step for step in later if step.place] or later),
            "review": nearest("Older key", steps[:at][::-1]),
            "done": Offer("Done"),
            "remove": Offer("Remove", commands.Remove(self.id)),
            "insert": Offer("Add before", go=replace(self, doing="adding")),
        }
        if at:
            offers["shuffled_here"] = Offer(
                "New shoe here", commands.Shuffled(steps[at - 1].keyed.id)
            )
        if steps[at].place:
            offers["give"] = Offer("Give to", go=replace(self, doing="giving"))
            offers |= {
                digit: Offer("", commands.Correct(self.id, card_of(digit))) for digit in DIGITS
            }
        return offers

    def _giving(self, ctx: FaceContext) -> Offers:
        def give(label: str, place: str) -> Offer:
            return Offer(label, commands.Give(self.id, place))

        places = rows.shown(ctx).places
        if self.seat:
            hands = [place for place in places if place[0] == self.seat]
            return {
                digit: give("Hand", place) for digit, place in zip(DIGITS[1:], hands, strict=False)
            }
        offers: Offers = {"0": give("Table", TABLE), "dealer": give("Dealer", DEALER)}
        for digit in DIGITS[1 : 1 + (rows.shown(ctx).seats or len(rows.shown(ctx).mine))]:
            split = Offer("Seat", go=replace(self, seat=digit))
            offers[digit] = split if f"{digit}a" in places else give("Seat", digit)
        return offers

    def _adding(self) -> Offers:
        offers: Offers = {
            digit: Offer("", commands.Insert(self.id, card_of(digit))) for digit in DIGITS
        }
        for play in (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER):
            offers[role_of(play)] = Offer(play.title(), commands.Insert(self.id, action=play))
        return offers

    def _tips(self, ctx: FaceContext) -> list[str]:
        if self.doing == "adding":
            return ["Missed card?", "or missed play?", ctx.legend(back="back")]
        if self.seat:
            return ["Which hand? 1-4", ctx.legend(back="back")]
        if self.doing == "giving":
            whose = "Which seat?" if rows.shown(ctx).seats else "1=me  0=table"
            return [whose, "0=no hand", ctx.legend(dealer="dealer"), ctx.legend(back="back")]
        card = ["0-9=right card", ctx.legend(give="give to")] if "give" in ctx.keys.values() else []
        return [
            *rows.in_rows(ctx, earlier="older", later="newer"),
            *card,
            ctx.legend(remove="remove"),
            ctx.legend(insert="insert"),
            *[ctx.legend(shuffled_here="shuffled")] * ("shuffled_here" in ctx.keys.values()),
            ctx.legend(done="done"),
        ]


def opened(reading: Reading) -> Offer:
    """The cursor starts on the last card."""
    if not reading.shoe.cards:
        return Offer(None, refusal="No cards yet")
    return Offer("Fix", go=Review(reading.shoe.cards[-1].keyed.id))


def _strip(steps: list[Step], at: int, columns: int) -> str:
    """The keys round the cursor, the newest on the right."""
    end = min(len(steps), max(at + 6, columns - 2))
    start = max(0, end - (columns - 2))
    marks = [step.face or LETTERS.get(step.keyed.play or "", ".") for step in steps[start:end]]
    marks[at - start] = f"[{marks[at - start]}]"
    return "".join(marks)
