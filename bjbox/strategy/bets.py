"""How much to bet on the next round, before the table's limits."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

from msgspec import Struct

from bjbox.blackjack.cards import Counts
from bjbox.errors import Refused
from bjbox.strategy.counts import Count, signed

VARIANCE = 1.33
"""Of one round, in squared bets. It varies little with the rules."""

_STEP = re.compile(
    r"(?:(?P<count>[+-]?[0-9]{1,5}):)?(?:(?P<hands>[0-9]{1,4})X)?(?P<sign>\$)?(?P<amount>[0-9]{1,4})"
)
_MARKS = str.maketrans(
    {"\N{MINUS SIGN}": "-", "\N{MULTIPLICATION SIGN}": "X", "*": "X", "=": ":"}
    | dict.fromkeys("€£¥", "$")
)


class Wager(NamedTuple):
    amount: int
    """On each hand. Nothing means sitting the round out."""
    hands: int = 1

    def written(self, sign: str = "") -> str:
        """As "6", "2x6" or "2x$60"."""
        return f"{self.hands}x" * (self.hands > 1) + f"{sign}{self.amount}"


class Ramp(Struct, frozen=True):
    """The bet at each count."""

    steps: tuple[tuple[int, Wager], ...]
    """A count, and the bet from there up. The first step also holds below its count."""
    running: bool = False
    """It goes by the running count instead of the true count."""
    money: bool = False
    """Its amounts are dollars instead of units."""

    @classmethod
    def of(cls, bets: Mapping[int, Wager], running: bool = False, money: bool = False) -> Self:
        """From the bet at each count. Ramps that bet alike come out equal."""
        table = sorted((count, bet if bet.amount else Wager(0)) for count, bet in bets.items())
        changes = [step for before, step in pairwise(table) if step[1] != before[1]]
        lowest = changes[0][0] - 1 if changes else 1
        return cls(((lowest, table[0][1]), *changes), running, money)

    @classmethod
    def parse(cls, written: str | Sequence[int]) -> Self:
        """Read "1 2 4", which starts at a true count of +1, or steps: "RC -3:$10 1:2x$40"."""
        text = written if isinstance(written, str) else " ".join(map(str, written))
        text, words = " ".join(text.split())[:40], _words(text)
        kind = words.pop(0) if words[:1] in (["TC"], ["RC"]) else "TC"
        steps = [step for word in words if (step := _STEP.fullmatch(word))]
        counts = [int(step["count"]) for step in steps if step["count"]]
        if not counts and kind == "TC":
            counts = list(range(1, len(steps) + 1))
        if not words or len(counts) != len(words):
            raise Refused(
                f"{text!r} is not a ramp; list whole bets from a true count of +1, as in "
                '"1 2 4", or give each step as count:bet, as in "TC 0:1 2:2x3" or "RC 1:$10 2:$40"'
            )
        if len(set(counts)) < len(counts):
            raise Refused(f"the ramp {text!r} gives a count twice; remove one")
        bets = [Wager(int(step["amount"]), int(step["hands"] or 1)) for step in steps]
        if any(bet.hands not in (1, 2) for bet in bets):
            raise Refused("a ramp plays one hand or two; write 2x6 for two hands of 6 each")
        in_money = {bool(step["sign"]) for step in steps if int(step["amount"])}
        if not in_money:
            raise Refused("that ramp never bets; give some count one unit or more")
        if len(in_money) > 1:
            raise Refused(f"the ramp {text!r} mixes units and money; put $ before each bet or none")
        return cls.of(dict(zip(counts, bets, strict=True)), kind == "RC", in_money.pop())

    def __str__(self) -> str:
        steps = (f"{signed(count)}:{self._written(bet)}" for count, bet in self.steps)
        return " ".join([self.kind, *steps])

    @property
    def kind(self) -> str:
        return "RC" if self.running else "TC"

    @property
    def most_hands(self) -> int:
        return max(bet.hands for _, bet in self.steps)

    def level(self, count: Count, unseen: Counts) -> int:
        """The whole count that it goes by."""
        return math.floor(count.running(unseen)) if self.running else count.whole(unseen)

    def at(self, level: float) -> Wager:
        reached = [bet for count, bet in self.steps if count <= level]
        return reached[-1] if reached else self.steps[0][1]

    def dollars_at(self, level: float, unit: int) -> Wager:
        amount, hands = self.at(level)
        return Wager(amount if self.money else amount * unit, hands)

    def spans(self) -> list[tuple[str, Wager]]:
        """Each step's counts, as "<=+1", "+2", "+3..+4" or ">=+5", and its bet."""
        if len(self.steps) == 1:
            return [("any", self.steps[0][1])]
        counts = [count for count, _ in self.steps[1:]]
        between = [
            signed(low) if high == low + 1 else f"{signed(low)}..{signed(high - 1)}"
            for low, high in pairwise(counts)
        ]
        spans = [f"<={signed(counts[0] - 1)}", *between, f">={signed(counts[-1])}"]
        return [(span, bet) for span, (_, bet) in zip(spans, self.steps, strict=True)]

    def rows(self) -> list[tuple[str, str]]:
        """The same, with each bet as it is written."""
        return [(span, self._written(bet)) for span, bet in self.spans()]

    def _written(self, bet: Wager) -> str:
        return bet.written("$" if self.money else "")


def _words(text: str) -> list[str]:
    """In capitals, with each step run together and any currency sign as a dollar before it."""
    text = " ".join(text.upper().translate(_MARKS).strip("[] ").split())
    text = re.sub(r" ?([:X]) ?", r"\1", text)
    text = re.sub(r"([0-9]+)\$(?= |[,;]|$)", r"$\1", text)
    text = re.sub(r"\$ ?([0-9]),([0-9]{3})\b", r"$\1\2", text).replace("$ ", "$")
    return re.findall(r"[TR]C|[^ ,;]+", text)


def kelly_dollars(edge: float, bankroll: int, fraction: float) -> int:
    return math.floor(bankroll * fraction * edge / VARIANCE)


def factor(count: Count, decks: int, unseen: Counts) -> int | None:
    """The running count held within -9 to +9, or None until two thirds of the shoe are dealt."""
    if 3 * round(sum(unseen)) > 52 * decks:
        return None
    # A starting value of the player's own says nothing about the cards.
    return min(max(math.floor(count.running(unseen) - count.moved), -9), 9)
