"""One seat at a real table. Once its cards are known, a `Round` of its own applies the rules."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.blackjack import Action, Need, Round, Rules
from bjbox.blackjack.cards import CardName

FACE_DOWN = "?"
TAKES_A_CARD = (Action.HIT, Action.DOUBLE, Action.SPLIT)


class Seat(Struct, frozen=True):
    cards: tuple[CardName, ...] = ()
    """Its first two, and any that it drew while one of those was face down."""
    round: Round | None = None
    empty: bool = False
    passed: bool = False
    """The turn has moved on, although some of its cards may be still to come."""

    @property
    def hidden(self) -> bool:
        return FACE_DOWN in self.cards

    @property
    def choosing(self) -> bool:
        return self.round is not None and self.round.need is Need.PLAY

    @property
    def finished(self) -> bool:
        """All its cards are known, and it takes no more."""
        return self.empty or (self.round is not None and self.round.turn is None)

    def place(self, number: int, hand: int | None = None) -> str:
        """Seat 2 is "2". After a split, its hands are "2a" and "2b"."""
        if self.round is None or len(self.round.hands) == 1:
            return str(number)
        return f"{number}{'abcd'[(self.round.turn or 0) if hand is None else hand]}"

    def facing(self, rules: Rules, upcard: CardName) -> Self:
        """The seat with its `Round` begun, if its first two cards are known."""
        if self.round or self.hidden or len(self.cards) < 2:
            return self
        return replace(self, round=Round.facing(rules, self.cards, upcard))

    def choose(self, play: Action) -> Self:
        """A play that a correction has made illegal is taken as a hit, or else as a stand."""
        assert self.round
        plays = (play, Action.HIT, Action.STAND) if play in TAKES_A_CARD else (play, Action.STAND)
        play = next(each for each in plays if each in self.round.legal)
        return replace(self, round=self.round.choose(play))

    def dealt(self, card: CardName) -> Self:
        if self.round:
            return replace(self, round=self.round.dealt(card))
        return replace(self, cards=(*self.cards, card))

    def turned_up(self, card: CardName) -> Self:
        at = self.cards.index(FACE_DOWN)
        return replace(self, cards=(*self.cards[:at], card, *self.cards[at + 1 :]))

    def stood(self) -> Self:
        """Every hand that it has left stands."""
        seat = self
        while seat.choosing:
            seat = seat.choose(Action.STAND)
        return replace(seat, passed=True)

    def in_turn(self, hand: int | None) -> Self | None:
        """The seat with its turn given back to this hand, or with None to its latest hand.

        Returns None if that hand can take no card.
        """
        seat = replace(self, passed=False)
        if seat.round is None:
            return None if seat.empty else seat
        hands, turn = seat.round.hands, seat.round.turn
        if hand is None:
            hand = len(hands) - 1 if turn is None else turn
        hands = tuple(
            replace(each, stood=at < hand) if at <= hand else each for at, each in enumerate(hands)
        )
        round = replace(seat.round, hands=hands)
        return replace(seat, round=round) if round.turn == hand else None
