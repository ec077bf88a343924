"""Roughly what each next card is worth to the player, for measuring luck.

A card's worth is the value of the round if that card comes next, with best play from an endless
shoe. Worths need not be right: the closer they are, the less noise is left in a plan, but its
expectation is the same.
"""

import numpy as np

from bjbox.blackjack import Action
from bjbox.blackjack.hand import PLAYS
from bjbox.strategy.planner.kinds import Singles
from bjbox.strategy.planner.rule_arrays import RuleArrays
from bjbox.strategy.planner.shoes import Shoes
from bjbox.strategy.planner.states import DEALER_ENDS
from bjbox.strategy.solver.draws import Floats, Ints

_LEANINGS = np.array(
    [
        [-0.1, -0.5, -0.8, -1.2, -1.5, -1.1, -0.6, 0.1, 0.8, 1.2],
        [-0.7, -0.8, -1.1, -1.0, -0.5, 1.0, 2.0, 1.8, 0.8, -0.4],
    ]
)
"""By rank, the two ways that a shoe can lean which change the worths most.

One is toward high cards, and the other toward the middle ranks. They are the first two principal
components of the worths that a round meets, and hold three quarters of their variance.
"""
_STEPS = (7, 5)
"""How many degrees of each leaning have worths of their own. A band is one degree of each."""
_STEP = 0.6
"""The gap between degrees, in standard deviations of a shoe that is dealt half way."""
_USUALLY_LEFT = 0.5
"""The share of the shoe, in the rounds that bring most of the error."""
_DEPTH = 10
"""How many cards ahead to look. Longer hands are too rare to matter."""
_SPLIT, _SURRENDER = map(PLAYS.index, (Action.SPLIT, Action.SURRENDER))
ILLEGAL = -9.0
"""The value of a play that is not allowed."""


class EndlessShoes:
    """Best play's values, for each of several shoes whose `shares` never change."""

    def __init__(self, game: RuleArrays, shares: Floats) -> None:
        """`shares` is [shoe, kind], and every result has the shoe as its first axis."""
        self._game, self._shares = game, shares.astype(np.float32)
        hands, dealer = game.hands, game.dealer

        ends = np.tile(np.eye(len(dealer), len(DEALER_ENDS)), (len(shares), 1, 1))
        for _ in range(_DEPTH):
            ends = np.einsum("sdke,sk->sde", ends[:, dealer.after_card], shares)
        self.settled: Singles = (hands.pays @ ends.transpose(0, 2, 1)).astype(np.float32)
        """[ending, dealer's state]"""

        # From here on the first axis is the state, which makes looking states up quick.
        by_hole = self.settled[:, :, game.second_cards].transpose(1, 0, 2, 3)[hands.ending]
        blackjack = self._shares @ game.peeked_for.T
        standing = self.mean(by_hole * ~game.peeked_for) / (1 - blackjack)
        saved = game.early * blackjack / (1 - blackjack) / 2
        values, plays = self._best_play(standing, saved)
        self.values: Singles = values.transpose(1, 2, 0)
        """[upcard, state], given that a peek found nothing."""
        self.plays: Singles = plays.transpose(2, 3, 0, 1)
        """[upcard, state, play], likewise. An early surrender includes what it saves."""

        gives_up = (plays.argmax(axis=1) == _SURRENDER) & game.early
        stood = by_hole[hands.after_play[:, PLAYS.index(Action.STAND)]]
        before_peek = np.where(game.peeked_for, stood, values[..., None])
        self.by_hole: Singles = np.where(gives_up[..., None], -0.5, before_peek).transpose(
            1, 2, 0, 3
        )
        """[upcard, state, hole card], knowing only whether that makes a blackjack."""

    def mean(self, by_card: Singles) -> Singles:
        """Over the last axis, where the shoes are the second."""
        means: Singles = np.einsum("asuk,sk->asu", by_card, self._shares)
        return means

    def _best_play(self, standing: Singles, saved: Singles) -> tuple[Singles, Singles]:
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


class NextCardValues:
    """Each table has a row of worths, one for each kind of card, for each moment of a round."""

    def __init__(self, game: RuleArrays) -> None:
        kinds, hands = game.kinds, game.hands
        usual, leanings = kinds.in_a_deck / 52, _LEANINGS[:, kinds.ranks - 1]
        leanings -= (leanings @ usual)[:, None]
        step = _STEP / np.sqrt(52 * game.rules.decks)
        self._degrees = (leanings / step).astype(np.float32)
        """[leaning, kind]: times a shoe's shares, how many degrees it leans."""
        self._usually_left = _USUALLY_LEFT * 52 * game.rules.decks
        degrees = np.indices(_STEPS).reshape(2, -1).T - np.array(_STEPS) // 2
        shares = usual * (1 + step * degrees @ leanings).clip(min=0.1)
        shares = (shares / shares.sum(axis=1, keepdims=True)).astype(np.float32)
        endless = EndlessShoes(game, shares)

        second = np.einsum("buak,bk->bua", endless.by_hole, shares)[:, :, hands.dealt]
        upcard = np.einsum("bufk,bk->bfu", second, shares)
        dealer = endless.settled[:, :, game.dealer.after_card]
        dealer[:, :, game.dealer.showing] *= ~game.peeked_for

        self.first = self._rows(np.einsum("bfk,bk->bf", upcard, shares))
        """[band]"""
        self.upcard = self._rows(upcard)
        """[band, first card]"""
        self.second = self._rows(second)
        """[band, upcard, first card]"""
        # Any hole card that does not make a blackjack, such as a two, is so far worth the same.
        with_blackjack = (endless.by_hole * game.peeked_for[:, None]).sum(axis=-1)
        swing = (with_blackjack - endless.by_hole[..., 1]) * game.peeks[:, None]
        self.blackjack: Singles = swing.ravel()
        """[band, upcard, state]: the one worth of a hole card that makes a blackjack."""
        self.hand = self._rows(endless.values[:, :, hands.after_card])
        """[band, upcard, state]"""
        self.dealer = self._rows(dealer)
        """[band, ending, dealer's state]. A hole card that the peek rules out is worth 0."""
        # The last two ends are blackjacks, which a peek has already ruled out.
        pays = hands.pays[:, :-2] if game.rules.dealer_peeks else hands.pays
        self.open = pays.min(axis=1) < pays.max(axis=1)
        """[ending]: the dealer's cards can still change what it is paid."""

    def bands(self, shoes: Shoes) -> Ints:
        """The band that is nearest to each table's unseen cards.

        The hole card must be among those, or its worths would depend on which card it is.
        """
        degrees = self._degrees @ shoes.left.T
        if shoes.hole is not None:
            degrees += self._degrees.take(shoes.hole, axis=1)
        degrees /= shoes.cards_unseen().astype(np.float32).clip(min=1)
        first, second = (
            (each + steps / 2).clip(0, steps - 1).astype(np.intp)
            for each, steps in zip(degrees, _STEPS, strict=True)
        )
        bands: Ints = first * _STEPS[1] + second
        return bands

    def _rows(self, table: Singles) -> Singles:
        """From [band, ..., card]. All axes but the last are run together, for a quick look-up."""
        worths = table.copy(order="C").reshape(*_STEPS, -1, table.shape[-1])
        # A card that is dealt has left the shoe, which then leans a little the other way.
        for slope, degrees in zip(np.gradient(worths, axis=(0, 1)), self._degrees, strict=True):
            worths -= slope * (degrees / self._usually_left)
        return worths.reshape(-1, table.shape[-1])
