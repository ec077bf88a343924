"""A round at a real table, as far as the keys have told of it: what both ways of keying share."""

from abc import abstractmethod
from typing import ClassVar, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.blackjack import Action, Round, Rules
from bjbox.blackjack.cards import Card
from bjbox.blackjack.hand import Hand
from bjbox.game.state.keyed import Keyed, Seating
from bjbox.game.state.real_seat import TAKES_A_CARD, Seat

Stage = Literal["between", "deal", "play", "dealer", "showdown", "over"]
TABLE, DEALER = "table", "dealer"
BET = 100
"""The real bets are not known, so every hand is paid as if it had bet this."""


class RealRound(Struct, frozen=True, dict=True):
    """Seats are numbered from 1. A key that makes no sense here, after a correction, is skipped."""

    unadvised: ClassVar[Action]
    """What a hand is taken to do when a card comes, and no play was keyed or advised."""

    rules: Rules
    seating: Seating
    number: int = 0
    seats: tuple[Seat, ...] = ()
    dealer: tuple[Card, ...] = ()
    amended: Action | None = None
    """The play keyed for the hand in turn. It can be changed until the next card."""
    parked: bool = False
    insured: bool | None = None
    ended: bool = False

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

    @abstractmethod
    def after(self, keyed: Keyed) -> Self:
        """For any key but a card."""

    @abstractmethod
    def _unclaimed(self) -> str:
        """Where a card goes when no seat is waiting for one."""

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
        return TABLE if self.parked else self._following(advice)._place()

    def dealt(self, keyed: Keyed) -> tuple[Self, str]:
        """The round with one more card, and the place that the card went to."""
        advice = keyed.play if keyed.advised in ("", self.choice) else None
        if keyed.to == TABLE or (self.parked and not keyed.to):
            return self, TABLE
        if keyed.to and (given := self._given(keyed.card, keyed.to, advice)):
            return given
        round = self._following(advice)
        place = round._place()
        return round._put(keyed.card, place), place

    def whole(self) -> Round:
        """Every finished hand against the dealer's cards, to be drawn against and paid."""
        hands: list[Hand] = []
        for number, seat in enumerate(self.seats, start=1):
            if seat.round and seat.finished:
                hands += (
                    replace(hand, seat=number, bet=BET, insurance=0) for hand in seat.round.hands
                )
            elif not seat.empty:  # Its cards are not all known, so it may well be live.
                hands.append(Hand(0, BET, ("T", "T"), insurance=0, stood=True))
        hole: Literal["checked", "none"] = "checked" if self.rules.dealer_peeks else "none"
        return Round(self.rules, tuple(hands), {}, self.dealer, hole)

    def _following(self, advice: Action | None) -> Self:
        if not self.choosing:
            return self
        assert self.turn
        seat = self.seat.choose(self.amended or advice or self.unadvised)
        return replace(self._with(self.turn, seat), amended=None)

    def _place(self) -> str:
        """A split hand may still have a choice to make, which the card then settles."""
        return self.seat.place(self.turn) if self.turn else self._unclaimed()

    def _put(self, card: Card, place: str) -> Self:
        if place == TABLE:
            return self
        if place == DEALER:
            return replace(self, dealer=(*self.dealer, card))._facing()
        number = int(place[0])
        seat = self.seats[number - 1]
        seat = seat.choose(Action.HIT) if seat.choosing else seat
        return self._with(number, seat.dealt(card))._facing()

    def _given(self, card: Card, to: str, advice: Action | None) -> tuple[Self, str] | None:
        """It was that hand's turn after all: those before it had stood, and it had not."""
        if to == DEALER:
            return (self._put(card, to), to) if self.stage == "deal" and not self.dealer else None
        number = int(to[0])
        if number > len(self.seats):
            return None
        seat = self.seats[number - 1]
        if self.stage == "deal":
            return None if seat.empty or len(seat.cards) > 1 else (self._put(card, to), to[0])
        play = self.amended or advice
        if number == self.turn and seat.choosing and play in TAKES_A_CARD and not to[1:]:
            seat = seat.choose(play)
        if not (ready := seat.in_turn("abcd".index(to[1]) if to[1:] else None)):
            return None
        if ready.round and ready.choosing and Action.HIT not in ready.round.legal:
            return None
        earlier = (each.stood() for each in self.seats[: number - 1])
        round = replace(self, seats=(*earlier, ready, *self.seats[number:]), amended=None)
        return round._put(card, ready.place(number)), ready.place(number)

    def _facing(self) -> Self:
        if not self.dealer:
            return self
        seats = tuple(seat.facing(self.rules, self.dealer[0]) for seat in self.seats)
        return replace(self, seats=seats)

    def _with(self, number: int, seat: Seat) -> Self:
        return replace(self, seats=(*self.seats[: number - 1], seat, *self.seats[number:]))
