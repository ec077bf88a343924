"""One round at every table, card for card as the game's own dealer would deal it."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from bjbox.blackjack import Action
from bjbox.blackjack.hand import PLAYS
from bjbox.strategy.planner.kinds import Singles
from bjbox.strategy.planner.next_card import NextCardValues
from bjbox.strategy.planner.rule_arrays import RuleArrays
from bjbox.strategy.planner.shoes import Shoes, Tables, pick
from bjbox.strategy.planner.states import DEALER_ENDS
from bjbox.strategy.solver.draws import Bools, Floats, Ints

_ACE, _TEN = 0, -1
"""Their places among the kinds."""
_INSURANCE_SWING = 1.5
"""Half a bet wins one or is lost."""


class Strategy(Protocol):
    def insures(self, shoes: Shoes, tables: Ints) -> Bools: ...

    def play(self, shoes: Shoes, tables: Ints, spots: Ints) -> Ints:
        """Each hand's state after its play. A spot is upcard * states + state."""


class _Hands(NamedTuple):
    """Finished hands. A table is listed once for each hand that it has."""

    tables: Ints
    endings: Ints

    @classmethod
    def joined(cls, lots: Sequence["_Hands"]) -> "_Hands":
        return cls(*map(np.concatenate, zip(*lots, strict=True)))

    def where(self, these: Bools) -> "_Hands":
        places = np.flatnonzero(these)
        return _Hands(self.tables.take(places), self.endings.take(places))


class _Seat(NamedTuple):
    player: Strategy
    mine: bool
    tables: Tables = None
    """Where it is played in this round."""


class Rounds:
    """The last of the players is the one whose money and luck are followed."""

    def __init__(
        self,
        game: RuleArrays,
        worths: NextCardValues,
        players: Sequence[Strategy],
        shoes: Shoes,
        two_hands: Bools | None = None,
    ) -> None:
        """`two_hands` is by table: where that player takes the next seat too."""
        self._game, self._worths, self._shoes, self._me = game, worths, shoes, players[-1]
        self._seats = [*(_Seat(other, False) for other in players[:-1]), _Seat(self._me, True)]
        self._bets = np.ones(len(shoes), np.float32)
        """[table]: how many the player has put down."""
        if two_hands is not None and two_hands.any():
            self._seats.append(_Seat(self._me, True, np.flatnonzero(two_hands)))
            self._bets += two_hands

    def play(self) -> Floats:
        """What the player wins with a bet of one on each hand. The shoes keep the luck in that."""
        hands = self._game.hands
        dealt = self._deal()
        insured = self._insurance()
        peeked = self._peek(dealt, insured)
        everyones, mine = [], []
        for place, (seat, state) in enumerate(zip(self._seats, dealt, strict=True)):
            # A peek waits for early surrenders, so the seats before the last of those play on.
            waits = np.any([hands.choosing[later[peeked]] for later in dealt[place + 1 :]], axis=0)
            stopped = peeked[~(self._game.early[self._upcard[peeked]] & waits)]
            everyones.append(self._play_seat(seat, state, stopped))
            mine += everyones[-1:] * seat.mine
        dealer = self._play_dealer(everyones, _Hands.joined(mine), insured)
        return self._settle(mine, insured, dealer)

    def _deal(self) -> list[Ints]:
        """Each seat's state."""
        shoes, worths, hands = self._shoes, self._worths, self._game.hands
        kinds, bands = len(self._game.kinds), self._bands()
        firsts = []
        for _, mine, tables in self._seats:
            firsts.append(shoes.draw(tables, _at(worths.first, bands, tables) if mine else None))
        for (_, mine, tables), first in zip(self._seats, firsts, strict=True):
            if mine:
                shoes.add_luck(tables, _at(worths.upcard, pick(bands, tables) * kinds + first))
        self._upcard = shoes.draw()

        view, dealt = bands * kinds + self._upcard, []
        for (_, mine, tables), first in zip(self._seats, firsts, strict=True):
            rows = pick(view, tables) * kinds + first
            second = shoes.draw(tables, _at(worths.second, rows) if mine else None)
            dealt.append(np.full(len(shoes), hands.empty))
            dealt[-1][slice(None) if tables is None else tables] = hands.dealt.take(
                first * kinds + second
            )
        self._hand_rows = (self._bands() * kinds + self._upcard) * len(hands)
        return dealt

    def _bands(self) -> Ints:
        return self._worths.bands(self._shoes)

    def _insurance(self) -> Ints:
        """The tables that insure. A hole card would still be unseen, so it can be dealt later."""
        if self._game.rules.dealer_peeks:
            self._shoes.refill()
        offered = np.flatnonzero((self._upcard == _ACE) & self._game.rules.insurance)
        return offered[self._me.insures(self._shoes, offered)]

    def _peek(self, dealt: Sequence[Ints], insured: Ints) -> Ints:
        """Deals the hole card, and returns the tables where it makes a blackjack."""
        game = self._game
        if not game.rules.dealer_peeks:
            return np.empty(0, np.intp)
        worth = np.zeros(len(self._shoes), np.float32)
        worth[insured] = _INSURANCE_SWING * self._bets[insured]
        for seat, state in zip(self._seats, dealt, strict=True):
            if seat.mine:
                worth += self._worths.blackjack.take(self._hand_rows + state)
        sought = game.blackjack_card.take(self._upcard)
        hole = self._shoes.deal_hole(sought, worth)
        return np.flatnonzero((hole == sought) & game.peeks.take(self._upcard))

    def _play_seat(self, seat: _Seat, state: Ints, stopped: Ints) -> _Hands:
        game, shoes, states = self._game, self._shoes, self._game.hands
        tables, spots = np.arange(len(shoes)), self._upcard * len(states)
        # By table: the seat's hands, how many of them are finished, and the card that it split.
        hands, finished, split_card = np.zeros((3, len(shoes)), np.int8)
        hands += 1
        last, earlier = _Hands(tables, np.zeros_like(tables)), []

        state = self._first_play(seat.player, state, spots, stopped)
        while True:
            if (places := np.flatnonzero(states.starts_or_ends_split.take(state))).size:
                at, now = tables[places], state[places]
                splits = now < states.just_split
                hands[at] += splits
                finished[at] += ~splits
                split_card[at[splits]] = now[splits]
                another = finished[at] < hands[at]
                earlier.append(_Hands(at, states.ending[now]).where(another & ~splits))
                # The next hand starts from the split card. One state later, the seat is full.
                started = split_card[at] + (hands[at] == game.rules.max_hands)
                state[places] = np.where(another, started, now)

            last.endings[tables] = states.ending.take(state)
            drawing = np.flatnonzero(states.draws.take(state))
            if not drawing.size:
                return _Hands.joined([last, *earlier])
            tables, state = tables.take(drawing), state.take(drawing)
            rows = self._hand_rows.take(tables) + state
            cards = shoes.draw(tables, _at(self._worths.hand, rows) if seat.mine else None)
            state = states.after_card.take(state * len(game.kinds) + cards)
            state = seat.player.play(shoes, tables, spots.take(tables) + state)

    def _first_play(self, player: Strategy, dealt: Ints, spots: Ints, stopped: Ints) -> Ints:
        """A hand that the dealer's blackjack has stopped stands, unless it surrenders early."""
        states = self._game.hands
        stood = states.after_play[dealt[stopped], PLAYS.index(Action.STAND)]
        state = dealt.copy()
        state[stopped] = np.where(self._game.early[self._upcard[stopped]], dealt[stopped], stood)
        state = player.play(self._shoes, np.arange(len(state)), spots + state)
        gave_up = states.surrendered[states.ending[state[stopped]]]
        state[stopped] = np.where(gave_up, state[stopped], stood)
        return state

    def _play_dealer(self, seats: Sequence[_Hands], mine: _Hands, insured: Ints) -> Ints:
        """The dealer's last state."""
        game, shoes, worths = self._game, self._shoes, self._worths
        dealer, kinds, upcard = game.dealer, len(game.kinds), self._upcard
        drawing = np.zeros(len(shoes), bool)
        for hands in seats:
            drawing[hands.where(game.hands.live.take(hands.endings)).tables] = True

        state = dealer.showing.take(upcard)
        mine = mine.where(worths.open.take(mine.endings))
        at = mine.tables
        rows = (self._bands().take(at) * len(game.hands.pays) + mine.endings) * len(dealer)
        second = _at(worths.dealer, rows + state.take(at))
        if game.rules.dealer_peeks:
            showing = upcard.take(at)
            shoes.add_hole_luck(
                at, second, game.blackjack_card.take(showing), game.peeks.take(showing)
            )
            state = dealer.after_card.take(state * kinds + shoes.turn_hole())
        else:
            waits = np.zeros(len(shoes), bool)
            waits[insured] = True
            for hands in seats:
                waits[hands.where(game.hands.waits[hands.endings, upcard[hands.tables]]).tables] = (
                    True
                )
            shoes.add_luck(at[waits[at]], second[waits[at]])
            shoes.add_luck(insured, np.outer(self._bets[insured], self._insurance_worths()))
            tables = np.flatnonzero(waits)
            state[tables] = dealer.after_card[state[tables], shoes.draw(tables)]

        drawing &= dealer.hits.take(state)
        tables = np.flatnonzero(drawing)
        while tables.size:
            still = np.flatnonzero(drawing.take(at))
            at, rows = at.take(still), rows.take(still)
            shoes.add_luck(at, _at(worths.dealer, rows + state.take(at)))
            drawn = dealer.after_card.take(state.take(tables) * kinds + shoes.draw(tables))
            state[tables], drawing[tables] = drawn, (hits := dealer.hits.take(drawn))
            tables = tables.take(np.flatnonzero(hits))
        return state

    def _insurance_worths(self) -> Singles:
        worths = np.zeros(len(self._game.kinds), np.float32)
        worths[_TEN] = _INSURANCE_SWING
        return worths

    def _settle(self, seats: Sequence[_Hands], insured: Ints, dealer: Ints) -> Floats:
        game = self._game
        # A dealer who stopped short had no hand to beat, so any end but blackjack pays the same.
        end = dealer * (dealer < len(DEALER_ENDS))
        won = np.zeros(len(dealer))
        for tables, endings in seats:
            paid = game.hands.pays.take(endings * len(DEALER_ENDS) + end.take(tables))
            of_seat = np.bincount(tables, paid)
            if game.rules.blackjack_takes_one_bet:
                split = tables[len(dealer) :]
                of_seat[split[game.dealer.blackjack[end[split]]]] = -1
            won += of_seat
        insurance = _INSURANCE_SWING * game.dealer.blackjack[end[insured]] - 0.5
        won[insured] += insurance * self._bets[insured]
        return won


def _at(worths: Singles, rows: Ints, tables: Tables = None) -> Singles:
    return worths.take(pick(rows, tables), axis=0)
