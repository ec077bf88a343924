"""The house rules: everything that changes what a hand is worth."""

from fractions import Fraction
from typing import Annotated, Literal, get_args

from msgspec import Struct

from bjbox.blackjack.cards import Total
from bjbox.errors import Refused
from bjbox.schema import about

Decks = Literal[1, 2, 3, 4, 5, 6, 7, 8]
Doubles = Literal["any", "9-11", "10-11"]
MaxHands = Literal[2, 3, 4]
Payout = Literal["3:2", "6:5", "1:1"]

_CHOICES = {
    "decks": get_args(Decks),
    "double": get_args(Doubles),
    "max_hands": get_args(MaxHands),
    "blackjack_pays": get_args(Payout),
}


class Rules(Struct, frozen=True, kw_only=True):
    decks: Annotated[Decks, about("Decks", "Decks in the shoe")] = 6
    hit_soft_17: Annotated[bool, about("Hit soft 17", "The dealer hits soft 17")] = False
    double: Annotated[Doubles, about("Double on", "Double on any two cards, or hard totals")] = (
        "any"
    )
    double_after_split: Annotated[bool, about("Dbl on split", "A split hand may double")] = True
    max_hands: Annotated[
        MaxHands, about("Split to", "Hands a seat may split to", shown="{} hands")
    ] = 4
    resplit_aces: Annotated[bool, about("Resplit aces", "Split aces may be split again")] = False
    surrender: Annotated[bool, about("Surrender", "Late surrender")] = False
    blackjack_pays: Annotated[Payout, about("Blackjack", "What a natural pays")] = "3:2"
    dealer_peeks: Annotated[bool, about("Dealer peeks", "false means no hole card")] = True

    def __post_init__(self) -> None:
        for name in self.__struct_fields__:
            value, choices = getattr(self, name), _CHOICES.get(name, (True, False))
            if value not in choices or type(value) is not type(choices[0]):
                raise Refused(f"{name} cannot be {value!r}; use {', '.join(map(repr, choices))}")

    @property
    def payout(self) -> Fraction:
        """What a natural wins for each unit bet."""
        return Fraction(self.blackjack_pays.replace(":", "/"))

    @property
    def has_even_money(self) -> bool:
        """Whether insuring a natural comes to the bet exactly, whatever the dealer has."""
        return self.blackjack_pays == "3:2"

    def doubles_on(self, total: Total) -> bool:
        lowest = 9 if self.double == "9-11" else 10
        return self.double == "any" or (not total.soft and lowest <= total.points <= 11)

    def dealer_hits(self, total: Total) -> bool:
        return total.points < 17 or (self.hit_soft_17 and total == (17, True))
