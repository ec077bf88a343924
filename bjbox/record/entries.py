"""What the log holds. Entries are only ever added."""

from typing import Literal

from msgspec import Struct

from bjbox.blackjack import Action, Round
from bjbox.blackjack.cards import ACE, name_of, total_of
from bjbox.blackjack.money import Cents
from bjbox.strategy.questions import Advice, Spot, Standard

Kind = Literal["hard", "soft", "pairs", "insurance"]


class Decision(Struct, frozen=True, tag="decision"):
    """A choice made in Play or in a drill, beside the right one."""

    source: str
    """The name of a drill, or "play"."""
    standard: Standard
    spot: Spot
    chosen: Action
    right: Action
    cost: float
    """The expected loss from not making the right play, per unit bet."""
    bet: Cents = 0
    seconds: float = 0

    @classmethod
    def graded(
        cls,
        source: str,
        standard: Standard,
        spot: Spot,
        advice: Advice,
        chosen: Action,
        *,
        bet: Cents = 0,
        seconds: float = 0,
    ) -> "Decision":
        # A play that the chart forbids costs nothing if it is better for these very cards.
        cost = max(0.0, advice.values[advice.action] - advice.values[chosen])
        return cls(source, standard, spot, chosen, advice.action, cost, bet, round(seconds, 1))

    @property
    def correct(self) -> bool:
        return self.chosen is self.right


class Guess(Struct, frozen=True, tag="guess"):
    """A number that a drill or the coach asked for: a count, the decks left, a bet."""

    source: str
    asked: str
    given: float
    right: float
    correct: bool
    seconds: float = 0


class Played(Struct, frozen=True, tag="round"):
    """A finished round of Play. Every card in it has been face up."""

    number: int
    round: Round
    nets: dict[int, Cents]
    banks: dict[int, Cents]
    """After the round was paid."""
    true_count: float
    """Hi-Lo, before the deal."""
    mistakes: tuple[Decision, ...] = ()


Entry = Played | Decision | Guess


def kind_of(spot: Spot) -> Kind:
    if Action.INSURE in spot.legal:
        return "insurance"
    if Action.SPLIT in spot.legal:
        return "pairs"
    return "soft" if total_of(tuple(map(name_of, spot.ranks))).soft else "hard"


def cell_of(spot: Spot) -> str:
    """The chart cell as players say it: "16 v T", "A,7 v 2", "8,8 v A" or "insurance"."""
    points = total_of(tuple(map(name_of, spot.ranks))).points
    first = name_of(spot.ranks[0])
    match kind_of(spot):
        case "insurance":
            return "insurance"
        case "pairs":
            hand = f"{first},{first}"
        case "soft":
            hand = f"{name_of(ACE)},{name_of(points - 11)}"
        case "hard":
            hand = str(points)
    return f"{hand} v {name_of(spot.upcard)}"
