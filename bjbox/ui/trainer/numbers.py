"""Asking for a number: typing it, and showing the right one."""

from typing import ClassVar

from msgspec.structs import replace

from bjbox.game.commands import Answer, Next, Quit, Replay
from bjbox.game.grades import ShownAnswer
from bjbox.game.status import ShownQuestion
from bjbox.ui.context import FaceContext
from bjbox.ui.screen import Offer, Offers, Screen, View
from bjbox.ui.widgets import digit_offers, on_digits, signed, written


class Quiz(Screen, frozen=True):
    """Asks the status's question. A wrong answer's correction waits to be read."""

    leaving: ClassVar[str] = "quit"

    typed: str = ""

    def offers(self, ctx: FaceContext) -> Offers:
        question, leave = ctx.status.question, Offer(self.leaving.title(), Quit())
        if question is None:
            return {"back": leave}
        if ctx.status.correction:
            return {"ok": Offer("Next", Next()), "back": leave, "more": Offer(None, Next())}
        minus, half = "-" * self.typed.startswith("-"), ".5" * self.typed.endswith(".5")
        whole = self.typed.removeprefix("-").removesuffix(".5")
        offers = {} if half else digit_offers(whole, lambda more: replace(self, typed=minus + more))
        if half:
            offers["5"] = Offer(None, go=self, repeats=True)  # People type the 5 of .5 by habit.
        answer = Answer(float(self.typed)) if whole else None
        offers["ok"] = Offer(
            "OK", answer, refusal=None if whole else "Type a number", owner=ctx.status.position
        )
        if question.asked.endswith("count"):
            offers["minus"] = Offer(
                "Minus", go=replace(self, typed="-" * (not minus) + whole + half)
            )
        if question.halves:
            typed = minus + (whole or "0") + ".5" * (not half)
            offers["half"] = Offer("Half", go=replace(self, typed=typed))
        # Last, so that on a number pad the minus gets the key that they both want.
        offers["back"] = Offer("Clear", go=replace(self, typed="")) if self.typed else leave
        return offers

    def draw(self, ctx: FaceContext) -> View:
        question, correction = ctx.status.question, ctx.status.correction
        if question is None:
            return View(("Thinking...", ctx.legend(back=self.leaving)))
        return (
            self._corrected(ctx, question, correction)
            if correction
            else self._asking(ctx, question)
        )

    def refusal(self, ctx: FaceContext) -> str:
        ok = ctx.key("ok")
        if ctx.status.correction:
            return f"{ok} to go on"
        return ctx.legend(ok="ok", back="clear") if self.typed else f"Type, then {ok}"

    def _asking(self, ctx: FaceContext, question: ShownQuestion) -> View:
        ok, back = ctx.legend(ok="ok"), ctx.legend(back="clear" if self.typed else self.leaving)
        tips = [ctx.legend(minus="minus")] if question.asked.endswith("count") else []
        tips += [ctx.legend(half="half")] if question.halves else []
        given, is_bet = _given(ctx, question), question.asked == "bet"
        notes = [
            question.standard,
            *([f"Unit ${question.unit}"] if question.unit and "$" not in given else []),
            *([ctx.legend(more="see again")] if ctx.status.allows(Replay()) else []),
        ]
        asked = "Next bet?" if is_bet else f"{question.asked.capitalize()}?"
        entry, digits = f"{'$' * is_bet}{self.typed}_", on_digits(self.typed)
        ramp = _ramp_rows(ctx, question)
        if ctx.tall:
            above = (given, ctx.row(f"{asked} {entry}", entry)) if given else (asked, entry)
            how = ctx.tip(*(ctx.row((note, back), note) for note in notes), *ramp)
            keys = ctx.row(" ".join([*(tips or ["0-9,"]), ok]), f"{ctx.tip(*tips or [''])} {ok}")
            return View((*above, how, keys), digits=digits)
        if given:
            entry = ("Bet " if is_bet else "TC? ") + entry
        first = [*(f"{tip} {ok}" for tip in tips[:1]), f"0-9, {ok}"]
        corners = ctx.tip(first, *([tip] for tip in (*tips, *notes, back)))
        # A long legend, such as a held key's, takes the whole row until something is typed.
        alone = [] if self.typed else [("", corners[-1])]
        row = ctx.row(*((entry, corner) for corner in corners), *alone, (entry, ok), entry)
        top = given or asked
        return View(
            (ctx.tip(*(row for step in ramp for row in (top, step))) if ramp else top, row),
            digits=digits,
        )

    def _corrected(self, ctx: FaceContext, question: ShownQuestion, mistake: ShownAnswer) -> View:
        keys = ctx.legend(ok="next", back=self.leaving)
        top = verdict(ctx, mistake)
        working = _working(ctx, mistake.working)
        if ctx.tall:
            rows: tuple[str, ...] = (
                top,
                working,
                ctx.tip(question.standard, *_ramp_rows(ctx, question)),
                keys,
            )
        else:
            rows = (top, ctx.tip(keys, working if mistake.working else question.standard))
        return View(rows, ("lose",), prompt=keys)


def right_answer(ctx: FaceContext, answer: ShownAnswer) -> View:
    return View((verdict(ctx, answer), _working(ctx, answer.working)), ("win",), headline="RIGHT")


def verdict(ctx: FaceContext, graded: ShownAnswer) -> str:
    said, answer = written(graded.asked, graded.given), written(graded.asked, graded.right)
    if not graded.correct:
        return ctx.row(f"It is {answer}, not {said}", f"No, it is {answer}", f"No: {answer}")
    return (
        f"Right: {answer}"
        if graded.given == graded.right
        else ctx.row(f"Close enough: {answer}", f"Close: {answer}")
    )


def _working(ctx: FaceContext, working: str) -> str:
    return ctx.row(working, working.replace(" = ", "="), working.replace(" ", "")[: ctx.columns])


def _given(ctx: FaceContext, question: ShownQuestion) -> str:
    if question.true_count is not None:
        true = f"TC{signed(question.true_count)}"
        if question.unit is None:
            return true
        return ctx.row((true, f"Unit ${question.unit}"), (true, f"${question.unit}"))
    if question.running_count is None:
        return ""
    running, left = f"RC{signed(question.running_count)}", question.decks_left or 0
    decks = f"{left:g} deck{'s' * (left != 1)}"
    return ctx.row((running, f"{decks} left"), (running, decks), (running, f"{left:g}d"))


def _ramp_rows(ctx: FaceContext, question: ShownQuestion) -> list[str]:
    """One step to a row, such as "TC+3: 4 units"."""
    steps = (step.rpartition(": ") for step in question.ramp)
    return [_ramp_row(ctx, counts, bet) for counts, _, bet in steps]


def _ramp_row(ctx: FaceContext, counts: str, bet: str) -> str:
    in_full = {"0": "sit out", "$0": "sit out", "1": "1 unit"}.get(bet)
    in_full = in_full or (bet if "$" in bet else f"{bet} units")
    return ctx.row(f"{counts}: {in_full}", f"{counts} {in_full}", f"{counts}: {bet}")
