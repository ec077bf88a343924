"""What each activity is made of: a table of its commands, and the context that they are given."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from bjbox.blackjack.cards import CardName
from bjbox.blackjack.shoe import stacked
from bjbox.errors import Refused
from bjbox.game.actors import COMPUTER, Activity, Actor
from bjbox.game.answers import Waits
from bjbox.game.events import Event
from bjbox.game.state.game import Game
from bjbox.game.state.play import Play
from bjbox.game.state.seating import Seating
from bjbox.game.state.tournament import seating_of
from bjbox.game.status import Legal
from bjbox.overrides import Configured, Value
from bjbox.reasons import Why
from bjbox.record.entries import Entry, PlayerId, Time
from bjbox.settings import Settings


@dataclass(kw_only=True)
class Context(Waits):
    """Made afresh for each command, and for each status."""

    game: Game
    settings: Settings
    configured: Configured
    actor: Actor
    activity: Activity
    random: Random
    timed: bool = True
    """False if the box has restarted since the question was asked, so that `elapsed` is short."""
    time: Time = 0
    on_top: tuple[CardName, ...] = ()
    """Cards to be laid on top of the next shoe. `shuffle` uses them up."""
    overdue: frozenset[PlayerId] = frozenset()
    """The players for whom the table has waited long enough."""

    @property
    def play(self) -> Play:
        return self.game.play

    @property
    def student(self) -> PlayerId:
        return self.activity.student or self.game.student

    @cached_property
    def seating(self) -> Seating:
        return seating_of(self.game.play, self.settings.table)

    def with_settings(
        self, game: Game, values: Mapping[str, Value], plan_for: dict[str, Value] | None = None
    ) -> Game:
        return replace(
            game, overrides=self.configured.with_values(game.overrides, values, plan_for)
        )

    def may_see(self, player: PlayerId | None) -> bool:
        """Whether the actor is shown this player's questions, hints and grades. A drill is open to
        whoever looks at it, as a teacher does, but at the table these are each player's own."""
        return self.activity.mode != "play" or self.actor.acts_for(player or COMPUTER)

    def shuffle(self, cards: Sequence[CardName]) -> list[CardName]:
        order = self.random.sample(cards, len(cards))
        on_top, self.on_top = self.on_top, ()
        try:
            return stacked(order, on_top)
        except Refused:  # The shoe has shrunk since those cards were named.
            return order


class Moment(NamedTuple):
    """A pause on the way to the next choice, such as a dealer's card."""

    event: Event
    seconds: float
    game: Game
    """The game as it is shown during the pause."""


class Change(NamedTuple):
    """What a command does."""

    game: Game
    entries: Sequence[Entry] = ()
    """For the log. The engine adds them to the game's records."""
    moments: Sequence[Moment] = ()
    event: Event | None = None
    """The event that follows the moments, and needs no pause of its own."""


Check = Callable[[Context, Legal], Refused | None]
"""Gives the reason to refuse a command, or None. It is not told of amounts, names or cards."""


def always(ctx: Context, asked: Legal) -> None:
    return None


class Rule(NamedTuple):
    """One row of an activity's table of commands."""

    who: Check
    """Whether this actor may send it."""
    when: Check
    """Whether it is legal now."""
    does: Callable[[Context, Any], Change]
    """Raises Refused only for a bad amount, name or card."""
    for_each: Callable[[Context], Iterable[PlayerId | None]] = lambda ctx: [None]
    """The players for whom it may be legal, if it names one."""

    def why_not(self, ctx: Context, asked: Legal) -> Refused | None:
        return self.who(ctx, asked) or self.when(ctx, asked)


Commands = Mapping[Any, Rule]
"""By the command's class. A command that is not in the table is refused."""

anyone: Check = always


def a_host(ctx: Context, asked: Legal) -> Refused | None:
    return None if ctx.actor.host else Why.HOSTS_ONLY()


def that_player(ctx: Context, asked: Legal) -> Refused | None:
    """The player whom the command names, or else the one whose drill it is."""
    return only_for(ctx, asked.player or ctx.student)


def that_player_or_a_host(ctx: Context, asked: Legal) -> Refused | None:
    return None if ctx.actor.host else that_player(ctx, asked)


def only_for(ctx: Context, *players: PlayerId, why: Why = Why.ANOTHER_PLAYERS) -> Refused | None:
    if all(map(ctx.actor.acts_for, players)):
        return None
    return Why.NO_SEAT() if ctx.actor.only_watches else why()


def only_if(holds: Callable[[Context], object], why: Why = Why.NOT_NOW) -> Check:
    return lambda ctx, asked: None if holds(ctx) else why()
