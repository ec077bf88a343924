"""All that a screen may know besides itself, and its way of asking for time and answers."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, TypeVar, cast

from bjbox.blackjack.cards import Card
from bjbox.blackjack.shoe import stacked
from bjbox.errors import Refused
from bjbox.settings import Settings
from bjbox.strategy.questions import Question

if TYPE_CHECKING:
    from bjbox.ui.state import State

T = TypeVar("T")

TIP_SECONDS = 1.5
TIPS_FOR = 60
"""Tips stop turning after this long, so that a box left alone is still."""


class Pending(Exception):
    """A key needs an answer that the solver has yet to give. It will be pressed again then."""

    def __init__(self, question: Question[object]) -> None:
        self.question = question


@dataclass(kw_only=True)
class Context:
    state: "State"
    settings: Settings
    columns: int
    rows: int
    elapsed: float
    """Seconds since the screen last changed."""
    random: Random
    answers: Mapping[Question[object], object]
    can_power_off: bool
    # What the screen did and asked for.
    shuffled: bool = False
    needs: list[Question[object]] = field(default_factory=list)
    wishes: list[Question[object]] = field(default_factory=list)
    redraw_in: float = math.inf

    @property
    def tall(self) -> bool:
        return self.rows > 2

    def shuffle(self, cards: Sequence[Card]) -> list[Card]:
        order = self.random.sample(cards, len(cards))
        on_top, self.shuffled = () if self.shuffled else self.state.on_top, True
        try:
            return stacked(order, on_top)
        except Refused:  # The shoe has shrunk since those cards were named.
            return order

    def must(self, question: Question[T]) -> T:
        """For `press`: the key waits until the answer is there."""
        if question not in self.answers:
            raise Pending(question)
        return cast(T, self.answers[question])

    def need(self, question: Question[T]) -> T | None:
        """For `draw`: None until the answer comes, and a script waits for it."""
        return self._ask(question, self.needs)

    def wish(self, question: Question[T]) -> T | None:
        """For `draw`: worked out in the background, and nothing waits for it."""
        return self._ask(question, self.wishes)

    def beat(self, seconds: float) -> int:
        """How many such beats have passed. The screen is drawn again on the next one."""
        beats = int(self.elapsed / seconds)
        self.redraw_in = min(self.redraw_in, (beats + 1) * seconds - self.elapsed)
        return beats

    def cycle(self, items: Sequence[T], seconds: float) -> T:
        return items[self.beat(seconds) % len(items)] if len(items) > 1 else items[0]

    def tip(self, *tips: T) -> T:
        """Show in turn what a row has no room to show at once."""
        return self.cycle(tips, TIP_SECONDS) if self.elapsed < TIPS_FOR else tips[0]

    def row(self, *wordings: str | tuple[str, str]) -> str:
        """The first wording that fits. A pair goes to the two ends of the row."""
        for wording in wordings:
            left, right = (wording, "") if isinstance(wording, str) else wording
            gap = max(self.columns - len(left) - len(right), int(bool(left and right)))
            row = left + " " * gap + right
            if len(row) == self.columns:
                break
        return row

    def _ask(self, question: Question[T], queue: list[Question[object]]) -> T | None:
        if question not in self.answers:
            queue.append(question)
        return cast("T | None", self.answers.get(question))
