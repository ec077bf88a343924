"""What each drill remembers."""

from random import Random
from typing import Literal, Self, cast

from msgspec import Struct

from bjbox.blackjack import Action, Round, Rules
from bjbox.blackjack.cards import ACE, DECK, CardName, Counts, Rank, rank_of
from bjbox.blackjack.hand import INSURANCE
from bjbox.errors import Refused
from bjbox.game.commands import DrillName, Pack
from bjbox.game.progress import Slip
from bjbox.game.real.shoe import RealShoe
from bjbox.game.state.play import Play
from bjbox.reasons import Why
from bjbox.record.entries import Decision, Guess
from bjbox.settings import Settings, fingerprint
from bjbox.strategy.questions import Spot

TableQuestion = Literal["count", "decks", "bet"] | None


class FlashCard(Struct, frozen=True):
    cards: tuple[CardName, ...] = ()
    upcard: CardName = ""
    insurance: bool = False
    """The question is whether to insure, not how to play."""

    @classmethod
    def of(
        cls, ranks: tuple[Rank, ...], upcard: Rank, random: Random, *, insurance: bool = False
    ) -> Self:
        """The ranks are given faces and suits. No two cards are alike, if one deck allows."""
        deck = random.sample(DECK, len(DECK))
        cards: list[CardName] = []
        for rank in (upcard, *ranks):
            cards.append(min((card for card in deck if rank_of(card) == rank), key=cards.count))
        return cls(tuple(cards[1:]), cards[0], insurance)

    @classmethod
    def again(cls, spot: Spot, random: Random) -> Self:
        return cls.of(spot.ranks, spot.upcard, random, insurance=Action.INSURE in spot.legal)

    def round(self, rules: Rules) -> Round:
        return Round.facing(rules, self.cards, self.upcard)

    def why_not(self, rules: Rules, action: Action) -> Refused | None:
        if action in self.spot(rules).legal:
            return None
        if self.insurance:
            return Why.YES_OR_NO()
        if rules.is_charlie(len(self.cards)):
            return Why.CHARLIE_STANDS()
        return self.round(rules).why_not(action)

    def spot(self, rules: Rules) -> Spot:
        ranks = tuple(map(rank_of, self.cards))
        if self.insurance:
            return Spot(ranks, ACE, INSURANCE)
        if rules.is_charlie(len(ranks)):
            # A long hand that was missed under other rules can come back under these.
            return Spot(ranks, rank_of(self.upcard), (Action.STAND,))
        return Spot.of(self.round(rules))


class UnderWay(Struct, frozen=True, kw_only=True):
    made_for: int = 0
    """The fingerprint of the settings that its question depends on, or 0 if that is not known."""
    asked: int = 0
    right: int = 0


class FlashDrill(UnderWay, frozen=True, tag="flash"):
    """Flash cards, by the chart or by the indices."""

    name: Literal["flash", "index"]
    pack: Pack = "all"
    card: FlashCard = FlashCard()
    offset: int = 0
    """How far an index card's count is from its index, which only the solver knows."""
    missed: Decision | None = None
    """The wrong answer whose correction is on show."""
    with_count: bool = False
    """This card of the weakest hands is one whose play depends on the count."""
    cells: tuple[str, ...] = ()
    """The cells of the chart that the player chose, in place of a pack."""
    seed: int = 0
    """With no `card`, this picks one as soon as the solver has said which indices are known."""

    @property
    def pile(self) -> Literal["flash", "index"]:
        """The pile that the card on show belongs to."""
        return "index" if self.with_count else self.name


class CountingDrill(UnderWay, frozen=True, tag="counting"):
    cards: tuple[CardName, ...] = ()
    """Empty until a run starts."""
    shown: bool = False
    """The run is over. Until then the cards go by the clock, so a restart shows them again."""
    replays: int = 0
    missed: Guess | None = None
    seen_again: bool = False


class TrueCountDrill(UnderWay, frozen=True, tag="true count"):
    unseen: Counts
    betting: bool = False
    missed: Guess | None = None
    name: Literal["true count", "ramp"] = "true count"
    """The ramp drill asks only the bet."""


class TagDrill(UnderWay, frozen=True, tag="tags"):
    card: CardName = ""
    """Empty while the tags are being taught."""
    missed: Guess | None = None


class TrayDrill(UnderWay, frozen=True, tag="decks"):
    discards: int
    missed: Guess | None = None


class ExamDrill(UnderWay, frozen=True, tag="test"):
    settings: Settings
    """Those in force when it began."""
    play: Play
    seed: int
    """For all that is random in the next command."""
    shoe: int = 0
    rounds: int = 0
    timed: int = 0
    seconds: float = 0
    """Of the `timed` answers together."""
    errors: tuple[Slip, ...] = ()
    over: bool = False
    finished: bool = False
    """It ended with the last shoe, and was not given up."""


class DeckDrill(UnderWay, frozen=True, tag="real deck"):
    stage: Literal["ready", "counting", "asking", "aside", "marked"] = "ready"
    seconds: float = 0
    given: float = 0
    """The count is given before the cards aside are turned over, and cannot then be changed."""
    aside: tuple[CardName, ...] = ()
    guess: Guess | None = None


class TableDrill(UnderWay, frozen=True, tag="real table"):
    shoe: RealShoe | None = None
    """None until the first card, so that a new shoe takes the rules then in force."""
    asking: TableQuestion = None
    missed: Guess | None = None


Drill = (
    FlashDrill
    | CountingDrill
    | TrueCountDrill
    | DeckDrill
    | TableDrill
    | TagDrill
    | TrayDrill
    | ExamDrill
)


def made_for(drill: Drill, settings: Settings) -> int:
    count, table, advisor = settings.count, settings.table, settings.advisor
    if isinstance(drill, ExamDrill):
        return 0  # It has settings of its own.
    if isinstance(drill, TrayDrill):
        return fingerprint(settings.rules.decks)
    if isinstance(drill, CountingDrill | DeckDrill | TagDrill):
        return fingerprint(count, count.start(settings.rules.decks))
    if isinstance(drill, FlashDrill):
        return fingerprint(settings.rules, drill.pile == "index" and settings.method("indices"))
    bets = advisor.bet, advisor.unit, advisor.ramp, table.min_bet, table.max_bet
    return fingerprint(settings.rules, count, bets)


def name_of(drill: Drill) -> DrillName:
    return (
        drill.name
        if isinstance(drill, FlashDrill | TrueCountDrill)
        else cast(DrillName, drill.__struct_config__.tag)
    )
