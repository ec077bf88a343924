"""Free entry: only my own hand is followed, and every other card goes to the table."""

from functools import cached_property
from typing import ClassVar, Self

from msgspec.structs import replace

from bjbox.blackjack import Action, Need
from bjbox.blackjack.cards import CardName
from bjbox.blackjack.hand import PLAYS
from bjbox.errors import Refused
from bjbox.game.commands import MAX_SEATS
from bjbox.game.real.inputs import Input
from bjbox.game.real.round import RealRound
from bjbox.game.real.seat import Seat
from bjbox.game.status import DEALER, TABLE, Legal, Stage
from bjbox.reasons import Why


class FreeEntry(RealRound, frozen=True):
    """Its seats are my hands against one upcard. The last of them is the one being played."""

    default_play: ClassVar[Action] = Action.STAND
    assumed_plays: ClassVar[tuple[Action, ...]] = PLAYS
    follows_every_seat: ClassVar[bool] = False

    upcard_next: bool = False
    last_dealt: int | None = None
    """Which of my hands took the last card. If it has no choice left, it is advised to stand."""
    table_cards: tuple[CardName, ...] = ()
    """The table's cards since my hand finished, which may be the dealer's."""
    previous: "FreeEntry | None" = None
    """The last round that had an upcard."""

    def input_for(self, asked: Legal) -> Input | Refused | None:
        match asked.do:
            case "my_hand":
                return Input("same upcard" if self.can_share_upcard else "new hand")
            case "retype" if self.ended:
                return Why.ROUND_OVER()
            case "retype" if self._can_retype:
                return Input("retype")
            case _ if self.stage == "between":
                return Why.NO_HAND()
            case "park":
                return Input("resume" if self.parked else "park")
            case "upcard" if self.stage == "deal" and not self.parked:
                return Why.UPCARD_IS_IN() if self.dealer else Input("upcard key")
            case "choose" if asked.action and asked.action in PLAYS:
                return self._input_for_play(asked.action)
        return Why.CARD_EXPECTED()

    def after(self, input: Input) -> Self:
        match input.what:
            case "new hand":
                previous = replace(self, previous=None) if self.dealer else self.previous
                return replace(self._opened(), previous=previous)
            case "same upcard" if self.previous and self.can_share_upcard:
                return self._sharing_upcard(self.previous.seats, self.previous.dealer)
            case "retype" if len(self.seats) > 1:
                return self._opened()._sharing_upcard(self.seats[:-1], self.dealer)
            case "retype":
                return self._opened()
            case "upcard key" if self.stage == "deal" and not self.dealer:
                return replace(self, upcard_next=not self.upcard_next)
            case "play" if self.stage == "play":
                return replace(self, chosen=input.play, parked=False)
            case "park" | "resume" if self.stage != "between":
                return replace(self, parked=input.what == "park", chosen=None)
        return self

    def mine(self, seats: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(range(1, len(self.seats) + 1))

    @property
    def seats_on_show(self) -> tuple[Seat, ...]:
        return () if self.ended else self.seats

    @cached_property
    def due(self) -> tuple[Stage, int | None]:
        if not self.seats:
            return "between", None
        seat, number = self.seats[-1], len(self.seats)
        if seat.round is None:
            return "deal", None if self.upcard_next or len(seat.cards) == 2 else number
        if not seat.finished:
            return "play", number
        return "between" if self.last_dealt is None else "play", None

    @property
    def hand_on_show(self) -> tuple[int, int] | None:
        if self.stage == "between":
            return None
        if self.last_dealt is None:
            return super().hand_on_show or (len(self.seats), 0)
        return len(self.seats), self.last_dealt

    @property
    def at_rest(self) -> bool:
        if self.stage != "between":
            return False
        if self.ended or not self.seats:
            return True
        dealer = (*self.dealer, *self.table_cards)
        return replace(self.known_hands(), dealer=dealer).need is Need.NOTHING

    @property
    def offers_insurance(self) -> bool:
        round = self.seats[-1].round if self.stage == "play" else None
        if round is None or self.chosen or not self.insurable:
            return False
        return round.hands[0].untouched or round.hands[0].natural

    @property
    def can_share_upcard(self) -> bool:
        """A hand has just been opened, and could be a further one against the last upcard."""
        opened = self.seats == (Seat(),) and not self.dealer
        return opened and self.previous is not None and len(self.previous.seats) < MAX_SEATS

    @property
    def _can_retype(self) -> bool:
        if self.ended or not self.seats:
            return False
        return bool(self.seats[-1].cards or (self.dealer and len(self.seats) == 1))

    def _input_for_play(self, play: Action) -> Input | Refused | None:
        mine, input = self.seats[-1].round, Input("play", play=play)
        if self.parked and (play is not Action.STAND or self.last_dealt is None):
            return Why.PARKED()
        if mine is None or self.last_dealt is None:
            return Why.CARD_EXPECTED()
        if self.choosing:
            return mine.why_not(play) or (None if play is self.chosen else input)
        # The hand has no choice left, so a stand only ends its parking.
        if play is Action.STAND:
            return input if self.parked else None
        if mine.is_charlie(hand := mine.hands[self.last_dealt]):
            return Why.CHARLIE_STANDS()
        return (self.rules.why_not_hit(hand.split_from) or Why.TWENTY_ONE_STANDS)()

    def _opened(self) -> Self:
        return type(self)(self.rules, self.layout, self.number + 1, (Seat(),))

    def _sharing_upcard(self, seats: tuple[Seat, ...], upcard: tuple[CardName, ...]) -> Self:
        played = (seat.stood() for seat in seats if seat.round)
        return replace(self, seats=(*played, Seat()), dealer=upcard, upcard_next=False)

    def _default_place(self) -> str:
        return DEALER if self.stage == "deal" else TABLE

    def _put(self, card: CardName, place: str) -> Self:
        if place == TABLE:
            # The dealer's hand is complete, so this card begins the next round.
            if self.at_rest:
                return replace(self, ended=True)
            return replace(
                self, last_dealt=None, chosen=None, table_cards=(*self.table_cards, card)
            )
        before, round = self.seats[-1].round, super()._put(card, place)
        round = replace(round, upcard_next=False, chosen=None)
        mine = round.seats[-1].round
        if mine is None or before is None:
            return replace(round, last_dealt=0 if mine else None)
        if int(place[0]) < len(self.seats):
            return round
        at = before.turn or 0
        to_advise = None if mine.hands[at].bust or mine.hands[at].doubled else at
        return replace(round, last_dealt=to_advise, table_cards=(), ended=False)
