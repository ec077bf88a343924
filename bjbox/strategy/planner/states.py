"""Every state that a hand can be in, numbered, with the tables that lead from one to the next.

Each entry is found by putting an example hand to the game's own `Round`, so the arrays play
whatever rules the game does. Cards are numbered by their place in a list of kinds.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from msgspec.structs import replace

from bjbox.blackjack import Action, Hand, Need, Round, Rules
from bjbox.blackjack.cards import ACE, CardName, is_blackjack, rank_of, total_of
from bjbox.blackjack.hand import PLAYS
from bjbox.blackjack.payouts import nets
from bjbox.strategy.questions import Spot

T = TypeVar("T")

DEALER_ENDS = tuple(map(tuple, ["T7", "T8", "T9", "TT", "T65", "T6T", "AT", "TA"]))
"""An example of each way that the dealer can end: 17 to 21, bust, and the two blackjacks."""
_BET = 1000
"""Large enough for every payout to be whole cents."""


class _Numbering(Generic[T]):
    """Gives examples with equal keys the same number, and keeps the first of each."""

    def __init__(self, key: Callable[[T], Hashable]) -> None:
        self.examples: list[T] = []
        self._key = key
        self._numbers: dict[Hashable, int] = {}

    def __call__(self, example: T) -> int:
        number = self._numbers.setdefault(self._key(example), len(self.examples))
        if number == len(self.examples):
            self.examples.append(example)
        return number


class _Held(NamedTuple):
    hand: Hand
    full: bool = False
    """The seat has split to as many hands as it may."""


class HandStates:
    """A player's hand. A finished one also has an ending, which is all that settling needs."""

    def __init__(self, rules: Rules, kinds: Sequence[CardName]) -> None:
        self._rules, self._kinds = rules, kinds
        number = _Numbering(self._key)
        self._examples = number.examples

        def held(*cards: CardName, split: bool = False, full: bool = False) -> int:
            return number(_Held(Hand(0, _BET, cards, insurance=0, split=split), full))

        # A split hand starts from its one card. The next number is the same card at a full seat.
        for card in kinds:
            held(card, split=True)
            held(card, split=True, full=True)
        self.just_split = len(self._examples)
        """The states below this number are those."""
        self.dealt = np.array([[held(first, second) for second in kinds] for first in kinds])

        after_card, after_play, choosing = [], [], []
        for state, (hand, full) in enumerate(self._examples):  # the list grows meanwhile
            round = self._round(hand, full)
            choosing.append(round.need is Need.PLAY)
            draws = not self._is_finished(round)
            grown = (_Held(replace(hand, cards=(*hand.cards, card)), full) for card in kinds)
            after_card.append([number(each) if draws else state for each in grown])
            played = {play: _Held(round.choose(play).hands[0]) for play in round.legal}
            played.pop(Action.HIT, None)
            after_play.append([number(played[p]) if p in played else state for p in PLAYS])
        self.empty = len(self._examples)
        """The last state is that of a seat that is not played in this round."""
        self.after_card = np.array([*after_card, [self.empty] * len(kinds)])
        """[state, card]"""
        self.after_play = np.array([*after_play, [self.empty] * len(PLAYS)])
        """[state, play]. A hit changes nothing until its card comes."""
        self.choosing = np.array([*choosing, False])
        self._list_endings()

    def __len__(self) -> int:
        return self.empty + 1

    def spot(self, state: int, upcard: int) -> Spot:
        return Spot.of(self._round(*self._examples[state], self._kinds[upcard]))

    def _list_endings(self) -> None:
        states = [
            state
            for state, example in enumerate(self._examples)
            if self._is_finished(self._round(*example))
        ]
        self.ending = np.zeros(len(self), np.intp)
        """[state]. 0 for a hand in play, and for an empty seat."""
        self.ending[states] = range(1, len(states) + 1)
        self.draws = (self.ending == 0) & (np.arange(len(self)) != self.empty)
        """[state]: once its play is made, the hand takes a card."""
        from_split = np.array([*(example.hand.split for example in self._examples), False])
        self.starts_or_ends_split = from_split & ~self.draws
        """[state]"""
        self.starts_or_ends_split[: self.just_split] = True
        hands = [self._examples[state].hand for state in states]

        def draws(hand: Hand, *dealer: CardName) -> bool:
            return self._settled(hand, dealer).need is Need.DEALER_CARD

        def pays(hand: Hand, dealer: tuple[CardName, ...]) -> float:
            round = self._settled(hand, dealer)
            return nets(round)[0] / _BET / len(round.hands)

        rows = [[pays(hand, dealer) for dealer in DEALER_ENDS] for hand in hands]
        self.pays = np.array([[0.0] * len(DEALER_ENDS), *rows])
        """[ending, dealer's end]"""
        self.surrendered = np.array([False, *(hand.surrendered for hand in hands)])
        self.live = np.array([False, *(draws(hand, "T", "6") for hand in hands)])
        """[ending]: the dealer must play against it."""
        waits = [[draws(hand, upcard) for upcard in self._kinds] for hand in hands]
        self.waits = np.array([[False] * len(self._kinds), *waits])
        """[ending, upcard]: a dealer with no hole card must take a second card for it."""

    def _key(self, held: _Held) -> Hashable:
        hand, cards = held.hand, len(held.hand.cards)
        if self._is_finished(self._round(*held)):
            points = min(max(hand.total.points, 16), 22)
            charlie = self._rules.is_charlie(cards)
            return points, charlie, hand.natural, hand.surrendered, hand.doubled, hand.split
        pair = (rank_of(hand.cards[0]), held.full) if hand.pair or cards == 1 else None
        size = min(cards, self._rules.charlie or 3)
        return hand.total, size, pair, hand.doubled, hand.split, hand.split_from == ACE

    def _round(self, hand: Hand, full: bool, upcard: CardName = "T") -> Round:
        """The hand at its turn. Wherever surrender is allowed at all, it is against a ten."""
        others = self._rules.max_hands - 1 if full else int(hand.split)
        hands = (hand, *[Hand(0, _BET, ("T", "T"), 0, split=True, stood=True)] * others)
        peeks = self._rules.dealer_peeks
        return Round(self._rules, hands, {}, (upcard,), "checked" if peeks else "none")

    def _settled(self, hand: Hand, dealer: tuple[CardName, ...]) -> Round:
        """A split hand comes with a twin, since only one of them carries the original bet."""
        hands = (hand, replace(hand, added=True)) if hand.split else (hand,)
        return Round(self._rules, hands, {}, dealer)

    @staticmethod
    def _is_finished(round: Round) -> bool:
        return round.turn is None


class DealerStates:
    """The dealer's hand."""

    def __init__(self, rules: Rules, kinds: Sequence[CardName]) -> None:
        self._rules = rules
        number = _Numbering(self._key)
        # The ends come first, so a finished hand's number is its place in DEALER_ENDS.
        for cards in DEALER_ENDS:
            number(cards)
        self.showing = np.array([number((card,)) for card in kinds])
        """[upcard]"""
        after_card, hits = [], []
        for state, cards in enumerate(number.examples):  # the list grows meanwhile
            hits.append(rules.dealer_hits(total_of(cards)))
            after_card.append([number((*cards, card)) if hits[-1] else state for card in kinds])
        self.after_card = np.array(after_card)
        """[state, card]"""
        self.hits = np.array(hits)
        self.blackjack = np.array([is_blackjack(cards) for cards in number.examples])

    def __len__(self) -> int:
        return len(self.hits)

    def _key(self, cards: tuple[CardName, ...]) -> Hashable:
        total = total_of(cards)
        if len(cards) == 1 or is_blackjack(cards):
            return "upcard", rank_of(cards[0]), len(cards)
        return total if self._rules.dealer_hits(total) else min(total.points, 22)
