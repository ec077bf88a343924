"""The bet planner: choose a spread and a risk, read the plan, and make it the advisor's."""

from collections.abc import Iterator, Sequence
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.game.commands import Set
from bjbox.overrides import to_bet_by
from bjbox.strategy.planner import Plan, WhatPlan
from bjbox.strategy.planner.plans import QUICK_ERROR
from bjbox.strategy.planner.wording import figure
from bjbox.ui.context import FaceContext
from bjbox.ui.picker import Picker
from bjbox.ui.screen import Offer, Offers, Screen, View
from bjbox.ui.settings import Edit

CHOICES: dict[str, Sequence[object]] = {
    "spread": (2, 4, 6, 8, 12, 16, 20),
    "risk": (1, 2, 5, 10, 20, None),
    "play": ("basic", "indices"),
    "others": range(7),
}
VERDICTS = {
    "wins": "Can be beaten",
    "bankroll too small": "Bank too small",
    "too close": "About break-even",
    "loses": "Can't be beaten",
}


class Wanted(Struct, frozen=True):
    spread: int = 8
    risk: int | None = 5
    """None keeps the present unit."""
    play: Literal["basic", "indices"] = "indices"
    others: int = 0

    def __post_init__(self) -> None:
        if any(getattr(self, name) not in choices for name, choices in CHOICES.items()):
            raise ValueError("saved by a version with other choices")

    def with_next(self, name: str) -> Self:
        choices = CHOICES[name]
        following = choices[(choices.index(getattr(self, name)) + 1) % len(choices)]
        return replace(self, **{name: following})

    def question(self, ctx: FaceContext) -> WhatPlan:
        method = ctx.settings.method(self.play)
        return ctx.settings.what_plan(
            method=method, spread=self.spread, risk=self.risk, others=self.others, error=QUICK_ERROR
        )


class PlanMenu(Picker, frozen=True):
    wanted: Wanted = Wanted()
    changed: int = 0
    """The item that was just changed, which is kept on show."""

    def items(self, ctx: FaceContext) -> list[Offer]:
        wanted = self.wanted
        labels = {
            "spread": f"Bet 1-{wanted.spread}",
            "risk": f"Risk {wanted.risk}%" if wanted.risk else "Same unit",
            "play": "Chart" if wanted.play == "basic" else "Indices",
            "others": f"Others {wanted.others}",
        }
        choices = [
            Offer(
                label, go=replace(self, wanted=wanted.with_next(name), changed=item), repeats=True
            )
            for item, (name, label) in enumerate(labels.items(), start=2)
        ]
        bankroll = Offer(f"Bank ${ctx.settings.advisor.bankroll}", open=Edit.of("advisor.bankroll"))
        return [Offer("Go", open=PlanPages(wanted)), *choices, bankroll]

    def offers(self, ctx: FaceContext) -> Offers:
        return Picker.offers(self._turned(ctx), ctx)

    def draw(self, ctx: FaceContext) -> View:
        return Picker.draw(self._turned(ctx), ctx)

    def _turned(self, ctx: FaceContext) -> "PlanMenu":
        pages = enumerate(self._pages(ctx))
        found = (page for page, rows in pages if f"{self.changed}=" in "".join(rows))
        return replace(self, page=next(found, self.page), changed=0)


class PlanPages(Screen, frozen=True):
    """The plan is made while this is open, and dropped if it is closed."""

    wanted: Wanted = Wanted()
    page: int = 0

    def offers(self, ctx: FaceContext) -> Offers:
        plan = ctx.plan(self.wanted.question(ctx)).plan
        if plan is None:
            return {"back": Offer("Stop", close=True)}
        more = replace(self, page=(self.page + 1) % len(self._pages(plan, ctx)))
        to_use = Set(*to_bet_by(plan, ctx.settings, ctx.settings.advisor.count))
        return {
            "ok": Offer("Use", to_use, notice="Bets are set"),
            "more": Offer("More", go=more),
            "back": Offer("Back", close=True),
        }

    def draw(self, ctx: FaceContext) -> View:
        planning = ctx.plan(self.wanted.question(ctx))
        if planning.plan:
            pages = self._pages(planning.plan, ctx)
            rows, legend = pages[self.page % len(pages)], ctx.legend(ok="use", more="more")
            legend = ctx.tip(legend, legend, ctx.legend(back="back"))
        elif planning.failed:
            rows, legend = ["Planning failed"], ctx.legend(back="back")
        else:
            rows = [ctx.row(("Planning", f"{planning.done:.0%}"))]
            legend = ctx.legend(back="stop")
        return View((*rows, *[""] * (ctx.rows - 1 - len(rows)), legend), prompt=legend)

    def refusal(self, ctx: FaceContext) -> str:
        planning = ctx.plan(self.wanted.question(ctx))
        ended = planning.plan or planning.failed
        return f"{ctx.key('back')} goes back" if ended else "Still planning"

    def _pages(self, plan: Plan, ctx: FaceContext) -> list[list[str]]:
        lines, size = list(_lines(plan, ctx)), ctx.rows - 1
        return [lines[at : at + size] for at in range(0, len(lines), size)]


def _lines(plan: Plan, ctx: FaceContext) -> Iterator[str]:
    yield VERDICTS[plan.verdict]
    ruin = "<1%" if plan.risk_of_ruin < 0.01 else f"{plan.risk_of_ruin:.0%}"
    yield ctx.row((f"Risk of ${plan.bankroll}", ruin), ("Risk of ruin", ruin), ("Ruin", ruin))
    won = plan.unit * plan.win_per_100
    amount = "$" + figure(abs(won), plan.unit * plan.error_per_100).replace(",", "")
    amount = ("-" if won < 0 else "+") + amount
    yield ctx.row(("100 rounds", amount), ("Per 100", amount), amount)
    for counts, dollars in plan.steps:
        bet = dollars.written("$")
        yield ctx.row((f"{plan.ramp.kind} {counts}", bet), (counts, bet))
