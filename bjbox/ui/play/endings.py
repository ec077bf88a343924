"""How a finished round looks."""

from collections.abc import Iterator, Sequence

from bjbox.game.events import result_of
from bjbox.game.status import ShownHand
from bjbox.ui import dealing
from bjbox.ui.context import FaceContext
from bjbox.ui.play.shoe import shoe_note
from bjbox.ui.screen import View
from bjbox.ui.widgets import money, short_name

STEP_SECONDS = 1.5


def hands_to_show(ctx: FaceContext) -> list[int]:
    """The people's hands, or the computers' if they played alone."""
    hands = ctx.status.hands
    return [at for at, hand in enumerate(hands) if hand.player] or list(range(len(hands)))


def result(ctx: FaceContext, onward: Sequence[str]) -> View:
    """Each person's hands in turn. `onward` names the keys that lead on, for the corner."""
    hands = ctx.status.hands
    steps = [(at, part) for at in hands_to_show(ctx) for part in ("", *_parts(ctx, hands[at]))]
    at, part = ctx.cycle(steps, STEP_SECONDS)
    theirs = [hand for hand in hands if hand.name == hands[at].name]
    net, bank = round(sum(map(_with_sides, theirs)), 2), ""
    if who := hands[at].player:
        alone, bank = len(theirs) == len(hands_to_show(ctx)), money(ctx.player(who).funds)
        verdict = _yours(ctx, theirs, net) if alone else _theirs(ctx, ctx.player(who).name, net)
    else:
        verdict = (
            _theirs(ctx, hands[at].name or "", net) if ctx.status.tournament else "You sat out"
        )
    tip = ctx.tip(*shoe_note(ctx)[:1], *onward)
    # The usual key can do without its word. A rarer one that does not fit takes the whole row.
    rows = (
        part or verdict,
        ctx.row((bank, tip), (bank, tip[:1]) if tip == onward[0] else ("", tip)),
    )
    cards = (dealing.dealer_row(ctx), dealing.hand_row(ctx, hands[at]))
    return ended(ctx, at, (*cards, *rows) if ctx.tall else rows)


def _with_sides(hand: ShownHand) -> float:
    return (hand.net or 0) + sum(side.net or 0 for side in hand.sides)


def _parts(ctx: FaceContext, hand: ShownHand) -> Iterator[str]:
    """A row for the main bet and one for each side bet, if the hand has any."""
    if hand.sides:
        seats = [each for each in ctx.status.hands if each.seat == hand.seat]
        main, insured = round(sum(it.net or 0 for it in seats), 2), seats[0].insurance
        labels = ("Bet+insurance", "Bet+ins.", "Main") if insured else ("Main bet", "Main")
        yield ctx.row(*((label, money(main, signed=True)) for label in labels))
    for side in hand.sides:
        net = money(side.net, signed=True)
        names = [f"{side.short} {side.line}", side.line] if side.line else []
        yield ctx.row(*((name, net) for name in (*names, side.short)))


def review(ctx: FaceContext, at: int, onward: str) -> View:
    hand = ctx.status.hands[at]
    rows, net = (dealing.dealer_row(ctx), dealing.hand_row(ctx, hand)), money(hand.net, signed=True)
    if ctx.tall:
        keys = ctx.row((ctx.legend(cards="next"), onward), onward)
        return ended(ctx, at, (*rows, f"This hand {net}", keys))
    keys = ctx.row((net, onward), (net, onward[0]))
    return ended(ctx, at, (rows[0], ctx.tip(rows[1], rows[1], keys)))


def ended(ctx: FaceContext, at: int, rows: tuple[str, ...]) -> View:
    hand = ctx.status.hands[at]
    led, prompt = result_of(round(_with_sides(hand), 2)), f"{ctx.legend(ok='again')} 0-9=bet"
    prompt = ctx.legend(ok="bets") if ctx.status.tournament else prompt
    prompt = ctx.legend(ok="count") if ctx.status.question else prompt
    return View(rows, (led,), dealing.totals(ctx, hand), prompt, led.upper(), at)


def _yours(ctx: FaceContext, hands: list[ShownHand], net: float) -> str:
    if net == 0:
        pushed = all(hand.outcome == "push" and not hand.sides for hand in hands)
        return "Insured: even" if hands[0].insurance else "PUSH" if pushed else "Broke even"
    word, amount = "WIN" if net > 0 else "LOSE", money(net, signed=True)
    return ctx.row(f"YOU {word}!!! {amount}", f"YOU {word} {amount}", f"{word} {amount}")


def _theirs(ctx: FaceContext, name: str, net: float) -> str:
    said = f"{'wins' if net > 0 else 'loses'} {money(abs(net))}" if net else "is even"
    room = ctx.columns - len(said) - 1
    if room >= min(3, len(short_name(ctx, name))):
        return f"{short_name(ctx, name, room)} {said}"
    return f"{short_name(ctx, name, 4)} {money(net, signed=True)}"
