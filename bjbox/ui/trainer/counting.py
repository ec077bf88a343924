"""Counting down: cards go by at a set pace, and then the running count is asked."""

import math
from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from bjbox.blackjack.cards import DECK, Card, full_shoe, without
from bjbox.choices import Value
from bjbox.errors import Refused
from bjbox.frame import Key
from bjbox.schema import settings_of
from bjbox.settings import Settings
from bjbox.ui.context import Context
from bjbox.ui.screen import Step, View
from bjbox.ui.trainer import asks
from bjbox.ui.trainer.drill import Drill, starts_at, tag_rows
from bjbox.ui.trainer.quiz import Ask, Quiz
from bjbox.ui.widgets import suited

SHOE = DECK * 8
"""Cards come from far more than a run takes, so that even a run of 52 is no whole deck."""
LENGTHS = (10, 20, 40, 80)
READY_SECONDS = 1.5


class CountingSetup(Drill, frozen=True):
    def press(self, key: Key, ctx: Context) -> Step:
        trainer = ctx.settings.trainer
        match key:
            case "A":
                cards = tuple(ctx.random.sample(SHOE, trainer.cards))
                return Step(Counting(cards=cards), sound="shuffle", guard=True)
            case "B":
                pace = _after(trainer.pace, settings_of(Settings)["trainer.pace"].steps)
                return Step(self, choose={"trainer.pace": pace})
            case "D":
                return Step(self, choose={"trainer.pairs": not trainer.pairs})
            case "*":
                return Step(self, choose={"trainer.cards": _after(trainer.cards, LENGTHS)})
            case "C":
                return self.leave(ctx)
        raise Refused("A starts it")

    def draw(self, ctx: Context) -> View:
        trainer, count = ctx.settings.trainer, ctx.settings.count
        many = (
            f"{math.ceil(trainer.cards / 2)} pairs" if trainer.pairs else f"{trainer.cards} cards"
        )
        pace, other = f"{trainer.pace:g}s", "singles" if trainer.pairs else "pairs"
        top = ctx.row(f"{many}, {pace} each", f"{many} at {pace}", f"{many}, {pace}")
        start, options = "A=start  C=quit", (f"B=pace D={other}", "*=how many cards")
        notes = (starts_at(ctx, count, ctx.settings.rules.decks), *tag_rows(ctx, count))
        if ctx.tall:
            rows: tuple[str, ...] = (top, ctx.tip(*notes), ctx.tip(*options), start)
        else:
            rows = (top, ctx.tip(start, *options, *notes))
        keys = {"A": "Start", "B": "Pace", "D": other.title(), "*": "How many", "C": "Quit"}
        return View(rows, keys, prompt=start)


class Counting(Quiz, frozen=True):
    """Until a key is pressed the cards go by the clock, so a restart shows them all again."""

    source: ClassVar[str] = "counting"

    cards: tuple[Card, ...] = ()
    shown: bool = False

    def ask(self, ctx: Context) -> Ask:
        unseen = without(full_shoe(ctx.settings.rules.decks), self.cards)
        return asks.running_count(ctx.settings.count, unseen)

    def onward(self, ctx: Context) -> Step:
        return Step(CountingSetup())

    def press(self, key: Key, ctx: Context) -> Step:
        if self.shown:
            return super().press(key, ctx)
        asking = replace(self, shown=True)
        if ctx.elapsed >= self._seconds(ctx):
            return asking.press(key, ctx)
        if key not in ("C", "#"):
            raise Refused("Keep counting")
        return Step(asking if key == "#" else CountingSetup())

    def draw(self, ctx: Context) -> View:
        if self.shown:
            return super().draw(ctx)
        if ctx.elapsed < self._seconds(ctx):
            return self._running(ctx)
        ctx.elapsed -= self._seconds(ctx)  # the question's tips start when it does
        return super().draw(ctx)

    def _flashes(self, ctx: Context) -> list[tuple[Card, ...]]:
        size = 1 + ctx.settings.trainer.pairs
        return [self.cards[at : at + size] for at in range(0, len(self.cards), size)]

    def _lead_in(self, ctx: Context) -> int:
        return math.ceil(READY_SECONDS / ctx.settings.trainer.pace)

    def _seconds(self, ctx: Context) -> float:
        return (self._lead_in(ctx) + len(self._flashes(ctx))) * ctx.settings.trainer.pace

    def _running(self, ctx: Context) -> View:
        flashes, keys = self._flashes(ctx), {"C": "Stop", "#": "Skip"}
        place = min(ctx.beat(ctx.settings.trainer.pace) - self._lead_in(ctx), len(flashes) - 1)
        start = starts_at(ctx, ctx.settings.count, ctx.settings.rules.decks)
        # Cards stay off the rows that a refusal covers.
        if place < 0:
            top, middle, digits = "Ready...", start, "    "
        else:
            cards = " ".join(suited([card]) for card in flashes[place])
            # They step from side to side, so that two alike are not taken for one.
            middle = " " * (ctx.columns // 2 - 4 + 2 * (place % 2)) + cards
            top = f"{place + 1}/{len(flashes)}"
            digits = "".join(f"{card[0].replace('T', '10'):>2}" for card in flashes[place])
        if ctx.tall:
            return View((top, middle, "", "C=stop  #=skip"), keys, digits=digits.rjust(4))
        return View((ctx.row((top, "C=stop")), middle), keys, digits=digits.rjust(4))


def _after(value: Value, steps: Sequence[Value]) -> Value:
    return steps[(steps.index(value) + 1) % len(steps)] if value in steps else steps[0]
