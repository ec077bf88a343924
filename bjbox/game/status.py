"""What a script or a browser may know of the game: only what a player at the table could.

Every field starts empty, and each mode fills in what it shows. Money is in dollars, and seats are
numbered from 1.
"""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.blackjack import Action, Need, Round, Rules
from bjbox.blackjack.cards import Card, Counts, total_of
from bjbox.blackjack.money import in_dollars
from bjbox.blackjack.payouts import Outcome, outcome, winnings
from bjbox.game.commands import Choose, Command, DrillName, Mode, Place
from bjbox.game.state.real_round import Stage
from bjbox.record.entries import Decision, Guess, PlayerId, cell_of
from bjbox.strategy.counts import Count
from bjbox.strategy.questions import Advice, Spot, Standard

SeatState = Literal["no bank", "betting", "ready", "playing", "sitting out", "broke", "ceiling"]
Asked = Literal["running count", "true count", "decks left", "bet"]


class Legal(Struct, frozen=True, omit_defaults=True):
    """A command that would be taken now, given a sensible amount, name or card."""

    do: str
    action: Action | None = None
    player: PlayerId | None = None


def legal(*kinds: type[Command], player: PlayerId | None = None) -> tuple[Legal, ...]:
    return tuple(Legal(kind.name(), player=player) for kind in kinds)


def legal_choices(actions: tuple[Action, ...], player: PlayerId | None = None) -> tuple[Legal, ...]:
    return tuple(Legal(Choose.name(), action, player) for action in actions)


class ShownHand(Struct, frozen=True):
    cards: tuple[Card, ...]
    total: int
    soft: bool
    seat: int | None = None
    """The dealer has none."""
    name: str | None = None
    stake: float | None = None
    insurance: float | None = None
    turn: bool = False
    face_down: int = 0
    outcome: Outcome | None = None
    net: float | None = None
    """What the hand won or lost, its insurance included."""
    place: Place | None = None
    """At a real table, its name in a command."""

    @classmethod
    def of(cls, cards: tuple[Card, ...], seat: int | None = None, *, turn: bool = False) -> Self:
        return cls(cards, *total_of(cards), seat=seat, turn=turn)


class ShownPlayer(Struct, frozen=True):
    player: PlayerId | None
    """None for a computer."""
    name: str
    seat: int | None
    """For the next round. None for a player who is not at the table."""
    state: SeatState | None = None
    bank: float | None = None
    net: float = 0
    """Won or lost since the game began, whatever was bought in."""
    bet: float | None = None
    """The bet that is placed, or else the last one."""


class ShownQuestion(Struct, frozen=True):
    """A number that is asked for, and what it is to be worked out from."""

    asked: Asked
    standard: str
    """What it is graded by."""
    halves: bool = False
    running_count: float | None = None
    decks_left: float | None = None
    true_count: int | None = None
    unit: int | None = None
    ramp: tuple[str, ...] = ()


class ShownMistake(Struct, frozen=True):
    source: str
    asked: str
    """A chart cell, or the name of a number."""
    given: Action | float
    right: Action | float
    hand: tuple[int, ...] = ()
    """Its ranks."""
    count: str = ""
    standard: Standard | None = None
    cost_in_bets: float | None = None
    cost: float | None = None
    """Where there was money on the hand."""
    values: dict[Action, float] = {}
    working: str = ""

    @classmethod
    def of(cls, entry: Decision | Guess) -> Self:
        if isinstance(entry, Guess):
            return cls(entry.source, entry.asked, entry.given, entry.right, count=entry.count)
        return cls(
            entry.source,
            cell_of(entry.spot),
            entry.chosen,
            entry.right,
            entry.spot.ranks,
            entry.count,
            entry.standard,
            entry.cost,
            in_dollars(round(entry.cost * entry.bet)) if entry.bet else None,
        )


class ShownDrill(Struct, frozen=True):
    name: DrillName
    stage: str
    cards: tuple[Card, ...] = ()
    """On show in a run of counting down, or keyed so far in a drill with real cards."""
    progress: tuple[int, int] | None = None
    """How far a run has got, and its length. For flash cards, how many were right, and asked."""
    starts_at: float | None = None
    count: str = ""
    """What an index card is to be played at: "TC+2"."""
    decks_left: float | None = None
    seconds: float | None = None
    to_learn: int | None = None


class ShownKey(Struct, frozen=True):
    """Something that was keyed at a real table: a card and where it went, or else words."""

    id: int
    card: str | None = None
    """One that is known only by its group is L, Z or H."""
    place: Place | None = None
    key: str | None = None


class ShownShuffle(Struct, frozen=True):
    """Why the box asks whether the shoe was shuffled, and its guess at when."""

    reason: str
    after: int
    """The id of the old shoe's last key."""
    cards: int
    """How many have been keyed since."""


class ShownAdvisor(Struct, frozen=True, kw_only=True):
    seats: int
    """0 is free entry."""
    mine: tuple[int, ...]
    stage: Stage
    next: Place
    parked: bool
    same_upcard: bool
    """`MyHand` would now make this a further hand against the last upcard."""
    places: tuple[Place, ...]
    keyed: tuple[ShownKey, ...]
    shuffle: ShownShuffle | None
    groups: dict[str, int] | None
    """The low, zero and high cards left, when their ranks are unknown."""
    insured: bool
    net: float | None
    """What my hands won or lost in the round that is over, in bets."""
    new_rules: bool
    """The settings have other rules, which wait for a new shoe."""


class Status(Struct, frozen=True, kw_only=True):
    mode: Mode
    position: int = 0
    legal: tuple[Legal, ...] = ()
    currency: str = "$"
    set_aside: str | None = None
    """Why a plan or a ramp does not apply at present."""
    players: tuple[ShownPlayer, ...] = ()
    student: PlayerId = 1
    banks: tuple[float | None, ...] = ()
    rules: Rules | None = None
    house_rules: tuple[str, ...] = ()
    """The same in words."""
    count: str | None = None
    running_count: float | None = None
    true_count: float | None = None
    cards_seen: int | None = None
    unseen: Counts | None = None
    hands: tuple[ShownHand, ...] = ()
    dealer: ShownHand | None = None
    cell: str | None = None
    """The chart cell of the choice at hand, such as "16 v T"."""
    advice: Action | None = None
    values: dict[Action, float] = {}
    played: Action | None = None
    """What the player did instead of what was advised."""
    insure: bool | None = None
    edge: float | None = None
    bet: int | None = None
    advisor: ShownAdvisor | None = None
    drill: ShownDrill | None = None
    question: ShownQuestion | None = None
    correction: ShownMistake | None = None

    def with_shoe(self, rules: Rules, count: Count, unseen: Counts) -> Self:
        seen = max(0, 52 * rules.decks - round(sum(unseen)))
        return replace(self, rules=rules, count=count.title, cards_seen=seen)

    def with_count(self, count: Count, unseen: Counts) -> Self:
        running = count.running(unseen)
        running = int(running) if running == int(running) else running
        return replace(self, running_count=running, true_count=count.true(unseen), unseen=unseen)

    def with_round(self, round: Round, *, paid: bool = False, money: bool = False) -> Self:
        hands = tuple(
            ShownHand(
                hand.cards,
                *hand.total,
                seat=hand.seat + 1,
                stake=in_dollars(hand.stake) if money else None,
                insurance=in_dollars(hand.insurance) if money and hand.insurance else None,
                turn=place == round.turn,
                outcome=outcome(round, hand) if paid or hand.bust else None,
                net=in_dollars(winnings(round, hand)) if money and paid else None,
            )
            for place, hand in enumerate(round.hands)
        )
        dealer = replace(ShownHand.of(round.dealer), face_down=int(round.hole != "none"))
        cell = cell_of(Spot.of(round)) if round.need is Need.PLAY else None
        return replace(self, hands=hands, dealer=dealer, cell=cell)

    def with_advice(self, advice: Advice | None) -> Self:
        return replace(self, advice=advice.action, values=advice.values) if advice else self

    def allowing(self, *commands: Legal) -> Self:
        return replace(self, legal=(*self.legal, *commands))
