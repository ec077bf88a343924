"""What is asked of the planner, and what comes back. No NumPy: the daemon imports this."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from bjbox.blackjack import Rules
from bjbox.errors import Refused
from bjbox.strategy.bets import Ramp
from bjbox.strategy.counts import HI_LO
from bjbox.strategy.questions import Method

Progress = Callable[[float], None]
"""Is told the share of the work that is done, from 0 to 1."""

By = Literal["true_count", "running_count", "factor"]
Verdict = Literal["wins", "bankroll too small", "too close", "loses"]
"""A win within two of its errors of nothing is too close to call."""

MOST_RISK = 1 / 3
"""When no risk is asked for, a bankroll that is lost more often than this is too small."""

LIMITS = {
    "cut_card": (1, 100),
    "others": (0, 6),
    "spread": (1, 100),
    "sit_out": (-999, 999),
    "bankroll": (1, 1_000_000_000),
    "unit": (1, 9999),
    "risk": (0.0001, 99),
    "min_bet": (1, 9999),
    "max_bet": (1, 9999),
    "rounds_per_hour": (1, 1000),
    "error": (0.002, 1),
    "seed": (0, 2**32),
}


class WhatPlan(Struct, frozen=True, kw_only=True):
    """Money is in whole dollars. Equal questions have equal answers."""

    rules: Rules = Rules()
    method: Method = Method("indices", HI_LO)
    cut_card: int = 75
    """The percentage that is dealt before a shuffle."""
    others: int = 0
    """Other players. They play first, by the chart."""
    ramp: Ramp | Literal["factor"] | None = None
    """The bets to judge. With None, the best ramp from 1 to `spread` units is found."""
    spread: int = 8
    sit_out: int | None = None
    """Bet nothing at this count and below."""
    bankroll: int = 10_000
    unit: int = 10
    risk: float | None = None
    """A risk of ruin in percent. The largest unit that keeps to it then replaces `unit`."""
    min_bet: int = 1
    max_bet: int = 9999
    rounds_per_hour: int = 100
    error: float = 0.01
    """The standard error to aim for, in units won in 100 rounds."""
    seed: int = 0

    def __post_init__(self) -> None:
        for name, (least, most) in LIMITS.items():
            value = getattr(self, name)
            if value is None and name in ("sit_out", "risk"):
                continue
            kinds = (int, float) if name in ("risk", "error") else (int,)
            if type(value) not in kinds or not least <= value <= most:
                number = "a number" if float in kinds else "a whole number"
                words = name.replace("_", " ")
                raise Refused(f"{words} cannot be {value!r}; use {number} from {least} to {most:,}")
        if self.min_bet > self.max_bet:
            raise Refused("min bet is above max bet; lower one or raise the other")

    @property
    def by(self) -> By:
        """What the bets go by."""
        if self.ramp == "factor":
            return "factor"
        running = self.ramp.running if self.ramp else self.method.count.by_running
        return "running_count" if running else "true_count"


class CountRow(Struct, frozen=True):
    """The rounds dealt at one count. The first and last rows hold all that lies beyond them."""

    count: int
    """Before the deal, rounded down."""
    frequency: float
    frequency_error: float
    edge: float
    """What a round wins for each unit bet."""
    error: float
    """The standard error of `edge`."""
    variance: float
    variance_error: float
    units: float
    """The bet. It is a whole number of units, unless one of the table's limits has changed it."""
    bet: int
    """The same in dollars."""


class Plan(Struct, frozen=True, kw_only=True):
    """Wins and deviations are in units, and rounds that are sat out count as rounds.

    Every figure is for bets that the table allows.

    Each `error` is a standard error, and each figure is rounded to the second digit of its own.
    """

    by: By
    counts: tuple[CountRow, ...]
    ramp: Ramp
    steps: tuple[tuple[str, int], ...]
    """The ramp to show: each span of counts, and its bet in dollars within the table's limits."""
    verdict: Verdict
    summary: str
    """The verdict as a sentence, followed by any warning about the bankroll or the limits."""
    mean_bet: float
    """Over the rounds that are played."""
    played: float
    """The share of the rounds that are not sat out."""
    win_per_100: float
    error_per_100: float
    deviation_per_100: float
    win_per_hour: float
    error_per_hour: float
    deviation_per_hour: float
    n0: float | None
    """The rounds after which the win equals one deviation. None with no advantage."""
    n0_error: float | None
    score: float | None
    score_error: float | None
    bankroll: int
    unit: int
    risk_of_ruin: float
    """From 0 to 1."""
    risk_error: float
    rounds: int
    """How many were played to find all this."""

    @property
    def settings(self) -> dict[str, int | str]:
        """The settings, by dotted name, that make the advisor and the trainer bet this way."""
        if self.by == "factor":
            return {"advisor.bet": "factor", "advisor.unit": self.unit}
        return {"advisor.bet": "ramp", "advisor.ramp": str(self.ramp), "advisor.unit": self.unit}


class Planning(Struct, frozen=True):
    """How far a plan has got."""

    what: WhatPlan
    done: float = 0
    plan: Plan | None = None
    failed: bool = False
