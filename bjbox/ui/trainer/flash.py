"""How a flash card looks: the question, a right answer and a wrong one."""

import textwrap

from bjbox.blackjack import Action
from bjbox.blackjack.hand import INSURANCE
from bjbox.game.commands import Next, Quit
from bjbox.game.grades import ShownAnswer
from bjbox.game.status import ShownDrill
from bjbox.ui import dealing
from bjbox.ui.context import FaceContext
from bjbox.ui.screen import Offer, Offers, Screen, View
from bjbox.ui.widgets import (
    PLAYS,
    choices,
    faces,
    index_rule,
    play_legend,
    play_word,
    right_play,
    share_of_bet,
    suited,
    total_words,
)


class FlashCards(Screen, frozen=True):
    def offers(self, ctx: FaceContext) -> Offers:
        leave = Offer("Quit", Quit())
        if ctx.status.correction:
            return {"ok": Offer("Next", Next()), "back": leave, "more": Offer(None, Next())}
        if _is_insuring(ctx):
            return choices(INSURANCE, ctx.status.position) | {"more": leave}
        return choices(PLAYS, ctx.status.position) | {"back": leave}

    def draw(self, ctx: FaceContext) -> View:
        leave = ctx.legend(more="quit") if _is_insuring(ctx) else ctx.legend(back="quit")
        if _shown(ctx).stage == "thinking":
            return View(("Thinking...", leave))
        mistake = ctx.status.correction
        return _correction(ctx, mistake) if mistake else _card(ctx, leave)

    def refusal(self, ctx: FaceContext) -> str:
        if ctx.status.correction:
            return f"{ctx.key('ok')} for the next"
        return "Yes or no?" if _is_insuring(ctx) else "Hit or stand?"


def right(ctx: FaceContext, answer: ShownAnswer) -> View:
    if answer.close_call:
        return View(("A close call", right_play(ctx, answer)), ("win",), headline="CLOSE")
    slow, took = answer.slow, f"{answer.seconds:.1f}s" * bool(answer.seconds)
    top = ctx.row(("Right, but slow" if slow else "Right!", took), "Right, but slow")
    if ctx.tall:
        rows: tuple[str, ...] = (top, "It will come back" if slow else "", _score(ctx))
    else:
        rows = (top, "It comes back" if slow else _score(ctx))
    return View(rows, ("win",), headline="RIGHT")


def _is_insuring(ctx: FaceContext) -> bool:
    return Action.INSURE in ctx.status.actions


def _shown(ctx: FaceContext) -> ShownDrill:
    assert ctx.status.drill
    return ctx.status.drill


def _card(ctx: FaceContext, leave: str) -> View:
    shown, legal = _shown(ctx), ctx.status.actions
    if _is_insuring(ctx):
        keys = ctx.legend(ok="yes", back="no")
        tips = [ctx.row(f"Insure? {keys}", keys)]
    else:
        legends = (play_legend(ctx, play) for play in PLAYS if play in legal)
        tips = textwrap.wrap(" ".join(legends), ctx.columns)
    standard = ctx.row(("By index" if shown.count else "By chart", leave))
    if ctx.tall:
        third = f"{shown.decks_left:g} decks left" if shown.decks_left else _score(ctx)
        rows: tuple[str, ...] = (_hand(ctx), ctx.tip(*tips), third, standard)
    else:
        rows = (_insure(ctx) if _is_insuring(ctx) else _hand(ctx), ctx.tip(*tips, standard))
    return View(rows, ("player",), dealing.totals(ctx, ctx.status.hands[0]), tips[0])


def _correction(ctx: FaceContext, mistake: ShownAnswer) -> View:
    assert isinstance(mistake.given, Action) and isinstance(mistake.right, Action)
    play, hand = right_play(ctx, mistake), _hand(ctx)
    rule, cost = (
        mistake.working and index_rule(ctx, mistake.working),
        share_of_bet(mistake),
    )
    in_full = ctx.row(f"Cost {cost} of the bet", f"Cost {cost} of bet", f"Cost {cost}")
    keys = ctx.legend(ok="next", back="quit")
    if ctx.tall:
        chosen = f"You said {play_word(mistake.given)}"
        rows: tuple[str, ...] = (hand, play, in_full, ctx.tip(keys, rule or chosen))
    else:
        brief = ctx.row(*((f"Cost {cost}", ctx.legend(ok=word)) for word in ("next", "ok")))
        rows = (ctx.tip(play, rule or play, hand), ctx.tip(brief, in_full, keys))
    headline = "NO" if mistake.right is Action.DECLINE else mistake.right.upper()
    return View(rows, ("lose",), dealing.totals(ctx, ctx.status.hands[0]), keys, headline)


def _score(ctx: FaceContext) -> str:
    shown = _shown(ctx)
    score = "{}/{}".format(*shown.progress or (0, 0))
    to_learn = f"{shown.to_learn} to learn" if shown.to_learn else ""
    return ctx.row((f"Score {score}", to_learn), (score, to_learn), score)


def _hand(ctx: FaceContext) -> str:
    cards, upcard = ctx.status.hands[0].cards, dealing.dealer(ctx).cards[0]
    totals = total_words(ctx.status.hands[0])
    hands = [f"{suited(cards)} {total} v {suited([upcard])}" for total in totals]
    hands += [f"{suited(cards)} v {suited([upcard])}"]
    for bare in (",".join(faces(cards)), totals[-1]):
        hands += [f"{bare} v {upcard[0]}", f"{bare}v{upcard[0]}"]
    counts = _counts(ctx)[-1:] if ctx.tall else _counts(ctx)
    return ctx.row(*((hand, count) for count in counts for hand in hands))


def _insure(ctx: FaceContext) -> str:
    words = ("Insurance?", "Insure?", "Ins?")
    return ctx.row(*((word, count) for count in _counts(ctx) for word in words))


def _counts(ctx: FaceContext) -> list[str]:
    """A running count means little without the decks left, if there is room for them."""
    shown = _shown(ctx)
    return (
        [f"{shown.count} {shown.decks_left:g}d", shown.count] if shown.decks_left else [shown.count]
    )
