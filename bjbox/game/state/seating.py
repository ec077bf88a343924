"""Who sits where at a table, and who can bet what."""

from itertools import count, islice

from msgspec.structs import replace

from bjbox.blackjack import Round, Rules
from bjbox.blackjack.money import DOLLAR, Cents, need_more
from bjbox.blackjack.side_bets import SideBet
from bjbox.errors import Refused
from bjbox.game.actors import COMPUTER
from bjbox.game.commands import MAX_SEATS
from bjbox.game.state.play import Play, Player
from bjbox.game.status import SeatState
from bjbox.reasons import Why
from bjbox.record.entries import PlayerId
from bjbox.settings import TableSettings
from bjbox.strategy.bets import Wager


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

    @property
    def has_computers(self) -> bool:
        return COMPUTER in self.order

    def has_a_second_place(self, who: PlayerId) -> bool:
        """The free places go to those who bet first."""
        ready = self._play.ready
        earlier = ready[: ready.index(who)] if who in ready else ready
        taken = sum(self._play.player(each).hands - 1 for each in earlier if each in self.order)
        return len(self.order) + taken < MAX_SEATS

    def why_not_bet(self, who: PlayerId, player: Player) -> Refused | None:
        """`player` has the bet that is wanted."""
        if player.bet == 0 and self.has_computers:
            return None
        if player.bet is None or player.bet < self._table.min_bet * DOLLAR:
            return Why.BET_TOO_SMALL(self._table.min_bet)
        if player.bet > self._table.max_bet * DOLLAR:
            return Why.BET_TOO_LARGE(self._table.max_bet)
        if player.hands > 1 and not self.has_a_second_place(who):
            return Why.NO_FREE_PLACE()
        sides = self.sides_of(player).values()
        if max(sides, default=0) > self._table.max_bet * DOLLAR:
            return Why.BET_TOO_LARGE(self._table.max_bet)
        return need_more((player.bet + sum(sides)) * player.hands - self.purse(who))

    def sides_of(self, player: Player) -> dict[str, Cents]:
        """Without any that the table has stopped offering."""
        return {
            name: stake for name, stake in player.sides.items() if name in self._table.side_bets
        }

    def can_repeat(self, who: PlayerId) -> bool:
        return not self.why_not_bet(who, self._play.player(who))

    def nearest_bet(self, who: PlayerId, wanted: Wager) -> Wager:
        """What is left of a ramp's bet after the limits, the free places and the player's bank."""
        if not wanted.amount and self.has_computers:
            return wanted
        least, purse = self._table.min_bet, self.purse(who) // DOLLAR
        hands = wanted.hands if self.has_a_second_place(who) and purse >= 2 * least else 1
        return Wager(min(max(wanted.amount, least), purse // hands), hands)

    def next_round(self, rules: Rules) -> tuple[Round, dict[int, PlayerId]]:
        """The round for the bets that are placed, and its people by seat.

        A second hand is dealt next to the first. It takes the number of a free place, so that
        nobody else's number changes.
        """
        bets, purses, people, second_seats = {}, {}, {}, {}
        free = count(len(self.order))
        for seat, who in enumerate(self.order):
            player = self._play.player(who)
            if who == COMPUTER:
                bets[seat] = self._table.min_bet * DOLLAR
            elif self.states[who] == "ready" and player.bet:
                bets[seat], purses[seat], people[seat] = player.bet, self.purse(who), who
                for second in islice(free, player.hands - 1):
                    bets[second], second_seats[second], people[second] = player.bet, seat, who
        round = Round.start(rules, bets, purses)
        return replace(round, second_seats=second_seats, sides=self._side_bets(people)), people

    def _side_bets(self, people: dict[int, PlayerId]) -> tuple[SideBet, ...]:
        return tuple(
            SideBet(seat, name, stake)
            for seat, who in people.items()
            for name, stake in self.sides_of(self._play.player(who)).items()
        )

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
