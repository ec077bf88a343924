"""The two drills that are done with real cards."""

from typing import ClassVar

from bjbox.frame import Led
from bjbox.game.commands import NewShoe, Next, Quit, Undo
from bjbox.game.status import LONGEST_SECONDS, ShownDrill
from bjbox.ui.advisor.rows import card_keys, echo, undo
from bjbox.ui.context import FaceContext
from bjbox.ui.picker import YesOrNo
from bjbox.ui.quiz import Quiz, verdict
from bjbox.ui.screen import Offer, Offers, Screen, View
from bjbox.ui.trainer.counting import starts_at
from bjbox.ui.widgets import card_offers, faces, question

RANKS = "1=ace 0=10 J Q K"


class RealDeck(Screen, frozen=True):
    def offers(self, ctx: FaceContext) -> Offers:
        return {"ok": Offer("Start", Next()), "back": Offer("Quit", Quit())}

    def draw(self, ctx: FaceContext) -> View:
        start, keys = starts_at(ctx), ctx.legend(ok="start", back="quit")
        if ctx.tall:
            how = ctx.tip("count the rest.", "count the rest.", start)
            return View(("From one deck, put a", "few aside unseen and", how, keys), prompt=keys)
        steps = ("Take a real deck", "Put a few aside,", "face down, then", "count the rest.")
        return View((ctx.tip(*steps, start), keys), prompt=keys)

    def refusal(self, ctx: FaceContext) -> str:
        return f"{ctx.key('ok')} starts it"


class DeckClock(Screen, frozen=True):
    def offers(self, ctx: FaceContext) -> Offers:
        return {"ok": Offer("Done", Next()), "back": Offer("Cancel", Undo())}

    def draw(self, ctx: FaceContext) -> View:
        seconds, keys = int(_drill(ctx).seconds or 0), ctx.legend(ok="done", back="cancel")
        top = ctx.row(("Count now", f"{seconds}s{'+' * (seconds == LONGEST_SECONDS)}"))
        rows = (top, starts_at(ctx), "", keys) if ctx.tall else (top, keys)
        return View(rows, digits=f"{seconds:4}", prompt=keys)

    def refusal(self, ctx: FaceContext) -> str:
        return f"{ctx.key('ok')} when done"


class DeckCount(Quiz, frozen=True):
    pass


class DeckAside(Screen, frozen=True):
    def offers(self, ctx: FaceContext) -> Offers:
        if _drill(ctx).cards:
            return card_offers() | {"ok": Offer("Check", Next()), "back": Offer("Undo", Undo())}
        return card_offers() | {"back": Offer("Quit", Quit())}

    def draw(self, ctx: FaceContext) -> View:
        aside = faces(_drill(ctx).cards)
        done = ctx.legend(ok="check", back="undo") if aside else ctx.legend(back="quit")
        cards = ctx.row(f"Aside: {' '.join(aside)}_", f"Aside:{aside}")
        if ctx.tall:
            return View(("Enter cards aside", cards, RANKS, done))
        if aside:
            return View((cards, ctx.tip(done, RANKS)), prompt=done)
        return View(("The cards aside?", ctx.tip(RANKS, done)), prompt=RANKS)

    def refusal(self, ctx: FaceContext) -> str:
        return "Enter the cards"


class DeckResult(Screen, frozen=True):
    def offers(self, ctx: FaceContext) -> Offers:
        return {
            "ok": Offer("Again", Next()),
            "back": Offer("Quit", Quit()),
            "more": Offer(None, Next()),
        }

    def draw(self, ctx: FaceContext) -> View:
        guess, keys = _drill(ctx).result, ctx.legend(ok="again", back="quit")
        assert guess
        top, took = verdict(ctx, guess), f"{guess.seconds:.1f}s"
        if not guess.seconds:  # The box was restarted while the clock ran.
            rows: tuple[str, ...] = (top, ctx.tip("Not timed", keys))
        elif ctx.tall:
            rows = (top, f"It took {took}", f"By {ctx.status.count}", keys)
        else:
            brief = ctx.row((f"In {took}", ctx.legend(ok="again")), (took, ctx.key("ok")))
            rows = (top, ctx.tip(brief, brief, keys))
        led: Led = "win" if guess.correct else "lose"
        return View(rows, (led,), f"{min(guess.seconds, 999.9):5.1f}", keys)

    def refusal(self, ctx: FaceContext) -> str:
        return f"{ctx.key('ok')} to go again"


DECK_STAGES: dict[str, type[Screen]] = {
    "ready": RealDeck,
    "counting": DeckClock,
    "asking": DeckCount,
    "aside": DeckAside,
    "marked": DeckResult,
}


class TableCards(Screen, frozen=True):
    def offers(self, ctx: FaceContext) -> Offers:
        if not _drill(ctx).cards:
            return card_keys(ctx) | {"back": Offer("Quit", Quit())}
        # On a held key, since a friend who is used to the advisor must not end the shoe by habit.
        end = Offer("End shoe", go=EndShoe())
        keys: Offers = {"ok": Offer("Round over", Next()), "back": undo(ctx)}
        return card_keys(ctx) | keys | {"explain": end, "reset": end}

    def draw(self, ctx: FaceContext) -> View:
        cards = _drill(ctx).cards
        ranks = "5=lo 8=zero 0=hi" if ctx.settings.advisor.entry == "tags" else RANKS
        if not cards:
            start, leave = starts_at(ctx), ctx.legend(back="quit")
            if ctx.tall:
                rows = (
                    "A friend enters each",
                    "card, and you count.",
                    start,
                    ctx.tip(ranks, leave),
                )
                return View(rows, prompt=ranks)
            steps = ("A friend enters", "cards; you count", start)
            return View((ctx.tip(*steps), ctx.tip(ranks, ranks, leave)), prompt=ranks)
        seen, over = f"Seen {''.join(cards)}", ctx.legend(ok="round is over")
        end = ctx.key("explain")
        others = (ctx.legend(back="undo"), ctx.row(f"{end}=end or quit", f"{end}=end/quit"))
        below = (ranks, over, ctx.tip(*others)) if ctx.tall else (ctx.tip(over, ranks, *others),)
        return View((seen, *below), digits=echo(cards[-1]), prompt=over)

    def refusal(self, ctx: FaceContext) -> str:
        return "Just enter cards" if _drill(ctx).cards else "Enter a card 1st"


class EndShoe(YesOrNo, frozen=True):
    def agreed(self, ctx: FaceContext) -> Offer:
        return Offer("Yes", NewShoe())

    def draw(self, ctx: FaceContext) -> View:
        return question(ctx, "End this shoe?", "The count is wiped")


class TableQuiz(Quiz, frozen=True):
    leaving: ClassVar[str] = "skip"


def _drill(ctx: FaceContext) -> ShownDrill:
    assert ctx.status.drill
    return ctx.status.drill
