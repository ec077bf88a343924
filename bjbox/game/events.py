"""What has just happened in an activity. The status carries it, and each face shows it its own way.

A hand is named by its place in the status's list of hands.
"""

from typing import Literal

from msgspec import Struct

from bjbox.blackjack import Action
from bjbox.game.commands import DrillName
from bjbox.game.grades import ShownAnswer

RoundResult = Literal["blackjack", "win", "lose", "push"]


class _Event(Struct, frozen=True, tag_field="what"):
    pass


class Shuffle(_Event, frozen=True, tag="shuffle"):
    discards: bool = False
    """The shoe ran dry in mid-round, so only the discards are shuffled."""


class Dealt(_Event, frozen=True, tag="dealt"):
    """There are new cards, and a choice to make."""


class InsuranceLost(_Event, frozen=True, tag="insurance lost"):
    amount: float


class ComputerPlayed(_Event, frozen=True, tag="computer played"):
    action: Action


class HandEnded(_Event, frozen=True, tag="hand ended"):
    """The card that it took left it no choice: it is a natural, bust, doubled or 21."""

    hand: int


class DealerDrew(_Event, frozen=True, tag="dealer drew"):
    hand: int
    """The hand to show beside the dealer's, where there is room for only one."""


class HandGivenUp(_Event, frozen=True, tag="hand given up"):
    """Quick game is dealt again in mid-hand, and the hole card is turned first."""


class RoundOver(_Event, frozen=True, tag="round over"):
    result: RoundResult
    """For all the people at the table together."""


class TournamentWon(_Event, frozen=True, tag="tournament won"):
    """The status's `tournament` names the winner."""


class Graded(_Event, frozen=True, tag="graded"):
    answer: ShownAnswer


class StagePassed(_Event, frozen=True, tag="stage passed"):
    """That answer brought the player up to a pass mark of the course."""

    name: str


class DrillLeft(_Event, frozen=True, tag="drill left"):
    name: DrillName
    right: int
    asked: int


class ImpossibleCard(_Event, frozen=True, tag="impossible card"):
    """A real card was entered of which the shoe holds no more."""


Event = (
    Shuffle
    | Dealt
    | InsuranceLost
    | ComputerPlayed
    | HandEnded
    | DealerDrew
    | HandGivenUp
    | RoundOver
    | TournamentWon
    | Graded
    | StagePassed
    | DrillLeft
    | ImpossibleCard
)


def result_of(net: float) -> Literal["win", "lose", "push"]:
    return "win" if net > 0 else "lose" if net < 0 else "push"
