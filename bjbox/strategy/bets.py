"""How much to bet on the next round, before the table's limits."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Self

from msgspec import Struct

from bjbox.blackjack.cards import Counts
from bjbox.errors import Refused
from bjbox.strategy.counts import Count, signed

VARIANCE = 1.33
"""Of one round, in squared bets. It varies little with the rules."""

_STEP = re.compile(r"(?:(?P<count>[+-]?[0-9]{1,5}):)?(?P<units>[0-9]{1,4})")


class Ramp(Struct, frozen=True):
    """The units to bet at each count. No units means sitting the round out."""

    steps: tuple[tuple[int, int], ...]
    """A count, and the units from there up. The first step also holds below its count."""
    running: bool = False
    """It goes by the running count instead of the true count."""

    @classmethod
    def of(cls, units: Mapping[int, int], running: bool = False) -> Self:
        """From the units at each count. Ramps that bet alike come out equal."""
        table = sorted(units.items())
        changes = [step for before, step in pairwise(table) if step[1] != before[1]]
        lowest = changes[0][0] - 1 if changes else 1
        return cls(((lowest, table[0][1]), *changes), running)

    @classmethod
    def parse(cls, written: str | Sequence[int]) -> Self:
        """Read "1 2 4", which starts at a true count of +1, or steps such as "RC -3:1 -2:2 1:4"."""
        text = written if isinstance(written, str) else " ".join(map(str, written))
        text = re.sub(r" ?[:=] ?", ":", " ".join(text.upper().strip("[] ").split()))
        words = re.findall(r"[TR]C|[^ ,;]+", text.replace("\N{MINUS SIGN}", "-"))
        kind = words.pop(0) if words[:1] in (["TC"], ["RC"]) else "TC"
        steps = [step for word in words if (step := _STEP.fullmatch(word))]
        counts = [int(step["count"]) for step in steps if step["count"]]
        if not counts and kind == "TC":
            counts = list(range(1, len(steps) + 1))
        if not words or len(counts) != len(words):
            raise Refused(
                f"{text[:40]!r} is not a ramp; list whole units from a true count of +1, as in "
                '"1 2 4", or give each step as count:units, as in "TC -1:0 0:1" or "RC 1:1 2:4"'
            )
        if len(set(counts)) < len(counts):
            raise Refused(f"the ramp {text[:40]!r} gives a count twice; remove one")
        units = [int(step["units"]) for step in steps]
        if not any(units):
            raise Refused("that ramp never bets; give some count one unit or more")
        return cls.of(dict(zip(counts, units, strict=True)), kind == "RC")

    def __str__(self) -> str:
        return " ".join([self.kind, *(f"{signed(count)}:{units}" for count, units in self.steps)])

    @property
    def kind(self) -> str:
        return "RC" if self.running else "TC"

    def level(self, count: Count, unseen: Counts) -> int:
        """The count that it goes by, rounded down."""
        return math.floor(count.running(unseen)) if self.running else count.floored(unseen)

    def units_at(self, level: float) -> int:
        reached = [units for count, units in self.steps if count <= level]
        return reached[-1] if reached else self.steps[0][1]

    def units(self, count: Count, unseen: Counts) -> int:
        return self.units_at(self.level(count, unseen))

    def rows(self) -> list[tuple[str, int]]:
        """Each step to show: its counts, as "<=+1", "+2", "+3..+4" or ">=+5", and its units."""
        if len(self.steps) == 1:
            return [("any", self.steps[0][1])]
        counts = [count for count, _ in self.steps[1:]]
        between = [
            signed(low) if high == low + 1 else f"{signed(low)}..{signed(high - 1)}"
            for low, high in pairwise(counts)
        ]
        spans = [f"<={signed(counts[0] - 1)}", *between, f">={signed(counts[-1])}"]
        return [(span, units) for span, (_, units) in zip(spans, self.steps, strict=True)]


def kelly_dollars(edge: float, bankroll: int, fraction: float) -> int:
    return math.floor(bankroll * fraction * edge / VARIANCE)


def factor(count: Count, decks: int, unseen: Counts) -> int | None:
    """The running count held within -9 to +9, or None until two thirds of the shoe are dealt."""
    if 3 * round(sum(unseen)) > 52 * decks:
        return None
    # A starting value of the player's own says nothing about the cards.
    return min(max(math.floor(count.running(unseen) - count.moved), -9), 9)
