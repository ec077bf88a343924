"""Whom the table is waiting for, and when the others may go on without them."""

import math
from collections.abc import Mapping
from typing import NamedTuple, Self

from bjbox.errors import Refused
from bjbox.game.context import Context
from bjbox.game.state.play import Play
from bjbox.game.state.seating import Seating
from bjbox.game.status import Legal, SeatState
from bjbox.reasons import Why
from bjbox.record.entries import PlayerId

GONE_SECONDS = 15.0
"""Long enough for a phone to reload the page, or to find the network again."""
IDLE_SECONDS = 60.0


class Absences(NamedTuple):
    """None of this is saved, so after a restart everyone has their full time again."""

    gone: Mapping[PlayerId, float] = {}
    """For each player whose phone is not connected, or is in another mode, since when."""
    awaited: Mapping[tuple[PlayerId, SeatState], float] = {}
    """When the table began to wait for each player. One who buys in changes state, and so is given
    a fresh minute in which to bet."""

    def after_a_change(self, seating: Seating, now: float) -> Self:
        waits = ((who, seating.states[who]) for who in seating.awaited)
        return self._replace(awaited={wait: self.awaited.get(wait, now) for wait in waits})

    def deadlines(self, play: Play, seating: Seating, shown_at: float) -> dict[PlayerId, float]:
        """When each player who is awaited runs out of time, if the cards came at `shown_at`."""
        deadlines = {}
        for who in seating.awaited:
            since = max(shown_at, self.awaited.get((who, seating.states[who]), shown_at))
            patience = IDLE_SECONDS
            if play.player(who).sitting_out:
                # One who has been passed over is not waited for again in that round. A tournament
                # still asks for their next bet, and gives them a moment in case they are back.
                patience = -math.inf if play.in_round else GONE_SECONDS
            deadlines[who] = min(since + patience, self.gone.get(who, math.inf) + GONE_SECONDS)
        return deadlines


def another_at_the_table(ctx: Context, asked: Legal) -> Refused | None:
    """Whoever acts for the player has no need of this, and can make the move itself."""
    actor = ctx.actor
    if asked.player and actor.acts_for(asked.player):
        return Why.YOUR_OWN_MOVE()
    if actor.host or actor.shared or actor.player in ctx.seating.states:
        return None
    return Why.NO_SEAT()


def why_not_pass_over(ctx: Context, asked: Legal) -> Refused | None:
    if asked.player not in ctx.seating.awaited:
        return Why.NOT_AWAITED()
    return None if asked.player in ctx.overdue else Why.GIVE_THEM_TIME()
