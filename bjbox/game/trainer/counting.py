"""Counting down a run of cards, and turning a running count into a true count and a bet."""

import math

from msgspec.structs import replace

from bjbox.blackjack.cards import DECK, Card, count_ranks, full_shoe, without
from bjbox.errors import Refused
from bjbox.game.bets import AskRamp, ramp_for
from bjbox.game.commands import Answer, Command, Next, Quit, Replay
from bjbox.game.context import Context
from bjbox.game.state.drills import Counting, TrueCount
from bjbox.game.status import ShownDrill, Status, legal
from bjbox.game.trainer import numbers
from bjbox.record.entries import Guess, PlayerId

SHOE = DECK * 8
"""Cards come from far more than a run takes, so that even a run of 52 is no whole deck."""
READY_SECONDS = 1.5
TRIES = 4


def apply_counting(
    drill: Counting, command: Command, student: PlayerId, ctx: Context
) -> tuple[Counting, Guess | None]:
    match command:
        case Next() if not drill.cards:
            return Counting(tuple(ctx.random.sample(SHOE, ctx.settings.trainer.cards))), None
        case _ if not drill.cards:
            raise Refused("Start a run")
        case Next() if not drill.shown:
            return replace(drill, shown=True), None
        case Replay() if not drill.shown:
            return replace(drill, replays=drill.replays + 1), None
    guess = numbers.answer(drill, command, run_count(drill, ctx), "counting", student)
    return replace(
        drill, shown=True, missed=guess
    ) if guess and not guess.correct else Counting(), guess


def show_counting(drill: Counting, ctx: Context, status: Status) -> Status:
    settings = ctx.settings
    shown = ShownDrill("counting", "ready", starts_at=settings.count.start(settings.rules.decks))
    if not drill.cards:
        return replace(status, drill=shown).allowing(*legal(Next, Quit))
    status = status if drill.shown else status.allowing(*legal(Next, Replay))
    if drill.shown or ctx.elapsed >= run_seconds(drill, ctx):
        status = replace(status, drill=replace(shown, stage="asking"))
        return numbers.show(drill, run_count(drill, ctx), status)
    flashes = _flashes(drill, ctx)
    so_far = min(max(0, ctx.beat(settings.trainer.pace) - _lead_in(ctx) + 1), len(flashes))
    cards = flashes[so_far - 1] if so_far else ()
    shown = replace(shown, stage="running", cards=cards, progress=(so_far, len(flashes)))
    return replace(status, drill=shown).allowing(*legal(Answer, Quit))


def run_seconds(drill: Counting, ctx: Context) -> float:
    return (_lead_in(ctx) + len(_flashes(drill, ctx))) * ctx.settings.trainer.pace


def run_count(drill: Counting, ctx: Context) -> numbers.Number:
    unseen = without(full_shoe(ctx.settings.rules.decks), drill.cards)
    return numbers.running_count(ctx.settings.count.having_seen(drill.cards), unseen)


def _flashes(drill: Counting, ctx: Context) -> list[tuple[Card, ...]]:
    size = 1 + ctx.settings.trainer.pairs
    return [drill.cards[at : at + size] for at in range(0, len(drill.cards), size)]


def _lead_in(ctx: Context) -> int:
    return math.ceil(READY_SECONDS / ctx.settings.trainer.pace)


def part_shoe(ctx: Context) -> TrueCount:
    """A shoe dealt to a half deck, or to a quarter if it is small, short of the cut card."""
    decks, count = ctx.settings.rules.decks, ctx.settings.count
    cards, step = 52 * decks, 26 if decks > 2 else 13
    deepest = max(step, min(cards - step, cards * ctx.settings.table.cut_card // 100))
    left = cards - ctx.random.randrange(step, deepest + 1, step)
    shoes = [count_ranks(ctx.random.sample(DECK * decks, left)) for _ in range(TRIES)]
    # Half are near zero, where rounding matters. The rest are far from it, for the larger bets.
    pick = ctx.random.choice((min, max))
    return TrueCount(pick(shoes, key=lambda shoe: abs(count.true(shoe))))


def apply_true_count(
    drill: TrueCount, command: Command, student: PlayerId, ctx: Context
) -> tuple[TrueCount, Guess | None]:
    number = part_shoe_number(drill, ctx, ctx.wait_for)
    assert number
    guess = numbers.answer(drill, command, number, "true count", student)
    if guess and not guess.correct:
        return replace(drill, missed=guess), guess
    asked_bet = number.question.asked == "bet"
    return part_shoe(ctx) if asked_bet else TrueCount(drill.unseen, betting=True), guess


def show_true_count(drill: TrueCount, ctx: Context, status: Status) -> Status:
    ramp_for(ctx, ctx.ask_in_background, ctx.settings.rules, ctx.settings.count)  # for the bet
    status = replace(status, drill=ShownDrill("true count", "asking"))
    return numbers.show(drill, part_shoe_number(drill, ctx, ctx.ask), status)


def part_shoe_number(drill: TrueCount, ctx: Context, ask: AskRamp) -> numbers.Number | None:
    rules, count = ctx.settings.rules, ctx.settings.count
    # Those who keep an unbalanced count do so in order never to work out a true count.
    if drill.betting or count.by_running:
        return numbers.bet(ctx, ask, rules, count, drill.unseen, by_eye=False)
    return numbers.true_count(count, drill.unseen)
