"""How a flash card looks: the question, a right answer and a wrong one."""

import textwrap

from msgspec import Struct

from bjbox.blackjack.cards import total_of
from bjbox.record.entries import Decision
from bjbox.ui.context import Context
from bjbox.ui.screen import View
from bjbox.ui.trainer.correction import play_word, right_play
from bjbox.ui.trainer.hands import Deal
from bjbox.ui.widgets import (
    BUTTON_KEYS,
    KEY_FOR,
    PLAY_TIPS,
    YES_OR_NO,
    faces,
    suited,
    total_digits,
    total_words,
)


class Face(Struct, frozen=True):
    deal: Deal
    standard: str
    count: str = ""
    decks_left: str = ""
    """Only beside a running count, which means little without it."""


def card(ctx: Context, face: Face, score: str) -> View:
    deal = face.deal
    if deal.insurance:
        keys = {"A": "Insure", "C": "No", "#": "Quit"}
        tips = [ctx.row(f"Insure? {YES_OR_NO}", YES_OR_NO)]
        leave = "#=quit"
    else:
        legal = [play for play in PLAY_TIPS if play in deal.round(ctx.settings.rules).legal]
        keys = {KEY_FOR[play]: play.title() for play in legal} | {"C": "Quit"}
        keys |= {key: play.title() for key, play in BUTTON_KEYS.items()}
        tips = textwrap.wrap(" ".join(PLAY_TIPS[play] for play in legal), ctx.columns)
        leave = "C=quit"
    standard = ctx.row((face.standard, leave))
    if ctx.tall:
        left = [f"{face.decks_left} decks left"] if face.decks_left else []
        rows: tuple[str, ...] = (_hand(ctx, face), ctx.tip(*tips), *(left or [score]), standard)
    else:
        top = _insure(ctx, face) if deal.insurance else _hand(ctx, face)
        rows = (top, ctx.tip(*tips, standard))
    return View(rows, keys, ("player",), _totals(deal), tips[0])


def right(ctx: Context, decision: Decision, score: str, *, slow: bool) -> View:
    took = f"{decision.seconds:.1f}s" if decision.seconds else ""
    top = ctx.row(("Right, but slow" if slow else "Right!", took), "Right, but slow")
    if not ctx.tall:
        return View((top, "It comes back" if slow else score), leds=("win",))
    return View((top, "It will come back" if slow else "", score), leds=("win",))


def correction(ctx: Context, face: Face, decision: Decision, rule: str | None) -> View:
    play, hand = right_play(ctx, decision), _hand(ctx, face)
    cost = _share(decision.cost)
    in_full = ctx.row(f"Cost {cost} of the bet", f"Cost {cost} of bet", f"Cost {cost}")
    in_full, keys = in_full if decision.cost else "A close call", "A=next  C=quit"
    if ctx.tall:
        chosen = f"You said {play_word(decision.chosen)}"
        rows: tuple[str, ...] = (hand, play, in_full, ctx.tip(keys, rule or chosen))
    else:
        brief = ctx.row((f"Cost {cost}", "A=next"), (f"Cost {cost}", "A=ok"))
        rows = (ctx.tip(play, rule or play, hand), ctx.tip(brief, in_full, keys))
    return View(rows, {"A": "Next", "C": "Quit"}, ("lose",), _totals(face.deal), keys)


def _hand(ctx: Context, face: Face) -> str:
    cards, upcard = face.deal.cards, face.deal.upcard
    totals = total_words(total_of(cards))
    hands = [f"{suited(cards)} {total} v {suited([upcard])}" for total in totals]
    hands += [f"{suited(cards)} v {suited([upcard])}"]
    for bare in (",".join(faces(cards)), totals[-1]):
        hands += [f"{bare} v {upcard[0]}", f"{bare}v{upcard[0]}"]
    counts = [face.count] if ctx.tall else _counts(face)
    return ctx.row(*((hand, count) for count in counts for hand in hands))


def _insure(ctx: Context, face: Face) -> str:
    words = ("Insurance?", "Insure?", "Ins?")
    return ctx.row(*((word, count) for count in _counts(face) for word in words))


def _counts(face: Face) -> list[str]:
    return [f"{face.count} {face.decks_left}d", face.count] if face.decks_left else [face.count]


def _totals(deal: Deal) -> str:
    return total_digits(total_of(deal.cards)) + total_digits(total_of((deal.upcard,)))


def _share(cost: float) -> str:
    if 0 < cost < 0.0005:
        return "<0.1%"
    return f"{cost:.1%}" if 0 < cost < 0.0995 else f"{cost:.0%}"
