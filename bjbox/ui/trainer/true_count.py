"""True count and bet, from a running count and the decks left."""

from typing import ClassVar

from msgspec.structs import replace

from bjbox.blackjack.cards import DECK, Counts, count_ranks
from bjbox.ui.context import Context
from bjbox.ui.screen import Step
from bjbox.ui.trainer import asks
from bjbox.ui.trainer.drill import title
from bjbox.ui.trainer.quiz import Ask, Quiz

TRIES = 4


class TrueCount(Quiz, frozen=True):
    source: ClassVar[str] = "true count"

    unseen: Counts = ()
    betting: bool = False

    def begin(self, ctx: Context) -> Step:
        if ctx.settings.count.imbalance:
            scene = title(ctx, "Count and bet", "Pick the bet", "RC=running count")
        else:
            scene = title(ctx, "True count and bet", "RC=running count", "TC=RC/decks left")
        return Step(_dealt(ctx), (scene,), guard=True)

    def ask(self, ctx: Context) -> Ask:
        count = ctx.settings.count
        if self._asks_bet(ctx):
            return asks.bet(ctx, count, ctx.settings.rules.decks, self.unseen, shown=True)
        return asks.true_count(ctx, count, self.unseen)

    def onward(self, ctx: Context) -> Step:
        if self._asks_bet(ctx):
            return Step(_dealt(ctx))
        return Step(replace(self, typed="", missed=None, betting=True))

    def _asks_bet(self, ctx: Context) -> bool:
        # An unbalanced count is kept so as never to work out a true count.
        return self.betting or bool(ctx.settings.count.imbalance)


def _dealt(ctx: Context) -> TrueCount:
    """A shoe dealt to a half deck, or to a quarter if it is small, short of the cut card."""
    decks, count = ctx.settings.rules.decks, ctx.settings.count
    cards, step = 52 * decks, 26 if decks > 2 else 13
    deepest = max(step, min(cards - step, cards * ctx.settings.table.cut_card // 100))
    left = cards - ctx.random.randrange(step, deepest + 1, step)
    shoes = [count_ranks(ctx.random.sample(DECK * decks, left)) for _ in range(TRIES)]
    # Most shoes call for the smallest bet. This favours the rest, and keeps some negative ones.
    return TrueCount(unseen=max(shoes, key=lambda shoe: abs(count.true(shoe) + 0.5)))
