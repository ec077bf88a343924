"""What a face may know of an activity: only what a player at the table could.

Every field starts empty, and each activity fills in what it shows. Money is in dollars, and seats
are numbered from 1.
"""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.blackjack import Action, Hand, Need, Round, Rules
from bjbox.blackjack.cards import CardName, Counts, is_blackjack, total_of
from bjbox.blackjack.money import in_dollars
from bjbox.blackjack.payouts import Outcome, outcome, winnings
from bjbox.game.commands import Choose, Command, DrillName, Mode, Place
from bjbox.game.events import Event
from bjbox.game.grades import ShownAnswer
from bjbox.game.progress import ShownReport, ShownStage
from bjbox.game.shown_sides import OfferedSideBet, ShownSideBet
from bjbox.record.entries import PlayerId, cell_of
from bjbox.strategy.counts import Count
from bjbox.strategy.questions import Advice, Spot, Standard

SeatState = Literal[
    "no bank", "betting", "ready", "playing", "sitting out", "broke", "ceiling", "waiting", "out"
]
Stage = Literal["between", "deal", "play", "dealer", "showdown", "over"]
Remark = Literal["blackjack", "surrender", "bet back", "charlie", "tie loses"]

TABLE, DEALER = "table", "dealer"
"""The two places for a real card that are not seats."""
LONGEST_SECONDS = 300
"""A drill's clock stops showing more than this, so that a box left alone is still."""


class Legal(Struct, frozen=True, omit_defaults=True):
    """A command that would be obeyed now, given a sensible amount, name or card."""

    do: str
    action: Action | None = None
    player: PlayerId | None = None

    @classmethod
    def of(cls, command: Command) -> Self:
        action = command.action if isinstance(command, Choose) else None
        return cls(command.name(), action, getattr(command, "player", None))


class ShownHand(Struct, frozen=True):
    cards: tuple[CardName, ...]
    total: int
    soft: bool
    seat: int | None = None
    """The dealer has none."""
    split: int = 0
    """After a split, which of the seat's hands it is, from 1."""
    player: PlayerId | None = None
    name: str | None = None
    stake: float | None = None
    insurance: float | None = None
    turn: bool = False
    face_down: int = 0
    remark: Remark | None = None
    """What is worth saying of it besides its total."""
    outcome: Outcome | None = None
    net: float | None = None
    """What the hand won or lost, its insurance included."""
    place: Place | None = None
    """At a real table, its name in a command."""
    sides: tuple[ShownSideBet, ...] = ()
    """The seat's side bets. They are no part of `net`. After a split, the first hand has them."""

    @classmethod
    def of(
        cls, cards: tuple[CardName, ...], seat: int | None = None, *, turn: bool = False
    ) -> Self:
        remark: Remark | None = "blackjack" if is_blackjack(cards) else None
        return cls(cards, *total_of(cards), seat, turn=turn, remark=remark)

    @classmethod
    def in_round(cls, round: Round, at: int, *, paid: bool = False) -> Self:
        hand = round.hands[at]
        earlier = sum(other.seat == hand.seat for other in round.hands[:at])
        return cls(
            hand.cards,
            *hand.total,
            seat=hand.seat + 1,
            split=earlier + 1 if hand.split else 0,
            turn=at == round.turn,
            remark=_remark(round, hand, paid=paid),
            outcome=outcome(round, hand) if paid or hand.bust else None,
        )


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
    can_repeat: bool = False
    """The bank and the table's limits allow that bet again."""
    drill: DrillName | None = None
    """The drill that they have under way."""
    awaited: bool = False
    """The table is waiting for their play, or for their bet now that someone else has bet."""
    hands: int = 1
    """How many hands that bet is on."""
    sides: dict[str, float] = {}
    """The side bets that go with each."""
    most_hands: int = 1
    """2 where a place is free for a second hand."""
    chips: float | None = None
    """In a tournament."""
    place: int | None = None
    """In a tournament, as things stand."""

    @property
    def funds(self) -> float | None:
        """What they are betting from."""
        return self.bank if self.chips is None else self.chips


class ShownTournament(Struct, frozen=True):
    round: int
    """The one that is being bet on or played."""
    rounds: int
    playoff: bool
    button: int
    """The seat that bets first and plays first."""
    limits: tuple[int, int]
    leaders: tuple[str, ...]
    winners: tuple[str, ...]
    """Empty until the end."""


class ShownTeaching(Struct, frozen=True, kw_only=True):
    """Where a beginner has got to in the lesson."""

    title: str
    hand: int
    hands: int
    says: tuple[str, ...]
    """Sentences to read."""
    wanted: Action | None
    """The play to make. With none, `Next` goes on."""
    chips: float
    finished: bool


class ShownQuestion(Struct, frozen=True):
    """A number that is asked for, and what it is to be worked out from."""

    asked: Literal["running count", "true count", "decks left", "bet", "tag"]
    standard: str
    """What it is graded by."""
    halves: bool = False
    running_count: float | None = None
    decks_left: float | None = None
    true_count: int | None = None
    unit: int | None = None
    ramp: tuple[str, ...] = ()


class ShownTag(Struct, frozen=True):
    tag: float
    cards: tuple[CardName, ...]
    """A card has a suit only where that matters, and T stands for every ten."""


class ShownTray(Struct, frozen=True):
    """The discard tray, for a face to draw as a stack of cards and not to write as a number."""

    cards: int
    decks: int
    """It is full when it holds so many."""


class ShownDrill(Struct, frozen=True):
    name: DrillName
    stage: str
    cards: tuple[CardName, ...] = ()
    """On show in a run of counting down, or entered so far in a drill with real cards."""
    progress: tuple[int, int] | None = None
    """How far a run has got, and its length. For flash cards, how many were right, and asked. In
    the test, which shoe it is, and of how many."""
    starts_at: float | None = None
    count: str = ""
    """The count at which an index card is to be played: "TC+2"."""
    decks_left: float | None = None
    seconds: float | None = None
    to_learn: int | None = None
    result: ShownAnswer | None = None
    """The count of a real deck, once it has been marked."""
    score: tuple[int, int] | None = None
    """How many answers have been right since the drill began, and asked. The test keeps it back."""
    in_course: bool = False
    """Its answers count towards a stage of the course."""
    tags: tuple[ShownTag, ...] = ()
    pace: float | None = None
    """The seconds for which this player's run shows each card, or each pair."""
    counts: tuple[float, ...] = ()
    """After a run is miscounted, the running count after each of its `cards`."""
    tray: ShownTray | None = None
    seats: tuple[ShownPlayer, ...] = ()
    """The test's own table, with its own chips."""
    report: ShownReport | None = None


class ShownInput(Struct, frozen=True):
    """Something that was entered at a real table: a card and where it went, or else words."""

    id: int
    card: str | None = None
    """One that is known only by its group is L, Z or H."""
    place: Place | None = None
    key: str | None = None


class ShownShuffle(Struct, frozen=True):
    """Why the box asks whether the shoe was shuffled, and its guess at when."""

    reason: str
    after: int
    """The id of the last input that belongs to the old shoe."""
    cards: int
    """How many cards have been entered since."""
    impossible: str | None = None
    """The card that the old shoe cannot hold, if that is the reason."""
    before_impossible: int | None = None
    """The id of the input just before that card."""


class ShownAdvisor(Struct, frozen=True, kw_only=True):
    seats: int
    """0 is free entry."""
    mine: tuple[int, ...]
    stage: Stage
    between_rounds: bool
    next: Place
    parked: bool
    same_upcard: bool
    """`MyHand` would now make this a further hand against the last upcard."""
    turning_up: bool
    """The next cards are the face-down ones of the seat in turn."""
    chosen: Action | None
    """The play that was entered for the hand in turn, whoever's it is."""
    places: tuple[Place, ...]
    keyed: tuple[ShownInput, ...]
    more_keyed: bool
    """Those are only the latest of all that has been entered since the shuffle."""
    shuffle: ShownShuffle | None
    groups: dict[str, int] | None
    """The low, zero and high cards left, when their ranks are unknown."""
    count: str
    """As its users would say it: "TC+2", or "RC-4" for a count that is never divided."""
    factor: int | None
    insurance_values: dict[Action, float]
    insurance_index: str
    insured: bool
    net: float | None
    """What my hands won or lost in the round that is over, in bets."""
    new_rules: bool
    """The settings have other rules, which wait for a new shoe."""


class Status(Struct, frozen=True, kw_only=True):
    mode: Mode
    position: int = 0
    legal: tuple[Legal, ...] = ()
    event: Event | None = None
    paused: bool = False
    """The activity has stopped for a moment, so that everyone can see the event."""
    currency: str = "$"
    set_aside: str | None = None
    """Why a plan or a ramp does not apply at present."""
    players: tuple[ShownPlayer, ...] = ()
    student: PlayerId = 1
    banks: tuple[float | None, ...] = ()
    betting: bool = False
    """In Play, the last round's result has been left, and bets are being taken."""
    shuffle_next: bool = False
    """In Play, the next round starts a new shoe. While `betting`, the count is that shoe's."""
    confirm_hit: bool = False
    """In Play, a hit is so likely to be a slip that a face for people should ask first."""
    tournament: ShownTournament | None = None
    side_bets: tuple[OfferedSideBet, ...] = ()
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
    reason: str = ""
    """Why a hint says what it does."""
    meanings: dict[Action, str] = {}
    """What each legal action would do."""
    even_money: bool = False
    """The insurance on offer is for a natural, and comes to even money."""
    standard: Standard | None = None
    """Where the advice comes from."""
    index: str = ""
    """The index that bears on the advice: "Stand if TC>=+3"."""
    played: Action | None = None
    """What the player did instead of what was advised."""
    insure: bool | None = None
    edge: float | None = None
    bet: int | None = None
    """The advised bet on each of `bet_hands` hands."""
    bet_hands: int = 1
    undo: str | None = None
    """With real cards, what `Undo` would take back, in words."""
    advisor: ShownAdvisor | None = None
    lesson: ShownTeaching | None = None
    drill: ShownDrill | None = None
    course: tuple[ShownStage, ...] = ()
    """In the trainer, the stages, and how the student stands in each."""
    question: ShownQuestion | None = None
    correction: ShownAnswer | None = None

    @property
    def actions(self) -> list[Action]:
        return [each.action for each in self.legal if each.action]

    @property
    def hand_in_turn(self) -> ShownHand | None:
        return next((hand for hand in self.hands if hand.turn), None)

    @property
    def cards_left(self) -> int:
        return 52 * self.rules.decks - (self.cards_seen or 0) if self.rules else 0

    def allows(self, command: Command) -> bool:
        wanted = Legal.of(command)
        return any(wanted in (each, replace(each, player=None)) for each in self.legal)

    def with_shoe(self, rules: Rules, count: Count, unseen: Counts) -> Self:
        seen = max(0, 52 * rules.decks - round(sum(unseen)))
        return replace(self, rules=rules, count=count.title, cards_seen=seen)

    def with_count(self, count: Count, unseen: Counts) -> Self:
        running = count.running(unseen)
        running = int(running) if running == int(running) else running
        true_count = count.quotient(unseen)
        return replace(self, running_count=running, true_count=true_count, unseen=unseen)

    def with_round(self, round: Round, *, money: bool) -> Self:
        paid = round.need is Need.NOTHING
        hands = [ShownHand.in_round(round, at, paid=paid) for at in range(len(round.hands))]
        for at, hand in enumerate(round.hands if money else ()):
            sides = [side for side in round.sides if side.seat == hand.seat and not hand.added]
            hands[at] = replace(
                hands[at],
                sides=tuple(ShownSideBet.of(round, side) for side in sides),
                stake=in_dollars(hand.stake),
                insurance=in_dollars(hand.insurance) if hand.insurance else None,
                net=in_dollars(winnings(round, hand)) if paid else None,
            )
        dealer = replace(ShownHand.of(round.dealer), face_down=int(round.hole != "none"))
        cell = cell_of(Spot.of(round)) if round.need is Need.PLAY else None
        return replace(self, hands=tuple(hands), dealer=dealer, cell=cell)

    def with_advice(self, advice: Advice | None) -> Self:
        return replace(self, advice=advice.action, values=advice.values) if advice else self


def _remark(round: Round, hand: Hand, *, paid: bool) -> Remark | None:
    dealer_has_blackjack = is_blackjack(round.dealer)
    if hand.surrendered:
        return "surrender"
    if hand.added and dealer_has_blackjack and round.rules.blackjack_takes_one_bet:
        return "bet back"
    if round.is_charlie(hand):
        return "charlie"
    if paid and outcome(round, hand) == "lose":
        same_total = hand.total.points == total_of(round.dealer).points
        if same_total and hand.natural == dealer_has_blackjack:
            return "tie loses"
    return "blackjack" if hand.natural else None
