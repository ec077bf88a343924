"""What every drill shares."""

from typing import ClassVar

from bjbox.blackjack.cards import RANKS, TEN, full_shoe, name_of
from bjbox.strategy.counts import Count
from bjbox.ui.context import Context
from bjbox.ui.facts import Facts
from bjbox.ui.screen import Mode, Scene, Screen, Step, View
from bjbox.ui.widgets import signed

TITLE_SECONDS = 2.0
NEXT_KEYS = ("A", "#")


class Drill(Screen, frozen=True):
    mode: ClassVar[Mode] = "trainer"

    def begin(self, ctx: Context) -> Step:
        """Picked from the menu. A drill that deals does so now."""
        return Step(self)

    def leave(self, ctx: Context) -> Step:
        from bjbox.ui.trainer.menu import TrainerMenu  # which imports every drill

        return Step(TrainerMenu())

    def facts(self, ctx: Context) -> Facts:
        return Facts(rules=ctx.settings.rules, count=ctx.settings.count.title)


def title(ctx: Context, drill: str, *rows: str) -> Scene:
    return Scene(View((drill, "", *rows) if ctx.tall else rows), TITLE_SECONDS, "key")


def starts_at(ctx: Context, count: Count, decks: int) -> str:
    """The count in use, and where it starts: not at 0, if it is unbalanced."""
    start = count.running(full_shoe(decks))
    number = signed(start) if start else "0"
    name = count.title
    return ctx.row(f"{name} starts at {number}", f"{name} from {number}", f"From {number}")


def tag_rows(ctx: Context, count: Count) -> list[str]:
    """A reminder of what each card adds: "+1 for 2 3 4 5 6"."""
    rows = []
    for tag in sorted(set(count.tags) - {0}, reverse=True):
        cards = [name_of(rank) for rank in RANKS if count.tags[rank - 1] == tag]
        spaced = " ".join(cards).replace(name_of(TEN), "10-K")
        rows.append(ctx.row(f"{signed(tag)} for {spaced}", f"{signed(tag)} {''.join(cards)}"))
    return rows
