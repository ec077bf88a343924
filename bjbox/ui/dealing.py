"""How a dealt table looks, and the scenes between one choice and the next."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Literal

from bjbox.blackjack import Hand, Need, Round, Table
from bjbox.blackjack.cards import Card, is_blackjack, total_of
from bjbox.blackjack.money import Cents, dollars
from bjbox.blackjack.payouts import outcome
from bjbox.frame import Led, Sound
from bjbox.game.play.seating import name_at
from bjbox.game.state.game import Game
from bjbox.ui.context import FaceContext
from bjbox.ui.screen import Scene, View
from bjbox.ui.widgets import cards_row, plain, suited, total_digits, total_words

SHUFFLE_SECONDS = 1.2
LINGER = 1.5
"""A finished hand stays on show for this many of the dealer's paces."""
FACE_DOWN = "??"
BESIDE_A_LONG_NAME = {"Blackjack": "BJ", "Bet back": "Back", "Tie loses": "Tie"}
"""On 16 columns these words would leave no room for a card."""

Digits = Callable[[Round, int, Led], str]
"""What the 7-segment display shows of a round, for one of its hands, on someone's turn."""


def both_totals(round: Round, place: int, turn: Led = "player") -> str:
    return total_digits(round.hands[place].total) + total_digits(total_of(round.dealer))


def label_of(ctx: FaceContext, round: Round, place: int) -> str:
    """P1 or Ann, and after a split P1a or Ann.a."""
    hand, most = round.hands[place], 6 if ctx.columns > 16 else 4
    seats = {other.seat for other in round.hands}
    in_play = ctx.game.mode == "play"
    names = {seat: plain(name_at(ctx.game, seat), most) if in_play else "P1" for seat in seats}
    name = names[hand.seat]
    if [*names.values()].count(name) > 1:
        name = f"{name[: most - 1]}{hand.seat + 1}"
    if not hand.split:
        return name
    earlier = sum(other.seat == hand.seat for other in round.hands[:place])
    return (name[:3] if name[-1].isdigit() else name[:3] + ".") + "abcd"[earlier]


def hand_row(ctx: FaceContext, round: Round, place: int) -> str:
    hand = round.hands[place]
    tails = _tails(hand.cards, hand.natural)
    if hand.surrendered:
        tails = ("Surrender", "Surr.")
    elif hand.added and is_blackjack(round.dealer) and round.rules.blackjack_takes_one_bet:
        tails = ("Bet back",)
    elif round.is_charlie(hand):
        tails = (f"{hand.total.points} Charlie", "Charlie")
    elif round.need is Need.NOTHING and outcome(round, hand) == "push":
        tails = (f"{hand.total.points} PUSH",)
    elif round.need is Need.NOTHING and _loses_a_tie(round, hand):
        tails = (f"{hand.total.points} Tie loses", "Tie loses")
    label = label_of(ctx, round, place) + " "
    if len(label + tails[-1]) + 2 >= ctx.columns:
        tails = (BESIDE_A_LONG_NAME[tails[-1]],)
    return cards_row(ctx, label, hand.cards, tails)


def dealer_row(ctx: FaceContext, round: Round, tail: str | None = None) -> str:
    """`tail` takes the place of the total while only the upcard shows."""
    if len(round.dealer) > 1:
        return cards_row(ctx, "D  ", round.dealer, _tails(round.dealer, is_blackjack(round.dealer)))
    cards = suited(round.dealer) + ("" if round.hole == "none" else FACE_DOWN)
    return ctx.row((f"D  {cards}", tail or str(total_of(round.dealer).points)))


def table_rows(ctx: FaceContext, round: Round, place: int) -> tuple[str, ...]:
    """The dealer's turn: those cards on top, then as many hands as fit, ending on this one."""
    first = max(0, place - ctx.rows + 2)
    places = range(first, min(len(round.hands), first + ctx.rows - 1))
    return (dealer_row(ctx, round), *(hand_row(ctx, round, each) for each in places))


def result_of(net: float) -> Literal["win", "lose", "push"]:
    """It names both the light and the sound."""
    return "win" if net > 0 else "lose" if net < 0 else "push"


def result_sound(round: Round, net: Cents) -> Sound:
    return "blackjack" if net > 0 and any(hand.natural for hand in round.hands) else result_of(net)


def scenes(
    ctx: FaceContext, steps: Sequence[Table], game_at: Callable[[Table], Game], digits: Digits
) -> Iterator[Scene]:
    """Pace what happened along these steps: a shuffle, hands that finished, the dealer's cards."""
    pace = ctx.settings.table.pace
    if steps[0].shuffled:
        decks = steps[0].shoe.decks
        yield _shuffling(f"New {decks}-deck shoe", game_at(steps[0]))
    for before, table in pairwise(steps):
        round = table.round
        if table.shuffled:
            yield _shuffling("the discards", game_at(table))
        lost = sum(hand.insurance or 0 for hand in round.hands if not hand.natural)
        if lost and before.round.need is Need.PEEK and round.hole == "checked":
            cost = ctx.row(("Insurance", dollars(-lost)), dollars(-lost))
            view = View(("No blackjack", cost), leds=("dealer",))
            yield Scene(view, LINGER * pace, "card", game_at(table))
        place = before.round.turn
        if place is not None and _ends_hand(round, place):
            rows: tuple[str, ...] = (hand_row(ctx, round, place), dealer_row(ctx, round))
            view = View(rows, leds=("player",), digits=digits(round, place, "player"), hand=place)
            yield Scene(view, LINGER * pace, "card", game_at(table))
        if len(round.dealer) > max(1, len(before.round.dealer)):
            places = _beside_the_dealer(ctx, round)
            for place in places:
                rows = table_rows(ctx, round, place)
                view = View(rows, ("dealer",), digits(round, place, "dealer"), hand=place)
                last = table.over and place == places[-1]
                yield Scene(view, pace * (LINGER if last else 1), "card", game_at(table))


def _beside_the_dealer(ctx: FaceContext, round: Round) -> list[int]:
    """The hands that are shown, one after another, with the dealer's new card."""
    last, fit = len(round.hands) - 1, ctx.rows - 1
    if round.rules.dealer_peeks and is_blackjack(round.dealer):
        # The round ended before their turns, and whoever is counting must see every card.
        return [*range(fit - 1, last, fit), last]
    # With several hands, one that the dealer is really playing against.
    return [max(range(last + 1), key=lambda at: (round.hands[at].live, at))]


def _loses_a_tie(round: Round, hand: Hand) -> bool:
    level = hand.total.points == total_of(round.dealer).points
    return level and hand.natural == is_blackjack(round.dealer) and outcome(round, hand) == "lose"


def _ends_hand(after: Round, place: int) -> bool:
    """Whether the card that this hand just took left it no choice: a natural, bust or double."""
    hand = after.hands[place]
    return hand.natural if not hand.split and len(hand.cards) <= 2 else after.turn != place


def _shuffling(what: str, game: Game) -> Scene:
    return Scene(View(("Shuffling...", what), digits="----"), SHUFFLE_SECONDS, "shuffle", game)


def _tails(cards: tuple[Card, ...], natural: bool) -> tuple[str, ...]:
    total = total_of(cards)
    if total.points > 21:
        return (f"{total.points} BUSTED", "BUSTED")
    return ("Blackjack",) if natural else total_words(total)
