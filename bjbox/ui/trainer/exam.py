"""The test. Its table looks as Play's does, with a discard tray in place of the help."""

import textwrap
from typing import ClassVar

from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.game.commands import Bet, Quit, Start
from bjbox.game.progress import ShownReport, Slip
from bjbox.game.status import ShownDrill, ShownPlayer
from bjbox.plurals import plural
from bjbox.ui import dealing
from bjbox.ui.context import FaceContext
from bjbox.ui.picker import Pages, YesOrNo
from bjbox.ui.play import endings
from bjbox.ui.play.standings import Hands
from bjbox.ui.play.turns import Turn
from bjbox.ui.quiz import Quiz, bet_on, tray_row
from bjbox.ui.screen import Offer, Offers, Screen, View
from bjbox.ui.trainer.counting import starts_at
from bjbox.ui.widgets import (
    DIGITS,
    PLAYS,
    digit_offers,
    faces,
    money,
    on_digits,
    play_legend,
    question,
    short_word,
    signed,
    written,
)

LEFT_OUT = ("standings_in_round",)
"""Of the roles in Play's turn."""


def home(ctx: FaceContext) -> Screen:
    if _drill(ctx).report:
        return ExamReport()
    if ctx.status.hand_in_turn:
        return ExamTurn()
    return ExamBet() if ctx.status.betting else ExamResult()


class ExamTurn(Screen, frozen=True):
    tray: bool = False
    """The tray is on show in place of the cards, until the next key."""

    def offers(self, ctx: FaceContext) -> Offers:
        offers = {role: it for role, it in Turn().offers(ctx).items() if role not in LEFT_OUT}
        look = Offer("Cards" if self.tray else "Tray", go=ExamTurn(not self.tray))
        return offers | {"hint": look, "reset": Offer("End test", go=EndExam())}

    def draw(self, ctx: FaceContext) -> View:
        hand, tray = dealing.in_turn(ctx), _drill(ctx).tray
        if self.tray:
            return View((tray_row(ctx), ctx.legend(hint="cards")), ("player",), tray=tray)
        if Action.INSURE in ctx.status.actions:
            return Turn().draw(ctx)
        tips = [play_legend(ctx, action) for action in PLAYS if action in ctx.status.actions]
        tips += [ctx.legend(hands="table"), ctx.legend(hint="tray")]
        rows = [dealing.hand_row(ctx, hand), dealing.dealer_row(ctx, ctx.tip(*tips))]
        if ctx.tall:
            keys = ctx.tip(*textwrap.wrap(" ".join(tips), ctx.columns))
            rows[1:] = dealing.dealer_row(ctx), tray_row(ctx), keys
        prompt = ctx.row("  ".join(tips[:2]), " ".join(tips[:2]))
        return View(tuple(rows), ("player",), dealing.totals(ctx, hand), prompt)

    def refusal(self, ctx: FaceContext) -> str:
        return Turn().refusal(ctx)


class ExamResult(Screen, frozen=True):
    def offers(self, ctx: FaceContext) -> Offers:
        offers: Offers = {"ok": Offer("Count", go=ExamCount())}
        if not ctx.status.question:
            offers = {digit: Offer("Bet", go=ExamBet(digit), repeats=True) for digit in DIGITS}
            offers["ok"] = Offer("Next", go=ExamBet())
        end = Offer("End test", go=EndExam())
        return offers | {"cards": Offer("Cards", open=Hands()), "back": end, "reset": end}

    def draw(self, ctx: FaceContext) -> View:
        onward = ctx.legend(ok="count" if ctx.status.question else "bet")
        keys = [onward, onward, ctx.legend(cards="cards"), ctx.legend(back="end")]
        # Play's result gives the bank of whoever is seated, and here those are the test's chips.
        real, ctx.status = ctx.status, replace(ctx.status, players=_drill(ctx).seats)
        view = endings.result(ctx, keys)
        ctx.status = real
        return replace(view, prompt=ctx.row((onward, keys[2]), onward))

    def refusal(self, ctx: FaceContext) -> str:
        return "Count comes 1st" if ctx.status.question else "Round is over"


class ExamCount(Quiz, frozen=True):
    leaving: ClassVar[str] = "back"

    def leave(self) -> Offer:
        return Offer("Back")


class ExamBet(Screen, frozen=True):
    """What has not been changed here is None, and stays as in the last bet."""

    typed: str | None = None
    hands: int | None = None

    def offers(self, ctx: FaceContext) -> Offers:
        typed, hands = self._bet(ctx)
        bet = Bet(ctx.status.student, int(typed or 0), 2 if hands > 1 else 1)
        end = Offer("End test", go=EndExam())
        return {
            **digit_offers(self.typed or "", lambda typed: replace(self, typed=typed)),
            "ok": Offer("Deal", bet, refusal=None if typed else "Type your bet"),
            "back": Offer("Clear", go=replace(self, typed="")) if typed else end,
            "two_hands": Offer(plural(3 - hands, "hand"), go=replace(self, hands=3 - hands)),
            "reset": end,
        }

    def draw(self, ctx: FaceContext) -> View:
        (typed, hands), drill = self._bet(ctx), _drill(ctx)
        bet = "Sit out" if typed == "0" else f"Bet={'2x' * (hands > 1)}${typed or '_'}"
        deal, back = ctx.legend(ok="deal"), ctx.legend(back="clear" if typed else "end")
        others = [ctx.legend(two_hands="1 hand" if hands > 1 else "2 hands"), "0=sit out", back]
        shoe = "Shoe {} of {}".format(*drill.progress or ())
        # After a shuffle the tray says nothing, and the player must start the count again.
        is_new = drill.tray and not drill.tray.cards
        top = (
            ctx.tip(ctx.row(f"New {shoe.lower()}", shoe), starts_at(ctx))
            if is_new
            else tray_row(ctx)
        )
        corner = deal if ctx.tall else ctx.tip(deal, deal, *others)
        rows = (top, ctx.row((bet, corner), bet if corner == deal or self.typed else ("", corner)))
        more = ("" if is_new else shoe, ctx.tip(*others)) if ctx.tall else ()
        prompt = ctx.row((bet, deal), bet)
        return View((*rows, *more), digits=on_digits(typed), prompt=prompt, tray=drill.tray)

    def refusal(self, ctx: FaceContext) -> str:
        return f"Type, then {ctx.key('ok')}"

    def _bet(self, ctx: FaceContext) -> tuple[str, int]:
        student = _student(ctx)
        last = "" if student.bet is None else f"{student.bet:.0f}"
        return last if self.typed is None else self.typed, self.hands or student.hands


class EndExam(YesOrNo, frozen=True):
    def agreed(self, ctx: FaceContext) -> Offer:
        return Offer("Yes", Quit())

    def draw(self, ctx: FaceContext) -> View:
        return question(ctx, "End the test?", "It will not pass")


class ExamReport(Pages, frozen=True):
    """The verdict, the money, and then a page for each error."""

    def offers(self, ctx: FaceContext) -> Offers:
        again = Offer("Again", Start("test"))
        return super().offers(ctx) | {"back": Offer("Done", Quit()), "reset": again}

    def lines(self, ctx: FaceContext) -> list[str]:
        report = _drill(ctx).report
        assert report
        pages = [*_summary(ctx, report), *(_error(ctx, slip) for slip in report.errors)]
        if ctx.tall:
            return [line for page in pages for line in page]
        return [line for top, *rest in pages for line in (top, *rest[:1], *_second(top, rest))]


def _second(top: str, rest: list[str]) -> list[str]:
    """On two rows, a third line takes another page, under the same heading."""
    return [top, rest[1]] if rest[1] else []


def _summary(ctx: FaceContext, report: ShownReport) -> list[list[str]]:
    verdict = "PASSED" if report.passed else "Not passed" if report.finished else "Not finished"
    errors = plural(len(report.errors), "error")
    marks = ctx.row(f"{errors} in {report.asked}", errors)
    win = "..." if report.win_per_100 is None else money(report.win_per_100, signed=True)
    cost = money(-report.cost_per_100)
    return [
        [verdict, marks, f"{report.seconds:g}s an answer"],
        [
            "In 100 rounds:",
            ctx.row(("Perfect play", win), ("Perfect", win), win),
            ctx.row(("Your errors", cost), ("Errors", cost), cost),
        ],
    ]


def _error(ctx: FaceContext, slip: Slip) -> list[str]:
    if isinstance(slip.given, Action) and isinstance(slip.right, Action):
        hand = f"{faces(slip.cards)[:6]} v {faces([slip.upcard or ''])}"
        asked = "Insure?" if slip.asked == "insurance" else hand
        given, right = short_word(slip.given), short_word(slip.right).upper()
    elif slip.kind == "bet":
        asked = "Bet"
        given, right = bet_on(slip.given_hands, slip.given), bet_on(slip.right_hands, slip.right)
    else:
        asked, given, right = (
            "Count",
            written(slip.asked, slip.given),
            written(slip.asked, slip.right),
        )
    top = ctx.row((asked, f"Round {slip.round}" if slip.kind == "count" else slip.count), asked)
    said = ctx.row(f"{right}, not {given}", f"{right} not {given}", f"It is {right}")
    running, cost = f"RC{signed(slip.running_count)}", f"Cost {money(slip.cost)}"
    if slip.index:
        index = slip.index.replace(" if ", " ")
        said = ctx.tip(said, ctx.row(slip.index, index, index.rpartition(" ")[2]))
    return [top, said, "" if slip.kind == "count" else ctx.row((cost, running), cost)]


def _drill(ctx: FaceContext) -> ShownDrill:
    assert ctx.status.drill
    return ctx.status.drill


def _student(ctx: FaceContext) -> ShownPlayer:
    return next(each for each in _drill(ctx).seats if each.player)
