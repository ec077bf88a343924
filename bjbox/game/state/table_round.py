"""Following the whole table: cards are keyed in the order dealt, and each has its hand."""

from functools import cached_property
from typing import ClassVar, Self

from msgspec.structs import replace

from bjbox.blackjack import Action, Need, Round, Rules
from bjbox.blackjack.cards import Card
from bjbox.game.state.keyed import Keyed, Seating
from bjbox.game.state.real_round import BET, DEALER, RealRound, Stage
from bjbox.game.state.real_seat import FACE_DOWN, TAKES_A_CARD, Seat


class TableRound(RealRound, frozen=True):
    """The peek needs no key. A blackjack that it finds is keyed as the dealer's turn, and pays
    just as it would have if every seat had stood."""

    unadvised: ClassVar[Action] = Action.HIT

    begun: bool = False
    played: bool = False
    """Some hand has taken a card or made a choice, so insurance is closed."""
    turning_up: bool = False
    """The next cards are the face-down ones of the seat in turn."""
    others_insured: bool = False
    """So the dealer takes a second card, even if no hand is left to play against."""

    @classmethod
    def start(cls, rules: Rules, seating: Seating, number: int) -> Self:
        seats = tuple(
            Seat((FACE_DOWN, FACE_DOWN) if seat in seating.face_down else ())
            for seat in range(1, seating.seats + 1)
        )
        return cls(rules, seating, number, seats)

    @cached_property
    def due(self) -> tuple[Stage, int | None]:
        if self.ended:
            return "over", None
        seats = [(number, seat) for number, seat in enumerate(self.seats, 1) if not seat.empty]
        for number, seat in seats:
            if not seat.cards:
                return "deal", number
        if not self.dealer:
            return "deal", None
        for number, seat in seats:
            if len(seat.cards) < 2:
                return "deal", number
        open_seats = [(number, seat) for number, seat in seats if not seat.finished]
        for number, seat in open_seats:
            if not seat.passed and len(self.dealer) == 1:
                return "play", number
        if self._dealer_draws:
            return "dealer", None
        return ("showdown", open_seats[0][0]) if open_seats else ("over", None)

    @property
    def at_rest(self) -> bool:
        return self.stage == "over" or not self.begun

    @property
    def offers_insurance(self) -> bool:
        return self.dealer == ("A",) and self.stage in ("play", "dealer") and not self.played

    @property
    def settled(self) -> bool:
        """It is over, and enough of the dealer's cards are known to say who won."""
        if self.stage != "over" or not self.dealer or (self.insured and len(self.dealer) == 1):
            return False
        round = self.whole()
        # A hole card that was never shown does not matter if no hand is left to play against it.
        live = any(hand.live and not round.is_charlie(hand) for hand in round.hands)
        return round.need is Need.NOTHING or (round.need is Need.HOLE_TURNED and not live)

    @property
    def plays(self) -> tuple[Action, ...]:
        """What may be keyed for the seat in turn. A stand passes over one that shows no cards."""
        if self.stage == "showdown":
            return (Action.STAND,)
        if self.stage != "play":
            return ()
        if self.seat.round:
            return self.seat.round.legal
        # Face-down cards could be these, which may do all that the rules ever allow.
        cards = ("5", "5") if len(self.seat.cards) == 2 else ("2", "3", "5")
        return Round.facing(self.rules, cards, self.dealer[0]).legal

    @property
    def can_sit_out(self) -> bool:
        round = self.current
        if round.stage != "deal" or round.turn is None or round.seat.cards:
            return False
        return sum(not seat.empty for seat in round.seats) > 1

    @property
    def can_deal_face_down(self) -> bool:
        round = self.current
        if round.choosing and round.amended is Action.DOUBLE and round.seat.round:
            return round.seat.round.turn == len(round.seat.round.hands) - 1
        return round.stage == "deal" and round.turn is not None

    @property
    def can_turn_up(self) -> bool:
        return self.stage == "play" and self.seat.hidden and not self.turning_up

    @property
    def can_turn_to_dealer(self) -> bool:
        return self.stage == "play" or self._may_draw_for_insurance

    @property
    def current(self) -> Self:
        """The round that the next card belongs to."""
        if self.stage != "over":
            return self
        return replace(self.start(self.rules, self.seating, self.number + 1), parked=self.parked)

    def paid(self, insured: tuple[int, ...]) -> Round:
        """The whole round, with insurance for these seats if it was taken."""
        round = self.whole()
        hands = tuple(
            replace(hand, insurance=BET // 2)
            if self.insured and hand.seat in insured and not hand.added
            else hand
            for hand in round.hands
        )
        return replace(round, hands=hands)

    def next_place(self, advice: Action | None = None) -> str:
        return RealRound.next_place(self.current, advice)

    def dealt(self, keyed: Keyed) -> tuple[Self, str]:
        if keyed.to == DEALER and self._may_draw_for_insurance:
            return self._put(keyed.card, DEALER), DEALER
        round, place = RealRound.dealt(self.current, keyed)
        return round if round.begun else self, place

    def after(self, keyed: Keyed) -> Self:
        round = self.current
        match keyed.what:
            case "park" | "resume":
                return replace(self, parked=keyed.what == "park")
            case "insurance" if self.dealer[:1] == ("A",):
                return replace(self, insured=keyed.play is Action.INSURE)
            case "end of round" if self.begun:
                return replace(self, ended=True, amended=None)
            case "dealer's turn" if self.stage == "play":
                return self._all_stood()
            case "dealer's turn" if self._may_draw_for_insurance:
                return replace(self, others_insured=True)
            case "turn up" if self.can_turn_up:
                return replace(self, turning_up=True)
            case "empty seat" if self.can_sit_out and round.turn:
                return replace(round._with(round.turn, Seat(empty=True)), begun=True)
            case "face down" if self.can_deal_face_down and round.turn:
                if round.stage == "deal":
                    return round._put(FACE_DOWN, str(round.turn))
                doubled = round.seat.choose(Action.DOUBLE)
                return replace(round._with(round.turn, doubled.stood()), amended=None)
            case "play" if keyed.play and self.stage in ("play", "showdown"):
                return replace(self._played(keyed.play), played=True, parked=False)
        return self

    @property
    def _may_draw_for_insurance(self) -> bool:
        """There is no hole card and no hand is left, but the box is not told who else insured."""
        return self.stage == "over" and not self.ended and self.dealer == ("A",)

    @property
    def _dealer_draws(self) -> bool:
        if (self.insured or self.others_insured) and len(self.dealer) == 1:
            return True
        return self.whole().need is not Need.NOTHING

    def _played(self, play: Action) -> Self:
        assert self.turn
        seat, settled = self.seat, replace(self, amended=None, turning_up=False)
        if self.stage == "showdown":  # Its cards were never shown.
            return self._with(self.turn, Seat(empty=True)) if play is Action.STAND else self
        if seat.hidden and play is Action.STAND:
            return settled._with(self.turn, seat.stood())
        if seat.hidden:
            return replace(self, amended=play, turning_up=play is not Action.HIT)
        if not seat.choosing:
            return self
        if play in TAKES_A_CARD:
            return replace(self, amended=play)
        return settled._with(self.turn, seat.choose(play))

    def _all_stood(self) -> Self:
        seats = tuple(seat.stood() for seat in self.seats)
        return replace(self, seats=seats, amended=None, turning_up=False, played=True)

    def _unclaimed(self) -> str:
        return DEALER

    def _given(self, card: Card, to: str, advice: Action | None) -> tuple[Self, str] | None:
        if to == DEALER and self.stage in ("play", "dealer"):
            return self._all_stood()._put(card, to), to
        round = self if to[0] == str(self.turn) else replace(self, turning_up=False)
        return RealRound._given(round, card, to, advice)

    def _put(self, card: Card, place: str) -> Self:
        round = replace(self, begun=True)
        number = 0 if place == DEALER else int(place[0])
        late = len(self.dealer) > 1 or self.stage == "showdown"
        if number and self.seats[number - 1].hidden and (self.turning_up or late):
            round = round._turned_up(number, card)
        else:
            round = replace(RealRound._put(round, card, place), played=self.stage != "deal")
        return round._with(number, round.seats[number - 1].stood()) if late and number else round

    def _turned_up(self, number: int, card: Card) -> Self:
        round = self._with(number, self.seats[number - 1].turned_up(card))._facing()
        seat = round.seats[number - 1]
        if seat.hidden:
            return round
        round = replace(round, turning_up=False, amended=None)
        return round._played(self.amended) if self.amended and seat.choosing else round
