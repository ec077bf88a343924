"""All that the game may know besides itself."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar, cast

from bjbox.blackjack.cards import Card
from bjbox.blackjack.shoe import stacked
from bjbox.errors import Refused
from bjbox.settings import Settings
from bjbox.strategy.questions import Question

T = TypeVar("T")

MAX_ANSWERS = 64


class Pending(Exception):
    """A command needs an answer that the solver has yet to give. Send it again then."""

    def __init__(self, question: Question[object]) -> None:
        self.question = question


class SolverDown(Refused):
    def __init__(self) -> None:
        super().__init__("Solver is down")


class Answers:
    """The solver's answers that were used most recently."""

    def __init__(self) -> None:
        self.solver_is_down = False
        self._answers: dict[Question[object], object] = {}

    def add(self, question: Question[object], answer: object) -> None:
        self._answers[question] = answer
        if len(self._answers) > MAX_ANSWERS:
            del self._answers[next(iter(self._answers))]

    def get(self, question: Question[T]) -> T | None:
        answer = self._answers.pop(question, None)
        if answer is not None:
            self._answers[question] = answer  # now the last to be forgotten
        return cast("T | None", answer)


@dataclass(kw_only=True)
class Context:
    """Made afresh for each command, and for each look at the game."""

    settings: Settings
    random: Random
    answers: Answers
    elapsed: float = 0
    """Seconds for which the present question has been on show."""
    on_top: tuple[Card, ...] = ()
    """To be laid on top of the next shoe. `shuffle` uses them up."""
    # What was asked for and is not there yet.
    urgent: list[Question[object]] = field(default_factory=list)
    background: list[Question[object]] = field(default_factory=list)
    changes_in: float = math.inf

    def shuffle(self, cards: Sequence[Card]) -> list[Card]:
        order = self.random.sample(cards, len(cards))
        on_top, self.on_top = self.on_top, ()
        try:
            return stacked(order, on_top)
        except Refused:  # The shoe has shrunk since those cards were named.
            return order

    def wait_for(self, question: Question[T]) -> T:
        """For a command that cannot go on without the answer."""
        if (answer := self.answers.get(question)) is not None:
            return answer
        raise SolverDown() if self.answers.solver_is_down else Pending(question)

    def ask(self, question: Question[T]) -> T | None:
        """For what is on show, which is incomplete until the answer comes. Scripts wait for it."""
        if (answer := self.answers.get(question)) is None:
            self.urgent.append(question)
        return answer

    def ask_in_background(self, question: Question[T]) -> T | None:
        """For what may be filled in later. Nothing waits for it."""
        if (answer := self.answers.get(question)) is None:
            self.background.append(question)
        return answer

    def beat(self, seconds: float) -> int:
        """How many such beats have passed. The game is looked at again on the next one."""
        beats = int(self.elapsed / seconds)
        self.changes_in = min(self.changes_in, (beats + 1) * seconds - self.elapsed)
        return beats
