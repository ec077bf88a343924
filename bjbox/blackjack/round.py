"""One round, as a value that says what it needs next. It asks for cards, and never draws them.

Early surrender needs no question of its own. The dealer puts off the peek until every seat has made
its first choice, with surrender among the plays on offer. The last seat's choice is held, and is
made only if the peek finds no blackjack. Earlier seats may already have doubled or split, but a
blackjack takes only their original bets. So nobody gains or loses by the delay.
"""

from collections.abc import Mapping
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.blackjack.cards import ACE, TEN, CardName, Rank, rank_of, total_of
from bjbox.blackjack.hand import INSURANCE, PLAYS, Action, Hand
from bjbox.blackjack.money import Cents, need_more
from bjbox.blackjack.rules import Rules
from bjbox.blackjack.side_bets import SideBet
from bjbox.errors import Refused
from bjbox.reasons import Why


class Need(Enum):
    PLAYER_CARD = auto()
    DEALER_CARD = auto()
    HOLE_CARD = auto()
    INSURANCE = auto()
    PEEK = auto()
    PLAY = auto()
    HOLE_TURNED = auto()
    NOTHING = auto()


class Round(Struct, frozen=True, dict=True):
    """Holds only face-up cards, so nothing that reads a round can learn the hole card."""

    rules: Rules
    hands: tuple[Hand, ...]
    purses: dict[int, Cents]
    """The most that each seat may stake in all. A seat that is not listed has no limit."""
    dealer: tuple[CardName, ...] = ()
    hole: Literal["none", "down", "checked", "blackjack"] = "none"
    hitting: bool = False
    """The hand whose turn it is has chosen to hit, and is waiting for its card."""
    held_play: Action | None = None
    """A play that was chosen before the peek. It is made if the peek finds no blackjack."""
    second_seats: dict[int, int] = {}
    """For a player with two hands: the second seat, and the seat whose purse it shares."""
    sides: tuple[SideBet, ...] = ()

    @classmethod
    def start(cls, rules: Rules, bets: Mapping[int, Cents], purses: Mapping[int, Cents]) -> Self:
        return cls(rules, tuple(Hand(seat, bet) for seat, bet in bets.items()), dict(purses))

    @classmethod
    @lru_cache(maxsize=64)  # A flash card's status asks about the same hand for every play.
    def facing(cls, rules: Rules, cards: tuple[CardName, ...], upcard: CardName) -> Self:
        """A round with one hand, which can afford any play and is past insurance and the peek."""
        hand = Hand(seat=0, bet=0, cards=cards, insurance=0)
        return cls(rules, (hand,), {}, (upcard,), "checked" if rules.dealer_peeks else "none")

    @property
    def need(self) -> Need:
        return self._next[0]

    @property
    def turn(self) -> int | None:
        """The place in `hands` of the hand that needs a card or a choice."""
        return self._next[1]

    @property
    def hand(self) -> Hand:
        assert self.turn is not None, "it is the dealer's turn"
        return self.hands[self.turn]

    @property
    def upcard(self) -> Rank:
        return rank_of(self.dealer[0])

    @property
    def cards(self) -> tuple[CardName, ...]:
        return (*(card for hand in self.hands for card in hand.cards), *self.dealer)

    @cached_property
    def legal(self) -> tuple[Action, ...]:
        if self.need is Need.INSURANCE:
            return INSURANCE
        if self.need is Need.PLAY:
            return tuple(play for play in PLAYS if not self._objection(self.hand, play))
        return ()

    def why_not(self, action: Action) -> Refused | None:
        if self.need is not (Need.INSURANCE if action in INSURANCE else Need.PLAY):
            return Why.CANNOT_NOW(action)
        return self._objection(self.hand, action)

    def hands_of(self, seat: int) -> tuple[Hand, ...]:
        return tuple(hand for hand in self.hands if hand.seat == seat)

    def is_charlie(self, hand: Hand) -> bool:
        return self.rules.is_charlie(len(hand.cards)) and not hand.bust

    def dealt(self, card: CardName) -> Self:
        """Give the card that is needed, when `need` is PLAYER_CARD, DEALER_CARD or HOLE_TURNED."""
        if self.need is not Need.PLAYER_CARD:
            return replace(self, dealer=(*self.dealer, card), hole="none")
        hand = replace(self.hand, cards=(*self.hand.cards, card))
        sides = self.sides
        if sides and len(hand.cards) == 2 and not hand.split:
            sides = tuple(
                replace(it, cards=hand.cards) if it.seat == hand.seat else it for it in sides
            )
        return replace(self._with(hand), hitting=False, sides=sides)

    def hole_dealt(self) -> Self:
        return replace(self, hole="down")

    def peeked(self, blackjack: bool) -> Self:
        round = replace(self, hole="blackjack" if blackjack else "checked", held_play=None)
        return round.choose(self.held_play) if self.held_play and not blackjack else round

    def choose(self, action: Action) -> Self:
        """Make the choice that is needed, when `need` is INSURANCE or PLAY."""
        if refusal := self.why_not(action):
            raise refusal
        hand = self.hand
        if action in PLAYS and action is not Action.SURRENDER and self._peek_follows:
            return replace(self, held_play=action)
        match action:
            case Action.INSURE:
                return self._with(replace(hand, insurance=hand.bet // 2))
            case Action.DECLINE:
                return self._with(replace(hand, insurance=0))
            case Action.HIT:
                return replace(self, hitting=True)
            case Action.STAND:
                return self._with(replace(hand, stood=True))
            case Action.DOUBLE:
                return self._with(replace(hand, doubled=True, doubled_on=len(hand.cards)))
            case Action.SURRENDER:
                return self._with(replace(hand, surrendered=True))
            case Action.SPLIT:
                first = replace(hand, cards=hand.cards[:1], split=True)
                second = replace(first, cards=hand.cards[1:], insurance=0, added=True)
                return self._with(first, second)

    def _with(self, *hands: Hand) -> Self:
        turn = self.turn
        assert turn is not None
        return replace(self, hands=(*self.hands[:turn], *hands, *self.hands[turn + 1 :]))

    @cached_property
    def _next(self) -> tuple[Need, int | None]:
        if len(self.dealer) > 1:
            draws = self.rules.dealer_hits(total_of(self.dealer)) and self._any_live()
            return Need.DEALER_CARD if draws else Need.NOTHING, None
        return self._opening() or self._playing() or (self._dealers_second_card(), None)

    def _opening(self) -> tuple[Need, int | None] | None:
        for turn, hand in enumerate(self.hands):
            if not hand.split and len(hand.cards) <= len(self.dealer):
                return Need.PLAYER_CARD, turn
        if not self.dealer:
            return Need.DEALER_CARD, None
        if self.rules.dealer_peeks and self.hole == "none":
            return Need.HOLE_CARD, None
        if self.upcard == ACE and self.rules.insurance:
            for turn, hand in enumerate(self.hands):
                if hand.insurance is None and not self._shortfall(hand.seat, hand.bet // 2):
                    return Need.INSURANCE, turn
        if self._peek_is_due and (self.held_play or not self._may_surrender_early):
            return Need.PEEK, None
        return None

    @property
    def _peek_is_due(self) -> bool:
        return self.hole == "down" and self.upcard in (ACE, TEN)

    @property
    def _may_surrender_early(self) -> list[int]:
        """The places in `hands` of the hands that may still surrender before the peek."""
        early = self.rules.surrenders_early(self.upcard)
        return [place for place, hand in enumerate(self.hands) if early and hand.untouched]

    @property
    def _peek_follows(self) -> bool:
        return self._peek_is_due and self._may_surrender_early == [self.turn]

    def _playing(self) -> tuple[Need, int] | None:
        if self.hole == "blackjack":
            return None
        for turn, hand in enumerate(self.hands):
            if len(hand.cards) < (hand.doubled_on + 1 if hand.doubled else 2):
                return Need.PLAYER_CARD, turn
            if hand.stood or hand.doubled or hand.surrendered or hand.total.points >= 21:
                continue
            if self.is_charlie(hand):
                continue
            if self._rule_against(hand, Action.HIT) and self._objection(hand, Action.SPLIT):
                continue
            return Need.PLAYER_CARD if self.hitting else Need.PLAY, turn
        return None

    def _dealers_second_card(self) -> Need:
        if self.hole != "none":
            return Need.HOLE_TURNED
        # With no hole card, the dealer takes a second only if money still rides on it.
        rides = any(map(self._blackjack_matters, self.hands)) or any(
            side.line(self.dealer, blackjack=True) != side.line(self.dealer, blackjack=False)
            for side in self.sides
        )
        matters = rides and self.upcard in (ACE, TEN)
        return Need.DEALER_CARD if matters or self._any_live() else Need.NOTHING

    def _blackjack_matters(self, hand: Hand) -> bool:
        if hand.insurance:
            return True
        if hand.bust:
            return self.rules.original_bets_only and (hand.doubled or hand.added)
        return not (hand.surrendered and self.rules.surrenders_early(self.upcard))

    def _any_live(self) -> bool:
        """Whether the dealer has a hand to play against."""
        return any(hand.live and not self.is_charlie(hand) for hand in self.hands)

    def _objection(self, hand: Hand, play: Action) -> Refused | None:
        """Why this hand may not make this play, by the rules or for want of money."""
        if reason := self._rule_against(hand, play):
            return reason(self.rules)
        adds_a_bet = play in (Action.DOUBLE, Action.SPLIT)
        return need_more(self._shortfall(hand.seat, hand.bet)) if adds_a_bet else None

    def _rule_against(self, hand: Hand, play: Action) -> Why | None:
        rules, cards = self.rules, len(hand.cards)
        match play:
            case Action.HIT:
                return rules.why_not_hit(hand.split_from)
            case Action.SURRENDER:
                return rules.why_not_surrender(self.upcard, cards, hand.split_from)
            case Action.DOUBLE:
                return rules.why_not_double(hand.total, cards, hand.split_from)
            case Action.SPLIT if hand.pair:
                return rules.why_not_split(rank_of(hand.cards[0]), len(self.hands_of(hand.seat)))
            case Action.SPLIT:
                return Why.NOT_AFTER_A_HIT if cards > 2 else Why.NOT_A_PAIR
        return None

    def _shortfall(self, seat: int, extra: Cents) -> Cents:
        payer = self.second_seats.get(seat, seat)
        if payer not in self.purses:
            return 0
        seats = [payer, *(second for second, first in self.second_seats.items() if first == payer)]
        staked = sum(
            hand.stake + (hand.insurance or 0) for hand in self.hands if hand.seat in seats
        )
        staked += sum(side.stake for side in self.sides if side.seat in seats)
        return max(0, staked + extra - self.purses[payer])
