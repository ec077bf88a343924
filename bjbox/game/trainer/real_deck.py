"""One real deck against the clock. The cards set aside tell what the rest must count to."""

from msgspec.structs import replace

from bjbox.blackjack.cards import full_shoe, parse_cards, without
from bjbox.game import numbers
from bjbox.game.commands import Answer, Card, Next, Undo
from bjbox.game.context import Change, Commands, Context, that_player
from bjbox.game.events import Graded
from bjbox.game.grades import ShownAnswer
from bjbox.game.state.drills import DeckDrill
from bjbox.game.status import LONGEST_SECONDS, ShownDrill, Status
from bjbox.game.trainer.steps import becomes, step
from bjbox.reasons import Why

MOST_ASIDE = 10


def start(ctx: Context, *_: object) -> DeckDrill:
    return DeckDrill()


def commands(ctx: Context, drill: DeckDrill) -> Commands:
    return _STAGES[drill.stage]


def show(ctx: Context, drill: DeckDrill, status: Status) -> Status:
    result = ShownAnswer.of(drill.guess) if drill.guess else None
    seconds = drill.seconds
    if drill.stage == "counting":
        seconds = ctx.beat(1) if ctx.elapsed < LONGEST_SECONDS else LONGEST_SECONDS
    return replace(
        status,
        drill=ShownDrill(
            "real deck", drill.stage, drill.aside, starts_at=0, seconds=seconds, result=result
        ),
        question=_number(ctx, drill).question if drill.stage == "asking" else None,
        correction=result if result and not result.correct else None,
    )


def _number(ctx: Context, drill: DeckDrill) -> numbers.Number:
    """A deck is counted from 0, whatever the count starts a shoe at."""
    count = ctx.settings.count
    rest = count.imbalance - sum(map(count.tag, drill.aside))
    doubt = count.doubt(1, sevens=drill.aside.count("7"))
    return replace(numbers.running_count(count, full_shoe(1), doubt), accepted=(round(rest, 2),))


def _stop_the_clock(ctx: Context, drill: DeckDrill, _: Next) -> DeckDrill:
    return DeckDrill("asking", round(ctx.elapsed, 1) if ctx.timed else 0)


def _take_the_count(ctx: Context, drill: DeckDrill, answer: Answer) -> DeckDrill:
    return replace(drill, stage="aside", given=answer.number)


def _set_aside(ctx: Context, drill: DeckDrill, command: Card) -> DeckDrill:
    aside = (*drill.aside, *parse_cards(command.card))
    if len(aside) > MOST_ASIDE:
        raise Why.TOO_MANY_ASIDE(MOST_ASIDE)
    if min(without(full_shoe(1), aside)) < 0:
        raise Why.NOT_IN_A_DECK()
    return replace(drill, aside=aside)


def _take_one_back(ctx: Context, drill: DeckDrill, _: Undo) -> DeckDrill:
    return replace(drill, aside=drill.aside[:-1])


def _mark(ctx: Context, drill: DeckDrill, _: Next) -> Change:
    guess = _number(ctx, drill).marked("real deck", drill.given, ctx.student)
    guess = replace(guess, seconds=drill.seconds, at=ctx.time)
    game = becomes(ctx, replace(drill, stage="marked", guess=guess), guess).game
    return Change(game, [guess], event=Graded(ShownAnswer.of(guess)))


_STAGES: dict[str, Commands] = {
    "ready": {Next: step(lambda *_: DeckDrill("counting"))},
    "counting": {Next: step(_stop_the_clock), Undo: step(start)},
    "asking": {Answer: step(_take_the_count)._replace(who=that_player)},
    "aside": {
        Card: step(_set_aside),
        Undo: step(_take_one_back, lambda drill: drill.aside, Why.NO_CARDS),
        Next: step(_mark, lambda drill: drill.aside, Why.NO_CARDS),
    },
    "marked": {Next: step(start)},
}
