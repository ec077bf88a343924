"""Pieces that several screens share."""

from collections.abc import Callable, Iterable, Sequence
from typing import cast, get_args

from anyascii import anyascii

from bjbox.blackjack import Action
from bjbox.blackjack.cards import SUITS, CardName, name_of
from bjbox.blackjack.money import DOLLAR, dollars
from bjbox.game import commands
from bjbox.game.grades import ShownAnswer
from bjbox.game.status import ShownHand
from bjbox.names import MAX_NAME
from bjbox.strategy.questions import Standard, best_of
from bjbox.ui.context import FaceContext
from bjbox.ui.keymap import Digit, Role
from bjbox.ui.screen import Offer, Offers, Screen, View

DIGITS: tuple[Digit, ...] = get_args(Digit)
PLAYS = (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
STANDARDS: dict[Standard, str] = {"basic": "Chart", "indices": "Index", "exact": "Exact"}
SCROLL_SECONDS = 0.6
MAX_DIGITS = 7
"""One more than any amount may have, so that an overlong number is refused and not shortened."""


def role_of(action: Action) -> Role:
    return cast(Role, {Action.INSURE: "ok", Action.DECLINE: "back"}.get(action, action.value))


def play_word(action: Action) -> str:
    return "NO INSURE" if action is Action.DECLINE else action.upper()


def short_word(action: Action) -> str:
    words = {Action.SURRENDER: "surr.", Action.INSURE: "yes", Action.DECLINE: "no"}
    return words.get(action, action.value)


def play_legend(ctx: FaceContext, action: Action) -> str:
    return f"{ctx.key(role_of(action))}={short_word(action)}"


def choices(actions: Iterable[Action], owner: object) -> Offers:
    labels = {Action.DECLINE: "No"}
    return {
        role_of(action): Offer(
            labels.get(action, action.title()), commands.Choose(action), owner=owner
        )
        for action in actions
    }


def digit_offers(typed: str, then: Callable[[str], Screen]) -> Offers:
    """`then` gives the screen that shows the longer number."""
    return {
        digit: Offer("", go=then(str(int((typed + digit)[:MAX_DIGITS]))), repeats=True)
        for digit in DIGITS
    }


def card_of(digit: str) -> CardName:
    """1 is an ace, and 0 any ten."""
    return name_of(int(digit) or 10)


def card_offers() -> Offers:
    labels = {"1": "Ace", "0": "Ten"}
    return {
        digit: Offer(labels.get(digit, ""), commands.Card(card_of(digit)), repeats=True)
        for digit in DIGITS
    }


def on_digits(number: str) -> str:
    width = 4 + ("." in number)
    return number.rjust(width) if len(number) <= width else "----"


def plain(name: str, most: int) -> str:
    """A name as the LCD can show it: Zoë is Zoe. Its $ would be taken for the currency sign."""
    return anyascii(name).translate(str.maketrans("$\\~", "S/-")).strip(" :")[:most].rstrip() or "?"


def short_name(ctx: FaceContext, name: str, most: int = MAX_NAME) -> str:
    """A name that is cut short still differs from the others: Grandma is Gma beside Grandpa."""
    whole, cut = plain(name, MAX_NAME), plain(name, most)
    others = [plain(each.name, MAX_NAME) for each in ctx.status.players if each.name != name]
    alike = [other for other in others if other[:most].rstrip() == cut]
    if not alike or whole == cut:
        return cut
    differs_at = min(len(whole) - 1, max(_shared_letters(whole, other) for other in alike))
    return (whole[0] + whole[differs_at:].replace(" ", ""))[:most]


def _shared_letters(one: str, other: str) -> int:
    return next((at for at, letter in enumerate(one) if other[at : at + 1] != letter), len(one))


def faces(cards: Iterable[CardName]) -> str:
    return "".join(card[0] for card in cards)


def suited(cards: Iterable[CardName]) -> str:
    return "".join(card[0] + SUITS.get(card[1:], "") for card in cards)


def total_words(hand: ShownHand) -> tuple[str, ...]:
    """Ways to write a total, the longest first."""
    points = str(hand.total)
    return (f"soft {points}", f"s{points}") if _called_soft(hand) else (points,)


def total_digits(hand: ShownHand) -> str:
    return f"{hand.total:2}" + "." * _called_soft(hand)


def _called_soft(hand: ShownHand) -> bool:
    return hand.soft and hand.total < 21


def cards_row(ctx: FaceContext, label: str, cards: Sequence[CardName], tails: Sequence[str]) -> str:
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


def signed(number: float, places: int | None = None) -> str:
    """A count with its sign: "+2", "-0.5", or "+2.3" to so many places. Never "-0"."""
    if places is None:
        return f"{round(number, 2) + 0:+g}" if round(number, 2) else "+0"
    return f"{round(number, places) + 0.0:+.{places}f}"


def has_a_sign(asked: str) -> bool:
    return asked.endswith(("count", "tag"))


def written(asked: str, answer: float | str | None) -> str:
    """The answer to a question: a count has its sign, and a bet its currency."""
    number = float(answer or 0)
    if has_a_sign(asked) and number:
        return signed(number)
    return f"${number:g}" if asked == "bet" else f"{number + 0:g}"


def percent(fraction: float, places: int = 1) -> str:
    return signed(100 * fraction, places) + "%"


def money(amount: float | None, *, signed: bool = False) -> str:
    """The status gives dollars."""
    return dollars(round((amount or 0) * DOLLAR), signed=signed)


def share_of_bet(mistake: ShownAnswer) -> str:
    cost = mistake.cost_in_bets or 0
    return "<0.1%" if cost < 0.0005 else f"{cost:.1%}" if cost < 0.0995 else f"{cost:.0%}"


def price(mistake: ShownAnswer) -> str:
    return "<$0.01" if mistake.cost_in_bets and not mistake.cost else money(mistake.cost)


def exact_difference(ctx: FaceContext, advice: Action, values: dict[Action, float]) -> list[str]:
    """A row for when the exact play is not the advised one: what it is, and what it gains."""
    gain = max(values.values()) - values[advice] if values else 0
    if gain < 1e-9:
        return []
    best, gained = best_of(values).upper(), percent(gain, 2 if gain < 0.01 else 1)
    return [ctx.row((f"Exact {best}", gained), (f"Exact {best[:3]}", gained), (best[:6], gained))]


def index_rule(ctx: FaceContext, rule: str) -> str:
    """From "Stand if TC>=+0"."""
    play, _, condition = rule.partition(" if ")
    return ctx.row(rule, f"{play} {condition}", f"{play[:4]} {condition}")


def right_play(ctx: FaceContext, mistake: ShownAnswer) -> str:
    assert mistake.standard and isinstance(mistake.right, Action)
    by, play = STANDARDS[mistake.standard], play_word(mistake.close_call or mistake.right)
    return ctx.row(f"{by} says {play}", f"{by}: {play}")


def flow(
    ctx: FaceContext, words: Iterable[str], tail: str, last_tail: str = "", rows: int = 0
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


def question(ctx: FaceContext, text: str, detail: str = "") -> View:
    legend = ctx.legend(ok="yes", back="no")
    return View((text, detail, "", legend) if ctx.tall else (text, legend), prompt=legend)
