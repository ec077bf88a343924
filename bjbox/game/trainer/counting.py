"""Counting down a run of cards that go by at a set pace."""

import math

from msgspec.structs import replace

from bjbox.blackjack.cards import DECK, full_shoe, without
from bjbox.game.commands import Next, Replay
from bjbox.game.context import Commands, Context
from bjbox.game.state.drills import CountingDrill
from bjbox.game.status import ShownDrill, Status
from bjbox.game.trainer import numbers
from bjbox.game.trainer.steps import asking, step

SHOE = DECK * 8
"""Cards come from far more than a run takes, so that even a run of 52 is no whole deck."""
READY_SECONDS = 1.5


def start(ctx: Context, _: object = None) -> CountingDrill:
    return CountingDrill()


def commands(drill: CountingDrill) -> Commands:
    if not drill.cards:
        return _READY
    return _ASKING if drill.shown or drill.missed else _RUNNING


def show(ctx: Context, drill: CountingDrill, status: Status) -> Status:
    settings, trainer = ctx.settings, ctx.settings.trainer
    shown = ShownDrill("counting", "ready", starts_at=settings.count.start(settings.rules.decks))
    if not drill.cards:
        return replace(status, drill=shown)
    size, lead_in = 1 + trainer.pairs, math.ceil(READY_SECONDS / trainer.pace)
    flashes = [drill.cards[at : at + size] for at in range(0, len(drill.cards), size)]
    if drill.shown or drill.missed or int(ctx.elapsed / trainer.pace) >= lead_in + len(flashes):
        status = replace(status, drill=replace(shown, stage="asking"))
        return _number(ctx, drill).show(status, drill.missed)
    so_far = max(0, ctx.beat(trainer.pace) - lead_in + 1)
    cards, progress = flashes[so_far - 1] if so_far else (), (so_far, len(flashes))
    return replace(status, drill=replace(shown, stage="running", cards=cards, progress=progress))


def _number(ctx: Context, drill: CountingDrill) -> numbers.Number:
    unseen = without(full_shoe(ctx.settings.rules.decks), drill.cards)
    return numbers.running_count(ctx.settings.count.having_seen(drill.cards), unseen)


def _new_run(ctx: Context, drill: CountingDrill, _: Next) -> CountingDrill:
    return CountingDrill(tuple(ctx.random.sample(SHOE, ctx.settings.trainer.cards)))


_READY: Commands = {Next: step(_new_run)}
_ASKING = asking("counting", _number, start)
_RUNNING: Commands = {
    **_ASKING,
    Next: step(lambda ctx, drill, _: replace(drill, shown=True)),
    Replay: step(lambda ctx, drill, _: replace(drill, replays=drill.replays + 1)),
}
