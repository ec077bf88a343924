"""What each card adds to the count. The tags are shown first, and then asked one card at a time."""

from msgspec.structs import replace

from bjbox.blackjack.cards import DECK
from bjbox.game.commands import Next
from bjbox.game.context import Commands, Context
from bjbox.game.numbers import Number
from bjbox.game.state.drills import TagDrill
from bjbox.game.status import ShownDrill, ShownQuestion, ShownTag, Status
from bjbox.game.trainer.steps import asking, step
from bjbox.strategy.counts import Count, signed

RIGHT_SECONDS = 0.5


def start(ctx: Context, _: object = None) -> TagDrill:
    return TagDrill()


def commands(ctx: Context, drill: TagDrill) -> Commands:
    return _ASKING if drill.card else _READY


def show(ctx: Context, drill: TagDrill, status: Status) -> Status:
    shown = ShownDrill("tags", "ready", tags=shown_tags(ctx.settings.count))
    if not drill.card:
        return replace(status, drill=shown)
    status = replace(status, drill=replace(shown, stage="asking", cards=(drill.card,)))
    return _number(ctx, drill).show(status, drill.missed)


def shown_tags(count: Count) -> tuple[ShownTag, ...]:
    """From the highest tag to the lowest."""
    sevens = ("7H", "7D", "7S", "7C") if count.red_sevens else ("7",)
    cards = (*"23456", *sevens, *"89TA")
    return tuple(
        ShownTag(tag, tuple(card for card in cards if count.tag(card) == tag))
        for tag in sorted(set(map(count.tag, cards)), reverse=True)
    )


def _number(ctx: Context, drill: TagDrill) -> Number:
    count = ctx.settings.count
    halves = any(count.tag(card) % 1 for card in DECK)
    question = ShownQuestion("tag", f"By {count.title}", halves)
    # Custom tags can be finer than a keypad can type. The nearest half will do.
    right = (count.tag(drill.card),)
    card = drill.card[0].replace("T", "10")
    working = f"{card} counts {signed(right[0])}"
    return Number(question, right, 0.25, working, card, right_seconds=RIGHT_SECONDS)


def _next_card(ctx: Context, drill: TagDrill, *_: object) -> TagDrill:
    return TagDrill(ctx.random.choice([card for card in DECK if card[0] != drill.card[:1]]))


_READY: Commands = {Next: step(_next_card)}
_ASKING = asking(_number, _next_card)
