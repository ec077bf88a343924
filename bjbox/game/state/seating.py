"""Who sits where at a table, and who can bet what."""

from itertools import count, islice

from bjbox.blackjack.money import DOLLAR, Cents, need_more
from bjbox.errors import Refused
from bjbox.game.actors import COMPUTER
from bjbox.game.commands import MAX_SEATS
from bjbox.game.state.play import Play
from bjbox.game.status import SeatState
from bjbox.reasons import Why
from bjbox.record.entries import PlayerId
from bjbox.settings import TableSettings


class Seating:
    def __init__(self, play: Play, table: TableSettings) -> None:
        self._play, self._table = play, table
        self.order = _order(play, table)
        """Who sits in each seat for the next round."""
        self.states = {who: self._state_of(who) for who in self.order if who != COMPUTER}
        """For each person at the table, in the order of their seats."""

    def who_is(self, *states: SeatState) -> list[PlayerId]:
        return [who for who, state in self.states.items() if state in states]

    @property
    def awaited(self) -> list[PlayerId]:
        """The people who are holding up a round, or the bets that others have placed."""
        if self._play.in_round:
            return [who for who in self.states if who == self._play.whose_turn]
        return self.who_is("no bank", "betting") if self.who_is("ready") else []

    def purse(self, who: PlayerId) -> Cents:
        return (self._play.player(who).bank or 0) + self._table.credit * DOLLAR

    def why_not_bet(self, who: PlayerId, bet: Cents) -> Refused | None:
        if bet < self._table.min_bet * DOLLAR:
            return Why.BET_TOO_SMALL(self._table.min_bet)
        if bet > self._table.max_bet * DOLLAR:
            return Why.BET_TOO_LARGE(self._table.max_bet)
        return need_more(bet - self.purse(who))

    def can_repeat(self, who: PlayerId) -> bool:
        return not self.why_not_bet(who, self._play.player(who).bet or 0)

    def _state_of(self, who: PlayerId) -> SeatState:
        play, player = self._play, self._play.player(who)
        if play.in_round and who in play.dealt_to.values():
            return "playing"
        if player.sitting_out:
            return "sitting out"
        if player.bank is None:
            return "no bank"
        if player.bank > self._table.ceiling * DOLLAR:
            return "ceiling"
        if self.purse(who) < self._table.min_bet * DOLLAR:
            return "broke"
        # A bet is checked again, since the limits may have changed after it was placed.
        return "ready" if who in play.ready and self.can_repeat(who) else "betting"


def _order(play: Play, table: TableSettings) -> list[PlayerId]:
    """The settings say how many people and computers there are, and can change at any time.

    People who are missing are the lowest numbers that have no seat, and sit last. Computers that
    are missing sit first, so that one person alone sees their cards before acting.
    """
    people: int = table.seats
    computers = min(table.computers, MAX_SEATS - people)
    seated = []
    for who in play.order:
        if who == COMPUTER and computers:
            seated.append(who)
            computers -= 1
        elif who != COMPUTER and people:
            seated.append(who)
            people -= 1
    others = (who for who in count(1) if who not in seated)
    return [*[COMPUTER] * computers, *seated, *islice(others, people)]
