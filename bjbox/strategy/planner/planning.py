"""Makes a plan: derives the plays, then deals until the win is known well enough."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

import bjbox.strategy.solver  # noqa: F401  (keeps NumPy to one thread, so it must come first)

# isort: split
import numpy as np

from bjbox.errors import Refused
from bjbox.strategy.bets import Ramp
from bjbox.strategy.charts import chart
from bjbox.strategy.counts import COUNTS, Count, CountName
from bjbox.strategy.indices import all_indices
from bjbox.strategy.planner.betting import bets_of, plan_of, win_and_variance
from bjbox.strategy.planner.plans import Plan, Progress, WhatPlan
from bjbox.strategy.planner.players import ChartPlayer, ExactPlayer, IndexPlayer
from bjbox.strategy.planner.rounds import Player
from bjbox.strategy.planner.rows import Rows
from bjbox.strategy.planner.rule_arrays import RuleArrays
from bjbox.strategy.planner.shoes import Kinds, Shoes
from bjbox.strategy.planner.totals import GROUPS, Totals, error
from bjbox.strategy.questions import Method, Standard

T = TypeVar("T")

TABLES = 16_384
"""Dealt at once: enough to keep NumPy busy, and few enough to stay in the processor's cache."""
FEWEST_ROUNDS, MOST_ROUNDS = 1_600_000, 20_000_000
"""For the usual error. Fewer leave rare counts vague, and more would keep a wide spread waiting."""
_DERIVING = {"basic": 0.3, "indices": 0.5, "exact": 0.05}
"""About what share of the time goes before the first deal."""


def plan_bets(
    *,
    count: CountName | Count = "hi-lo",
    play: Standard = "indices",
    top: int | None = None,
    ramp: str | Sequence[int] | None = None,
    **game: Any,
) -> Plan:
    """`bjbox plan` for programs. The other keywords are the fields of `WhatPlan`."""
    if not isinstance(count, Count) and count not in COUNTS:
        raise Refused(f"there is no count {count!r}; use {', '.join(COUNTS)}")
    if play not in _DERIVING:
        raise Refused(f"there is no play {play!r}; use {', '.join(_DERIVING)}")
    if top is not None and (type(top) is not int or top < 0):
        raise Refused(f"top cannot be {top!r}; use a whole number of indices")
    method = Method(play, count if isinstance(count, Count) else COUNTS[count], top=top)
    if ramp is not None:
        game["ramp"] = "factor" if ramp == "factor" else Ramp.parse(ramp)
    return plan(WhatPlan(method=method, **game))


def plan(what: WhatPlan, progress: Progress = lambda _: None) -> Plan:
    random, kinds = np.random.default_rng(what.seed), Kinds(what.method.count)
    game, rows = RuleArrays(what.rules, kinds), Rows(what, kinds)
    deriving = _DERIVING[what.method.standard]
    players = _players(what, game, random, lambda share: progress(deriving * share))
    totals = Totals(game, players, rows, what.cut_card)

    effort = (WhatPlan().error / what.error) ** 2
    fewest, most = FEWEST_ROUNDS * min(effort, 1), MOST_ROUNDS * effort
    goal, done = fewest, 0.0
    while totals.rounds < goal:
        tables = _tables(what, goal - totals.rounds)
        totals.play(Shoes.shuffled(tables, what.rules.decks, kinds, random))
        by_count = totals.by_count()
        win, _ = win_and_variance(by_count, bets_of(what, rows.counts, by_count).units)
        # An error falls with the square root of the rounds.
        needed = totals.rounds * (100 * float(error(win)) / what.error) ** 2
        goal = min(max(needed, fewest), most)
        done = max(done, min(totals.rounds / goal, 1))
        progress(1 - (1 - deriving) * (1 - done))
    return plan_of(what, rows.counts, by_count, totals.rounds)


def _players(
    what: WhatPlan, game: RuleArrays, random: np.random.Generator, progress: Progress
) -> list[Player]:
    def reported(rows: Sequence[T]) -> Iterator[T]:
        for done, row in enumerate(rows):
            progress(done / len(rows))
            yield row

    me: Player
    match what.method.standard:
        case "basic":
            chart(what.rules, reported)  # derives the cells, which are then remembered
            me = ChartPlayer(game)
        case "indices":
            me = IndexPlayer(game, what.method, all_indices(what.rules, what.method, reported))
        case "exact":
            me = ExactPlayer(game, random)
    return [*[ChartPlayer(game)] * what.others, me] if what.others else [me]


def _tables(what: WhatPlan, rounds: float) -> int:
    """How many to deal at once. A tenth more than seem needed saves many small last batches."""
    cards_a_round = 2.7 * (what.others + 2)
    rounds_a_shoe = 1 + 0.52 * what.rules.decks * what.cut_card / cards_a_round
    return min(math.ceil(1.1 * rounds / rounds_a_shoe / (2 * GROUPS) + 1) * 2 * GROUPS, TABLES)
