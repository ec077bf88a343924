"""Turning a running count into a true count, and that into a bet."""

from msgspec.structs import replace

from bjbox.blackjack.cards import DECK, count_ranks
from bjbox.game import numbers
from bjbox.game.commands import Start
from bjbox.game.context import Context
from bjbox.game.state.drills import TrueCountDrill
from bjbox.game.status import ShownDrill, Status
from bjbox.game.trainer.steps import asking

TRIES = 4


def start(ctx: Context, command: Start) -> TrueCountDrill:
    """A shoe dealt to a half deck, or to a quarter if it is small, short of the cut card."""
    decks, count = ctx.settings.rules.decks, ctx.settings.count
    cards, step = 52 * decks, 26 if decks > 2 and count.arithmetic.decks_to != "quarter" else 13
    deepest = max(step, min(cards - step, cards * ctx.settings.table.cut_card // 100))
    left = cards - ctx.random.randrange(step, deepest + 1, step)
    shoes = [count_ranks(ctx.random.sample(DECK * decks, left)) for _ in range(TRIES)]
    # Half are near zero, where rounding matters. The rest are far from it, for the larger bets.
    pick = ctx.random.choice((min, max))
    unseen = pick(shoes, key=lambda shoe: abs(count.true(shoe)))
    if command.drill == "ramp":
        return TrueCountDrill(unseen, betting=True, name="ramp")
    return TrueCountDrill(unseen)


def show(ctx: Context, drill: TrueCountDrill, status: Status) -> Status:
    # The ramp is asked for now, so that the question about the bet does not have to wait.
    ctx.settings.ramp(ctx.ask_in_background, ctx.settings.rules, ctx.settings.count)
    status, number = replace(status, drill=ShownDrill(drill.name, "asking")), _number(ctx, drill)
    if number and drill.name == "ramp" and not drill.missed:
        number = replace(number, question=replace(number.question, ramp=()))
    return number.show(status, drill.missed) if number else status


def _asks_the_bet(ctx: Context, drill: TrueCountDrill) -> bool:
    # Those who keep an unbalanced count do so in order never to work out a true count.
    return drill.betting or ctx.settings.count.by_running


def _number(ctx: Context, drill: TrueCountDrill) -> numbers.Number | None:
    rules, count = ctx.settings.rules, ctx.settings.count
    if _asks_the_bet(ctx, drill):
        return numbers.bet(ctx, ctx.ask, rules, count, drill.unseen, by_eye=False)
    return numbers.true_count(count, drill.unseen)


def _onward(ctx: Context, drill: TrueCountDrill) -> TrueCountDrill:
    if _asks_the_bet(ctx, drill):
        return start(ctx, Start(drill.name))
    return TrueCountDrill(drill.unseen, betting=True)


COMMANDS = asking(_number, _onward)
