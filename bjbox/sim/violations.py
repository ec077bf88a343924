"""What the models do with something that a real chip would not take."""

from typing import NoReturn


class Violation(AssertionError):
    """A driver broke a data sheet's rule."""


class Violations(list[str]):
    """Each is listed as well as raised, since an exception on a driver's thread reaches no test."""

    def fail(self, rule: str) -> NoReturn:
        self.append(rule)
        raise Violation(rule)
