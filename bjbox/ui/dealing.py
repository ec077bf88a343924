"""How a dealt table looks."""

from bjbox.frame import Led
from bjbox.game.status import ShownHand
from bjbox.ui.context import FaceContext
from bjbox.ui.widgets import cards_row, short_name, suited, total_digits, total_words

FACE_DOWN = "??"
REMARKS = {
    "blackjack": ("Blackjack",),
    "surrender": ("Surrender", "Surr."),
    "bet back": ("Bet back",),
    "charlie": ("{} Charlie", "Charlie"),
    "tie loses": ("{} Tie loses", "Tie loses"),
}
"""Each in its wordings, the longest first. The total takes the place of {}."""
BESIDE_A_LONG_NAME = {"Blackjack": "BJ", "Bet back": "Back", "Tie loses": "Tie"}
"""On 16 columns these words would leave no room for a card."""


def dealer(ctx: FaceContext) -> ShownHand:
    assert ctx.status.dealer
    return ctx.status.dealer


def in_turn(ctx: FaceContext) -> ShownHand:
    hand = ctx.status.hand_in_turn
    assert hand
    return hand


def totals(ctx: FaceContext, hand: ShownHand, turn: Led = "player") -> str:
    """For the four digits. Quick game shows one total at a time, and an LED says whose."""
    if ctx.status.mode == "quick":
        return "  " + total_digits(hand if turn == "player" else dealer(ctx))
    return total_digits(hand) + total_digits(dealer(ctx))


def label_of(ctx: FaceContext, hand: ShownHand) -> str:
    """P1 or Ann. A player's several hands are P1a and P1b, or Ann.a and Ann.b."""
    own = [(each.seat, each.split) for each in ctx.status.hands if each.name == hand.name]
    nth = own.index((hand.seat, hand.split)) + 1 if hand.player and own[1:] else hand.split
    most = 3 if nth else 6 if ctx.columns > 16 else 4
    name = short_name(ctx, hand.name, most) if hand.name else "P1"
    return name + "." * (not name[-1].isdigit()) + "abcdefgh"[nth - 1] if nth else name


def hand_row(ctx: FaceContext, hand: ShownHand) -> str:
    label, tails = label_of(ctx, hand) + " ", _tails(hand)
    if len(label + tails[-1]) + 2 >= ctx.columns:
        tails = [BESIDE_A_LONG_NAME[tails[-1]]]
    return cards_row(ctx, label, hand.cards, tails)


def dealer_row(ctx: FaceContext, tail: str | None = None) -> str:
    """`tail` takes the place of the total while only the upcard shows."""
    hand = dealer(ctx)
    if len(hand.cards) > 1:
        return cards_row(ctx, "D  ", hand.cards, _tails(hand))
    return ctx.row(
        (f"D  {suited(hand.cards)}{FACE_DOWN * hand.face_down}", tail or str(hand.total))
    )


def table_rows(ctx: FaceContext, last: int) -> tuple[str, ...]:
    """The dealer's turn: those cards on top, then as many hands as fit, ending on this one."""
    first = max(0, last - ctx.rows + 2)
    hands = ctx.status.hands[first : first + ctx.rows - 1]
    return (dealer_row(ctx), *(hand_row(ctx, hand) for hand in hands))


def _tails(hand: ShownHand) -> list[str]:
    if hand.outcome == "push" and hand.remark in (None, "blackjack"):
        return [f"{hand.total} PUSH"]
    if hand.remark:
        return [words.format(hand.total) for words in REMARKS[hand.remark]]
    return [f"{hand.total} BUSTED", "BUSTED"] if hand.total > 21 else [*total_words(hand)]
