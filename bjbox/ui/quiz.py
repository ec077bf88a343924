"""Asking for a number: typing it, and showing the right one."""

from typing import ClassVar

from msgspec.structs import replace

from bjbox.frame import BAR
from bjbox.game.commands import Answer, Next, Quit, Replay
from bjbox.game.grades import ShownAnswer
from bjbox.game.status import ShownQuestion
from bjbox.plurals import plural
from bjbox.ui.context import FaceContext
from bjbox.ui.screen import Offer, Offers, Screen, View
from bjbox.ui.widgets import digit_offers, has_a_sign, money, on_digits, signed, suited, written

BESIDE_THE_ENTRY = {"bet": "Bet ", "true count": "TC? ", "tag": "Tag? ", "decks left": "Left?"}
"""The question in brief, where the top row is taken by what it is to be worked out from."""


class Quiz(Screen, frozen=True):
    """Asks the status's question. A wrong answer's correction waits to be read."""

    leaving: ClassVar[str] = "quit"

    typed: str = ""

    def leave(self) -> Offer:
        return Offer(self.leaving.title(), Quit())

    def offers(self, ctx: FaceContext) -> Offers:
        question, leave = ctx.status.question, self.leave()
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
        if has_a_sign(question.asked):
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
        if correction:
            return self._corrected(ctx, question, correction)
        tray = ctx.status.drill.tray if ctx.status.drill and _is_of_a_tray(ctx) else None
        return replace(self._asking(ctx, question), tray=tray)

    def refusal(self, ctx: FaceContext) -> str:
        ok = ctx.key("ok")
        if ctx.status.correction:
            return f"{ok} to go on"
        return ctx.legend(ok="ok", back="clear") if self.typed else f"Type, then {ok}"

    def _asking(self, ctx: FaceContext, question: ShownQuestion) -> View:
        ok, back = ctx.legend(ok="ok"), ctx.legend(back="clear" if self.typed else self.leaving)
        tips = [ctx.legend(minus="minus")] if has_a_sign(question.asked) else []
        tips += [ctx.legend(half="half")] if question.halves else []
        given, is_bet = _given(ctx, question), question.asked == "bet"
        rules = ctx.status.rules if _is_of_a_tray(ctx) else None
        notes = [
            *([f"Full={plural(rules.decks, 'deck')}"] if rules else []),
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
            entry = BESIDE_THE_ENTRY[question.asked] + entry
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
        top, working = verdict(ctx, mistake), _working(ctx, mistake.working)
        note = working if mistake.working else question.standard
        if ctx.status.drill and ctx.status.drill.counts:
            working = note = ctx.legend(more="see cards")
        if ctx.tall:
            rows: tuple[str, ...] = (
                top,
                working,
                ctx.tip(question.standard, *_ramp_rows(ctx, question)),
                keys,
            )
        else:
            rows = (top, ctx.tip(keys, note))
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


def bet_on(hands: int, each: float | str | None) -> str:
    return "2x" * (hands > 1) + money(float(each)) if each else "sit out"


def _working(ctx: FaceContext, working: str) -> str:
    return ctx.row(working, working.replace(" = ", "="), working.replace(" ", "")[: ctx.columns])


def tray_row(ctx: FaceContext) -> str:
    """The discard tray on its side. It fills from the left, and a full row is the whole shoe."""
    assert ctx.status.drill and ctx.status.drill.tray
    tray, (full, half, empty) = ctx.status.drill.tray, BAR
    halves = round(2 * ctx.columns * tray.cards / (52 * tray.decks))
    return (full * (halves // 2) + half * (halves % 2)).ljust(ctx.columns, empty)


def _is_of_a_tray(ctx: FaceContext) -> bool:
    return ctx.status.drill is not None and ctx.status.drill.name == "decks"


def _given(ctx: FaceContext, question: ShownQuestion) -> str:
    if _is_of_a_tray(ctx):
        return tray_row(ctx)
    if question.asked == "tag" and ctx.status.drill:
        return suited(ctx.status.drill.cards).center(ctx.columns)
    if question.true_count is not None:
        true = f"TC{signed(question.true_count)}"
        if question.unit is None:
            return true
        return ctx.row((true, f"Unit ${question.unit}"), (true, f"${question.unit}"))
    if question.running_count is None:
        return ""
    running, left = f"RC{signed(question.running_count)}", question.decks_left or 0
    decks = plural(left, "deck")
    return ctx.row((running, f"{decks} left"), (running, decks), (running, f"{left:g}d"))


def _ramp_rows(ctx: FaceContext, question: ShownQuestion) -> list[str]:
    """One step to a row, such as "TC+3: 4 units"."""
    steps = (step.rpartition(": ") for step in question.ramp)
    return [_ramp_row(ctx, counts, bet) for counts, _, bet in steps]


def _ramp_row(ctx: FaceContext, counts: str, bet: str) -> str:
    in_full = {"0": "sit out", "$0": "sit out", "1": "1 unit"}.get(bet)
    in_full = in_full or (bet if "$" in bet else f"{bet} units")
    return ctx.row(f"{counts}: {in_full}", f"{counts} {in_full}", f"{counts}: {bet}")
