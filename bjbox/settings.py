"""How the game is played and advised: the settings that the box's own menu can change too."""

import zlib
from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct, msgpack
from msgspec.structs import replace

from bjbox.blackjack import Rules
from bjbox.blackjack.cards import Counts
from bjbox.blackjack.side_bets import SideBetName
from bjbox.errors import BadConfig, Refused
from bjbox.names import is_visible
from bjbox.schema import about
from bjbox.strategy import bets
from bjbox.strategy.arithmetic import DecksTo, Rounding
from bjbox.strategy.bets import Ramp
from bjbox.strategy.counts import COUNTS, Count, CountName
from bjbox.strategy.own_indices import parse_index
from bjbox.strategy.planner import WhatPlan
from bjbox.strategy.questions import Method, OwnIndex, Standard, WhatRamp

MONEY, SECONDS = "${}", "{:g}s"

BetAmount = Annotated[int, Meta(ge=1, le=9999)]
Sum = Annotated[int, Meta(ge=0, le=999_999)]
Units = Annotated[int, Meta(ge=0, le=9999)]
OwnIndices = dict[CountName, dict[str, int | float | str]]
"""For each count, the indices that the player knows by heart."""

NEVER_LOCKED = {"trainer.pace", "trainer.pairs", "trainer.cards", "trainer.speed_up"}
"""These are chosen on the counting drill's own first screen."""


class TableSettings(Struct, frozen=True):
    seats: Annotated[Literal[1, 2, 3, 4, 5, 6, 7], about("Seats", "People, each with a bank")] = 1
    cut_card: Annotated[
        int, about("Cut card at", "Percent dealt before a shuffle", shown="{}%", ge=1, le=100)
    ] = 75
    min_bet: Annotated[
        BetAmount,
        about("Smallest bet", "The least that the table takes", short="Min bet", shown=MONEY),
    ] = 1
    max_bet: Annotated[
        BetAmount,
        about("Largest bet", "The most that the table takes", short="Max bet", shown=MONEY),
    ] = 9999
    credit: Annotated[Sum, about("Credit", "How far below zero a bank may go", shown=MONEY)] = 0
    ceiling: Annotated[
        Sum, about("Ceiling", "A bank above this ends that player's game", shown=MONEY)
    ] = 25_000
    pace: Annotated[
        float,
        about(
            "Dealer pace",
            "Seconds between the dealer's cards",
            shown=SECONDS,
            steps=(0.0, 0.4, 0.8, 1.2, 2.0),
            ge=0,
            le=5,
        ),
    ] = 0.8
    sound: Annotated[bool, about("Sound", "Short sounds on the buzzer")] = True
    computers: Annotated[
        Literal[0, 1, 2, 3, 4, 5, 6],
        about("Computers", "Computer players, in places that people leave free"),
    ] = 0
    currency: Annotated[
        str,
        about(
            "Currency",
            "The sign before an amount",
            steps=("$", "€", "£", "¥"),
        ),
    ] = "$"
    dark_after: Annotated[
        int,
        about(
            "Dark after",
            "Minutes left alone before the lights go out; 0 never",
            shown="{} min",
            special={0: "never"},
            ge=0,
            le=999,
        ),
    ] = 10
    side_bets: Annotated[
        tuple[SideBetName, ...], about("Side bets", "The side bets that the table offers")
    ] = ()
    locked: Annotated[bool, about("Locked", "No setting can be changed until unlocked")] = False

    def __post_init__(self) -> None:
        if len(self.currency) != 1 or not is_visible(self.currency) or self.currency.isnumeric():
            raise BadConfig("table.currency must be one sign or letter, such as € or R")
        if self.min_bet > self.max_bet:
            raise BadConfig("table.min_bet is above table.max_bet; lower one or raise the other")
        if self.min_bet > self.ceiling:
            raise BadConfig("table.min_bet is above table.ceiling; lower one or raise the other")


class AdvisorSettings(Struct, frozen=True):
    play: Annotated[Standard, about("Play by", "Where advice and hints come from")] = "exact"
    count: Annotated[CountName, about("Count", "The counting system")] = "hi-lo"
    tags: Annotated[
        tuple[Annotated[float, Meta(ge=-20, le=20)], ...],
        about(
            "Your own tags",
            "For the custom count: the tags of the ace, 2 to 9 and the ten",
            short="Own tags",
            max_length=10,
        ),
    ] = ()
    start: Annotated[
        Annotated[int, Meta(ge=-500, le=500)] | Literal["usual"],
        about("Count from", "The running count after a shuffle"),
    ] = "usual"
    entry: Annotated[
        Literal["ranks", "tags"],
        about("Enter cards by", "Enter table cards by rank, or as low/zero/high", short="Cards by"),
    ] = "ranks"
    bet: Annotated[
        Literal["ramp", "kelly", "factor"], about("Bet by", "Where the bet comes from")
    ] = "ramp"
    unit: Annotated[BetAmount, about("Bet unit", "One betting unit", shown=MONEY)] = 10
    ramp: Annotated[
        Annotated[tuple[Units, ...], Meta(max_length=30)] | Annotated[str, Meta(max_length=1000)],
        about(
            "Ramp",
            'Units from true count +1 up, or "TC 0:$10 2:2x$30"; if empty, the box makes one',
        ),
    ] = ()
    bankroll: Annotated[Sum, about("Bankroll", "The bankroll behind Kelly bets", shown=MONEY)] = (
        10_000
    )
    kelly: Annotated[
        float,
        about(
            "Kelly share",
            "Fraction of the Kelly bet",
            shown="{:g}",
            steps=(0.25, 0.5, 0.75, 1.0),
            ge=0.01,
            le=1,
        ),
    ] = 0.5
    seats: Annotated[
        int, about("Real seats", "Seats to follow at a real table; 0 is free entry", ge=0, le=7)
    ] = 0
    mine: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=7)], ...],
        about(
            "My seats", "The seats that get advice; 1 is dealt first", min_length=1, max_length=7
        ),
    ] = (1,)
    face_down: Annotated[
        bool, about("Face down", "Other seats' first two cards are dealt face down")
    ] = False
    decks_to: Annotated[
        DecksTo, about("Decks to", "For a true count, judge the decks left to the nearest of these")
    ] = "card"
    rounding: Annotated[
        Rounding,
        about("Rounding", "How a true count is made whole", special={"toward-zero": "to zero"}),
    ] = "down"
    indices: Annotated[
        Annotated[int, Meta(ge=0, le=999)] | Literal["all", "own"],
        about(
            "Indices",
            'The indices that you know: "all", only your "own", or how many of the best',
            shown="top {}",
            special={"all": "all", "own": "own", 0: "none"},
            steps=("all", "own", 5, 10, 18, 25, 50),
        ),
    ] = "all"

    def __post_init__(self) -> None:
        if 0 < self.seats < max(self.mine):
            raise BadConfig("advisor.mine has a seat above advisor.seats; change one or the other")
        if (self.tags or self.count == "custom") and (
            len(self.tags) != 10 or len(set(self.tags)) < 2
        ):
            raise BadConfig("advisor.tags needs ten numbers, not all alike, for A, 2 to 9 and T")
        try:
            if self.ramp:
                Ramp.parse(self.ramp)
        except Refused as error:
            raise BadConfig(f"advisor.ramp: {error}") from None


class TrainerSettings(Struct, frozen=True):
    coach: Annotated[bool, about("Coach", "In Play, speak up after a mistake")] = False
    grade_by: Annotated[Standard, about("Grade by", "What Play's decisions are held to")] = "basic"
    ask_count: Annotated[
        int,
        about(
            "Ask the count every",
            "The coach asks the count every so many rounds; 0 never",
            short="Quiz every",
            shown="{} rounds",
            special={0: "off", 1: "round"},
            ge=0,
            le=99,
        ),
    ] = 0
    cards: Annotated[
        int,
        about(
            "Cards in a run",
            "How many cards the counting drill shows",
            short="Run of",
            shown="{} cards",
            ge=2,
            le=100,
        ),
    ] = 20
    pace: Annotated[
        float,
        about(
            "Seconds for each card",
            "How long the counting drill shows each",
            short="Each shows",
            shown=SECONDS,
            steps=(2.0, 1.5, 1.0, 0.7, 0.5, 0.3),
            ge=0.2,
            le=3,
        ),
    ] = 1.5
    pairs: Annotated[bool, about("In pairs", "The counting drill shows two cards at a time")] = (
        False
    )
    grade_bets: Annotated[
        bool, about("Grade bets", "In Play, hold the bets of whoever is practising to the ramp")
    ] = False
    speed_up: Annotated[
        bool, about("Speed up", "The counting drill gets faster for a player who counts rightly")
    ] = True
    test_shoes: Annotated[
        int, about("Shoes in the test", "How long the test is", short="Test shoes", ge=1, le=999)
    ] = 2
    test_computers: Annotated[
        Literal[1, 2, 3, 4, 5],
        about("Computers in the test", "The other players at its table", short="Test others"),
    ] = 2


def fingerprint(*values: object) -> int:
    """Is saved with a question or a bet, to tell later whether its settings have changed."""
    return zlib.crc32(msgpack.encode(values))


class SetAside(NamedTuple):
    """Tells the user that a plan or a ramp does not apply, since it was made for another game."""

    rows: tuple[str, str]
    """For the LCD."""
    sentence: str


class Settings(Struct, frozen=True):
    rules: Rules = Rules()
    table: TableSettings = TableSettings()
    advisor: AdvisorSettings = AdvisorSettings()
    trainer: TrainerSettings = TrainerSettings()
    indices: OwnIndices = {}
    # These two are not settings. overrides.py fills them in.
    planned: bool = False
    """`advisor.ramp` is a plan's, and not one that the user typed."""
    set_aside: SetAside | None = None

    def __post_init__(self) -> None:
        for name in self.indices:
            self.own_indices(name)

    @property
    def count(self) -> Count:
        return self.count_named(self.advisor.count)

    def count_named(self, name: CountName, decks: int | None = None) -> Count:
        """Give `decks` for a shoe that was begun under other rules."""
        advisor = self.advisor
        count = Count("Custom", advisor.tags) if name == "custom" else COUNTS[name]
        count = count.worked_out(advisor.decks_to, advisor.rounding)
        if name != advisor.count or advisor.start == "usual":
            return count
        return count.starting_at(advisor.start, decks or self.rules.decks)

    def own_indices(self, name: CountName) -> tuple[OwnIndex, ...]:
        return tuple(parse_index(*entry) for entry in self.indices.get(name, {}).items())

    @property
    def knows_an_index(self) -> bool:
        known = self.advisor.indices
        return bool(self.indices.get(self.advisor.count) if known == "own" else known)

    def method(
        self, standard: Standard, name: CountName | None = None, decks: int | None = None
    ) -> Method:
        """The player's strategy. All that plays, advises or grades by indices gets it here."""
        name = name or self.advisor.count
        known = self.advisor.indices
        top = known if standard == "indices" and known != "all" else None
        return Method(standard, self.count_named(name, decks), self.own_indices(name), top)

    def own_ramp(self, count: Count, rules: Rules | None = None) -> Ramp | None:
        """The ramp that the user typed or planned, unless that was for another count or game.

        Give `rules` for a shoe that may have been begun under other rules.
        """
        if not self.advisor.ramp or count.tags != self.count.tags:
            return None
        ramp, rules = Ramp.parse(self.advisor.ramp), rules or self.rules
        if self.planned and rules != self.rules:
            return None
        return None if ramp.running and rules.decks != self.rules.decks else ramp

    def ramp(
        self, ask: Callable[[WhatRamp], Ramp | None], rules: Rules, count: Count
    ) -> Ramp | None:
        """The ramp in force, which is the solver's to derive unless one was typed or planned."""
        return self.own_ramp(count, rules) or ask(WhatRamp(rules, count))

    def what_plan(self, **changes: Any) -> WhatPlan:
        """For the best ramp in this game, with the indices, and with any of its fields changed."""
        table, advisor = self.table, self.advisor
        usual: dict[str, Any] = {
            "rules": self.rules,
            "method": self.method("indices"),
            "cut_card": table.cut_card,
            "min_bet": table.min_bet,
            "max_bet": table.max_bet,
            "bankroll": max(advisor.bankroll, 1),
        }
        what = WhatPlan(**usual | changes)
        return what if what.unit or what.in_money else replace(what, unit=advisor.unit)

    def bet(
        self, count: Count, decks: int, unseen: Counts, ramp: Ramp, edge: float | None = None
    ) -> bets.Wager:
        """The advised dollars and hands. With no exact edge, Kelly uses the ramp."""
        advisor, hands, as_written = self.advisor, 1, False
        if advisor.bet == "kelly" and edge is not None:
            wanted = bets.kelly_dollars(edge, advisor.bankroll, advisor.kelly)
        elif advisor.bet == "factor":
            wanted = advisor.unit * max(bets.factor(count, decks, unseen) or 1, 1)
        else:
            wanted, hands = ramp.dollars_at(ramp.level(count, unseen), advisor.unit)
            as_written = not self.planned and ramp == self.own_ramp(count)
            if not wanted:
                return bets.Wager(0)
        if edge is not None and edge < 0 and not as_written:
            wanted, hands = min(wanted, advisor.unit), 1
        return bets.Wager(min(max(wanted, self.table.min_bet), self.table.max_bet), hands)
