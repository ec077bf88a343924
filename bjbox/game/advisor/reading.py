"""What the advisor makes of a shoe: the count, the bet and the advice, by the settings in force."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.blackjack.cards import ACE, rank_of
from bjbox.blackjack.hand import INSURANCE
from bjbox.game.advisor import shuffle
from bjbox.game.bets import ramp_for
from bjbox.game.context import Context, SolverDown
from bjbox.game.grading import Ask
from bjbox.game.state.keyed import Keyed, Seating
from bjbox.game.state.real_round import RealRound
from bjbox.game.state.real_shoe import RealShoe
from bjbox.game.status import ShownShuffle
from bjbox.settings import AdvisorSettings
from bjbox.strategy.questions import Advice, Method, Spot, Standard, WhatEdge, WhatToPlay


@dataclass
class Reading:
    ctx: Context
    shoe: RealShoe

    @classmethod
    def of(cls, shoe: RealShoe | None, ctx: Context) -> Self:
        """A shoe with nothing keyed takes the rules in force."""
        shoe = shoe or RealShoe(ctx.settings.rules)
        return cls(ctx, shoe if shoe.last_key or shoe.old else shoe.emptied(ctx.settings.rules))

    @classmethod
    def at_table(cls, shoe: RealShoe | None, ctx: Context) -> Self:
        """With the seats that the settings give, unless a round is being played with others."""
        shoe, seating = cls.of(shoe, ctx).shoe, _seating(ctx.settings.advisor)
        round = shoe.round
        if seating == round.seating:
            return cls(ctx, shoe)
        if round.at_rest or not round.seating.seats:
            return cls(ctx, shoe.plus(Keyed("seating", seating=seating, implied=True)))
        if round.stage != "deal":
            return cls(ctx, shoe)
        # The number of seats was found to be wrong during the deal, which is followed again.
        deal = (step.keyed for step in shoe.steps if step.round.number == round.number)
        first = next(keyed.id for keyed in deal if not keyed.seating)
        return cls(ctx, shoe.plus(Keyed("seating", seating=seating, before=first, implied=True)))

    @property
    def round(self) -> RealRound:
        return self.shoe.round

    @property
    def mine(self) -> tuple[int, ...]:
        seats = range(1, len(self.round.seats) + 1)
        if not self.round.seating.seats:
            return tuple(seats)
        return tuple(seat for seat in seats if seat in self.ctx.settings.advisor.mine)

    @property
    def keys_tags(self) -> bool:
        """Following every seat takes every rank."""
        return self.ctx.settings.advisor.entry == "tags" and not self.round.seating.seats

    @property
    def by_tags(self) -> bool:
        """Some ranks are unknown, so only Hi-Lo can be trusted until the next shoe."""
        return self.keys_tags or bool(self.shoe.left.tagged)

    @property
    def method(self) -> Method:
        settings = self.ctx.settings
        if self.by_tags:
            standard: Standard = "basic" if settings.advisor.play == "basic" else "indices"
            return settings.method(standard, "hi-lo", decks=self.shoe.rules.decks)
        return settings.method(settings.advisor.play, decks=self.shoe.rules.decks)

    @cached_property
    def shuffle(self) -> ShownShuffle | None:
        return shuffle.question(self.shoe, self.ctx.settings.table.cut_card)

    @property
    def before_a_round(self) -> bool:
        return self.round.stage == "between" or self.round.at_rest

    def advice(self, ask: Ask | None = None) -> Advice | None:
        """For the hand on show. None when there is none, or the solver is still at it."""
        round, shown = self.round, self.round.hand_on_show
        if round.stage != "play" or round.parked or self.shoe.left.impossible:
            return None
        assert shown
        seat = round.seats[shown[0] - 1]
        if shown[0] not in self.mine or seat.round is None:
            return None
        if seat.round.turn != shown[1]:
            return Advice(Action.STAND, {})
        return self._ask(Spot.of(seat.round), ask) if seat.choosing else None

    def insurance(self, ask: Ask | None = None) -> Advice | None:
        if not self.round.offers_insurance or self.shoe.left.impossible:
            return None
        known = [seat for number in self.mine if (seat := self.round.seats[number - 1]).round]
        if not known:
            return None
        return self._ask(Spot(tuple(map(rank_of, known[-1].cards)), ACE, INSURANCE), ask)

    def waiting(self, question: WhatToPlay) -> Advice | None:
        """For a key that depends on the advice. With the solver down, none was given."""
        try:
            return self.ctx.wait_for(question)
        except SolverDown:
            return None

    def assumed(self, advice: Advice | None) -> Action | None:
        """What I am taken to do if a card comes next. With seats, a stand has to be keyed."""
        if advice is None or not self.round.choosing:
            return None
        if self.round.seating.seats and advice.action not in (Action.DOUBLE, Action.SPLIT):
            return None
        return advice.action

    def with_advice(self, keyed: Keyed) -> Keyed:
        """A card that settles a choice of mine records the advice that was taken to be followed."""
        round = self.round
        if not round.choosing or round.amended or round.turn not in self.mine:
            return keyed
        return replace(keyed, play=self.assumed(self.advice(self.waiting)), advised=round.choice)

    def edge(self) -> float | None:
        """The next round's exact value: None in a round, with ranks unknown, or until it's in."""
        if not self.before_a_round or self.by_tags or self.shuffle:
            return None
        return self.ctx.ask_in_background(WhatEdge(self.shoe.rules, self.shoe.unseen))

    def bet(self) -> int | None:
        """In dollars. None in a round, while the shoe is in doubt, or until the solver answers."""
        if not self.before_a_round or self.shuffle:
            return None
        rules, unseen, settings = self.shoe.rules, self.shoe.unseen, self.ctx.settings
        count = self.method.count
        if (ramp := ramp_for(self.ctx, self.ctx.ask, rules, count)) is None:
            return None
        # The edge can only lower a bet, except Kelly's, so it is waited for only where it matters.
        bet = settings.bet(count, rules.decks, unseen, ramp)
        own = settings.advisor.bet == "ramp" and settings.own_ramp(count, rules)
        small = settings.advisor.bet != "kelly" and bet <= settings.advisor.unit
        if self.by_tags or (own and not settings.planned) or small:
            return bet
        ask = self.ctx.ask if settings.advisor.bet == "kelly" else self.ctx.ask_in_background
        edge = ask(WhatEdge(rules, unseen))
        return None if edge is None else settings.bet(count, rules.decks, unseen, ramp, edge)

    def _ask(self, spot: Spot, ask: Ask | None) -> Advice | None:
        question = WhatToPlay(self.shoe.rules, spot, self.shoe.unseen, self.method)
        return ask(question) if ask else self.ctx.ask(question)


def _seating(settings: AdvisorSettings) -> Seating:
    others = (seat for seat in range(1, settings.seats + 1) if seat not in settings.mine)
    return Seating(settings.seats, tuple(others) if settings.face_down else ())
