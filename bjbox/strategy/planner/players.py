"""Ways of playing, for many tables at once."""

import numpy as np

from bjbox.blackjack import Action
from bjbox.blackjack.cards import ACE
from bjbox.blackjack.hand import INSURANCE, PLAYS
from bjbox.strategy.charts import basic_play
from bjbox.strategy.indices import steps
from bjbox.strategy.planner.kinds import NUDGE, Singles
from bjbox.strategy.planner.next_card import EndlessShoes
from bjbox.strategy.planner.rule_arrays import RuleArrays
from bjbox.strategy.planner.shoes import Shoes
from bjbox.strategy.questions import Method, Spot
from bjbox.strategy.solver.draws import Bools, Floats, Ints
from bjbox.strategy.solver.exact import spot_values


class ChartPlayer:
    def __init__(self, game: RuleArrays) -> None:
        hands = game.hands
        self._after = np.tile(np.arange(len(hands)), (len(game.kinds), 1))
        for upcard, state in np.argwhere(game.legal.any(axis=2)).tolist():
            play = basic_play(game.rules, hands.spot(state, upcard))
            self._after[upcard, state] = hands.after_play[state, PLAYS.index(play)]

    def insures(self, shoes: Shoes, tables: Ints) -> Bools:
        return np.zeros(len(tables), bool)

    def play(self, shoes: Shoes, tables: Ints, spots: Ints) -> Ints:
        return self._after.take(spots)


class IndexPlayer:
    """Follows each spot's `steps`. Insurance is one more spot, after all the others."""

    def __init__(self, game: RuleArrays, method: Method) -> None:
        self._game, hands = game, game.hands
        self._insurance = len(game.kinds) * len(hands)
        spots = {self._insurance: Spot((), ACE, INSURANCE)}
        for upcard, state in np.argwhere(game.legal.any(axis=2)).tolist():
            spots[upcard * len(hands) + state] = hands.spot(state, upcard)
        ways = {place: list(steps(game.rules, spot, method)) for place, spot in spots.items()}
        indices = {place: [i for step in way for i in step.indices] for place, way in ways.items()}

        most, places = max(map(len, indices.values())), self._insurance + 1
        self._boundaries = np.full((most, places), np.inf, np.float32)
        """[index, spot]"""
        self._running = np.zeros((most, places), bool)
        """[index, spot]: it goes by the running count."""
        self._after = np.tile(np.arange(places) % len(hands), (2**most, 1))
        """[which boundaries the count is above, one to a bit; spot]: the state after the play."""
        for place, way in ways.items():
            for bit, index in enumerate(indices[place]):
                boundary, included = index.boundary(method.count)
                self._boundaries[bit, place] = boundary + (-NUDGE if included else NUDGE)
                self._running[bit, place] = index.running
            for above in range(2 ** len(indices[place])):
                held = [i for bit, i in enumerate(indices[place]) if above >> bit & 1 != i.below]
                play = next(step.action for step in way if set(held).issuperset(step.indices))
                self._after[above, place] = (
                    play is Action.INSURE
                    if place == self._insurance
                    else hands.after_play[place % len(hands), PLAYS.index(play)]
                )
        self._has_index = np.isfinite(self._boundaries).any(axis=0)
        self._has_running = bool(self._running.any())

    def insures(self, shoes: Shoes, tables: Ints) -> Bools:
        return self.play(shoes, tables, np.full(len(tables), self._insurance)).astype(bool)

    def play(self, shoes: Shoes, tables: Ints, spots: Ints) -> Ints:
        after: Ints = self._after[0].take(spots)
        by_count = np.flatnonzero(self._has_index.take(spots))
        tables, spots, kinds = tables.take(by_count), spots.take(by_count), self._game.kinds
        tags, cards = shoes.tags_unseen(tables), shoes.cards_unseen(tables)
        levels = (kinds.true if kinds.count.by_running else kinds.quotient)(tags, cards)
        if self._has_running:
            levels = np.where(self._running.take(spots, axis=1), kinds.running(tags), levels)
        above = levels > self._boundaries.take(spots, axis=1)
        bits = np.zeros(len(spots), np.uint8)
        for bit, each in enumerate(above):
            bits |= each.view(np.uint8) << bit
        after[by_count] = self._after.take(bits.astype(np.intp) * self._after.shape[1] + spots)
        return after


class ExactPlayer:
    """Best play for the very cards that are left, which is too slow to solve at every table.

    It takes each play's value to be linear in the shares of the unseen cards, which nearly always
    picks the best. The solver checks a sample of the choices, and each mistake's cost, divided by
    the chance that it was checked, is put down to bad luck. So the mean is that of exact play.
    """

    CHECKED = 1 / 2500
    """The share of the choices."""

    def __init__(self, game: RuleArrays, random: np.random.Generator) -> None:
        self._game, self._random = game, random
        shares, step = game.kinds.in_a_deck / 52, 0.01
        moved = shares + step * (np.eye(len(shares)) - shares)
        plays = EndlessShoes(game, np.vstack([shares, moved])).plays
        linear = np.moveaxis(plays[0] + (plays[1:] - plays[0]) / step, 0, -1)
        self._linear: Singles = linear.reshape(-1, len(PLAYS), len(shares)).astype(np.float32)
        """[spot, play, kind]"""
        self._trace = (shares / 1000).astype(np.float32)
        """Added to every shoe, so that an empty one counts as a full deck, as discards would."""

    def insures(self, shoes: Shoes, tables: Ints) -> Bools:
        return 3 * shoes.unseen(tables)[:, -1] > shoes.cards_unseen(tables)

    def play(self, shoes: Shoes, tables: Ints, spots: Ints) -> Ints:
        hands = self._game.hands
        after = spots % len(hands)
        choosing = np.flatnonzero(hands.choosing.take(after))
        tables, spots = tables[choosing], spots[choosing]
        unseen = shoes.unseen(tables) + self._trace
        cards = np.einsum("ik->i", unseen)
        values = np.einsum("ipk,ik->pi", self._linear.take(spots, axis=0), unseen) / cards
        plays = values.argmax(axis=0)
        after[choosing] = hands.after_play[after[choosing], plays]

        chances = self._chances(values, plays, cards)
        for at in np.flatnonzero(self._random.random(len(tables)) < chances).tolist():
            upcard, state = divmod(int(spots[at]), len(hands))
            left = self._game.kinds.by_rank(shoes.unseen(tables[at : at + 1])[0])
            exact = spot_values(self._game.rules, hands.spot(state, upcard), left)
            shoes.luck[tables[at]] -= (max(exact.values()) - exact[PLAYS[plays[at]]]) / chances[at]
        return after

    def _chances(self, values: Singles, plays: Ints, cards: Singles) -> Floats:
        """Mistakes come in close choices, and cost most when few cards are left."""
        best = values.max(axis=0)
        values[plays, np.arange(len(plays))] = -np.inf
        doubt = 0.002 + 1 / np.maximum(cards, 1)
        weights = doubt / (1 + ((best - values.max(axis=0)) / doubt) ** 2)
        chances: Floats = weights * (self.CHECKED * len(plays) / (weights.sum() or 1))
        return np.minimum(chances, 1)
