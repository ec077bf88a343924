"""What the advisor makes of a shoe: the count, the bet and the advice, by the settings in force."""

from dataclasses import dataclass

from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.blackjack.cards import ACE, rank_of, total_of
from bjbox.blackjack.hand import INSURANCE
from bjbox.strategy.questions import Advice, Method, Spot, WhatEdge, WhatRamp, WhatToPlay
from bjbox.ui.advisor.hand import MyHand
from bjbox.ui.advisor.shoe import RealShoe
from bjbox.ui.context import Context
from bjbox.ui.facts import Facts, ShownHand


@dataclass
class Reading:
    ctx: Context
    shoe: RealShoe

    @property
    def by_tags(self) -> bool:
        """Some ranks are unknown, so only Hi-Lo can be trusted until the next shoe."""
        return self.ctx.settings.advisor.entry == "tags" or bool(self.shoe.tagged)

    @property
    def method(self) -> Method:
        settings = self.ctx.settings
        if self.by_tags:
            return settings.method(
                "basic" if settings.advisor.play == "basic" else "indices", "hi-lo"
            )
        return settings.method(settings.advisor.play)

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
        return self.ctx.need(self._play_question()) if hand.choosing else Advice(Action.STAND, {})

    def play_followed(self) -> Action:
        """What I am taken to do at the choice on show. The key that asks waits for the solver."""
        assert self.hand
        return self.hand.amended or self.ctx.must(self._play_question()).action

    def insurance(self) -> Advice | None:
        hand = self.hand
        if not hand or hand.parked or not hand.just_dealt or rank_of(hand.cards[-1]) != ACE:
            return None
        spot = Spot(tuple(map(rank_of, hand.first_cards)), ACE, INSURANCE)
        return self.ctx.need(WhatToPlay(self.shoe.rules, spot, self.shoe.unseen, self.method))

    def edge(self) -> float | None:
        """The next round's exact value: None in a hand, with ranks unknown, or until it's in."""
        if self.hand or self.by_tags:
            return None
        return self.ctx.wish(WhatEdge(self.shoe.rules, self.shoe.unseen))

    def bet(self) -> int | None:
        """In dollars, for the next round. None in a hand, or while it waits for the solver."""
        if self.hand:
            return None
        rules, unseen, settings = self.shoe.rules, self.shoe.unseen, self.ctx.settings
        count = self.method.count
        ramp = settings.own_ramp(count) or self.ctx.need(WhatRamp(rules, count))
        if ramp is None:
            return None
        bet = settings.bet(count, rules.decks, unseen, ramp)
        written = settings.advisor.bet == "ramp" and settings.own_ramp(count)
        small = settings.advisor.bet != "kelly" and bet <= settings.advisor.unit
        if self.by_tags or written or small:
            return bet
        ask = self.ctx.need if settings.advisor.bet == "kelly" else self.ctx.wish
        edge = ask(WhatEdge(rules, unseen))
        return None if edge is None else settings.bet(count, rules.decks, unseen, ramp, edge)

    def facts(self) -> Facts:
        facts = Facts().with_shoe(self.shoe.rules, self.method.count, self.shoe.unseen)
        hand = self.shoe.hand
        if hand and hand.round:
            facts = facts.with_round(hand.round)
        elif hand:
            mine, up = hand.first_cards, (hand.upcard,) if hand.upcard else ()
            facts = replace(
                facts,
                hands=(ShownHand(mine, *total_of(mine), seat=1, turn=True),),
                dealer=ShownHand(up, *total_of(up)),
            )
        insurance = self.insurance()
        insure = insurance.action is Action.INSURE if insurance else None
        facts = replace(facts, insure=insure, edge=self.edge(), bet=self.bet())
        facts = facts.with_advice(self.advice())
        return replace(facts, advice=hand.amended) if hand and hand.amended else facts

    def _play_question(self) -> WhatToPlay:
        assert self.hand and self.hand.round
        return WhatToPlay(self.shoe.rules, Spot.of(self.hand.round), self.shoe.unseen, self.method)
