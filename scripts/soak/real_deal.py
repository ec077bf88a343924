"""Deals a true table with the game's own `Round`, and lists what a person would enter for it."""

from random import Random
from typing import NamedTuple, cast

from bjbox.blackjack import Action, Need, Round
from bjbox.blackjack.cards import (
    CardName,
    Counts,
    full_shoe,
    is_blackjack,
    name_of,
    rank_of,
    without,
)
from bjbox.blackjack.hand import INSURANCE
from bjbox.settings import Settings
from bjbox.strategy.questions import Advice, Spot, WhatToPlay
from bjbox.ui.widgets import role_of
from scripts.soak.monkey import quick_answer

BET = 100


class Press(NamedTuple):
    role: str
    """A digit, or the role of a key."""


class Advised(NamedTuple):
    """What the box should be saying at this moment."""

    advice: Advice


Script = list[Press | Advised]


def digit_of(card: CardName) -> str:
    return str(rank_of(card) % 10)


class TrueTable:
    def __init__(self, settings: Settings, random: Random) -> None:
        self.settings, self._random = settings, random
        self.unseen: Counts = full_shoe(settings.rules.decks)
        self._cards = [
            name_of(rank) for rank, many in enumerate(self.unseen, 1) for _ in range(int(many))
        ]
        random.shuffle(self._cards)
        self._script: Script = []

    @property
    def cards_dealt(self) -> int:
        return 52 * self.settings.rules.decks - len(self._cards)

    @property
    def past_the_cut(self) -> bool:
        return (
            self.cards_dealt * 100 >= 52 * self.settings.rules.decks * self.settings.table.cut_card
        )

    def deal_round(self, seats: int, *, sitting_out: bool) -> tuple[Round, Script]:
        advisor = self.settings.advisor
        playing = [
            seat
            for seat in range(1, seats + 1)
            if seat in advisor.mine or not sitting_out or self._random.random() > 0.15
        ]
        round = Round.start(self.settings.rules, dict.fromkeys(playing, BET), {})
        while round.need in (Need.PLAYER_CARD, Need.DEALER_CARD) and not _dealt_out(round):
            round = round.dealt(self._cards.pop())
        self._script = []
        entering = _WithSeats(self, seats) if advisor.seats else _FreeEntry(self)
        entering.deal(round)
        hole = ""
        while round.need is not Need.NOTHING:
            match round.need:
                case Need.HOLE_CARD:
                    hole, round = self._cards.pop(), round.hole_dealt()
                case Need.PEEK:
                    round = round.peeked(is_blackjack((round.dealer[0], hole)))
                case Need.INSURANCE:
                    round = round.choose(self._insurance(round))
                case Need.PLAY:
                    round = self._play(round, hole, entering)
                case _:
                    card = hole if round.need is Need.HOLE_TURNED else self._cards.pop()
                    entering.card(round, card)
                    round = round.dealt(card)
        entering.end(round)
        return round, self._script

    def show(self, card: CardName) -> None:
        self.unseen = without(self.unseen, (card,))
        self.press(digit_of(card))

    def press(self, role: str) -> None:
        self._script.append(Press(role))

    def _advice(self, spot: Spot) -> Advice:
        method = self.settings.method(self.settings.advisor.play)
        question = WhatToPlay(self.settings.rules, spot, self.unseen, method)
        advice = cast(Advice, quick_answer(question))
        self._script.append(Advised(advice))
        return advice

    def _insurance(self, round: Round) -> Action:
        if round.hand.seat not in self.settings.advisor.mine:
            return Action.DECLINE
        return self._advice(Spot(tuple(map(rank_of, round.hand.cards)), 1, INSURANCE)).action

    def _play(self, round: Round, hole: CardName, entering: "_WithSeats | _FreeEntry") -> Round:
        entering.turn(round)
        advice = None
        if round.hand.seat in self.settings.advisor.mine:
            advice = self._advice(Spot.of(round)).action
        # Other people play by feel, and now and then so do I.
        play = advice if advice and self._random.random() < 0.95 else self._by_feel(round)
        after = round.choose(play)
        if not (after.held_play and is_blackjack((round.dealer[0], hole))):
            entering.play(round, play, advice)
        return after

    def _by_feel(self, round: Round) -> Action:
        points, luck = round.hand.total.points, self._random.random()
        wishes = {
            Action.SPLIT: luck < 0.5 and not round.hand.split,
            Action.DOUBLE: points in (10, 11) and luck < 0.7,
            Action.SURRENDER: points in (15, 16) and luck < 0.4,
            Action.HIT: points < 12 or (points < 17 and not 2 <= round.upcard <= 6),
            Action.STAND: True,
        }
        return next(play for play, wished in wishes.items() if wished and play in round.legal)


def _dealt_out(round: Round) -> bool:
    return bool(round.dealer) and len(round.hands[-1].cards) == 2


class _WithSeats:
    def __init__(self, table: TrueTable, seats: int) -> None:
        advisor = table.settings.advisor
        self._table, self._seats = table, range(1, seats + 1)
        self._hidden = [s for s in self._seats if advisor.face_down and s not in advisor.mine]
        self._passed: set[int] = set()

    def deal(self, round: Round) -> None:
        for card in (0, 1):
            for seat in self._seats:
                if not round.hands_of(seat) and card == 0:
                    self._table.press("sit_out")
                elif round.hands_of(seat) and seat not in self._hidden:
                    self._table.show(round.hands_of(seat)[0].cards[card])
            if card == 0:
                self._table.show(round.dealer[0])

    def turn(self, round: Round) -> None:
        """Stand or turn up each face-down seat that the turn has now gone past."""
        for seat in [*self._hidden]:
            if seat not in self._passed and (round.turn is None or seat < round.hand.seat):
                hand = round.hands_of(seat)[0]
                if hand.live and not round.is_charlie(hand):
                    self._table.press("stand")
                    self._passed.add(seat)
                else:
                    self._table.press("turn_up")
                    self._turn_up(round, seat)

    def play(self, round: Round, play: Action, advice: Action | None) -> None:
        seat, assumed = round.hand.seat, advice in (Action.DOUBLE, Action.SPLIT)
        if seat in self._hidden:
            if play not in (Action.HIT, Action.STAND):
                self._table.press(role_of(play))
                self._turn_up(round, seat)
        elif play is not (advice if assumed else Action.HIT):
            self._table.press(role_of(play))

    def card(self, round: Round, card: CardName) -> None:
        if round.hole != "blackjack":
            self.turn(round)
        elif self._waits_for_a_seat(round):
            self._table.press("onward")
        self._table.show(card)

    def end(self, round: Round) -> None:
        if len(round.dealer) == 1:
            self.turn(round)
        for seat in [*self._hidden]:
            self._turn_up(round, seat)
        self._hidden = []

    def _waits_for_a_seat(self, round: Round) -> bool:
        unplayed = any(hand.untouched for hand in round.hands if hand.seat not in self._hidden)
        return unplayed or bool(set(self._hidden) - self._passed)

    def _turn_up(self, round: Round, seat: int) -> None:
        for card in round.hands_of(seat)[0].cards[:2]:
            self._table.show(card)
        self._hidden.remove(seat)


class _FreeEntry:
    def __init__(self, table: TrueTable) -> None:
        self._table, [self._me] = table, table.settings.advisor.mine
        self._parked = False

    def deal(self, round: Round) -> None:
        for hand in round.hands:
            for card in hand.cards if hand.seat != self._me else ():
                self._table.show(card)
        self._table.press("my_hand")
        for card in round.hands_of(self._me)[0].cards:
            self._table.show(card)
        self._table.show(round.dealer[0])

    def turn(self, round: Round) -> None:
        if round.hand.seat == self._me and self._parked:
            self._table.press("park")
            self._parked = False

    def play(self, round: Round, play: Action, advice: Action | None) -> None:
        if advice and play is not advice:
            self._table.press(role_of(play))

    def card(self, round: Round, card: CardName) -> None:
        seat = None if round.turn is None else round.hand.seat
        if seat != self._me and round.hands_of(self._me)[0].untouched and not self._parked:
            self._table.press("park")
            self._parked = True
        self._table.show(card)

    def end(self, round: Round) -> None:
        if self._parked:  # The dealer had a blackjack.
            self._table.press("stand")
