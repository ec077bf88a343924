"""A round at a real table, as far as it has been entered: what both ways of entering share."""

from abc import abstractmethod
from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.blackjack import Action, Round, Rules
from bjbox.blackjack.cards import CardName
from bjbox.errors import Refused
from bjbox.game.real.inputs import Input, Layout
from bjbox.game.real.seat import TAKES_A_CARD, Seat
from bjbox.game.status import DEALER, TABLE, Legal, Stage

ONE_BET = 100
"""Real bets are not entered, so what a hand wins is worked out in hundredths of its bet."""


class RealRound(Struct, frozen=True, dict=True):
    """Seats are numbered from 1. A correction can leave a later input with no meaning, and such an
    input is skipped."""

    default_play: ClassVar[Action]
    """What a hand is taken to do when a card comes, and no play was entered or advised."""
    assumed_plays: ClassVar[tuple[Action, ...]]
    """The advice that I am taken to follow without entering it."""
    follows_every_seat: ClassVar[bool]

    rules: Rules
    layout: Layout
    number: int = 0
    seats: tuple[Seat, ...] = ()
    dealer: tuple[CardName, ...] = ()
    chosen: Action | None = None
    """The play entered for the hand in turn. It can be changed until the next card."""
    parked: bool = False
    turning_up: bool = False
    """The next cards are the face-down ones of the seat in turn."""
    insured: bool | None = None
    ended: bool = False

    @abstractmethod
    def input_for(self, asked: Legal) -> Input | Refused | None:
        """What this command adds to the shoe, or why it cannot. None if it changes nothing."""

    @abstractmethod
    def after(self, input: Input) -> Self:
        """For any input but a card."""

    @abstractmethod
    def mine(self, seats: tuple[int, ...]) -> tuple[int, ...]:
        """The seats that get advice, given those that the settings name."""

    @property
    @abstractmethod
    def due(self) -> tuple[Stage, int | None]:
        """How far the round has got, and the seat that it is waiting for."""

    @property
    @abstractmethod
    def at_rest(self) -> bool:
        """Whether the dealer could be shuffling now."""

    @property
    @abstractmethod
    def offers_insurance(self) -> bool: ...

    @property
    def insurable(self) -> bool:
        return self.rules.insurance and self.dealer == ("A",)

    @abstractmethod
    def _default_place(self) -> str:
        """Where a card goes when no seat is waiting for one."""

    # Each of the next four is overridden by only one of the two ways of entering.

    @property
    def can_share_upcard(self) -> bool:
        return False

    @property
    def seats_on_show(self) -> tuple[Seat, ...]:
        return self.seats

    def paid(self, insured: tuple[int, ...]) -> Round | None:
        """The whole round, if it is known who won. If I took insurance, it is for these seats."""
        return None

    def reinterpreted(self, input: Input) -> Input:
        """What this input means now, if a correction has moved it from another stage."""
        return input

    @property
    def stage(self) -> Stage:
        return self.due[0]

    @property
    def turn(self) -> int | None:
        return self.due[1]

    @property
    def seat(self) -> Seat:
        assert self.turn, "no seat is in turn"
        return self.seats[self.turn - 1]

    @property
    def choosing(self) -> bool:
        return self.stage == "play" and self.turn is not None and self.seat.choosing

    @property
    def choice(self) -> str:
        """Names the choice at hand, if any: "2b:3" is that hand's, on three cards."""
        if not (self.choosing and self.turn and self.seat.round):
            return ""
        return f"{self.seat.place(self.turn)}:{len(self.seat.round.hand.cards)}"

    @property
    def hand_on_show(self) -> tuple[int, int] | None:
        """The seat, and which of its hands, that any advice is about."""
        if self.turn is None:
            return None
        return self.turn, (self.seat.round.turn or 0) if self.seat.round else 0

    def next_place(self, advice: Action | None = None) -> str:
        """Where the next card will go, if this advice is followed."""
        return TABLE if self.parked else self._with_choice_made(advice)._place()

    def dealt(self, input: Input) -> tuple[Self, str]:
        """The round with one more card, and the place that the card went to."""
        advice = input.play if input.advised in ("", self.choice) else None
        if input.to == TABLE or (self.parked and not input.to):
            return self, TABLE
        if input.to and (given := self._dealt_out_of_turn(input.card, input.to, advice)):
            return given
        round = self._with_choice_made(advice)
        place = round._place()
        return round._put(input.card, place), place

    def known_hands(self) -> Round:
        """Every finished hand against the dealer's cards."""
        hands = tuple(
            replace(hand, seat=number, bet=ONE_BET, insurance=0)
            for number, seat in enumerate(self.seats, start=1)
            if seat.round and seat.finished
            for hand in seat.round.hands
        )
        hole = "checked" if self.rules.dealer_peeks else "none"
        return replace(Round(self.rules, hands, {}, self.dealer), hole=hole)

    def _with_choice_made(self, advice: Action | None) -> Self:
        if not self.choosing:
            return self
        assert self.turn
        seat = self.seat.choose(self.chosen or advice or self.default_play)
        return replace(self._with_seat(self.turn, seat), chosen=None)

    def _place(self) -> str:
        """The place of the hand in turn. If it has a choice to make, a card means that it hit."""
        return self.seat.place(self.turn) if self.turn else self._default_place()

    def _put(self, card: CardName, place: str) -> Self:
        if place == TABLE:
            return self
        if place == DEALER:
            return replace(self, dealer=(*self.dealer, card))._with_rounds_begun()
        number = int(place[0])
        seat = self.seats[number - 1]
        seat = seat.choose(Action.HIT) if seat.choosing else seat
        return self._with_seat(number, seat.dealt(card))._with_rounds_begun()

    def _dealt_out_of_turn(
        self, card: CardName, to: str, advice: Action | None
    ) -> tuple[Self, str] | None:
        """Giving a card to a hand says that it was that hand's turn after all: the hands before it
        had stood, and this one had not."""
        if to == DEALER:
            return (self._put(card, to), to) if self.stage == "deal" and not self.dealer else None
        number = int(to[0])
        if number > len(self.seats):
            return None
        seat = self.seats[number - 1]
        if self.stage == "deal":
            return None if seat.empty or len(seat.cards) > 1 else (self._put(card, to), to[0])
        play = self.chosen or advice
        if number == self.turn and seat.choosing and play in TAKES_A_CARD and not to[1:]:
            seat = seat.choose(play)
        if not (ready := seat.in_turn("abcd".index(to[1]) if to[1:] else None)):
            return None
        if ready.round and ready.choosing and Action.HIT not in ready.round.legal:
            return None
        earlier = (each.stood() for each in self.seats[: number - 1])
        round = replace(self, seats=(*earlier, ready, *self.seats[number:]), chosen=None)
        return round._put(card, ready.place(number)), ready.place(number)

    def _with_rounds_begun(self) -> Self:
        if not self.dealer:
            return self
        seats = tuple(seat.facing(self.rules, self.dealer[0]) for seat in self.seats)
        return replace(self, seats=seats)

    def _with_seat(self, number: int, seat: Seat) -> Self:
        return replace(self, seats=(*self.seats[: number - 1], seat, *self.seats[number:]))
