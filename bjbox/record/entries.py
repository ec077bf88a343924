"""What the log holds. Entries are only ever added."""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.blackjack import Action, Round
from bjbox.blackjack.cards import ACE, name_of, total_of
from bjbox.blackjack.money import Cents
from bjbox.strategy.questions import Spot, Standard

PlayerId = int
"""From 1. It never changes, whatever the player is called and wherever they sit."""

Time = int
"""Seconds since 1970 by the box's clock and in its time zone. The clock may have been wrong."""

Kind = Literal["hard", "soft", "pairs", "insurance"]

FROM_PLAY = ("play", "coach", "bets")
"""The sources that are no drill: the plays, the coach's counts, and the bets."""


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
    player: PlayerId | None = None
    """None in an old record that does not say whose it was."""
    count: str = ""
    """As the player would say it, "TC+2" or "RC-4", where the count had a bearing."""
    off_chart: bool = False
    """It is a mistake whose right play is not the chart's, and so depends on the count."""
    second_cost: float | None = None
    """If the coach held it up, the cost of the play that was then made."""
    at: Time | None = None
    """None in Play, and in what version 0.2.0 logged."""
    pack: str = ""
    """The pack of flash cards, unless it was all of them."""

    @property
    def correct(self) -> bool:
        return self.chosen is self.right

    @property
    def cents(self) -> float:
        """The money that it cost. A mistake that was taken back cost none."""
        return self.bet * (self.cost if self.second_cost is None else self.second_cost)


class Guess(Struct, frozen=True, tag="guess"):
    """A number that a drill or the coach asked for: a count, the decks left, a bet."""

    source: str
    asked: str
    given: float
    right: float
    correct: bool
    seconds: float = 0
    player: PlayerId | None = None
    count: str = ""
    """This and `decks_left` are what the number was to be worked out from."""
    decks_left: float | None = None
    at: Time | None = None
    pace: float = 0
    """For a run of the counting drill, the pace in the settings, before any speeding up."""
    given_hands: int = 1
    right_hands: int = 1
    """A bet is `given` or `right` on each of so many hands."""


class Tested(Struct, frozen=True, tag="test"):
    """A test that has ended. Each of its answers has an entry of its own."""

    player: PlayerId
    at: Time
    passed: bool
    finished: bool
    rounds: int
    asked: int
    right: int
    seconds: float
    """The mean for an answer."""
    cents: Cents
    """What its errors cost."""


class Played(Struct, frozen=True, tag="round"):
    """A finished round of Play. Every card in it has been face up."""

    number: int
    round: Round
    players: dict[int, PlayerId]
    """By seat. A computer's seat is in neither this, `nets` nor `banks`."""
    nets: dict[int, Cents]
    banks: dict[int, Cents]
    """After the round was paid."""
    true_count: float
    """Hi-Lo, before the deal."""
    mistakes: tuple[Decision, ...] = ()

    def seen_by(self, player: PlayerId) -> Self:
        """The same round with only this player's money and mistakes."""
        seats = [seat for seat, who in self.players.items() if who == player]
        return replace(
            self,
            players=dict.fromkeys(seats, player),
            nets={seat: self.nets[seat] for seat in seats},
            banks={seat: self.banks[seat] for seat in seats},
            mistakes=tuple(each for each in self.mistakes if each.player == player),
        )


class Finish(Struct, frozen=True, tag="finish"):
    """How one person did in a tournament that was played to its end."""

    player: PlayerId
    place: int
    entrants: int
    rounds: int
    chips: Cents


Entry = Played | Finish | Decision | Guess | Tested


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
