"""Free entry: only my own hand is followed, and every other card goes to the table."""

from functools import cached_property
from typing import ClassVar, Self

from msgspec.structs import replace

from bjbox.blackjack import Action, Need
from bjbox.blackjack.cards import Card
from bjbox.game.commands import MAX_SEATS
from bjbox.game.state.keyed import Keyed
from bjbox.game.state.real_round import DEALER, TABLE, RealRound, Stage
from bjbox.game.state.real_seat import Seat


class FreeRound(RealRound, frozen=True):
    """Its seats are my hands against one upcard. The last of them is the one being played."""

    unadvised: ClassVar[Action] = Action.STAND

    upcard_next: bool = False
    shown: int | None = None
    """The hand that took the last card. One with no choice left is shown as a stand."""
    later: tuple[Card, ...] = ()
    """The table's cards since my hand finished, which may be the dealer's."""
    previous: "FreeRound | None" = None
    """The last round that had an upcard."""

    @cached_property
    def due(self) -> tuple[Stage, int | None]:
        if not self.seats:
            return "between", None
        seat, number = self.seats[-1], len(self.seats)
        if seat.round is None:
            return "deal", None if self.upcard_next or len(seat.cards) == 2 else number
        if not seat.finished:
            return "play", number
        return "between" if self.shown is None else "play", None

    @property
    def hand_on_show(self) -> tuple[int, int] | None:
        if self.stage == "between":
            return None
        if self.shown is None:
            return super().hand_on_show or (len(self.seats), 0)
        return len(self.seats), self.shown

    @property
    def at_rest(self) -> bool:
        if self.stage != "between":
            return False
        if self.ended or not self.seats:
            return True
        return replace(self.whole(), dealer=(*self.dealer, *self.later)).need is Need.NOTHING

    @property
    def offers_insurance(self) -> bool:
        round = self.seats[-1].round if self.stage == "play" else None
        if round is None or self.amended or self.dealer != ("A",):
            return False
        return round.hands[0].untouched or round.hands[0].natural

    @property
    def can_share_upcard(self) -> bool:
        """A hand has just been opened, and could be a further one against the last upcard."""
        opened = self.seats == (Seat(),) and not self.dealer
        return opened and self.previous is not None and len(self.previous.seats) < MAX_SEATS

    @property
    def can_retype(self) -> bool:
        if self.ended or not self.seats:
            return False
        return bool(self.seats[-1].cards or (self.dealer and len(self.seats) == 1))

    def after(self, keyed: Keyed) -> Self:
        match keyed.what:
            case "new hand":
                previous = replace(self, previous=None) if self.dealer else self.previous
                return replace(self._opened(), previous=previous)
            case "same upcard" if self.previous and self.can_share_upcard:
                return self._beside(self.previous.seats, self.previous.dealer)
            case "retype" if len(self.seats) > 1:
                return self._opened()._beside(self.seats[:-1], self.dealer)
            case "retype":
                return self._opened()
            case "upcard key" if self.stage == "deal" and not self.dealer:
                return replace(self, upcard_next=not self.upcard_next)
            case "play" if self.stage == "play":
                return replace(self, amended=keyed.play, parked=False)
            case "park" | "resume" if self.stage != "between":
                return replace(self, parked=keyed.what == "park", amended=None)
        return self

    def _opened(self) -> Self:
        return type(self)(self.rules, self.seating, self.number + 1, (Seat(),))

    def _beside(self, seats: tuple[Seat, ...], upcard: tuple[Card, ...]) -> Self:
        played = (seat.stood() for seat in seats if seat.round)
        return replace(self, seats=(*played, Seat()), dealer=upcard, upcard_next=False)

    def _unclaimed(self) -> str:
        return DEALER if self.stage == "deal" else TABLE

    def _put(self, card: Card, place: str) -> Self:
        if place == TABLE:
            # The dealer's hand is complete, so this card begins the next round.
            if self.at_rest:
                return replace(self, ended=True)
            return replace(self, shown=None, amended=None, later=(*self.later, card))
        before, round = self.seats[-1].round, super()._put(card, place)
        round = replace(round, upcard_next=False, amended=None)
        mine = round.seats[-1].round
        if mine is None or before is None:
            return replace(round, shown=0 if mine else None)
        if int(place[0]) < len(self.seats):
            return round
        at = before.turn or 0
        silent = mine.hands[at].bust or mine.hands[at].doubled
        return replace(round, shown=None if silent else at, later=(), ended=False)
