"""The hands that a dealer can end on, and what each pays back. Nothing here depends on a shoe."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bjbox.blackjack.cards import Rank
from bjbox.strategy.solver.draws import DRAWS, NOTHING, SIZE, WITH, Floats, Ints, orderings, totals

_BLACKJACK, _UPCARD_ALONE = 22, 23
CHARLIE = 22
"""The points that a Charlie counts as: more than any dealer's hand but a blackjack."""


class Dealer(NamedTuple):
    """A ledger has a column for each upcard, and a row for each of the last so many `hands`."""

    hands: Ints
    """Upcard included: the 17s to the 21s, blackjack, and then each upcard alone."""
    dealt: Floats
    """The ledger that counts 1 whatever follows the upcard."""
    no_blackjack: Floats
    """The ledger that counts 1 unless the dealer has blackjack."""
    returns: dict[int, Floats]
    """For 16 (or less) to 21 points and CHARLIE, the ledger of returns: 2 a win, 1 a push."""


@lru_cache(maxsize=24)
def dealer_showing(upcards: tuple[Rank, ...], hit_soft_17: bool, wins_ties: bool = False) -> Dealer:
    points, soft = totals(())
    hits = (points < 17) | (hit_soft_17 & soft & (points == 17))
    alone = np.zeros((len(DRAWS), len(upcards)))
    alone[WITH[NOTHING, np.array(upcards) - 1], range(len(upcards))] = 1
    orders = orderings(alone, hits[:, None]) + alone

    ending = np.select(
        [SIZE == 1, (SIZE == 2) & (points == 21)], [_UPCARD_ALONE, _BLACKJACK], points
    )
    rows = np.flatnonzero(orders.any(axis=1))
    rows = rows[np.argsort(ending[rows], kind="stable")]
    ending, orders = ending[rows], orders[rows]

    def ledger(first: int, worth: Ints) -> Floats:
        return (orders * worth[:, None])[ending >= first]

    # Start from a sure win and take off the hands that tie or beat it, so busts need no listing.
    sign = np.where(ending == _UPCARD_ALONE, 1, -1)
    no_blackjack = ledger(_BLACKJACK, sign)
    returns = {
        mine: ledger(mine, sign * (1 + (wins_ties | (ending > mine)))) for mine in range(16, 22)
    }
    returns[CHARLIE] = 2 * no_blackjack
    return Dealer(DRAWS[rows], ledger(_UPCARD_ALONE, sign), no_blackjack, returns)
