"""The shoe that the box deals from."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.blackjack.cards import DECK, CardName, rank_of
from bjbox.errors import Refused

Shuffler = Callable[[Sequence[CardName]], Sequence[CardName]]
"""Returns the same cards in a new order. The randomness is the caller's."""


class Shoe(Struct, frozen=True):
    decks: int
    cards: tuple[CardName, ...]
    """Top card first."""
    last_round: bool = False
    """Shuffle after this round, wherever the cut card is."""

    @classmethod
    def new(cls, decks: int, shuffle: Shuffler) -> Self:
        return cls(decks, tuple(shuffle(DECK * decks)))

    def past(self, cut_card: int) -> bool:
        """Whether the cut card, that many percent of the way in, has come out."""
        size = len(DECK) * self.decks
        return self.last_round or 100 * (size - len(self.cards)) >= cut_card * size

    def draw(self) -> tuple[CardName, Self]:
        return self.cards[0], replace(self, cards=self.cards[1:])

    def refilled(self, on_table: Iterable[CardName], shuffle: Shuffler) -> Self:
        """Go on from the discards when the shoe runs dry inside a round."""
        discards = Counter(DECK * self.decks) - Counter(on_table)
        # A full table can hold every card of a small shoe; a dealer would open another.
        return replace(self, cards=tuple(shuffle([*discards.elements()] or DECK)), last_round=True)


def stacked(cards: Sequence[CardName], top: Sequence[CardName]) -> list[CardName]:
    """The cards, with those named in `top` moved to the top.

    A name with no suit takes any suit, and "T" takes a picture card once the tens run out.
    """
    rest = list(cards)
    found: dict[int, CardName] = {}
    # The most exact names are found first, or a plain "T" could take the card that "KS" needs.
    for place, wanted in sorted(enumerate(top), key=lambda at: (-len(at[1]), at[1] == "T")):
        matches = [card for card in rest if card.startswith(wanted)]
        if wanted == "T" and not matches:
            matches = [card for card in rest if rank_of(card) == 10]
        if not matches:
            raise Refused(f"the shoe does not hold that many of {wanted}; use fewer, or more decks")
        found[place] = matches[0]
        rest.remove(matches[0])
    return [found[place] for place in range(len(top))] + rest
