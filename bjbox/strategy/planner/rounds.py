"""One round at every table, card for card as the game's own dealer would deal it."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from bjbox.blackjack import Action
from bjbox.blackjack.hand import PLAYS
from bjbox.strategy.planner.rule_arrays import RuleArrays
from bjbox.strategy.planner.shoes import Shoes, Singles, Tables, pick
from bjbox.strategy.planner.states import DEALER_ENDS
from bjbox.strategy.planner.worths import Worths
from bjbox.strategy.solver.draws import Bools, Floats, Ints

_ACE, _TEN = 0, -1
"""Their places among the kinds."""
_INSURANCE_SWING = 1.5
"""Half a bet wins one or is lost."""


class Player(Protocol):
    def insures(self, shoes: Shoes, tables: Ints) -> Bools: ...

    def play(self, shoes: Shoes, tables: Ints, spots: Ints) -> Ints:
        """Each hand's state after its play. A spot is upcard * states + state."""


class _Seat(NamedTuple):
    endings: Ints
    """[hand, table]"""
    hands: Ints
    """[table]: how many there are."""


class Rounds:
    """The last of the players is the one whose money and luck are followed."""

    def __init__(
        self, game: RuleArrays, worths: Worths, players: Sequence[Player], shoes: Shoes, bands: Ints
    ) -> None:
        self._game, self._worths, self._players = game, worths, players
        self._shoes, self._bands = shoes, bands

    def play(self) -> Floats:
        """What each table's player wins on a bet of one. The shoes keep the luck in that."""
        hands = self._game.hands
        dealt = self._deal()
        insured = self._insurance()
        peeked = self._peek(dealt[-1], insured)
        seats = []
        for place, state in enumerate(dealt):
            # A peek waits for early surrenders, so the seats before the last of those play on.
            waiting = np.any([hands.choosing[later] for later in dealt[place + 1 :]], axis=0)
            stopped = peeked[~(self._game.early[self._upcard] & waiting)[peeked]]
            seats.append(self._play_seat(place, state, stopped))
        return self._settle(seats[-1], insured, self._play_dealer(seats, insured))

    def _deal(self) -> list[Ints]:
        """Each seat's state."""
        shoes, worths, bands = self._shoes, self._worths, self._bands
        kinds, others = len(self._game.kinds), self._players[:-1]
        firsts = [shoes.draw() for _ in others]
        firsts.append(shoes.draw(None, pick(worths.first, bands)))
        self._upcard = shoes.draw(None, pick(worths.upcard, bands * kinds + firsts[-1]))
        view = bands * kinds + self._upcard
        seconds = [shoes.draw() for _ in others]
        seconds.append(shoes.draw(None, pick(worths.second, view * kinds + firsts[-1])))
        self._hand_rows = view * len(self._game.hands)
        dealt = self._game.hands.dealt
        return [dealt.take(one * kinds + two) for one, two in zip(firsts, seconds, strict=True)]

    def _insurance(self) -> Ints:
        """The tables that insure. A hole card would still be unseen, so it can be dealt later."""
        if self._game.rules.dealer_peeks:
            self._shoes.refill()
        offered = np.flatnonzero(self._upcard == _ACE)
        return offered[self._players[-1].insures(self._shoes, offered)]

    def _peek(self, state: Ints, insured: Ints) -> Ints:
        """Deals the hole card, and returns the tables where it makes a blackjack."""
        game = self._game
        if not game.rules.dealer_peeks:
            return np.empty(0, np.intp)
        worths = pick(self._worths.hole, self._hand_rows + state)
        worths[insured, _TEN] += _INSURANCE_SWING
        hole = self._shoes.hole = self._shoes.draw(None, worths)
        return np.flatnonzero(game.peeked_for.take(self._upcard * len(game.kinds) + hole))

    def _play_seat(self, place: int, state: Ints, stopped: Ints) -> _Seat:
        game, shoes, player = self._game, self._shoes, self._players[place]
        states, most_hands = game.hands, game.rules.max_hands
        tables, spots = np.arange(len(shoes)), self._upcard * len(states)
        seat = _Seat(np.zeros((most_hands, len(shoes)), np.intp), np.ones_like(tables))
        finished, split_card = np.zeros_like(tables), np.zeros_like(tables)

        state = self._first_play(player, state, stopped)
        while True:
            splits = np.flatnonzero(state < states.just_split)
            seat.hands[tables[splits]] += 1
            split_card[tables[splits]] = state[splits]

            ending = states.ending.take(state)
            ends = np.flatnonzero(ending > 0)
            at = tables.take(ends)
            hand = finished.take(at)
            seat.endings.ravel()[hand * len(shoes) + at] = ending.take(ends)
            finished[at] = hand + 1

            starts = np.concatenate([splits, ends[hand + 1 < seat.hands.take(at)]])
            at = tables[starts]
            state[starts], ending[starts] = split_card[at] + (seat.hands[at] == most_hands), 0

            drawing = np.flatnonzero(ending == 0)
            if not drawing.size:
                return seat
            tables, state = tables.take(drawing), state.take(drawing)
            followed = place == len(self._players) - 1
            rows = self._hand_rows.take(tables) + state
            cards = shoes.draw(tables, pick(self._worths.hand, rows) if followed else None)
            state = states.after_card.take(state * len(game.kinds) + cards)
            state = player.play(shoes, tables, spots.take(tables) + state)

    def _first_play(self, player: Player, dealt: Ints, stopped: Ints) -> Ints:
        """A hand that the dealer's blackjack has stopped stands, unless it surrenders early."""
        states = self._game.hands
        stood = states.after_play[dealt[stopped], PLAYS.index(Action.STAND)]
        state = dealt.copy()
        state[stopped] = np.where(self._game.early[self._upcard[stopped]], dealt[stopped], stood)
        state = player.play(self._shoes, np.arange(len(state)), self._upcard * len(states) + state)
        gave_up = states.surrendered[states.ending[state[stopped]]]
        state[stopped] = np.where(gave_up, state[stopped], stood)
        return state

    def _play_dealer(self, seats: Sequence[_Seat], insured: Ints) -> Ints:
        """The dealer's last state."""
        game, shoes, mine = self._game, self._shoes, seats[-1]
        dealer, kinds = game.dealer, len(game.kinds)
        endings = [ending for seat in seats for ending in seat.endings]
        live = np.any([game.hands.live.take(ending) for ending in endings], axis=0)
        rows = self._bands * len(game.hands.pays) * len(dealer)

        def worths(tables: Tables) -> Singles:
            """To all the player's hands together."""
            base = pick(rows, tables) + pick(state, tables)
            worths: Singles = pick(
                self._worths.dealer, base + pick(mine.endings[0], tables) * len(dealer)
            )
            split = np.flatnonzero(pick(mine.hands, tables) > 1)
            more = mine.endings[1:, split if tables is None else tables[split]]
            worths[split] += self._worths.dealer[base[split] + more * len(dealer)].sum(axis=0)
            return worths

        state = dealer.showing.take(self._upcard)
        if game.rules.dealer_peeks:
            ruled_out = pick(game.peeked_for.astype(np.float32), self._upcard)
            state = dealer.after_card.take(state * kinds + shoes.turn_hole(worths(None), ruled_out))
        else:
            waits = np.any([game.hands.waits[ending, self._upcard] for ending in endings], axis=0)
            waits[insured] = True
            tables = np.flatnonzero(waits)
            second = worths(tables)
            second[np.searchsorted(tables, insured), _TEN] += _INSURANCE_SWING
            state[tables] = dealer.after_card[state[tables], shoes.draw(tables, second)]

        tables = np.flatnonzero(live & dealer.hits.take(state))
        while tables.size:
            cards = shoes.draw(tables, worths(tables))
            state[tables] = drawn = dealer.after_card.take(state.take(tables) * kinds + cards)
            tables = tables.take(np.flatnonzero(dealer.hits.take(drawn)))
        return state

    def _settle(self, seat: _Seat, insured: Ints, dealer: Ints) -> Floats:
        game = self._game
        # A dealer who stopped short had no hand to beat, so any end but blackjack pays the same.
        end = dealer * (dealer < len(DEALER_ENDS))
        won: Floats = game.hands.pays.take(seat.endings[0] * len(DEALER_ENDS) + end)
        split = np.flatnonzero(seat.hands > 1)
        won[split] += game.hands.pays[seat.endings[1:, split], end[split]].sum(axis=0)
        if game.rules.blackjack_takes_one_bet:
            won[split[game.dealer.blackjack[end[split]]]] = -1
        won[insured] += _INSURANCE_SWING * game.dealer.blackjack[end[insured]] - 0.5
        return won
