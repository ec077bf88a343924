"""A tournament's seating: bets are made in turn from the button, and computers have chips too."""

import math

from msgspec.structs import replace

from bjbox.blackjack import Round, Rules
from bjbox.blackjack.money import DOLLAR, Cents
from bjbox.game.actors import COMPUTER
from bjbox.game.state.play import Play
from bjbox.game.state.seating import Seating
from bjbox.game.status import SeatState
from bjbox.record.entries import PlayerId
from bjbox.settings import TableSettings

USUAL_SHARE = 10
"""A computer bets one part in this many of its chips."""
LAST_ROUNDS = 3
"""In these, a computer that is behind bets enough to pass the leader."""


def seating_of(play: Play, table: TableSettings) -> Seating:
    return TournamentSeating(play, table) if play.tournament else Seating(play, table)


class TournamentSeating(Seating):
    """Seats are numbered from 0, and stay as they were at the start."""

    def __init__(self, play: Play, table: TableSettings) -> None:
        assert play.tournament
        self._play, self._contest, self.order = play, play.tournament, list(play.order)
        least, most = self._contest.limits
        self._table = replace(table, min_bet=least, max_bet=most, credit=0, ceiling=most)
        seats = range(len(self.order))
        from_the_button = (*seats[self._contest.button :], *seats[: self._contest.button])
        self.still_in = [seat for seat in from_the_button if seat not in self._contest.out]
        """In the order of betting and of play."""
        self.bets: dict[int, Cents] = {}
        """Those that have been made so far. They are open for everyone to see."""
        for seat in () if self._contest.winners else self.still_in:
            who = self.order[seat]
            if who != COMPUTER and not (who in play.ready and self.can_repeat(who)):
                break
            self.bets[seat] = (play.player(who).bet or 0) if who else self._computers_bet(seat)
        people = ((seat, who) for seat, who in enumerate(self.order) if who != COMPUTER)
        self.states = {
            who: self._state_at(seat) for seat, who in people if who not in self._contest.left
        }

    @property
    def has_computers(self) -> bool:
        """False even if it has, since nobody may sit out and watch them."""
        return False

    @property
    def awaited(self) -> list[PlayerId]:
        return super().awaited if self._play.in_round else self.who_is("betting")

    def has_a_second_place(self, who: PlayerId) -> bool:
        return False

    def chips(self, seat: int) -> Cents:
        who = self.order[seat]
        return (self._play.player(who).bank or 0) if who else self._contest.computers[seat]

    def place(self, seat: int) -> int:
        """Lasting longer comes before having more chips. Equals share a place."""

        def standing(seat: int) -> tuple[float, Cents]:
            return self._contest.out.get(seat, math.inf), self.chips(seat)

        return 1 + sum(standing(other) > standing(seat) for other in range(len(self.order)))

    def next_round(self, rules: Rules) -> tuple[Round, dict[int, PlayerId]]:
        people = {seat: self.order[seat] for seat in self.bets if self.order[seat] != COMPUTER}
        round = Round.start(rules, self.bets, {seat: self.chips(seat) for seat in self.bets})
        return replace(round, sides=self._side_bets(people)), people

    def _state_at(self, seat: int) -> SeatState:
        if seat in self._contest.out:
            return "out"
        if self._play.in_round:
            return "playing"
        if seat in self.bets:
            return "ready"
        in_turn = seat == self.still_in[len(self.bets)] and not self._contest.winners
        return "betting" if in_turn else "waiting"

    def _computers_bet(self, seat: int) -> Cents:
        chips, (least, most) = self.chips(seat), self._contest.limits
        behind = max(map(self.chips, self.still_in)) - chips
        closing = self._contest.round > self._contest.rounds - LAST_ROUNDS
        wanted = behind // DOLLAR + 1 if closing and behind else chips // DOLLAR // USUAL_SHARE
        return DOLLAR * min(max(wanted, least), most, chips // DOLLAR)
