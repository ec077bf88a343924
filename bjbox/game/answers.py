"""Asking the solver without ever blocking, and waiting for the time in the same way."""

import math
from dataclasses import dataclass, field
from typing import TypeVar, cast

from bjbox.strategy.questions import Question

T = TypeVar("T")

MAX_ANSWERS = 512
"""Enough that eight people at once cannot push out an answer that one of them still needs."""


class Pending(Exception):
    """A command cannot act yet, and must be sent again later.

    It needs the answer to `question`. If that is None, it must wait for cards to be dealt.
    """

    def __init__(self, question: Question[object] | None = None) -> None:
        self.question = question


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
            self._answers[question] = answer  # It is now the last to be forgotten.
        return cast("T | None", answer)


@dataclass(kw_only=True)
class Waits:
    """Notes what a status or a screen is waiting for, while that is being made."""

    answers: Answers
    elapsed: float = 0
    """Seconds for which the present question or screen has been on show."""
    urgent: list[Question[object]] = field(default_factory=list)
    background: list[Question[object]] = field(default_factory=list)
    changes_at: float = math.inf
    """The value of `elapsed` at which it must be made again."""

    @property
    def questions(self) -> list[Question[object]]:
        return self.urgent + self.background

    def wait_for(self, question: Question[T]) -> T | None:
        """For a command that needs the answer. Gives None only if the solver is down."""
        answer = self.answers.get(question)
        if answer is None and not self.answers.solver_is_down:
            raise Pending(question)
        return answer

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
        """How many beats of this length have passed."""
        beats = int(self.elapsed / seconds)
        self.changes_at = min(self.changes_at, (beats + 1) * seconds)
        return beats
