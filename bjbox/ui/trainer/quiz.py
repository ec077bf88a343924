"""Asking for a number: typing it, marking it, and showing the right one."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Literal

from msgspec.structs import replace

from bjbox.errors import Refused
from bjbox.frame import Key
from bjbox.record.entries import Guess
from bjbox.ui.context import Context
from bjbox.ui.screen import Scene, Step, View
from bjbox.ui.trainer.drill import NEXT_KEYS, Drill
from bjbox.ui.widgets import DIGITS, signed, typed_after

RIGHT_SECONDS = 1.2
MINUS, HALF = "*", "D"


@dataclass(frozen=True, kw_only=True)
class Prompt:
    name: Literal["running count", "true count", "decks left", "bet"]
    standard: str
    """What it is graded by, in ten or twelve columns."""
    given: str = ""
    """What it is worked out from, if that is on show."""
    note: str = ""
    halves: bool = False

    @property
    def minus(self) -> bool:
        return self.name.endswith("count")


@dataclass(frozen=True)
class Ask:
    prompt: Prompt
    right: float
    accepts: Callable[[float], bool]
    working: str = ""


class Typing(Drill, frozen=True):
    """Digits, * for minus and D for a half. C clears, and then leaves."""

    leaving: ClassVar[str] = "quit"

    typed: str = ""

    @abstractmethod
    def prompt(self, ctx: Context) -> Prompt: ...

    @abstractmethod
    def entered(self, number: float, ctx: Context) -> Step: ...

    def press(self, key: Key, ctx: Context) -> Step:
        if key == "C":
            return Step(replace(self, typed="")) if self.typed else self.leave(ctx)
        if key != "A":
            return Step(replace(self, typed=_typed_after(self.typed, key, self.prompt(ctx))))
        if self.typed in ("", "-"):
            raise Refused("Type a number")
        return self.entered(float(self.typed) + 0.0, ctx)  # the sum makes -0 into 0

    def draw(self, ctx: Context) -> View:
        prompt, back = self.prompt(ctx), "clear" if self.typed else self.leaving
        keys = dict.fromkeys(DIGITS, "") | {"A": "OK", "C": back.title()}
        extras = {MINUS: "minus"} if prompt.minus else {}
        extras |= {HALF: "half"} if prompt.halves else {}
        keys |= {key: word.title() for key, word in extras.items()}
        tips = [f"{key}={word}" for key, word in extras.items()]
        notes = [prompt.standard, *filter(None, [prompt.note])]
        asked = "Next bet?" if prompt.name == "bet" else f"{prompt.name.capitalize()}?"
        entry = f"{'$' * (prompt.name == 'bet')}{self.typed}_"
        width = 4 + ("." in self.typed)
        digits = self.typed.rjust(width) if len(self.typed) <= width else "----"
        if ctx.tall:
            top = (prompt.given, f"{asked} {entry}") if prompt.given else (asked, entry)
            note = ctx.tip(*notes)
            how = ctx.row((note, f"C={back}"), note)
            return View((*top, how, " ".join([*(tips or ["0-9,"]), "A=ok"])), keys, digits=digits)
        if prompt.given:
            entry = ("Bet " if prompt.name == "bet" else "TC? ") + entry
        first = [*(f"{tip} A=ok" for tip in tips[:1]), "0-9, A=ok"]
        corners = ctx.tip(first, *([tip] for tip in (*tips, *notes, f"C={back}")))
        row = ctx.row(*((entry, corner) for corner in (*corners, "A=ok")))
        return View((prompt.given or asked, row), keys, digits=digits)


class Quiz(Typing, frozen=True):
    """A right answer moves on by itself, and a wrong one waits to be read."""

    source: ClassVar[str]

    missed: Guess | None = None

    @abstractmethod
    def ask(self, ctx: Context) -> Ask: ...

    @abstractmethod
    def onward(self, ctx: Context) -> Step: ...

    def prompt(self, ctx: Context) -> Prompt:
        return self.ask(ctx).prompt

    def entered(self, number: float, ctx: Context) -> Step:
        ask = self.ask(ctx)
        guess = Guess(self.source, ask.prompt.name, number, ask.right, ask.accepts(number))
        if not guess.correct:
            return Step(replace(self, missed=guess), entries=(guess,), sound="lose", guard=True)
        view = View((verdict(ctx, guess), ask.working), leds=("win",))
        scene = Scene(view, RIGHT_SECONDS, "win", self.facts(ctx))
        return replace(self.onward(ctx), scenes=(scene,), entries=(guess,), guard=True)

    def press(self, key: Key, ctx: Context) -> Step:
        if not self.missed:
            return super().press(key, ctx)
        if key == "C":
            return self.leave(ctx)
        if key not in NEXT_KEYS:
            raise Refused("A to go on")
        return replace(self.onward(ctx), guard=True)

    def draw(self, ctx: Context) -> View:
        if not self.missed:
            return super().draw(ctx)
        ask, keys = self.ask(ctx), f"A=next  C={self.leaving}"
        top = verdict(ctx, self.missed)
        if ctx.tall:
            rows: tuple[str, ...] = (top, ask.working, ask.prompt.standard, keys)
        else:
            rows = (top, ctx.tip(keys, ask.working or ask.prompt.standard))
        return View(rows, {"A": "Next", "C": self.leaving.title()}, ("lose",), prompt=keys)


def verdict(ctx: Context, guess: Guess) -> str:
    right, given = _written(guess.asked, guess.right), _written(guess.asked, guess.given)
    if not guess.correct:
        return ctx.row(f"It is {right}, not {given}", f"No, it is {right}", f"No: {right}")
    if guess.given == guess.right:
        return f"Right: {right}"
    return ctx.row(f"Close enough: {right}", f"Close: {right}")


def _written(name: str, number: float) -> str:
    if name.endswith("count") and number:
        return signed(number)
    return f"${number:g}" if name == "bet" else f"{number + 0:g}"


def _typed_after(typed: str, key: Key, prompt: Prompt) -> str:
    minus, half = typed.startswith("-"), typed.endswith(".5")
    whole = typed.removeprefix("-").removesuffix(".5")
    if key == "5" and half:
        return typed  # D taken for a decimal point
    if key in DIGITS and not half:
        whole = typed_after(whole, key, 4 if prompt.name == "bet" else 3)
    elif key == MINUS and prompt.minus:
        minus = not minus
    elif key == HALF and prompt.halves:
        half, whole = not half, whole or "0"
    else:
        raise Refused("A=ok or C=clear" if typed else "Type, then A")
    return "-" * minus + whole + ".5" * half
