"""One round, as a value that says what it needs next. It asks for cards; it never draws."""

from collections.abc import Mapping
from enum import Enum, auto
from functools import cached_property
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.blackjack.cards import ACE, TEN, Card, rank_of, total_of
from bjbox.blackjack.hand import INSURANCE, PLAYS, Action, Hand
from bjbox.blackjack.money import Cents, need_more
from bjbox.blackjack.rules import Rules
from bjbox.errors import Refused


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
    dealer: tuple[Card, ...] = ()
    hole: Literal["none", "down", "checked", "blackjack"] = "none"
    hitting: bool = False

    @classmethod
    def start(cls, rules: Rules, bets: Mapping[int, Cents], purses: Mapping[int, Cents]) -> Self:
        return cls(rules, tuple(Hand(seat, bet) for seat, bet in bets.items()), dict(purses))

    @classmethod
    def facing(cls, rules: Rules, cards: tuple[Card, ...], upcard: Card) -> Self:
        """A lone hand that is past insurance and the peek, with money for anything."""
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
    def cards(self) -> tuple[Card, ...]:
        return (*(card for hand in self.hands for card in hand.cards), *self.dealer)

    @property
    def legal(self) -> tuple[Action, ...]:
        if self.need is Need.INSURANCE:
            return INSURANCE
        if self.need is Need.PLAY:
            return tuple(play for play in PLAYS if not self._objection(self.hand, play))
        return ()

    def hands_of(self, seat: int) -> tuple[Hand, ...]:
        return tuple(hand for hand in self.hands if hand.seat == seat)

    def dealt(self, card: Card) -> Self:
        """Answer PLAYER_CARD, DEALER_CARD or HOLE_TURNED."""
        if self.need is not Need.PLAYER_CARD:
            return replace(self, dealer=(*self.dealer, card), hole="none")
        hand = replace(self.hand, cards=(*self.hand.cards, card))
        return replace(self._with(hand), hitting=False)

    def hole_dealt(self) -> Self:
        return replace(self, hole="down")

    def peeked(self, blackjack: bool) -> Self:
        return replace(self, hole="blackjack" if blackjack else "checked")

    def choose(self, action: Action) -> Self:
        """Answer INSURANCE or PLAY, or refuse with a reason short enough for the LCD."""
        if self.need is not (Need.INSURANCE if action in INSURANCE else Need.PLAY):
            raise Refused(f"Can't {action} now")
        hand = self.hand
        if action in PLAYS and (objection := self._objection(hand, action)):
            raise Refused(objection)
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
                return self._with(replace(hand, doubled=True))
            case Action.SURRENDER:
                return self._with(replace(hand, surrendered=True))
            case Action.SPLIT:
                first = replace(hand, cards=hand.cards[:1], split=True)
                return self._with(first, replace(first, cards=hand.cards[1:], insurance=0))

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
        upcard = rank_of(self.dealer[0])
        if upcard == ACE:
            for turn, hand in enumerate(self.hands):
                if hand.insurance is None and not self._shortfall(hand.seat, hand.bet // 2):
                    return Need.INSURANCE, turn
        if self.hole == "down" and upcard in (ACE, TEN):
            return Need.PEEK, None
        return None

    def _playing(self) -> tuple[Need, int] | None:
        if self.hole == "blackjack":
            return None
        for turn, hand in enumerate(self.hands):
            if len(hand.cards) < (3 if hand.doubled else 2):
                return Need.PLAYER_CARD, turn
            if hand.stood or hand.doubled or hand.surrendered or hand.total.points >= 21:
                continue
            if hand.split_ace and self._objection(hand, Action.SPLIT):
                continue
            return Need.PLAYER_CARD if self.hitting else Need.PLAY, turn
        return None

    def _dealers_second_card(self) -> Need:
        if self.hole != "none":
            return Need.HOLE_TURNED
        # With no hole card, the dealer takes a second only if money still rides on it.
        blackjack_matters = rank_of(self.dealer[0]) in (ACE, TEN) and any(
            hand.insurance or not hand.bust for hand in self.hands
        )
        return Need.DEALER_CARD if self._any_live() or blackjack_matters else Need.NOTHING

    def _any_live(self) -> bool:
        return any(hand.live for hand in self.hands)

    def _objection(self, hand: Hand, play: Action) -> str | None:
        """Why this hand may not make this play: the one source of what is legal."""
        rules = self.rules
        if play is Action.STAND:
            return None
        if hand.split_ace and play is not Action.SPLIT:
            return "Aces get 1 card"
        if play is Action.HIT:
            return None
        if play is Action.SURRENDER and not rules.surrender:
            return "No surrender"
        if len(hand.cards) > 2:
            return "Not after a hit"
        if play is Action.SURRENDER:
            return "Not after split" if hand.split else None
        if play is Action.DOUBLE:
            if hand.split and not rules.double_after_split:
                return "Not after split"
            if not rules.doubles_on(hand.total):
                return f"Hard {rules.double} only"
        elif not hand.pair:
            return "Not a pair"
        elif hand.split_ace and not rules.resplit_aces:
            return "No resplit aces"
        elif len(self.hands_of(hand.seat)) >= rules.max_hands:
            return f"{rules.max_hands} hands at most"
        shortfall = self._shortfall(hand.seat, hand.bet)
        return need_more(shortfall) if shortfall else None

    def _shortfall(self, seat: int, extra: Cents) -> Cents:
        if seat not in self.purses:
            return 0
        staked = sum(hand.stake + (hand.insurance or 0) for hand in self.hands_of(seat))
        return max(0, staked + extra - self.purses[seat])
