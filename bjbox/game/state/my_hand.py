"""My hand at a real table, rebuilt from the keys pressed since it was opened."""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.blackjack import Action, Need, Round, Rules
from bjbox.blackjack.cards import Card

Place = Literal["table", "mine", "upcard"]


class Keyed(Struct, frozen=True, omit_defaults=True):
    """One accepted key, with all that is needed to replay it without the solver."""

    what: Place | Literal["tag", "open", "retype", "mark", "amend", "park", "resume"]
    cards: tuple[Card, ...] = ()
    """The card keyed, or for "retype" the cards taken back."""
    play: Action | None = None
    """What I did at the choice that this key settles or amends."""


class MyHand(Struct, frozen=True):
    rules: Rules
    first_cards: tuple[Card, ...] = ()
    upcard: Card | None = None
    marked: bool = False
    """The next card is the upcard."""
    round: Round | None = None
    """Once my two cards and the upcard are in."""
    shown: int | None = None
    """The hand whose advice is on show, until the next card."""
    amended: Action | None = None
    parked: bool = False
    just_dealt: bool = False
    """No card has come since the deal, so insurance is still on offer."""

    @property
    def cards(self) -> tuple[Card, ...]:
        if self.round:
            return self.round.cards
        return (*self.first_cards, self.upcard) if self.upcard else self.first_cards

    @property
    def choosing(self) -> bool:
        return self.round is not None and self.round.need is Need.PLAY

    @property
    def finished(self) -> bool:
        """Nothing is left to key or to show."""
        return self.round is not None and self.round.turn is None and self.shown is None

    def following(self, play: Action | None) -> Self:
        """The hand once the choice on show is made."""
        if self.round and play and self.choosing:
            return replace(self, round=self.round.choose(play))
        return self

    @property
    def next_place(self) -> Place:
        """Where the next card goes, once any choice has been followed."""
        if self.parked:
            return "table"
        if self.round:
            return "mine" if self.round.need is Need.PLAYER_CARD else "table"
        return "upcard" if self.marked or len(self.first_cards) == 2 else "mine"

    def after(self, keyed: Keyed) -> Self:
        match keyed.what:
            case "mark":
                return replace(self, marked=not self.marked)
            case "amend":
                return replace(self, amended=keyed.play, parked=False)
            case "park" | "resume":
                return replace(self, parked=keyed.what == "park", amended=None)
            case _:
                return self._dealt(keyed)

    def _dealt(self, keyed: Keyed) -> Self:
        if self.parked:
            return replace(self, just_dealt=False)
        [card] = keyed.cards
        if self.round is None:
            return self._opening(card, keyed.what)
        hand = replace(self.following(keyed.play), shown=None, amended=None, just_dealt=False)
        if keyed.what != "mine":
            return hand
        assert hand.round and hand.round.turn is not None
        place, round = hand.round.turn, hand.round.dealt(card)
        silent = round.hands[place].bust or round.hands[place].doubled
        return replace(hand, round=round, shown=None if silent else place)

    def _opening(self, card: Card, place: str) -> Self:
        if place == "upcard":
            hand = replace(self, upcard=card, marked=False)
        else:
            hand = replace(self, first_cards=(*self.first_cards, card))
        if hand.upcard is None or len(hand.first_cards) < 2:
            return hand
        round = Round.facing(self.rules, hand.first_cards, hand.upcard)
        return replace(hand, round=round, shown=0, just_dealt=True)
