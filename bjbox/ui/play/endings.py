"""How a finished round looks."""

from collections.abc import Sequence

from bjbox.blackjack import Round
from bjbox.blackjack.money import Cents, dollars
from bjbox.blackjack.payouts import nets, outcome, winnings
from bjbox.game.play import coach
from bjbox.ui import dealing
from bjbox.ui.context import FaceContext
from bjbox.ui.players import name_of
from bjbox.ui.screen import View

STEP_SECONDS = 1.5


def last_round(ctx: FaceContext) -> Round:
    assert ctx.game.play.table
    return ctx.game.play.table.round


def peoples_hands(ctx: FaceContext) -> list[int]:
    hands = enumerate(last_round(ctx).hands)
    return [place for place, hand in hands if hand.seat in ctx.game.play.dealt_to]


def result(ctx: FaceContext, onward: Sequence[str]) -> View:
    """Each person's hands in turn. `onward` names the keys that lead on, for the corner."""
    round, dealt_to = last_round(ctx), ctx.game.play.dealt_to
    place = ctx.cycle(peoples_hands(ctx), STEP_SECONDS)
    seat = round.hands[place].seat
    net, bank = nets(round)[seat], dollars(ctx.game.player(dealt_to[seat]).bank or 0)
    if len(dealt_to) == 1:
        verdict = _yours(ctx, round, seat, net)
    else:
        verdict = _theirs(ctx, name_of(ctx, dealt_to[seat]), net)
    tip = ctx.tip(*onward)
    # The usual key can do without its word. A rarer one that does not fit takes the whole row.
    rows = (verdict, ctx.row((bank, tip), (bank, tip[:1]) if tip == onward[0] else ("", tip)))
    cards = (dealing.dealer_row(ctx, round), dealing.hand_row(ctx, round, place))
    return ended(ctx, place, (*cards, *rows) if ctx.tall else rows)


def review(ctx: FaceContext, place: int, onward: str) -> View:
    round = last_round(ctx)
    rows = (dealing.dealer_row(ctx, round), dealing.hand_row(ctx, round, place))
    net = dollars(winnings(round, round.hands[place]), signed=True)
    if ctx.tall:
        keys = ctx.row((ctx.legend(cards="next"), onward), onward)
        return ended(ctx, place, (*rows, f"This hand {net}", keys))
    keys = ctx.row((net, onward), (net, onward[0]))
    return ended(ctx, place, (rows[0], ctx.tip(rows[1], rows[1], keys)))


def ended(ctx: FaceContext, place: int, rows: tuple[str, ...]) -> View:
    round = last_round(ctx)
    net = winnings(round, round.hands[place])
    led, prompt = dealing.result_of(net), f"{ctx.legend(ok='again')} 0-9=bet"
    prompt = ctx.legend(ok="count") if coach.wants_count(ctx.game, ctx) else prompt
    return View(rows, (led,), dealing.both_totals(round, place), prompt, led.upper(), place)


def _yours(ctx: FaceContext, round: Round, seat: int, net: Cents) -> str:
    amount, hands = dollars(net, signed=True), round.hands_of(seat)
    if net == 0:
        pushed = all(outcome(round, hand) == "push" for hand in hands)
        return "Insured: even" if hands[0].insurance else "PUSH" if pushed else "Broke even"
    word = "WIN" if net > 0 else "LOSE"
    return ctx.row(f"YOU {word}!!! {amount}", f"YOU {word} {amount}", f"{word} {amount}")


def _theirs(ctx: FaceContext, name: str, net: Cents) -> str:
    said = f"{'wins' if net > 0 else 'loses'} {dollars(abs(net))}" if net else "is even"
    brief = dollars(net, signed=True)
    room = ctx.columns - len(said) - 1
    return f"{name[:room]} {said}" if room >= min(3, len(name)) else f"{name[:4]} {brief}"
