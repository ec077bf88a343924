"""The rules in words, as the placard on a table gives them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from msgspec import Struct


@dataclass(eq=False)
class Placard:
    """Goes in a rule's annotation, beside its label and help."""

    wording: str = ""
    """The rule's value takes the place of "{}". A rule with no wording is left off the placard."""
    special: Mapping[Any, str] | None = None
    """For each value that `wording` does not suit, a wording of its own."""
    unless: Callable[[Any], bool] = lambda _rules: False
    """True if the other rules make this one irrelevant, so that it is left off."""


def yes_or_no(yes: str, no: str = "", unless: Callable[[Any], bool] = Placard.unless) -> Placard:
    return Placard(yes, {False: no}, unless)


def phrases(rules: Struct) -> list[str]:
    said = []
    for name, annotation in type(rules).__annotations__.items():
        placard, value = annotation.__metadata__[-1], getattr(rules, name)
        if not placard.unless(rules):
            said.append((placard.special or {}).get(value, placard.wording).format(value))
    return [phrase for phrase in said if phrase]
