"""What the advisor makes of a shoe: the count, the bet and the advice, by the settings in force."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.blackjack.cards import ACE, CardName, name_of, parse_cards, rank_of
from bjbox.blackjack.hand import INSURANCE
from bjbox.game.advisor import shuffle
from bjbox.game.context import Context
from bjbox.game.real.inputs import Input, Layout
from bjbox.game.real.round import RealRound
from bjbox.game.real.shoe import RealShoe
from bjbox.game.status import ShownShuffle
from bjbox.reasons import Why
from bjbox.settings import AdvisorSettings
from bjbox.strategy.bets import Wager
from bjbox.strategy.questions import Advice, Method, Spot, Standard, WhatEdge, WhatToPlay

MOST_CARDS = 52
"""In one command. Each may need an answer from the solver, and only so many are remembered."""

Ask = Callable[[WhatToPlay], Advice | None]
"""One of the context's ways of asking the solver."""


@dataclass
class RealTable:
    ctx: Context
    shoe: RealShoe

    @classmethod
    def holding(cls, ctx: Context, shoe: RealShoe | None) -> Self:
        """A shoe in which nothing has been entered takes the rules in force."""
        shoe = shoe or RealShoe(ctx.settings.rules)
        return cls(ctx, shoe if shoe.last_input or shoe.old else shoe.emptied(ctx.settings.rules))

    @classmethod
    def of(cls, ctx: Context, shoe: RealShoe | None = None) -> Self:
        """The advisor's table. It takes its seats from the settings, unless a round is in play."""
        shoe = cls.holding(ctx, shoe or ctx.game.advisor).shoe
        round, layout = shoe.round, _layout(ctx.settings.advisor)
        if layout == round.layout:
            return cls(ctx, shoe)
        if round.at_rest or not round.follows_every_seat:
            return cls(ctx, shoe.plus(Input("seating", layout=layout, implied=True)))
        if round.stage != "deal":
            return cls(ctx, shoe)
        # The number of seats was found to be wrong during the deal, which is followed again.
        deal = (step.input for step in shoe.steps if step.round.number == round.number)
        first = next(input.id for input in deal if not input.layout)
        return cls(ctx, shoe.plus(Input("seating", layout=layout, before=first, implied=True)))

    @property
    def round(self) -> RealRound:
        return self.shoe.round

    @property
    def mine(self) -> tuple[int, ...]:
        return self.round.mine(self.ctx.settings.advisor.mine)

    @property
    def enters_tags(self) -> bool:
        """To follow every seat, the box must be given every rank."""
        return self.ctx.settings.advisor.entry == "tags" and not self.round.follows_every_seat

    @property
    def by_tags(self) -> bool:
        """Some ranks are unknown, so only Hi-Lo can be trusted until the next shoe."""
        return self.enters_tags or bool(self.shoe.left.tagged)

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

    def assumed(self, advice: Advice | None) -> Action | None:
        """The play that the box assumes I made, if the next thing entered is a card."""
        assumed = advice and self.round.choosing and advice.action in self.round.assumed_plays
        return advice.action if advice and assumed else None

    def dealt(self, card: CardName) -> RealShoe:
        input = Input("card", card=card, tag=self.enters_tags)
        if self.round.parked:
            return self.shoe.plus(input)
        return self.once_play_begins().plus(self.with_advice(input))

    def once_play_begins(self) -> RealShoe:
        """The shoe, noting that I followed the advice on insurance unless I have said otherwise."""
        if self.round.follows_every_seat and self.round.insured is None:
            advice = self.insurance(self.ctx.wait_for)
            if advice and advice.action is Action.INSURE:
                return self.shoe.plus(Input("insurance", play=advice.action, implied=True))
        return self.shoe

    def with_advice(self, card: Input) -> Input:
        """A card that settles a choice of mine records the advice that I was assumed to follow."""
        round = self.round
        if not round.choosing or round.chosen or round.turn not in self.mine:
            return card
        play = self.assumed(self.advice(self.ctx.wait_for))
        return replace(card, play=play, advised=round.choice)

    def edge(self) -> float | None:
        """The next round's exact value: None in a round, by tags, or while it is solved."""
        if not self.before_a_round or self.by_tags or self.shuffle:
            return None
        return self.ctx.ask_in_background(WhatEdge(self.shoe.rules, self.shoe.unseen))

    def bet(self) -> Wager | None:
        """In dollars. None in a round, while the shoe is in doubt, or until the solver answers."""
        if not self.before_a_round or self.shuffle:
            return None
        rules, unseen, settings = self.shoe.rules, self.shoe.unseen, self.ctx.settings
        count = self.method.count
        if (ramp := settings.ramp(self.ctx.ask, rules, count)) is None:
            return None
        # The edge can only lower a bet, except Kelly's, so it is waited for only where it matters.
        bet = settings.bet(count, rules.decks, unseen, ramp)
        own = settings.advisor.bet == "ramp" and settings.own_ramp(count, rules)
        small = settings.advisor.bet != "kelly" and bet.amount <= settings.advisor.unit
        if self.by_tags or (own and not settings.planned) or (small and bet.hands == 1):
            return bet
        ask = self.ctx.ask if settings.advisor.bet == "kelly" else self.ctx.ask_in_background
        edge = ask(WhatEdge(rules, unseen))
        return None if edge is None else settings.bet(count, rules.decks, unseen, ramp, edge)

    def _ask(self, spot: Spot, ask: Ask | None) -> Advice | None:
        question = WhatToPlay(self.shoe.rules, spot, self.shoe.unseen, self.method)
        return ask(question) if ask else self.ctx.ask(question)


def _layout(settings: AdvisorSettings) -> Layout:
    others = (seat for seat in range(1, settings.seats + 1) if seat not in settings.mine)
    return Layout(settings.seats, tuple(others) if settings.face_down else ())


def ranks_in(text: str) -> list[CardName]:
    cards = parse_cards(text)
    if not 0 < len(cards) <= MOST_CARDS:
        raise Why.TOO_MANY_CARDS(MOST_CARDS)
    return [name_of(rank_of(card)) for card in cards]
