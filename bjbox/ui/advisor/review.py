"""Paging through what was entered, to fix a card, remove it, give it away or add a missed one."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from bjbox.game import commands
from bjbox.game.status import DEALER, TABLE, ShownInput
from bjbox.ui.advisor import rows
from bjbox.ui.advisor.questions import shuffled
from bjbox.ui.context import FaceContext
from bjbox.ui.screen import Offer, Offers, Screen, View
from bjbox.ui.widgets import DIGITS, PLAYS, card_of, role_of

LETTERS = {"hit": "h", "stand": "s", "double": "d", "split": "p", "surrender": "r"}
"""How a play is written among the cards. Anything else is a full stop."""


class Review(Screen, frozen=True):
    id: int
    """Of the input under the cursor."""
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
        input, ago = steps[at], _cards_in(steps[at:])
        what = input.key or f"{input.card} to {rows.name_of(ctx, input.place or TABLE)}"
        said, tips = ctx.row((what, f"{ago} back" if input.card else ""), what), self._tips(ctx)
        strip = _strip(steps, at, ctx.columns)
        digits = f"{min(ago, 99):<2}.".replace(" .", ". ") + rows.echo(input.card or "--")[-2:]
        if ctx.tall:
            return View(("Fix a card", strip, said, ctx.tip(*tips)), digits=digits, prompt=tips[0])
        below = ctx.tip(said, *tips) if self.doing == "looking" else ctx.tip(*tips)
        return View((strip, below), digits=digits, prompt=tips[0])

    def refusal(self, ctx: FaceContext) -> str:
        return "No such hand" if self.doing == "giving" else "Not that key"

    def _cursor(self, ctx: FaceContext) -> tuple[Sequence[ShownInput], int]:
        steps = ctx.inputs()
        return steps, [step.id for step in steps].index(self.id)

    def _looking(self, ctx: FaceContext) -> Offers:
        steps, at = self._cursor(ctx)
        later = steps[at + 1 :]

        def nearest(label: str, others: Sequence[ShownInput]) -> Offer:
            if not others:
                return Offer(label, refusal="No more cards")
            return Offer(label, go=Review(others[0].id))

        offers: Offers = {
            "earlier": nearest("Older", [step for step in steps[:at][::-1] if step.place]),
            "later": nearest("Newer", [step for step in later if step.place] or later),
            "review": nearest("Older entry", steps[:at][::-1]),
            "done": Offer("Done"),
            "remove": Offer(
                "Remove", commands.Remove(self.id), notice=f"Removed {steps[at].card or 'it'}"
            ),
            "insert": Offer("Add before", go=replace(self, doing="adding")),
        }
        if at:
            offers["shuffled_here"] = shuffled(
                "New shoe here", steps[at - 1].id, _cards_in(steps[at:])
            )
        if old := steps[at].card:
            offers["give"] = Offer("Give to", go=replace(self, doing="giving"))
            for digit in DIGITS:
                new = card_of(digit)
                offers[digit] = Offer(
                    "", commands.Correct(self.id, new), notice=f"{old} is now {new}"
                )
        return offers

    def _giving(self, ctx: FaceContext) -> Offers:
        def give(label: str, place: str) -> Offer:
            notice = f"{steps[at].card} goes to {rows.name_of(ctx, place)}"
            return Offer(label, commands.Give(self.id, place), notice=notice)

        steps, at = self._cursor(ctx)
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
            digit: Offer(
                "", commands.Insert(self.id, card_of(digit)), notice=f"Added {card_of(digit)}"
            )
            for digit in DIGITS
        }
        for play in PLAYS:
            insert = commands.Insert(self.id, action=play)
            offers[role_of(play)] = Offer(play.title(), insert, notice=f"Added {play}")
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
            *rows.legend_rows(ctx, earlier="older", later="newer"),
            *card,
            ctx.legend(remove="remove"),
            ctx.legend(insert="insert"),
            *[ctx.legend(shuffled_here="shuffled")] * ("shuffled_here" in ctx.keys.values()),
            ctx.legend(done="done"),
        ]


def opened(ctx: FaceContext) -> Offer:
    """The cursor starts on the last card."""
    cards = [input.id for input in rows.shown(ctx).keyed if input.card]
    return Offer("Fix", go=Review(cards[-1])) if cards else Offer(None, refusal="No cards yet")


def _cards_in(steps: Sequence[ShownInput]) -> int:
    return sum(step.card is not None for step in steps)


def _strip(steps: Sequence[ShownInput], at: int, columns: int) -> str:
    """The inputs around the cursor, the newest on the right."""
    end = min(len(steps), max(at + 6, columns - 2))
    start = max(0, end - (columns - 2))
    marks = [step.card or LETTERS.get(step.key or "", ".") for step in steps[start:end]]
    marks[at - start] = f"[{marks[at - start]}]"
    return "".join(marks)
