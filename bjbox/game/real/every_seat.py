"""Following the whole table: cards are entered in the order dealt, and each goes to a hand."""

from functools import cached_property
from typing import ClassVar, Self

from msgspec.structs import replace

from bjbox.blackjack import Action, Need, Round, Rules
from bjbox.blackjack.cards import CardName, rank_of, total_of
from bjbox.blackjack.hand import INSURANCE, PLAYS
from bjbox.errors import Refused
from bjbox.game.real.inputs import Input, Layout
from bjbox.game.real.round import ONE_BET, RealRound
from bjbox.game.real.seat import FACE_DOWN, TAKES_A_CARD, Seat
from bjbox.game.status import DEALER, Legal, Stage
from bjbox.reasons import Why


class EverySeat(RealRound, frozen=True):
    """The dealer's peek is not entered. A blackjack that it finds is entered as the dealer's turn,
    and pays just as it would have if every seat had stood."""

    default_play: ClassVar[Action] = Action.HIT
    assumed_plays: ClassVar[tuple[Action, ...]] = (Action.DOUBLE, Action.SPLIT)
    follows_every_seat: ClassVar[bool] = True

    begun: bool = False
    played: bool = False
    """Some hand has taken a card or made a choice, so insurance is closed."""
    others_insured: bool = False
    """Another seat is insured, so the dealer takes a second card even with no hand to beat."""

    @classmethod
    def start(cls, rules: Rules, layout: Layout, number: int) -> Self:
        seats = tuple(
            Seat((FACE_DOWN, FACE_DOWN) if seat in layout.face_down else ())
            for seat in range(1, layout.seats + 1)
        )
        return cls(rules, layout, number, seats)

    def input_for(self, asked: Legal) -> Input | Refused | None:
        play = asked.action
        match asked.do:
            case "park":
                return Input("resume" if self.parked else "park")
            case _ if self.parked:
                return Why.PARKED()
            case "empty_seat" if self._can_sit_out:
                return Input("empty seat")
            case "face_down" if self._can_deal_face_down:
                return Input("face down")
            case "turn_up" if self._can_turn_up:
                return Input("turn up")
            case "dealers_turn" if self.stage == "play" or self._may_draw_for_insurance:
                return Input("dealer's turn")
            case "end_round" if not self.at_rest:
                return Input("end of round")
            case "choose" if play in INSURANCE:
                return (
                    Input("insurance", play=play) if self.offers_insurance else Why.NO_INSURANCE()
                )
            case "choose" if play in self._plays:
                return None if play is self.chosen else Input("play", play=play)
            case "choose" if play and self.choosing and self.seat.round:
                return self.seat.round.why_not(play)
        return Why.DEALERS_CARD() if self.stage == "dealer" else Why.CARD_EXPECTED()

    def after(self, input: Input) -> Self:
        round = self.current
        match input.what:
            case "park" | "resume":
                return replace(self, parked=input.what == "park")
            case "insurance" if self.dealer[:1] == ("A",):
                return replace(self, insured=input.play is Action.INSURE)
            case "end of round" if self.begun:
                return replace(self, ended=True, chosen=None)
            case "dealer's turn" if self.stage == "play":
                return self._all_stood()
            case "dealer's turn" if self._may_draw_for_insurance:
                return replace(self, others_insured=True)
            case "turn up" if self._can_turn_up:
                return replace(self, turning_up=True)
            case "empty seat" if self._can_sit_out and round.turn:
                return replace(round._with_seat(round.turn, Seat(empty=True)), begun=True)
            case "face down" if self._can_deal_face_down and round.turn:
                if round.stage == "deal":
                    return round._put(FACE_DOWN, str(round.turn))
                doubled = round.seat.choose(Action.DOUBLE)
                return replace(round._with_seat(round.turn, doubled.stood()), chosen=None)
            case "play" if input.play and self.stage in ("play", "showdown"):
                return replace(self._played(input.play), played=True, parked=False)
        return self

    def reinterpreted(self, input: Input) -> Input:
        """Three pairs of inputs each say the same thing at two stages of the round. "Empty seat"
        and a stand say that a seat takes no card. "Face down" and a double say that it gets one
        more and no choice. "End of round" and "dealer's turn" say that the players are done."""
        match input.what, input.play:
            case "empty seat", _ if Action.STAND in self._plays:
                return Input("play", input.id, play=Action.STAND)
            case "play", Action.STAND if self._can_sit_out:
                return Input("empty seat", input.id)
            case "face down", _ if Action.DOUBLE in self._plays and not self._can_deal_face_down:
                return Input("play", input.id, play=Action.DOUBLE)
            case "play", Action.DOUBLE if self._can_deal_face_down:
                return Input("face down", input.id)
            case "end of round", _ if self.stage == "play":
                return Input("dealer's turn", input.id)
        return input

    def mine(self, seats: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(seat for seat in range(1, len(self.seats) + 1) if seat in seats)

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
        return self.insurable and self.stage in ("play", "dealer") and not self.played

    @property
    def _plays(self) -> tuple[Action, ...]:
        """What may be entered for the seat in turn. In the showdown, a stand skips the seat."""
        if self.stage == "showdown":
            return (Action.STAND,)
        if self.stage != "play":
            return ()
        if self.seat.round:
            return self.seat.round.legal
        # Its cards are face down, so it may make any play that some hand of that size could.
        rules, cards = self.rules, len(self.seat.cards)
        allowed = {
            Action.DOUBLE: rules.double != "none" and (cards == 2 or rules.double_after_hit),
            Action.SPLIT: rules.max_hands > 1 and cards == 2,
            Action.SURRENDER: not rules.why_not_surrender(rank_of(self.dealer[0]), cards, None),
        }
        return tuple(play for play in PLAYS if allowed.get(play, True))

    @property
    def _can_sit_out(self) -> bool:
        round = self.current
        if round.stage != "deal" or round.turn is None or round.seat.cards:
            return False
        return sum(not seat.empty for seat in round.seats) > 1

    @property
    def _can_deal_face_down(self) -> bool:
        round = self.current
        if round.choosing and round.chosen is Action.DOUBLE and round.seat.round:
            return round.seat.round.turn == len(round.seat.round.hands) - 1
        return round.stage == "deal" and round.turn is not None

    @property
    def _can_turn_up(self) -> bool:
        return self.stage == "play" and self.seat.hidden and not self.turning_up

    @property
    def current(self) -> Self:
        """The round that the next card belongs to."""
        if self.stage != "over":
            return self
        return replace(self.start(self.rules, self.layout, self.number + 1), parked=self.parked)

    def paid(self, insured: tuple[int, ...]) -> Round | None:
        if self.stage != "over" or not self.dealer or (self.insured and len(self.dealer) == 1):
            return None
        round = self.known_hands()
        # A hole card that was never shown does not matter if no hand is left to play against it.
        live = any(hand.live and not round.is_charlie(hand) for hand in round.hands)
        only_the_hole = round.need is Need.HOLE_TURNED and not (live or self._some_unknown)
        if self._dealer_draws and not only_the_hole:
            return None
        hands = tuple(
            replace(hand, insurance=ONE_BET // 2)
            if self.insured and hand.seat in insured and not hand.added
            else hand
            for hand in round.hands
        )
        return replace(round, hands=hands)

    def next_place(self, advice: Action | None = None) -> str:
        return RealRound.next_place(self.current, advice)

    def dealt(self, input: Input) -> tuple[Self, str]:
        if input.to == DEALER and self._may_draw_for_insurance:
            return self._put(input.card, DEALER), DEALER
        round, place = RealRound.dealt(self.current, input)
        return round if round.begun else self, place

    @property
    def _may_draw_for_insurance(self) -> bool:
        """With no hole card and no hand left, the dealer still draws to an ace if some seat is
        insured. The box is not told whether other people are."""
        return self.stage == "over" and not self.ended and self.insurable

    @property
    def _dealer_draws(self) -> bool:
        if (self.insured or self.others_insured) and len(self.dealer) == 1:
            return True
        if self._some_unknown:  # A hand whose cards are not all known may well be live.
            return len(self.dealer) == 1 or self.rules.dealer_hits(total_of(self.dealer))
        return self.known_hands().need is not Need.NOTHING

    @property
    def _some_unknown(self) -> bool:
        return not all(seat.finished for seat in self.seats)

    def _played(self, play: Action) -> Self:
        assert self.turn
        seat, settled = self.seat, replace(self, chosen=None, turning_up=False)
        if self.stage == "showdown":  # Its cards were never shown.
            return self._with_seat(self.turn, Seat(empty=True)) if play is Action.STAND else self
        if seat.hidden and play is Action.STAND:
            return settled._with_seat(self.turn, seat.stood())
        if seat.hidden:
            return replace(self, chosen=play, turning_up=play is not Action.HIT)
        if not seat.choosing:
            return self
        if play in TAKES_A_CARD:
            return replace(self, chosen=play)
        return settled._with_seat(self.turn, seat.choose(play))

    def _all_stood(self) -> Self:
        seats = tuple(seat.stood() for seat in self.seats)
        return replace(self, seats=seats, chosen=None, turning_up=False, played=True)

    def _default_place(self) -> str:
        return DEALER

    def _dealt_out_of_turn(
        self, card: CardName, to: str, advice: Action | None
    ) -> tuple[Self, str] | None:
        if to == DEALER and self.stage in ("play", "dealer"):
            return self._all_stood()._put(card, to), to
        round = self if to[0] == str(self.turn) else replace(self, turning_up=False)
        return RealRound._dealt_out_of_turn(round, card, to, advice)

    def _put(self, card: CardName, place: str) -> Self:
        round = replace(self, begun=True)
        number = 0 if place == DEALER else int(place[0])
        late = len(self.dealer) > 1 or self.stage == "showdown"
        if number and self.seats[number - 1].hidden and (self.turning_up or late):
            round = round._turned_up(number, card)
        else:
            round = replace(RealRound._put(round, card, place), played=self.stage != "deal")
        if late and number:
            return round._with_seat(number, round.seats[number - 1].stood())
        return round

    def _turned_up(self, number: int, card: CardName) -> Self:
        round = self._with_seat(number, self.seats[number - 1].turned_up(card))._with_rounds_begun()
        seat = round.seats[number - 1]
        if seat.hidden:
            return round
        round = replace(round, turning_up=False, chosen=None)
        return round._played(self.chosen) if self.chosen and seat.choosing else round
