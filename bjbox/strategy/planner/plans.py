"""What is asked of the planner, and what comes back. No NumPy: the daemon imports this."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from bjbox.blackjack import Rules
from bjbox.errors import Refused
from bjbox.strategy.arithmetic import DecksTo, Rounding
from bjbox.strategy.bets import Ramp, Wager
from bjbox.strategy.counts import HI_LO
from bjbox.strategy.questions import Method, Question

Progress = Callable[[float], None]
"""Is told the share of the work that is done, from 0 to 1."""

By = Literal["true_count", "running_count", "factor"]
Verdict = Literal["wins", "bankroll too small", "too close", "loses"]
"""A win within two of its errors of nothing is too close to call."""

QUICK_ERROR = 0.03
"""What the keypad and the page aim for. A Pi is slow, and this takes a ninth of the dealing."""

MOST_RISK = 1 / 3
"""When no risk is asked for, a bankroll that is lost more often than this is too small."""

LIMITS = {
    "cut_card": (1, 100),
    "others": (0, 6),
    "spread": (1, 100),
    "hands": (1, 2),
    "sit_out": (-999, 999),
    "bankroll": (1, 1_000_000_000),
    "unit": (1, 9999),
    "risk": (0.0001, 99),
    "min_bet": (1, 9999),
    "max_bet": (1, 9999),
    "rounds_per_hour": (1, 1000),
    "hours": (0.1, 100_000),
    "goal": (1, 1_000_000_000),
    "error": (0.002, 1),
    "seed": (0, 2**32),
}
_OPTIONAL = ("sit_out", "unit", "risk", "hours", "goal")
_FRACTIONAL = ("risk", "hours", "error")
_SEATS = 7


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
    hands: int = 1
    """The most that the best ramp may play at once. `spread` is for each of them."""
    sit_out: int | None = None
    """Bet nothing at this count and below."""
    bankroll: int = 10_000
    unit: int | None = None
    """None is $10, or the smallest bet of a ramp that is written in money."""
    risk: float | None = None
    """A risk of ruin in percent. The largest unit that keeps to it then replaces `unit`."""
    min_bet: int = 1
    max_bet: int = 9999
    rounds_per_hour: int = 100
    hours: float | None = None
    """The length of a trip to give the chances for."""
    goal: int | None = None
    """A sum to give the chance of winning."""
    error: float = 0.01
    """The standard error to aim for, in units won in 100 rounds."""
    seed: int = 0

    def __post_init__(self) -> None:
        for name, (least, most) in LIMITS.items():
            value = getattr(self, name)
            if value is None and name in _OPTIONAL:
                continue
            kinds = (int, float) if name in _FRACTIONAL else (int,)
            if type(value) not in kinds or not least <= value <= most:
                number = "a number" if float in kinds else "a whole number"
                words = name.replace("_", " ")
                raise Refused(f"{words} cannot be {value!r}; use {number} from {least} to {most:,}")
        if self.min_bet > self.max_bet:
            raise Refused("min bet is above max bet; lower one or raise the other")
        if self.others + self.most_hands > _SEATS:
            raise Refused(f"a table has {_SEATS} seats, so with two hands give 5 others at most")
        if self.ramp and self.hands > self.most_hands:
            raise Refused("that ramp plays one hand; write a bet as 2x6 for two hands of 6 each")

    @property
    def most_hands(self) -> int:
        if self.ramp is None:
            return self.hands
        return 1 if self.ramp == "factor" else self.ramp.most_hands

    @property
    def trip_rounds(self) -> float:
        return round((self.hours or 0) * self.rounds_per_hour, 6)

    @property
    def in_money(self) -> bool:
        return isinstance(self.ramp, Ramp) and self.ramp.money

    @property
    def wanted_unit(self) -> int:
        """Before the risk and the table's limits have their say."""
        if self.unit is None and isinstance(self.ramp, Ramp) and self.ramp.money:
            return min(bet.amount for _, bet in self.ramp.steps if bet.amount)
        return self.unit or 10

    @property
    def by(self) -> By:
        """What the bets go by."""
        if self.ramp == "factor":
            return "factor"
        running = self.ramp.running if self.ramp else self.method.count.by_running
        return "running_count" if running else "true_count"


class WhatWin(Question[float], frozen=True):
    """The dollars that a plan wins in 100 rounds."""

    plan: WhatPlan


class CountRow(Struct, frozen=True):
    """The rounds dealt at one count. The first and last rows hold all that lies beyond them."""

    count: int
    """Before the deal, as the player works it out."""
    frequency: float
    frequency_error: float
    edge: float
    """What a round wins for each unit bet."""
    error: float
    """The standard error of `edge`."""
    variance: float
    variance_error: float
    units: float
    """The bet on each hand. It is a whole number of units, unless it is money or a table limit."""
    bet: int
    """The same in dollars."""
    hands: int


class Plan(Struct, frozen=True, kw_only=True):
    """Wins and deviations are in units, and rounds that are sat out count as rounds.

    Every figure is for bets that the table allows.

    Each `error` is a standard error, and each figure is rounded to the second digit of its own.
    """

    by: By
    decks_to: DecksTo
    rounding: Rounding
    counts: tuple[CountRow, ...]
    ramp: Ramp
    steps: tuple[tuple[str, Wager], ...]
    """The ramp to show: each span of counts, and its bet in dollars within the table's limits."""
    verdict: Verdict
    summary: str
    """In sentences: the chances that were asked for, the verdict, and what the limits changed."""
    mean_bet: float
    """On all the hands together, over the rounds that are played."""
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
    hours: float | None = None
    trip_risk: float | None = None
    """The chance of being down by the whole bankroll at any time in those hours."""
    trip_ahead: float | None = None
    """The chance of lasting them, and ending ahead."""
    trip_win: float | None = None
    trip_deviation: float | None = None
    goal: int | None = None
    goal_chance: float | None = None
    """Of winning the goal before losing the bankroll, however long that takes."""
    rounds: int
    """How many were played to find all this."""

    @property
    def settings(self) -> dict[str, int | str]:
        """The settings, by dotted name, that make the advisor and the trainer bet this way."""
        settings: dict[str, int | str] = {
            "advisor.unit": self.unit,
            "advisor.decks_to": self.decks_to,
            "advisor.rounding": self.rounding,
        }
        if self.by == "factor":
            return settings | {"advisor.bet": "factor"}
        return settings | {"advisor.bet": "ramp", "advisor.ramp": str(self.ramp)}


class Planning(Struct, frozen=True):
    """How far a plan has got."""

    what: WhatPlan
    done: float = 0
    plan: Plan | None = None
    failed: bool = False
