"""What the advisor makes of a shoe: the count, the bet and the advice, by the settings in force."""

from dataclasses import dataclass
from typing import Self

from bjbox.blackjack import Action
from bjbox.blackjack.cards import ACE, rank_of
from bjbox.blackjack.hand import INSURANCE
from bjbox.game.bets import ramp_for
from bjbox.game.context import Context
from bjbox.game.state.my_hand import MyHand
from bjbox.game.state.real_shoe import RealShoe
from bjbox.strategy.questions import Advice, Method, Spot, Standard, WhatEdge, WhatToPlay


@dataclass
class Reading:
    ctx: Context
    shoe: RealShoe

    @classmethod
    def of(cls, shoe: RealShoe | None, ctx: Context) -> Self:
        return cls(ctx, shoe or RealShoe(ctx.settings.rules))

    @property
    def by_tags(self) -> bool:
        """Some ranks are unknown, so only Hi-Lo can be trusted until the next shoe."""
        return self.ctx.settings.advisor.entry == "tags" or bool(self.shoe.tagged)

    @property
    def method(self) -> Method:
        settings = self.ctx.settings
        if self.by_tags:
            standard: Standard = "basic" if settings.advisor.play == "basic" else "indices"
            return settings.method(standard, "hi-lo", decks=self.shoe.rules.decks)
        return settings.method(settings.advisor.play, decks=self.shoe.rules.decks)

    @property
    def hand(self) -> MyHand | None:
        """My hand, unless it is finished."""
        hand = self.shoe.hand
        return hand if hand and not hand.finished else None

    def advice(self) -> Advice | None:
        """The advice on show. None when there is none, or the solver is still at it."""
        hand = self.hand
        if hand is None or hand.parked or hand.shown is None:
            return None
        return self.ctx.ask(self._play_question()) if hand.choosing else Advice(Action.STAND, {})

    def play_followed(self) -> Action:
        """What I am taken to do at the choice on show. The key that asks waits for the solver."""
        assert self.hand
        return self.hand.amended or self.ctx.wait_for(self._play_question()).action

    def insurance(self) -> Advice | None:
        hand = self.hand
        if not hand or hand.parked or not hand.just_dealt or rank_of(hand.cards[-1]) != ACE:
            return None
        spot = Spot(tuple(map(rank_of, hand.first_cards)), ACE, INSURANCE)
        return self.ctx.ask(WhatToPlay(self.shoe.rules, spot, self.shoe.unseen, self.method))

    def edge(self) -> float | None:
        """The next round's exact value: None in a hand, with ranks unknown, or until it's in."""
        if self.hand or self.by_tags:
            return None
        return self.ctx.ask_in_background(WhatEdge(self.shoe.rules, self.shoe.unseen))

    def bet(self) -> int | None:
        """In dollars, for the next round. None in a hand, or until the solver has answered."""
        if self.hand:
            return None
        rules, unseen, settings = self.shoe.rules, self.shoe.unseen, self.ctx.settings
        count = self.method.count
        if (ramp := ramp_for(self.ctx, self.ctx.ask, rules, count)) is None:
            return None
        # The edge can only lower a bet, except Kelly's, so it is waited for only where it matters.
        bet = settings.bet(count, rules.decks, unseen, ramp)
        written = settings.advisor.bet == "ramp" and settings.own_ramp(count)
        small = settings.advisor.bet != "kelly" and bet <= settings.advisor.unit
        if self.by_tags or written or small:
            return bet
        ask = self.ctx.ask if settings.advisor.bet == "kelly" else self.ctx.ask_in_background
        edge = ask(WhatEdge(rules, unseen))
        return None if edge is None else settings.bet(count, rules.decks, unseen, ramp, edge)

    def _play_question(self) -> WhatToPlay:
        assert self.hand and self.hand.round
        return WhatToPlay(self.shoe.rules, Spot.of(self.hand.round), self.shoe.unseen, self.method)
