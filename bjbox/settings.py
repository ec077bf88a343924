"""How the game is played and advised: the settings that the box's own menu can change too."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from bjbox.blackjack import Rules
from bjbox.blackjack.cards import Counts
from bjbox.errors import BadConfig
from bjbox.strategy import bets
from bjbox.strategy.counts import COUNTS, Count, CountName
from bjbox.strategy.learnt import parse_index
from bjbox.strategy.questions import Index, Method, Standard

Bet = Annotated[int, Meta(ge=1, le=9999)]
Sum = Annotated[int, Meta(ge=0, le=999_999)]
Learnt = dict[CountName, dict[str, Annotated[int, Meta(ge=-99, le=99)]]]
"""For each count, the indices that the player knows by heart."""


class TableSettings(Struct, frozen=True):
    seats: Annotated[Literal[1, 2, 3, 4], Meta(description="Players, each with a bank")] = 1
    cut_card: Annotated[int, Meta(ge=1, le=100, description="Percent dealt before a shuffle")] = 75
    min_bet: Annotated[Bet, Meta(description="Smallest bet, in dollars")] = 1
    max_bet: Annotated[Bet, Meta(description="Largest bet, in dollars")] = 9999
    credit: Annotated[Sum, Meta(description="How far below zero a bank may go")] = 0
    ceiling: Annotated[Sum, Meta(description="A bank above this ends that seat's game")] = 25_000
    pace: Annotated[float, Meta(ge=0, le=5, description="Seconds between dealer's cards")] = 0.8
    sound: Annotated[bool, Meta(description="Short sounds on the buzzer")] = True

    def __post_init__(self) -> None:
        if self.min_bet > self.max_bet:
            raise BadConfig("table.min_bet is above table.max_bet; lower one or raise the other")
        if self.min_bet > self.ceiling:
            raise BadConfig("table.min_bet is above table.ceiling; lower one or raise the other")


class AdvisorSettings(Struct, frozen=True):
    play: Annotated[Standard, Meta(description="Where advice and hints come from")] = "exact"
    count: Annotated[CountName, Meta(description="The counting system")] = "hi-lo"
    tags: Annotated[
        tuple[Annotated[float, Meta(ge=-20, le=20)], ...],
        Meta(max_length=10, description='Tags for count = "custom": A, 2 to 9, T'),
    ] = ()
    entry: Annotated[
        Literal["ranks", "tags"], Meta(description="Key table cards by rank, or as low/zero/high")
    ] = "ranks"
    bet: Annotated[
        Literal["ramp", "kelly", "factor"], Meta(description="Where the bet comes from")
    ] = "ramp"
    unit: Annotated[Bet, Meta(description="One betting unit, in dollars")] = 10
    ramp: Annotated[
        tuple[Bet, ...],
        Meta(max_length=30, description="Units at true count +1, +2, +3...; [] suits the count"),
    ] = ()
    bankroll: Annotated[Sum, Meta(description="The bankroll behind Kelly bets")] = 10_000
    kelly: Annotated[float, Meta(ge=0.01, le=1, description="Fraction of the Kelly bet")] = 0.5

    def __post_init__(self) -> None:
        if (self.tags or self.count == "custom") and (
            len(self.tags) != 10 or len(set(self.tags)) < 2
        ):
            raise BadConfig("advisor.tags needs ten numbers, not all alike, for A, 2 to 9 and T")


class TrainerSettings(Struct, frozen=True):
    coach: Annotated[bool, Meta(description="In Play, speak up after a mistake")] = False
    grade_by: Annotated[Standard, Meta(description="What Play's decisions are held to")] = "basic"
    ask_count: Annotated[
        int, Meta(ge=0, le=99, description="The coach asks the count every so many rounds; 0 never")
    ] = 0
    cards: Annotated[int, Meta(ge=2, le=100, description="Cards in a run of counting down")] = 20
    pace: Annotated[float, Meta(ge=0.2, le=3, description="Seconds that each is on show")] = 1.5
    pairs: Annotated[bool, Meta(description="Count down two cards at a time")] = False


class Settings(Struct, frozen=True):
    rules: Rules = Rules()
    table: TableSettings = TableSettings()
    advisor: AdvisorSettings = AdvisorSettings()
    trainer: TrainerSettings = TrainerSettings()
    indices: Learnt = {}

    def __post_init__(self) -> None:
        for name in self.indices:
            self.learnt(name)

    @property
    def count(self) -> Count:
        return self.count_named(self.advisor.count)

    def count_named(self, name: CountName) -> Count:
        return Count("Custom", self.advisor.tags) if name == "custom" else COUNTS[name]

    def learnt(self, name: CountName) -> tuple[Index, ...]:
        return tuple(parse_index(*entry) for entry in self.indices.get(name, {}).items())

    def method(self, standard: Standard, name: CountName | None = None) -> Method:
        name = name or self.advisor.count
        return Method(standard, self.count_named(name), self.learnt(name))

    def bet(self, count: Count, decks: int, unseen: Counts, edge: float | None = None) -> int:
        """The advised bet in dollars. Where no exact edge is known, Kelly gives way to the ramp."""
        advisor = self.advisor
        if advisor.bet == "kelly" and edge is not None:
            wanted = bets.kelly_dollars(edge, advisor.bankroll, advisor.kelly)
        elif advisor.bet == "factor":
            wanted = advisor.unit * max(bets.factor(count, decks, unseen) or 1, 1)
        else:
            wanted = advisor.unit * bets.ramp_units(advisor.ramp, count, count.floored(unseen))
        return min(max(wanted, self.table.min_bet), self.table.max_bet)


PRESETS: dict[str, dict[str, int]] = {
    "casino": {},
    # 82% of one deck is out as soon as fewer than ten cards remain.
    "classic": {"rules.decks": 1, "table.cut_card": 82, "table.credit": 25_000},
}
