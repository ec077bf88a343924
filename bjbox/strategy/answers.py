"""Answers the screens' questions. Any call may be cut short at any point and made again."""

from typing import TypeVar, cast

from msgspec.structs import replace

from bjbox.errors import Refused
from bjbox.strategy.busts import bust_odds
from bjbox.strategy.charts import basic_play, chart
from bjbox.strategy.counts import half_shoe, mean_shoe_running, shoes_by_eye
from bjbox.strategy.gains import ranked
from bjbox.strategy.indices import index_play
from bjbox.strategy.planner.plans import WhatPlan, WhatWin
from bjbox.strategy.questions import (
    Advice,
    Question,
    WhatBustOdds,
    WhatByEye,
    WhatChart,
    WhatEdge,
    WhatIndices,
    WhatRamp,
    WhatSideEdges,
    WhatToPlay,
    best_of,
)
from bjbox.strategy.ramps import derived_ramp
from bjbox.strategy.side_edges import side_edges
from bjbox.strategy.solver.exact import round_value, spot_values

A = TypeVar("A")


def answer(question: Question[A]) -> A:
    match question:
        case WhatToPlay():
            return cast(A, _advice(question))
        case WhatByEye(WhatToPlay(rules, spot, unseen, method)):
            shoes = shoes_by_eye(method.count, rules.decks, unseen)
            if method.count.by_running:
                # Its players learn each index as one running count, which is for half a shoe.
                running = method.count.running(unseen)
                shoes.append(mean_shoe_running(method.count, half_shoe(rules), running))
            return cast(A, {index_play(rules, spot, shoe, method)[0] for shoe in shoes})
        case WhatBustOdds(rules, spot, unseen):
            return cast(A, bust_odds(rules, spot, unseen))
        case WhatEdge(rules, unseen):
            return cast(A, round_value(rules, unseen))
        case WhatSideEdges(names, decks, seen):
            return cast(A, side_edges(names, decks, seen))
        case WhatRamp(rules, count):
            return cast(A, derived_ramp(rules, count))
        case WhatIndices(rules, method):
            gains = ranked(rules, replace(method, count=method.count.plain))
            return cast(A, tuple(index for gain in gains for index in gain.indices))
        case WhatWin(what):
            return cast(A, _win(what))
        case WhatChart(rules):
            return cast(A, chart(rules))
    raise TypeError(f"{question!r} is not a question for the solver")


def _advice(question: WhatToPlay) -> Advice:
    rules, spot, unseen = question.rules, question.spot, question.unseen
    values = spot_values(rules, spot, unseen)
    match question.method.standard:
        case "exact":
            return Advice(best_of(values), values)
        case "basic":
            return Advice(basic_play(rules, spot), values)
        case "indices":
            action, index = index_play(rules, spot, unseen, question.method)
            return Advice(action, values, index)


def _win(what: WhatPlan) -> float:
    # The planner is loaded only now, so that a box on which nobody takes the test stays small.
    from bjbox.strategy.planner.planning import plan

    try:
        planned = plan(what)
    except Refused:  # The ramp sits out at every count that the shoes reach.
        return 0.0
    return round(planned.win_per_100 * planned.unit, 2)
