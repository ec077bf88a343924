"""One hand of a player's, and what can be done with it."""

from enum import StrEnum

from msgspec import Struct

from bjbox.blackjack.cards import CardName, Rank, Total, is_blackjack, rank_of, total_of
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


class Hand(Struct, frozen=True):
    seat: int
    bet: Cents
    cards: tuple[CardName, ...] = ()
    insurance: Cents | None = None
    """The insurance bet, which is None until the player has answered and 0 if they declined. After
    a split, the first hand carries it."""
    split: bool = False
    doubled: bool = False
    stood: bool = False
    surrendered: bool = False
    doubled_on: int = 2
    """How many cards it held when it doubled."""
    added: bool = False
    """Its bet was added by a split, and so is not the seat's original one."""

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
    def split_from(self) -> Rank | None:
        """The rank of the pair that it came from."""
        return rank_of(self.cards[0]) if self.split else None

    @property
    def untouched(self) -> bool:
        """Whether it is as it was dealt, with its first choice still to make."""
        played = self.split or self.doubled or self.stood or self.surrendered
        return len(self.cards) == 2 and not played and not self.natural

    @property
    def live(self) -> bool:
        """Whether it is still in the game: it has not bust, surrendered or made a natural."""
        return not (self.bust or self.surrendered or self.natural)
