"""A real table: a friend keys the cards, and between rounds the box asks what it has hidden."""

import math
from typing import ClassVar, Literal

from msgspec.structs import replace

from bjbox.errors import Refused
from bjbox.frame import Key
from bjbox.strategy.counts import mean_shoe_running
from bjbox.ui.advisor.reading import Reading
from bjbox.ui.advisor.screens import follow, undid
from bjbox.ui.advisor.shoe import RealShoe
from bjbox.ui.advisor.views import card_keys, echo, recent
from bjbox.ui.context import Context
from bjbox.ui.facts import Facts
from bjbox.ui.screen import Step, View
from bjbox.ui.trainer import asks
from bjbox.ui.trainer.drill import Drill, starts_at
from bjbox.ui.trainer.quiz import Ask, Quiz
from bjbox.ui.widgets import DIGITS, agrees, question

HALF_DECK = 26


class RealTable(Drill, frozen=True):
    """No hand is followed: where the advisor sent a card would give its advice away."""

    # A tap on D is the advisor's upcard or double, and a friend's habit must not end the shoe.
    holds: ClassVar[str] = "D"

    shoe: RealShoe | None = None
    """None until the first card, so that a new shoe takes the rules then in force."""
    ending: bool = False

    def press(self, key: Key, ctx: Context) -> Step:
        if self.ending:
            return Step(RealTable(), sound="shuffle") if agrees(key) else Step(RealTable(self.shoe))
        if key in DIGITS:
            return Step(RealTable(follow(key, self._reading(ctx))))
        if self.shoe is None:
            if key == "C":
                return self.leave(ctx)
            raise Refused("Key a card first")
        if key == "C":
            shoe = self.shoe.undone()
            return Step(RealTable(shoe if shoe.keys else None), notice=undid(self.shoe.keys[-1]))
        if key in ("~D", "R"):
            return Step(replace(self, ending=True))
        if key != "A":
            raise Refused("Just key cards")
        return Step(TableQuiz(shoe=self.shoe))

    def draw(self, ctx: Context) -> View:
        if self.ending:
            return question(ctx, "End this shoe?", "The count is wiped")
        reading = self._reading(ctx)
        keys, by_tags = card_keys(reading), ctx.settings.advisor.entry == "tags"
        ranks = "5=lo 8=zero 0=hi" if by_tags else "1=ace 0=10 J Q K"
        if self.shoe is None:
            start = starts_at(ctx, reading.method.count, reading.shoe.rules.decks)
            if ctx.tall:
                rows: tuple[str, ...] = ("A friend keys every", "card, and you count.")
                rows += (start, ctx.tip(ranks, "C=quit"))
            else:
                steps = ("Friend keys each", "card; you count", start)
                rows = (ctx.tip(*steps), ctx.tip(ranks, ranks, "C=quit"))
            return View(rows, keys | {"C": "Quit"}, prompt=ranks)
        keys |= {"A": "Round over", "C": "Undo", "~D": "End shoe", "R": "End shoe"}
        seen, over = f"Seen {recent(self.shoe.keys)}", "A=round is over"
        others = ("C=undo", ctx.row("Hold D=end or quit", "Hold D=end/quit"))
        if ctx.tall:
            rows = (seen, ranks, over, ctx.tip(*others))
        else:
            rows = (seen, ctx.tip(over, ranks, *others))
        return View(rows, keys, digits=echo(self.shoe.keys), prompt=over)

    def facts(self, ctx: Context) -> Facts:
        return _facts(self._reading(ctx))

    def _reading(self, ctx: Context) -> Reading:
        return Reading(ctx, self.shoe or RealShoe(ctx.settings.rules))


class TableQuiz(Quiz, frozen=True, kw_only=True):
    source: ClassVar[str] = "real table"
    leaving: ClassVar[str] = "skip"

    shoe: RealShoe
    asking: Literal["count", "decks", "bet"] = "count"

    def ask(self, ctx: Context) -> Ask:
        count = Reading(ctx, self.shoe).method.count
        decks, unseen = self.shoe.rules.decks, self.shoe.unseen
        if self.asking == "count":
            return asks.running_count(count, unseen)
        if self.asking == "decks":
            return asks.decks_left(decks, unseen)
        halves = round(sum(unseen)) / HALF_DECK
        estimates = [
            mean_shoe_running(count, HALF_DECK * many, count.running(unseen))
            for many in {math.floor(halves), math.ceil(halves)} - {0}
        ]
        return asks.bet(ctx, count, decks, unseen, shown=False, estimates=estimates)

    def onward(self, ctx: Context) -> Step:
        if self.asking == "bet":
            return self.leave(ctx)
        return Step(TableQuiz(shoe=self.shoe, asking="decks" if self.asking == "count" else "bet"))

    def leave(self, ctx: Context) -> Step:
        # Guarded, as a second C would undo a card.
        return Step(RealTable(self.shoe), guard=True)

    def facts(self, ctx: Context) -> Facts:
        return _facts(Reading(ctx, self.shoe))


def _facts(reading: Reading) -> Facts:
    return Facts(rules=reading.shoe.rules, count=reading.method.count.title)
