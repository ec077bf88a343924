"""Pieces that several screens share."""

from collections.abc import Iterable, Sequence

from bjbox.blackjack import Action
from bjbox.blackjack.cards import SUITS, Card, Total, name_of
from bjbox.errors import Refused
from bjbox.frame import Key
from bjbox.strategy.counts import Count
from bjbox.strategy.questions import Advice, Index
from bjbox.ui.context import Context
from bjbox.ui.screen import View

DIGITS = tuple("0123456789")
PLAY_KEYS = {"A": Action.HIT, "B": Action.STAND, "D": Action.DOUBLE, "*": Action.SPLIT}
BUTTON_KEYS = {"H": Action.HIT, "S": Action.STAND}
INSURANCE_KEYS = {"A": Action.INSURE, "C": Action.DECLINE}
KEY_FOR = {
    action: key
    for keys in (PLAY_KEYS, INSURANCE_KEYS, {"0": Action.SURRENDER})
    for key, action in keys.items()
}
PLAY_TIPS = {
    Action.HIT: "A=hit",
    Action.STAND: "B=stand",
    Action.DOUBLE: "D=double",
    Action.SPLIT: "*=split",
    Action.SURRENDER: "0=surr.",
}
YES_OR_NO = "A=yes  C=no"
SCROLL_SECONDS = 0.6


def card_of(digit: Key) -> Card:
    """1 is an ace, and 0 any ten."""
    return name_of(int(digit) or 10)


def faces(cards: Iterable[Card]) -> str:
    return "".join(card[0] for card in cards)


def suited(cards: Iterable[Card]) -> str:
    return "".join(card[0] + SUITS.get(card[1:], "") for card in cards)


def total_words(total: Total) -> tuple[str, ...]:
    """Ways to write a total, the longest first."""
    points = str(total.points)
    return (f"soft {points}", f"s{points}") if _called_soft(total) else (points,)


def total_digits(total: Total) -> str:
    return f"{total.points:2}" + "." * _called_soft(total)


def _called_soft(total: Total) -> bool:
    return total.soft and total.points < 21


def cards_row(ctx: Context, label: str, cards: Sequence[Card], tails: Sequence[str]) -> str:
    """A hand with the best tail that fits. A long hand drops its suits, then scrolls."""
    for text in (suited(cards), faces(cards)):
        for tail in tails:
            if len(label + text + tail) < ctx.columns:
                return ctx.row((label + text, tail))
    room = ctx.columns - len(label + tails[-1]) - 2
    # It starts on the newest cards, and "<" or ">" points to the rest.
    newest = len(text) - room
    start = ctx.cycle([newest, newest, *range(newest)], SCROLL_SECONDS)
    window = text[start : start + room]
    return ctx.row((label + ("<" + window if start else window + ">"), tails[-1]))


def typed_after(typed: str, key: Key, most: int = 4) -> str:
    """A number being typed, after a digit. Digits past the most are ignored."""
    return typed if len(typed) >= most else str(int(typed + key))


def signed(number: float, places: int | None = None) -> str:
    """A count with its sign: "+2", "-0.5", or "+2.3" to so many places. Never "-0"."""
    if places is None:
        return f"{round(number, 2) + 0:+g}" if round(number, 2) else "+0"
    return f"{round(number, places) + 0.0:+.{places}f}"


def percent(fraction: float, places: int = 1) -> str:
    return signed(100 * fraction, places) + "%"


def exact_difference(ctx: Context, advice: Advice) -> list[str]:
    """A row for when the exact play is not the advised one: what it is, and what it gains."""
    gain = advice.cost
    if gain < 1e-9:
        return []
    best, gained = advice.best.upper(), percent(gain, 2 if gain < 0.01 else 1)
    return [ctx.row((f"Exact {best}", gained), (f"Exact {best[:3]}", gained), (best[:6], gained))]


def index_rule(ctx: Context, index: Index, count: Count, cards_left: float) -> str:
    rule = index.condition(count, cards_left)
    play = index.action.title()
    return ctx.row(f"{play} if {rule}", f"{play} {rule}", f"{play[:4]} {rule}")


def flow(
    ctx: Context, words: Iterable[str], tail: str, last_tail: str = "", rows: int = 0
) -> list[list[str]]:
    """Lay words out in pages, each with a key to press in its bottom right corner."""
    corner = max(len(tail), len(last_tail)) + 1
    widths = [ctx.columns] * ((rows or ctx.rows) - 1) + [ctx.columns - corner]
    pages: list[list[str]] = []
    left = list(words)
    while left or not pages:
        page: list[str] = []
        for width in widths:
            row = left.pop(0) if left and not page else ""
            while left and len(longer := f"{row} {left[0]}".lstrip()) <= width:
                row = longer
                left.pop(0)
            page.append(row)
        pages.append([*page[:-1], ctx.row((page[-1], tail if left else last_tail or tail))])
    return pages


def question(ctx: Context, text: str, detail: str = "") -> View:
    rows = (text, detail, "", YES_OR_NO) if ctx.tall else (text, YES_OR_NO)
    return View(rows, {"A": "Yes", "C": "No"}, prompt=YES_OR_NO)


def agrees(key: Key) -> bool:
    """The answer to `question`."""
    if key not in ("A", "C"):
        raise Refused("Yes or no?")
    return key == "A"
