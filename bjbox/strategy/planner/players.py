"""Ways of playing, for many tables at once."""

from collections.abc import Iterable

import numpy as np
from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.blackjack.cards import ACE
from bjbox.blackjack.hand import INSURANCE, PLAYS
from bjbox.strategy.charts import basic_play
from bjbox.strategy.indices import index_play
from bjbox.strategy.planner.rule_arrays import RuleArrays
from bjbox.strategy.planner.shoes import Shoes, Singles
from bjbox.strategy.planner.worths import EndlessShoes
from bjbox.strategy.questions import Index, Method, Spot
from bjbox.strategy.solver.draws import Bools, Floats, Ints
from bjbox.strategy.solver.exact import spot_values

NUDGE = 1e-4
"""Less than any real gap between a count and a whole number, and more than rounding leaves."""
_UNKNOWN = -1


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
    """Asks `index_play` the first time that a spot comes up at a count, and remembers.

    Counts that no index lies between are one level, and share their answers.
    """

    def __init__(self, game: RuleArrays, method: Method, indices: Iterable[Index]) -> None:
        self._game, self._method = game, method
        # An index changes the play just below its number or just above it.
        limits = {
            (index.running, index.index + (NUDGE if index.when in (">", "<=") else -NUDGE))
            for index in indices
        }
        self._true = np.sort([limit for running, limit in limits if not running])
        self._running = np.sort([limit for running, limit in limits if running])
        levels = (len(self._true) + 1) * (len(self._running) + 1)
        states = np.where(game.hands.choosing, _UNKNOWN, np.arange(len(game.hands)))
        self._at_any_count = np.tile(states, len(game.kinds))
        """[spot]: the state after the play, where no index bears on it."""
        self._by_level = np.full((levels, len(self._at_any_count)), _UNKNOWN, np.int16)
        """[level, spot]"""
        self._insures: dict[int, bool] = {}

    def insures(self, shoes: Shoes, tables: Ints) -> Bools:
        levels, first, places = np.unique(
            self._levels(shoes, tables), return_index=True, return_inverse=True
        )
        for level, table in zip(levels.tolist(), tables[first].tolist(), strict=True):
            if level not in self._insures:
                play, _ = self._ask(Spot((), ACE, INSURANCE), shoes, table)
                self._insures[level] = play is Action.INSURE
        return np.array([self._insures[level] for level in levels.tolist()], bool)[places]

    def play(self, shoes: Shoes, tables: Ints, spots: Ints) -> Ints:
        after: Ints = self._at_any_count.take(spots)
        by_count = np.flatnonzero(after == _UNKNOWN)
        tables, spots = tables.take(by_count), spots.take(by_count)
        cells = self._levels(shoes, tables) * len(self._at_any_count) + spots
        unknown = np.flatnonzero(self._by_level.take(cells) == _UNKNOWN)
        new, first = np.unique(cells[unknown], return_index=True)
        for cell, table in zip(new.tolist(), tables[unknown[first]].tolist(), strict=True):
            self._learn(cell, shoes, table)
        after[by_count] = self._by_level.take(cells)
        return after

    def _learn(self, cell: int, shoes: Shoes, table: int) -> None:
        level, spot = divmod(cell, len(self._at_any_count))
        if self._by_level[level, spot] != _UNKNOWN:
            return
        hands = self._game.hands
        upcard, state = divmod(spot, len(hands))
        play, index = self._ask(hands.spot(state, upcard), shoes, table)
        after = self._by_level[level, spot] = hands.after_play[state, PLAYS.index(play)]
        if index is None:
            self._at_any_count[spot] = self._by_level[:, spot] = after

    def _levels(self, shoes: Shoes, tables: Ints) -> Ints:
        kinds = self._game.kinds
        tags = shoes.unseen(tables) @ kinds.tags
        levels: Ints = self._true.searchsorted(kinds.true(tags, shoes.cards_unseen(tables)))
        if self._running.size:
            levels += (len(self._true) + 1) * self._running.searchsorted(kinds.running(tags))
        return levels

    def _ask(self, spot: Spot, shoes: Shoes, table: int) -> tuple[Action, Index | None]:
        count, unseen = self._game.kinds.as_seen(shoes.unseen(np.array([table]))[0])
        return index_play(self._game.rules, spot, unseen, replace(self._method, count=count))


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
            _, left = self._game.kinds.as_seen(shoes.unseen(tables[at : at + 1])[0])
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
