"""How a flash card looks: the question, a right answer and a wrong one."""

import textwrap

from bjbox.blackjack import Action
from bjbox.blackjack.cards import total_of
from bjbox.blackjack.hand import INSURANCE
from bjbox.game.commands import Next, Quit
from bjbox.game.state.drills import Flash, FlashCard
from bjbox.game.state.game import Game
from bjbox.game.status import ShownDrill
from bjbox.record.entries import Decision
from bjbox.record.pile import SLOW_SECONDS
from bjbox.ui.context import FaceContext
from bjbox.ui.screen import Offer, Offers, Scene, Screen, View
from bjbox.ui.widgets import (
    PLAYS,
    choices,
    faces,
    index_rule,
    play_legend,
    play_word,
    right_play,
    suited,
    total_digits,
    total_words,
)

RIGHT_SECONDS = 0.6


class FlashCards(Screen, frozen=True):
    def offers(self, ctx: FaceContext) -> Offers:
        drill, leave = _drill(ctx), Offer("Quit", Quit())
        if drill.missed:
            return {"ok": Offer("Next", Next()), "back": leave, "more": Offer(None, Next())}
        if drill.card.insurance:
            return choices(ctx, INSURANCE, ctx.game.position) | {"more": leave}
        return choices(ctx, PLAYS, ctx.game.position) | {"back": leave}

    def draw(self, ctx: FaceContext) -> View:
        drill, shown = _drill(ctx), _shown(ctx)
        insuring = drill.card.insurance and not drill.missed
        leave = ctx.legend(more="quit") if insuring else ctx.legend(back="quit")
        if shown.stage == "thinking":
            return View(("Thinking...", leave))
        return (
            _correction(ctx, drill.card, drill.missed)
            if drill.missed
            else _card(ctx, drill.card, leave)
        )

    def refusal(self, ctx: FaceContext) -> str:
        if _drill(ctx).missed:
            return f"{ctx.key('ok')} for the next"
        return "Yes or no?" if _drill(ctx).card.insurance else "Hit or stand?"


def right(ctx: FaceContext, decision: Decision, before: Game) -> Scene:
    slow, took = (
        decision.seconds > SLOW_SECONDS,
        f"{decision.seconds:.1f}s" * bool(decision.seconds),
    )
    top = ctx.row(("Right, but slow" if slow else "Right!", took), "Right, but slow")
    if ctx.tall:
        rows: tuple[str, ...] = (top, "It will come back" if slow else "", _score(ctx))
    else:
        rows = (top, "It comes back" if slow else _score(ctx))
    return Scene(View(rows, ("win",), headline="RIGHT"), RIGHT_SECONDS * (1 + slow), "win", before)


def _drill(ctx: FaceContext) -> Flash:
    assert isinstance(ctx.game.drill, Flash)
    return ctx.game.drill


def _shown(ctx: FaceContext) -> ShownDrill:
    assert ctx.status.drill
    return ctx.status.drill


def _card(ctx: FaceContext, card: FlashCard, leave: str) -> View:
    shown, legal = _shown(ctx), [each.action for each in ctx.status.legal]
    if card.insurance:
        keys = ctx.legend(ok="yes", back="no")
        tips = [ctx.row(f"Insure? {keys}", keys)]
    else:
        legends = (play_legend(ctx, play) for play in PLAYS if play in legal)
        tips = textwrap.wrap(" ".join(legends), ctx.columns)
    standard = ctx.row(("By index" if shown.name == "index" else "By chart", leave))
    if ctx.tall:
        third = f"{shown.decks_left:g} decks left" if shown.decks_left else _score(ctx)
        rows: tuple[str, ...] = (_hand(ctx, card), ctx.tip(*tips), third, standard)
    else:
        rows = (_insure(ctx) if card.insurance else _hand(ctx, card), ctx.tip(*tips, standard))
    return View(rows, ("player",), _totals(card), tips[0])


def _correction(ctx: FaceContext, card: FlashCard, decision: Decision) -> View:
    play, hand = right_play(ctx, decision.standard, decision.right), _hand(ctx, card)
    working = ctx.status.correction.working if ctx.status.correction else ""
    rule, cost = working and index_rule(ctx, working), _share(decision.cost)
    in_full = ctx.row(f"Cost {cost} of the bet", f"Cost {cost} of bet", f"Cost {cost}")
    in_full, keys = in_full if decision.cost else "A close call", ctx.legend(ok="next", back="quit")
    if ctx.tall:
        chosen = f"You said {play_word(decision.chosen)}"
        rows: tuple[str, ...] = (hand, play, in_full, ctx.tip(keys, rule or chosen))
    else:
        brief = ctx.row(*((f"Cost {cost}", ctx.legend(ok=word)) for word in ("next", "ok")))
        rows = (ctx.tip(play, rule or play, hand), ctx.tip(brief, in_full, keys))
    headline = "NO" if decision.right is Action.DECLINE else decision.right.upper()
    return View(rows, ("lose",), _totals(card), keys, headline)


def _score(ctx: FaceContext) -> str:
    shown = _shown(ctx)
    score = "{}/{}".format(*shown.progress or (0, 0))
    to_learn = f"{shown.to_learn} to learn" if shown.to_learn else ""
    return ctx.row((f"Score {score}", to_learn), (score, to_learn), score)


def _hand(ctx: FaceContext, card: FlashCard) -> str:
    cards, upcard = card.cards, card.upcard
    totals = total_words(total_of(cards))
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


def _totals(card: FlashCard) -> str:
    return total_digits(total_of(card.cards)) + total_digits(total_of((card.upcard,)))


def _share(cost: float) -> str:
    if 0 < cost < 0.0005:
        return "<0.1%"
    return f"{cost:.1%}" if 0 < cost < 0.0995 else f"{cost:.0%}"
