"""Best play for every hand that can grow from the cards held.

Each figure is an array [draw, column], with a column for each upcard of each shoe. It is weighted:
multiplied by the chance of dealing that draw, in one given order, and that upcard. So hitting is a
plain sum over the next card.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import Counts, Rank, Total
from bjbox.strategy.solver.dealer import CHARLIE, dealer_showing
from bjbox.strategy.solver.draws import LEVELS, SIZE, WITH, Bools, Floats, Ints, totals
from bjbox.strategy.solver.odds import Following, Odds

TIE = 1e-12
"""Plays closer than this are equal, and the one that takes fewer cards or less money is made."""


class Drawing(NamedTuple):
    """The best way to go on drawing."""

    hit: Floats
    """What comes back from a hit, less any bet that a later double adds."""
    hits: Bools
    """Where hitting is better than standing."""
    doubles: Bools
    """Where a hand of three cards or more may double, and that is better than either."""


class _Hands(NamedTuple):
    """What each draw makes of the cards held. None of this depends on a shoe."""

    points: Ints
    soft: Bools
    cards: Ints
    has_choice: Bools
    strength: Ints
    """Which of the dealer's ledgers it stands against."""
    next: Ints
    """[rank, draw]: the draw with one more card, or -1 for a bust."""


@lru_cache(maxsize=128)
def _hands(rules: Rules, held: tuple[Rank, ...]) -> _Hands:
    points, soft = totals(held)
    draws = len(points)
    cards = SIZE[:draws] + len(held)
    charlie = np.array([rules.is_charlie(cards) for cards in range(22)])[cards]
    strength = np.where(charlie, CHARLIE, np.maximum(points, 16))
    next = np.where(WITH[:draws] < draws, WITH[:draws], -1).T.copy()
    return _Hands(points, soft, cards, (points < 21) & ~charlie, strength, next)


@lru_cache(maxsize=32)
def _doubling(rules: Rules, split_from: Rank | None) -> Bools:
    """[points, soft, cards]: whether such a hand may double. Three cards stand for more."""
    table = np.zeros((22, 2, 4), bool)
    for points, soft, cards in np.ndindex(table.shape):
        total = Total(points, bool(soft))
        table[points, soft, cards] = not rules.why_not_double(total, cards, split_from)
    return table


class Tree:
    def __init__(
        self,
        rules: Rules,
        shoes: Sequence[Counts],
        upcards: tuple[Rank, ...],
        held: tuple[Rank, ...],
        rough: bool = False,
    ) -> None:
        """The `shoes` still hold the upcard, but not the cards held."""
        self.rules, self.upcards, self.held = rules, upcards, held
        self.shoes: Floats = np.array(shoes, float)
        hands = _hands(rules, held)
        self.points, self.soft, self.cards, self.has_choice, self.strength, self.next = hands
        self.dealer = dealer_showing(upcards, rules.hit_soft_17, rules.dealer_wins_ties)
        self.odds = Odds(self.shoes, self.dealer, len(self.points), rough)

        # This is what comes back, stake included, so a bust is the spare row of zeros.
        every = np.arange(len(self.points))
        self._stand = np.vstack([self.returns(every), np.zeros(len(shoes) * len(upcards))])
        self._stake = self.stake(every)
        self._drawings: dict[bool, Drawing] = {}

    def returns(self, rows: Ints, following: Following | None = None) -> Floats:
        """What comes back from standing."""
        return self.odds.returns(rows, self.strength[rows], following)

    def stake(self, rows: Ints, following: Following | None = None) -> Floats:
        """What one bet costs. A blackjack that takes one bet, whatever the play, is left out."""
        one_bet = self.rules.blackjack_takes_one_bet
        ledger = self.dealer.no_blackjack if one_bet else self.dealer.dealt
        return self.odds.weigh(rows, ledger, following)

    def dealt(self, rows: Ints) -> Floats:
        """The weight itself."""
        return self.odds.weigh(rows, self.dealer.dealt)

    def no_blackjack(self, rows: Ints) -> Floats:
        return self.odds.weigh(rows, self.dealer.no_blackjack)

    def plays(self, rows: Ints, split_from: Rank | None = None) -> dict[Action, Floats]:
        """What standing, hitting and doubling win, whether or not they are allowed."""
        stake = self._stake[rows]
        return {
            Action.STAND: self._stand[rows] - stake,
            Action.HIT: self.drawing(split_from).hit[rows] - stake,
            Action.DOUBLE: self._double(rows) - stake,
        }

    def surrender(self, rows: Ints) -> Floats:
        early = [self.rules.surrenders_early(upcard) for upcard in self.upcards] * len(self.shoes)
        return np.where(early, self.dealt(rows), self.no_blackjack(rows)) / 2 - self._stake[rows]

    def may_double(self, rows: Ints, split_from: Rank | None = None) -> Bools:
        table = _doubling(self.rules, split_from)
        allowed = table[
            self.points[rows], self.soft[rows].astype(int), self.cards[rows].clip(max=3)
        ]
        may: Bools = (allowed & self.has_choice[rows])[:, None]
        return may

    def drawing(self, split_from: Rank | None) -> Drawing:
        doubling = self.rules.doubles_after_hit(split_from)
        if doubling not in self._drawings:
            self._drawings[doubling] = self._draw(doubling)
        return self._drawings[doubling]

    def _draw(self, doubling: bool) -> Drawing:
        best, hit = self._stand.copy(), np.zeros_like(self._stake)
        hits, doubles = np.zeros(hit.shape, bool), np.zeros(hit.shape, bool)
        if doubling:
            every = np.arange(len(hit))
            double = self._double(every)
            may_double = self.may_double(every) & (self.cards > 2)[:, None]
        for level in reversed(LEVELS[: 21 - sum(self.held)]):
            stake, has_choice = self._stake[level], self.has_choice[level]
            best.take(self.next[:, level], axis=0).sum(axis=0, out=hit[level])
            hits[level] = beats(hit[level], best[level], stake) & has_choice[:, None]
            np.copyto(best[level], hit[level], where=hits[level])
            if doubling:
                doubles[level] = beats(double[level], best[level], stake) & may_double[level]
                np.copyto(best[level], double[level], where=doubles[level])
        return Drawing(hit, hits, doubles)

    def _double(self, rows: Ints) -> Floats:
        """What comes back, less the second bet."""
        returns: Floats = self._stand[self.next[:, rows]].sum(axis=0)
        return 2 * returns - self._stake[rows]


def beats(one: Floats, other: Floats, stake: Floats) -> Bools:
    # Drawing past a fraction of a card makes a weight negative, which must not turn the choice.
    return (one - other) * stake > TIE * stake * stake
