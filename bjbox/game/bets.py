"""The ramp in force, which is the solver's to derive unless the user typed or planned one."""

from collections.abc import Callable

from bjbox.blackjack import Rules
from bjbox.game.context import Context
from bjbox.strategy.bets import Ramp
from bjbox.strategy.counts import Count
from bjbox.strategy.questions import WhatRamp

AskRamp = Callable[[WhatRamp], Ramp | None]
"""One of the context's three ways of asking the solver."""


def ramp_for(ctx: Context, ask: AskRamp, rules: Rules, count: Count) -> Ramp | None:
    return ctx.settings.own_ramp(count, rules) or ask(WhatRamp(rules, count))
