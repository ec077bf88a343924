"""Best play for every hand that can grow from the cards held.

Each figure is an array [draw, upcard], and is weighted: multiplied by the chance of dealing that
draw, in one given order, and that upcard. So hitting is a plain sum over the next card.
"""

import numpy as np

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import Counts, Rank, Total
from bjbox.strategy.solver.dealer import dealer_showing
from bjbox.strategy.solver.draws import LEVELS, WITH, Bools, Floats, Ints, totals
from bjbox.strategy.solver.odds import Odds, Scale

TIE = 1e-12
"""Plays closer than this are equal, and the one that takes fewer cards or less money is made."""


class Tree:
    def __init__(
        self, rules: Rules, shoe: Counts, upcards: tuple[Rank, ...], held: tuple[Rank, ...]
    ) -> None:
        """`shoe` still holds the upcard, but not the cards held."""
        self.rules, self.shoe, self.held = rules, shoe, held
        self.points, self.soft = totals(held)
        self.dealer = dealer_showing(upcards, rules.hit_soft_17)
        draws = len(self.points)
        self.odds = Odds(shoe, self.dealer, draws)
        self.next = np.where(WITH[:draws] < draws, WITH[:draws], -1)

        # These are what comes back, stake included, so a bust is the spare row of zeros.
        every = np.arange(draws)
        self._stand = np.vstack([self.returns(every), np.zeros(len(upcards))])
        self._hit = np.zeros_like(self._stand)
        best = self._stand.copy()
        self._stake = self.stake(every)
        self.hits = np.zeros(self._stake.shape, bool)
        for level in reversed(LEVELS[: 21 - sum(held)]):
            hit = self._hit[level] = best.take(self.next[level].T, axis=0).sum(axis=0)
            hits = beats(hit, best[level], self._stake[level]) & (self.points[level, None] < 21)
            self.hits[level] = hits
            np.copyto(best[level], hit, where=hits)

    def returns(self, rows: Ints, scale: Scale | None = None) -> Floats:
        """What comes back from standing."""
        returns = np.empty((len(rows), self.dealer.dealt.shape[1]))
        points = np.maximum(self.points[rows], 16)
        for mine, ledger in self.dealer.returns.items():
            these = points == mine
            if these.any():
                returns[these] = self.odds.weigh(rows[these], ledger, scale)
        return returns

    def stake(self, rows: Ints, scale: Scale | None = None) -> Floats:
        """What one bet costs. A peeking dealer's blackjack ends the round before any play."""
        ledger = self.dealer.no_blackjack if self.rules.dealer_peeks else self.dealer.dealt
        return self.odds.weigh(rows, ledger, scale)

    def plays(self, rows: Ints) -> dict[Action, Floats]:
        """What each play but a split wins, whether or not it is allowed."""
        stake = self._stake[rows]
        return {
            Action.STAND: self._stand[rows] - stake,
            Action.HIT: self._hit[rows] - stake,
            Action.DOUBLE: 2 * (self._stand[self.next[rows]].sum(axis=1) - stake),
            Action.SURRENDER: self.odds.weigh(rows, self.dealer.no_blackjack) / 2 - stake,
        }

    def may_double(self, rows: Ints) -> Bools:
        hands = zip(self.points[rows].tolist(), self.soft[rows].tolist(), strict=True)
        allowed = [
            points < 21 and self.rules.doubles_on(Total(points, soft)) for points, soft in hands
        ]
        return np.array(allowed)[:, None]


def beats(one: Floats, other: Floats, stake: Floats) -> Bools:
    # Drawing past a fraction of a card makes a weight negative, which must not turn the choice.
    return (one - other) * stake > TIE * stake * stake
