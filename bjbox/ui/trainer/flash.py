"""Flash cards: a hand, one press, and the next. One pile is by the chart and one by indices."""

from abc import abstractmethod
from typing import ClassVar, Self

from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.blackjack.cards import Counts, full_shoe, total_of, without
from bjbox.errors import Refused
from bjbox.frame import Key
from bjbox.record.entries import Decision, cell_of, kind_of
from bjbox.record.memory import SLOW_SECONDS, Pile
from bjbox.strategy.counts import half_shoe, mean_shoe, mean_shoe_running
from bjbox.strategy.questions import Spot, Standard, WhatToPlay
from bjbox.ui.context import Context
from bjbox.ui.facts import Facts, ShownHand
from bjbox.ui.screen import Scene, Step, View
from bjbox.ui.trainer import flash_views, hands
from bjbox.ui.trainer.drill import NEXT_KEYS, Drill, title
from bjbox.ui.trainer.flash_views import Face
from bjbox.ui.trainer.hands import Deal, Pack
from bjbox.ui.widgets import BUTTON_KEYS, INSURANCE_KEYS, PLAY_KEYS, agrees, index_rule, signed

KEYS = PLAY_KEYS | BUTTON_KEYS | {"0": Action.SURRENDER}
RIGHT_SECONDS = 0.6
NEW_EVERY = 3
"""Every third card is a new one, however many are waiting to come back."""
AWAY_SECONDS = 60
"""An answer that took longer was not slow: nobody was there."""
OFFSETS = (-3, -2, -1, -1, 0, 0, 1, 2)
"""From the index. Half are below it, and half are the two counts where the play changes."""


class FlashCard(Drill, frozen=True):
    source: ClassVar[str]
    standard: ClassVar[Standard]

    deal: Deal = Deal()
    asked: int = 0
    right: int = 0
    missed: Decision | None = None
    """The wrong answer whose correction is on show."""

    @abstractmethod
    def pile(self, ctx: Context) -> Pile: ...

    @abstractmethod
    def new_deal(self, ctx: Context) -> Deal: ...

    @abstractmethod
    def unseen(self, ctx: Context) -> Counts | None:
        """The shoe that the card is graded against, or None until the solver has answered."""

    @abstractmethod
    def face(self, ctx: Context, unseen: Counts) -> Face: ...

    def takes(self, spot: Spot) -> bool:
        """Whether a card that is due belongs in this drill."""
        return True

    def press(self, key: Key, ctx: Context) -> Step:
        insuring = self.deal.insurance and not self.missed
        if key == ("#" if insuring else "C"):
            return self.leave(ctx)
        if self.missed:
            if key not in NEXT_KEYS:
                raise Refused("A for the next")
            return Step(self.next_card(ctx), sound="card", guard=True)
        if insuring:
            agrees(key)
            return self._answer(INSURANCE_KEYS[key], ctx)
        if key not in KEYS:
            raise Refused("Hit or stand?")
        self.deal.round(ctx.settings.rules).choose(KEYS[key])  # refuses what the rules forbid
        return self._answer(KEYS[key], ctx)

    def draw(self, ctx: Context) -> View:
        unseen = self.unseen(ctx)
        if unseen is None:
            leave = "#" if self.deal.insurance and not self.missed else "C"
            return View(("Thinking...", f"{leave}=quit"), {leave: "Quit"})
        # Asked for now, so that the answer does not have to wait.
        advice = ctx.need(self._question(ctx, unseen))
        face = self.face(ctx, unseen)
        if self.missed:
            index = advice.index if advice else None
            rule = index_rule(ctx, index, ctx.settings.count, sum(unseen)) if index else None
            return flash_views.correction(ctx, face, self.missed, rule)
        return flash_views.card(ctx, face, self._score(ctx, self.pile(ctx)))

    def facts(self, ctx: Context) -> Facts:
        cards, up = self.deal.cards, (self.deal.upcard,)
        mine = ShownHand(cards, *total_of(cards), seat=1, turn=not self.missed)
        return replace(super().facts(ctx), hands=(mine,), dealer=ShownHand(up, *total_of(up)))

    def next_card(self, ctx: Context, pile: Pile | None = None) -> Self:
        rules = ctx.settings.rules
        last = cell_of(self.deal.spot(rules)) if self.deal.cards else None
        due = [spot for spot in (pile or self.pile(ctx)).due if self.takes(spot)]
        if due and (self.asked + 1) % NEW_EVERY:
            deal = Deal.again(due[0], ctx.random)
        else:
            deal = self.new_deal(ctx)
        while cell_of(deal.spot(rules)) == last:
            deal = self.new_deal(ctx)
        return replace(self, deal=deal, missed=None)

    def _question(self, ctx: Context, unseen: Counts) -> WhatToPlay:
        rules = ctx.settings.rules
        return WhatToPlay(rules, self.deal.spot(rules), unseen, ctx.settings.method(self.standard))

    def _answer(self, action: Action, ctx: Context) -> Step:
        unseen = self.unseen(ctx)
        if unseen is None:
            # Waiting for the solver would answer a card that has not been seen.
            raise Refused("Still thinking")
        asked = self._question(ctx, unseen)
        seconds = ctx.elapsed if ctx.elapsed < AWAY_SECONDS else 0
        decision = Decision.graded(
            self.source, self.standard, asked.spot, ctx.must(asked), action, seconds=seconds
        )
        card = replace(self, asked=self.asked + 1, right=self.right + decision.correct)
        if not decision.correct:
            card = replace(card, missed=decision)
            return Step(card, entries=(decision,), sound="lose", guard=True)
        pile = self.pile(ctx).answered(decision)
        slow = decision.seconds > SLOW_SECONDS
        view = flash_views.right(ctx, decision, card._score(ctx, pile), slow=slow)
        scene = Scene(view, RIGHT_SECONDS * (1 + slow), "win", self.facts(ctx))
        return Step(card.next_card(ctx, pile), (scene,), (decision,), sound="card", guard=True)

    def _score(self, ctx: Context, pile: Pile) -> str:
        waiting = sum(self.takes(lapse.spot) for lapse in pile.lapses.values())
        score, to_learn = f"{self.right}/{self.asked}", f"{waiting} to learn" if waiting else ""
        return ctx.row((f"Score {score}", to_learn), (score, to_learn), score)


class ChartCard(FlashCard, frozen=True):
    source: ClassVar[str] = "flash"
    standard: ClassVar[Standard] = "basic"

    pack: Pack = "all"

    def begin(self, ctx: Context) -> Step:
        scene = title(ctx, "Flash cards", "Pick the play by", "the basic chart")
        return Step(self.next_card(ctx), (scene,), sound="card", guard=True)

    def pile(self, ctx: Context) -> Pile:
        return ctx.state.memory.flash

    def takes(self, spot: Spot) -> bool:
        return self.pack in ("all", kind_of(spot))

    def new_deal(self, ctx: Context) -> Deal:
        return hands.from_chart(self.pack, ctx.random)

    def unseen(self, ctx: Context) -> Counts:
        left = without(full_shoe(ctx.settings.rules.decks), (*self.deal.cards, self.deal.upcard))
        # A hand missed in six decks may come back when the rules have only one.
        return tuple(max(0, cards) for cards in left)

    def face(self, ctx: Context, unseen: Counts) -> Face:
        return Face(self.deal, "By chart")


class IndexCard(FlashCard, frozen=True):
    """The count is kept as an offset, as only the solver knows the index."""

    source: ClassVar[str] = "index"
    standard: ClassVar[Standard] = "indices"

    offset: int = 0

    def begin(self, ctx: Context) -> Step:
        count = ctx.settings.count
        by = "RC=running count" if count.imbalance else "TC=true count"
        whose = ctx.row(f"{count.title} indices", f"{count.title} index")
        scene = title(ctx, "Index plays", whose, by)
        return Step(self.next_card(ctx), (scene,), sound="card", guard=True)

    def pile(self, ctx: Context) -> Pile:
        return ctx.state.memory.index

    def new_deal(self, ctx: Context) -> Deal:
        own = ctx.settings.method(self.standard).own
        return hands.from_indices(ctx.settings.rules, own, ctx.random)

    def next_card(self, ctx: Context, pile: Pile | None = None) -> Self:
        return replace(super().next_card(ctx, pile), offset=ctx.random.choice(OFFSETS))

    def unseen(self, ctx: Context) -> Counts | None:
        count, cards = ctx.settings.count, half_shoe(ctx.settings.rules)
        level = mean_shoe(count, cards, 0)
        advice = ctx.need(self._question(ctx, level))
        if advice is None:
            return None
        if count.imbalance:
            index = advice.index.shown(count, cards) if advice.index else count.running(level)
            return mean_shoe_running(count, cards, round(index) + self.offset)
        index = advice.index.index if advice.index else 0
        # The middle of the true counts that round down to the one on show.
        return mean_shoe(count, cards, index + self.offset + 0.5)

    def face(self, ctx: Context, unseen: Counts) -> Face:
        count = ctx.settings.count
        if not count.imbalance:
            return Face(self.deal, "By index", f"TC{signed(count.floored(unseen))}")
        decks = ctx.settings.rules.decks / 2
        return Face(self.deal, "By index", f"RC{signed(count.running(unseen))}", f"{decks:g}")
