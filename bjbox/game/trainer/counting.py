"""Counting down a run of cards that go by at a set pace."""

import math
from itertools import accumulate

from msgspec.structs import replace

from bjbox.blackjack.cards import DECK, full_shoe, without
from bjbox.game import numbers
from bjbox.game.commands import Next, Replay, Undo
from bjbox.game.context import Commands, Context
from bjbox.game.state.drills import CountingDrill
from bjbox.game.status import ShownDrill, Status
from bjbox.game.trainer.steps import asking, drill_of, step
from bjbox.game.trainer.tags import shown_tags
from bjbox.record.entries import Guess

SHOE = DECK * 8
"""Cards come from far more than a run takes, so that even a run of 52 is no whole deck."""
READY_SECONDS = 1.5
SHORTEST_TIMED = 20
"""A run of fewer cards says too little about the time for a deck."""


def start(ctx: Context, _: object = None) -> CountingDrill:
    return CountingDrill()


def commands(ctx: Context, drill: CountingDrill) -> Commands:
    if not drill.cards:
        return _READY
    return _ASKING if drill.shown or drill.missed else _RUNNING


def show(ctx: Context, drill: CountingDrill, status: Status) -> Status:
    count, pace = ctx.settings.count, _pace(ctx)
    starts_at = count.start(ctx.settings.rules.decks)
    shown = ShownDrill("counting", "ready", starts_at=starts_at, pace=pace)
    if not drill.cards:
        return replace(status, drill=replace(shown, tags=shown_tags(count)))
    if drill.missed:
        counts = list(accumulate(map(count.tag, drill.cards), initial=starts_at))[1:]
        shown = replace(shown, cards=drill.cards, counts=tuple(round(at, 2) + 0.0 for at in counts))
    size, lead_in = 1 + ctx.settings.trainer.pairs, math.ceil(READY_SECONDS / pace)
    flashes = [drill.cards[at : at + size] for at in range(0, len(drill.cards), size)]
    if drill.shown or drill.missed or int(ctx.elapsed / pace) >= lead_in + len(flashes):
        status = replace(status, drill=replace(shown, stage="asking"))
        return _number(ctx, drill).show(status, drill.missed)
    so_far = max(0, ctx.beat(pace) - lead_in + 1)
    cards, progress = flashes[so_far - 1] if so_far else (), (so_far, len(flashes))
    return replace(status, drill=replace(shown, stage="running", cards=cards, progress=progress))


def _pace(ctx: Context) -> float:
    trainer, own = ctx.settings.trainer, ctx.game.records.of(ctx.student).pace
    return own.seconds(trainer.pace) if trainer.speed_up else trainer.pace


def _timed_by_the_deck(ctx: Context, guess: Guess) -> Guess:
    """A run's time is what a whole deck would take at its pace. One seen twice has none."""
    drill, trainer = drill_of(ctx), ctx.settings.trainer
    for_a_deck = round(len(DECK) * _pace(ctx) / (1 + trainer.pairs), 1)
    is_fair = len(drill.cards) >= SHORTEST_TIMED and not drill.seen_again
    pace = trainer.pace if trainer.speed_up and not (drill.seen_again and guess.correct) else 0
    return replace(guess, at=ctx.time, seconds=for_a_deck * is_fair, pace=pace)


def _replay(ctx: Context, drill: CountingDrill, _: Replay) -> CountingDrill:
    # A page starts a run again by itself if the network held up a card, and that is no second look.
    flashes = math.ceil(len(drill.cards) / (1 + ctx.settings.trainer.pairs))
    was_seen = drill.seen_again or ctx.elapsed >= READY_SECONDS + flashes * _pace(ctx)
    return replace(drill, replays=drill.replays + 1, seen_again=was_seen)


def _number(ctx: Context, drill: CountingDrill) -> numbers.Number:
    unseen = without(full_shoe(ctx.settings.rules.decks), drill.cards)
    return numbers.running_count(ctx.settings.count.having_seen(drill.cards), unseen)


def _new_run(ctx: Context, drill: CountingDrill, _: Next) -> CountingDrill:
    return CountingDrill(tuple(ctx.random.sample(SHOE, ctx.settings.trainer.cards)))


_READY: Commands = {Next: step(_new_run)}
_ASKING = asking(_number, start, _timed_by_the_deck)
_RUNNING: Commands = {
    **_ASKING,
    Next: step(lambda ctx, drill, _: replace(drill, shown=True)),
    Replay: step(_replay),
    Undo: step(lambda ctx, drill, _: start(ctx)),
}
