"""Roughly what each next card is worth to the player, for measuring luck.

These are the values of best play from an endless shoe. They need not be right: the closer they
are, the less noise is left in a plan, but its expectation is the same.
"""

import numpy as np

from bjbox.blackjack import Action
from bjbox.blackjack.hand import PLAYS
from bjbox.strategy.counts import mean_shoe
from bjbox.strategy.planner.rule_arrays import RuleArrays
from bjbox.strategy.planner.shoes import Singles
from bjbox.strategy.planner.states import DEALER_ENDS
from bjbox.strategy.solver.draws import Floats, Ints

_BANDS = np.arange(-6, 13, 2)
"""The true counts, on Hi-Lo's scale, that have worths of their own."""
_DEPTH = 10
"""How many cards ahead to look. Longer hands are too rare to matter."""
_SPLIT, _SURRENDER = map(PLAYS.index, (Action.SPLIT, Action.SURRENDER))
ILLEGAL = -9.0
"""The value of a play that is not allowed."""


class EndlessShoes:
    """Best play's values, for each of several shoes whose `shares` never change."""

    def __init__(self, game: RuleArrays, shares: Floats) -> None:
        """`shares` is [shoe, kind], and every result has the shoe as its first axis."""
        self._game, self._shares = game, shares
        hands, dealer = game.hands, game.dealer

        ends = np.tile(np.eye(len(dealer), len(DEALER_ENDS)), (len(shares), 1, 1))
        for _ in range(_DEPTH):
            ends = np.einsum("sdke,sk->sde", ends[:, dealer.after_card], shares)
        self.settled: Floats = hands.pays @ ends.transpose(0, 2, 1)
        """[ending, dealer's state]"""

        # From here on the first axis is the state, which makes looking states up quick.
        by_hole = self.settled[:, :, game.second_cards].transpose(1, 0, 2, 3)[hands.ending]
        blackjack = shares @ game.peeked_for.T
        standing = self.mean(by_hole * ~game.peeked_for) / (1 - blackjack)
        saved = game.early * blackjack / (1 - blackjack) / 2
        values, plays = self._best_play(standing, saved)
        self.values: Floats = values.transpose(1, 2, 0)
        """[upcard, state], given that a peek found nothing."""
        self.plays: Floats = plays.transpose(2, 3, 0, 1)
        """[upcard, state, play], likewise. An early surrender includes what it saves."""

        gives_up = (plays.argmax(axis=1) == _SURRENDER) & game.early
        stood = by_hole[hands.after_play[:, PLAYS.index(Action.STAND)]]
        before_peek = np.where(game.peeked_for, stood, values[..., None])
        self.by_hole: Floats = np.where(gives_up[..., None], -0.5, before_peek).transpose(
            1, 2, 0, 3
        )
        """[upcard, state, hole card], knowing only whether that makes a blackjack."""

    def mean(self, by_card: Floats) -> Floats:
        """Over the last axis, where the shoes are the second."""
        means: Floats = np.einsum("asuk,sk->asu", by_card, self._shares)
        return means

    def _best_play(self, standing: Floats, saved: Floats) -> tuple[Floats, Floats]:
        hands = self._game.hands
        legal = self._game.legal.transpose(1, 2, 0)[:, :, None]
        finished, choosing = hands.ending[:, None, None] > 0, hands.choosing[:, None, None]
        values = standing * finished
        for _ in range(_DEPTH):
            drawn = np.einsum("aksu,sk->asu", values[hands.after_card], self._shares)
            plays = np.where(finished, standing, drawn)[hands.after_play]
            plays[:, _SPLIT] *= 2
            plays[:, _SURRENDER] += saved
            plays = np.where(legal, plays, ILLEGAL)
            values = np.where(choosing, plays.max(axis=1), drawn)
        return values, plays


class Worths:
    """Each table has a row of worths, one for each kind of card, for each moment of a round."""

    def __init__(self, game: RuleArrays) -> None:
        kinds, hands = game.kinds, game.hands
        self._scale = kinds.count.scale or 1
        by_rank = np.array([mean_shoe(kinds.count, 1, band * self._scale) for band in _BANDS])
        of_rank = kinds.in_a_deck / np.bincount(kinds.ranks, kinds.in_a_deck)[kinds.ranks]
        # No card may be certain or impossible, however odd a custom count is.
        shares = by_rank[:, kinds.ranks - 1] * of_rank + 0.001
        shares /= shares.sum(axis=1, keepdims=True)
        endless = EndlessShoes(game, shares)

        second = np.einsum("buak,bk->bua", endless.by_hole, shares)[:, :, hands.dealt]
        upcard = np.einsum("bufk,bk->bfu", second, shares)
        dealer = endless.settled[:, :, game.dealer.after_card]
        dealer[:, :, game.dealer.showing] *= ~game.peeked_for

        self.first = _rows(np.einsum("bfk,bk->bf", upcard, shares))
        """[band]"""
        self.upcard = _rows(upcard)
        """[band, first card]"""
        self.second = _rows(second)
        """[band, upcard, first card]"""
        self.hole = _rows(endless.by_hole)
        """[band, upcard, state]"""
        self.hand = _rows(endless.values[:, :, hands.after_card])
        """[band, upcard, state]"""
        self.dealer = _rows(dealer)
        """[band, ending, dealer's state]. A hole card that the peek rules out is worth 0."""

    def band(self, true_counts: Singles) -> Ints:
        step = _BANDS[1] - _BANDS[0]
        places = (true_counts / np.float32(self._scale) - int(_BANDS[0])) / int(step) + 0.5
        return places.astype(np.intp).clip(0, len(_BANDS) - 1)


def _rows(table: Floats) -> Singles:
    """With all axes but the last run together, since one index is the quickest to look up."""
    return np.ascontiguousarray(table, np.float32).reshape(-1, table.shape[-1])
