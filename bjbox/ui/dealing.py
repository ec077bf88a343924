"""How a dealt table looks, and the scenes between one choice and the next."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from bjbox.blackjack import Need, Round, Table
from bjbox.blackjack.cards import Card, full_shoe, is_blackjack, total_of
from bjbox.blackjack.money import Cents, dollars
from bjbox.blackjack.payouts import outcome
from bjbox.frame import Led, Sound
from bjbox.ui.context import Context
from bjbox.ui.facts import Facts
from bjbox.ui.screen import Scene, View
from bjbox.ui.widgets import cards_row, suited, total_digits, total_words

SHUFFLE_SECONDS = 1.2
LINGER = 1.5
"""A finished hand stays on show for this many of the dealer's paces."""
FACE_DOWN = "??"

Digits = Callable[[Round, int, Led], str]
"""What the 7-segment display shows of a round, for one of its hands, on someone's turn."""


def both_totals(round: Round, place: int, turn: Led = "player") -> str:
    return total_digits(round.hands[place].total) + total_digits(total_of(round.dealer))


def label_of(round: Round, place: int) -> str:
    """P1, or P1a and P1b after a split."""
    hand = round.hands[place]
    earlier = sum(other.seat == hand.seat for other in round.hands[:place])
    return f"P{hand.seat + 1}" + ("abcd"[earlier] if hand.split else "")


def hand_row(ctx: Context, round: Round, place: int) -> str:
    hand = round.hands[place]
    tails = _tails(hand.cards, hand.natural)
    if hand.surrendered:
        tails = ("Surrender", "Surr.")
    elif round.need is Need.NOTHING and outcome(round, hand) == "push":
        tails = (f"{hand.total.points} PUSH",)
    return cards_row(ctx, label_of(round, place) + " ", hand.cards, tails)


def dealer_row(ctx: Context, round: Round, tail: str | None = None) -> str:
    """`tail` takes the place of the total while only the upcard shows."""
    if len(round.dealer) > 1:
        return cards_row(ctx, "D  ", round.dealer, _tails(round.dealer, is_blackjack(round.dealer)))
    cards = suited(round.dealer) + ("" if round.hole == "none" else FACE_DOWN)
    return ctx.row((f"D  {cards}", tail or str(total_of(round.dealer).points)))


def table_rows(ctx: Context, round: Round, place: int) -> tuple[str, ...]:
    """The dealer's turn: those cards on top, then as many hands as fit, ending on this one."""
    first = max(0, place - ctx.rows + 2)
    places = range(first, min(len(round.hands), first + ctx.rows - 1))
    return (dealer_row(ctx, round), *(hand_row(ctx, round, each) for each in places))


def table_facts(ctx: Context, table: Table | None) -> Facts:
    count = ctx.settings.count
    if table is None:
        return Facts().with_shoe(ctx.settings.rules, count, full_shoe(ctx.settings.rules.decks))
    facts = Facts().with_shoe(table.round.rules, count, table.unseen)
    return facts.with_round(table.round, paid=table.over)


def result_led(net: Cents) -> Led:
    return "win" if net > 0 else "lose" if net < 0 else "push"


def result_sound(round: Round, net: Cents) -> Sound:
    if net > 0:
        return "blackjack" if any(hand.natural for hand in round.hands) else "win"
    return "lose" if net < 0 else "push"


def scenes(
    ctx: Context, steps: Sequence[Table], facts: Callable[[Table], Facts], digits: Digits
) -> Iterator[Scene]:
    """Pace what happened along these steps: a shuffle, hands that finished, the dealer's cards."""
    pace = ctx.settings.table.pace
    if steps[0].shuffled:
        decks = steps[0].shoe.decks
        yield _shuffling(f"New {decks}-deck shoe", facts(steps[0]))
    for before, table in pairwise(steps):
        round = table.round
        if table.shuffled:
            yield _shuffling("the discards", facts(table))
        lost = sum(hand.insurance or 0 for hand in round.hands if not hand.natural)
        if lost and before.round.need is Need.PEEK and round.hole == "checked":
            cost = ctx.row(("Insurance", dollars(-lost)), dollars(-lost))
            view = View(("No blackjack", cost), leds=("dealer",))
            yield Scene(view, LINGER * pace, "card", facts(table))
        place = before.round.turn
        if place is not None and _ends_hand(round, place):
            rows: tuple[str, ...] = (hand_row(ctx, round, place), dealer_row(ctx, round))
            view = View(rows, leds=("player",), digits=digits(round, place, "player"))
            yield Scene(view, LINGER * pace, "card", facts(table))
        if len(round.dealer) > max(1, len(before.round.dealer)):
            # With several hands, one that the dealer is really playing against.
            place = max(range(len(round.hands)), key=lambda at: (round.hands[at].live, at))
            rows = table_rows(ctx, round, place)
            view = View(rows, leds=("dealer",), digits=digits(round, place, "dealer"))
            yield Scene(view, pace * (LINGER if table.over else 1), "card", facts(table))


def _ends_hand(after: Round, place: int) -> bool:
    """Whether the card that this hand just took left it no choice: a natural, bust or double."""
    hand = after.hands[place]
    return hand.natural if not hand.split and len(hand.cards) <= 2 else after.turn != place


def _shuffling(what: str, facts: Facts) -> Scene:
    return Scene(View(("Shuffling...", what), digits="----"), SHUFFLE_SECONDS, "shuffle", facts)


def _tails(cards: tuple[Card, ...], natural: bool) -> tuple[str, ...]:
    total = total_of(cards)
    if total.points > 21:
        return (f"{total.points} BUSTED", "BUSTED")
    return ("Blackjack",) if natural else total_words(total)
