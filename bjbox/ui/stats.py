"""The record, as far as it fits an LCD."""

from collections.abc import Iterator

from bjbox.blackjack.money import dollars
from bjbox.errors import Refused
from bjbox.frame import Key
from bjbox.record.tally import Score
from bjbox.ui.context import Context
from bjbox.ui.screen import Screen, Step, View

RESULTS = {"Won": ("win", "blackjack"), "Lost": ("lose", "bust", "surrender"), "Pushed": ("push",)}


class Stats(Screen, frozen=True):
    page: int = 0

    def press(self, key: Key, ctx: Context) -> Step:
        if key == "C":
            return Step(ctx.state.beneath)
        if key not in ("#", "A", "B"):
            raise Refused("# turns the page")
        return Step(Stats((self.page + 1) % len(_pages(ctx))))

    def draw(self, ctx: Context) -> View:
        pages = _pages(ctx)
        prompt = "#=more  C=back" if len(pages) > 1 else "C=back"
        rows = pages[self.page % len(pages)]
        if len(rows) == ctx.rows:
            rows[-1] = ctx.tip(rows[-1], rows[-1], prompt)
        else:
            rows += [""] * (ctx.rows - 1 - len(rows)) + [prompt]
        return View(tuple(rows), {"#": "More", "C": "Back"}, prompt=prompt)


def _pages(ctx: Context) -> list[list[str]]:
    lines, size = list(_lines(ctx)), 3 if ctx.tall else 2
    return [lines[at : at + size] for at in range(0, len(lines), size)]


def _lines(ctx: Context) -> Iterator[str]:
    tally = ctx.state.tally
    if not tally.net.steps and not tally.sources:
        yield "No record yet"
        return
    yield ctx.row(("Rounds", str(tally.net.steps)))
    yield ctx.row(("Net", dollars(tally.net.total, signed=True)), dollars(tally.net.total))
    if tally.decisions.asked:
        yield _accuracy(ctx, "Right", tally.decisions)
        cost = dollars(-round(tally.decisions.cents))
        yield ctx.row(("Mistakes", cost), ("Errs", cost), cost)
    for name, outcomes in RESULTS.items():
        yield ctx.row((name, str(sum(tally.outcomes.get(outcome, 0) for outcome in outcomes))))
    for name, score in (tally.kinds | tally.sources).items():
        yield _accuracy(ctx, name.capitalize(), score)
    for cell, score in tally.costliest(3):
        yield ctx.row((f"Miss {cell}", f"x{score.asked}"), (cell, f"x{score.asked}"), cell)


def _accuracy(ctx: Context, name: str, score: Score) -> str:
    # Rounded down, so that 100% means no mistake at all.
    share = f"{100 * score.right // score.asked}%"
    return ctx.row((name, f"{share} of {score.asked}"), (name, share), (name[:10], share))
