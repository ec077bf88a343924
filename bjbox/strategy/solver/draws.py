"""Every set of cards that adds up to 21 or less, listed once. Nothing here depends on a shoe.

A draw is a row of DRAWS: how many of each rank, in no order. Rows are sorted by pips (an ace is
one), so the draws that a hand has room for are always the first rows.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from bjbox.blackjack.cards import ACE, RANKS, Rank

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

_PIPS_OF_RANK = np.array(RANKS)
_ONE_CARD = np.eye(len(RANKS), dtype=np.intp)


def _list_draws() -> Ints:
    draws = np.zeros((1, len(RANKS)), np.intp)
    for rank, card in zip(RANKS, _ONE_CARD, strict=True):
        pips = draws @ _PIPS_OF_RANK
        more = [draws[pips + many * rank <= 21] + many * card for many in range(21 // rank + 1)]
        draws = np.concatenate(more)
    return draws[np.argsort(draws @ _PIPS_OF_RANK, kind="stable")]


DRAWS = _list_draws()
PIPS: Ints = DRAWS @ _PIPS_OF_RANK
SIZE: Ints = DRAWS.sum(axis=1)
NOTHING = 0
"""The row with no cards."""

_DIGITS = 23 ** np.arange(len(RANKS), dtype=np.int64)
_KEYS = DRAWS @ _DIGITS
_BY_KEY = np.argsort(_KEYS)


def rows_of(draws: Ints) -> Ints:
    """Where each draw is listed, or -1."""
    keys = draws @ _DIGITS
    rows = _BY_KEY[np.searchsorted(_KEYS, keys, sorter=_BY_KEY) % len(DRAWS)]
    return np.where(_KEYS[rows] == keys, rows, -1)


# Arrays that these index end in a spare row of zeros, which is where -1 leads.
WITH = np.column_stack([rows_of(DRAWS + card) for card in _ONE_CARD])
"""WITH[row, rank - 1] is that draw and one more card."""
WITHOUT = np.column_stack([rows_of(DRAWS - card) for card in _ONE_CARD])
LEVELS = [slice(*ends) for ends in pairwise(np.searchsorted(PIPS, range(23)).tolist())]
"""LEVELS[pips] are the rows with just so many pips."""


def totals(held: Sequence[Rank]) -> tuple[Ints, Bools]:
    """The points that `held` makes with each draw that does not bust it, and which are soft."""
    rows = LEVELS[21 - sum(held)].stop
    hard = sum(held) + PIPS[:rows]
    soft = (hard <= 11) & ((DRAWS[:rows, ACE - 1] > 0) | (ACE in held))
    return hard + 10 * soft, soft


def orderings(starts: Floats, hits: Bools) -> Floats:
    """In how many orders a fixed way of playing goes from the `starts` to stand on each draw."""
    reached = starts.copy()
    drawing = np.zeros((len(hits) + 1, *starts.shape[1:]))
    for level in LEVELS[: PIPS[len(hits) - 1] + 1]:
        reached[level] += drawing.take(WITHOUT[level].T, axis=0).sum(axis=0)
        drawing[level] = reached[level] * hits[level]
    return reached - drawing[:-1]
