"""One hand of a player's, and what can be done with it."""

from enum import StrEnum

from msgspec import Struct

from bjbox.blackjack.cards import ACE, Card, Total, is_blackjack, rank_of, total_of
from bjbox.blackjack.money import Cents


class Action(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"


PLAYS = (Action.STAND, Action.HIT, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
INSURANCE = (Action.DECLINE, Action.INSURE)


class Hand(Struct, frozen=True, omit_defaults=True):
    seat: int
    bet: Cents
    cards: tuple[Card, ...] = ()
    insurance: Cents | None = None
    """None until the question is settled. After a split, the first hand carries it."""
    split: bool = False
    doubled: bool = False
    stood: bool = False
    surrendered: bool = False

    @property
    def total(self) -> Total:
        return total_of(self.cards)

    @property
    def stake(self) -> Cents:
        return 2 * self.bet if self.doubled else self.bet

    @property
    def natural(self) -> bool:
        return not self.split and is_blackjack(self.cards)

    @property
    def bust(self) -> bool:
        return self.total.points > 21

    @property
    def pair(self) -> bool:
        return len(self.cards) == 2 and rank_of(self.cards[0]) == rank_of(self.cards[1])

    @property
    def split_ace(self) -> bool:
        return self.split and rank_of(self.cards[0]) == ACE

    @property
    def live(self) -> bool:
        """Whether the dealer has to play against it."""
        return not (self.bust or self.surrendered or self.natural)
