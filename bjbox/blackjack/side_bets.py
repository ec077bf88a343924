"""The side bets. The payouts, the edges, the settings and both faces follow from one table."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NamedTuple

from msgspec import Struct

from bjbox.blackjack.cards import FACES, CardName, total_of
from bjbox.blackjack.money import Cents

Cards = tuple[CardName, ...]


class PayLine(NamedTuple):
    name: str
    odds: int
    """What it pays, to 1."""
    holds: Callable[[Cards], bool]
    """The order of the cards must make no difference."""
    needs_blackjack: bool = False
    """The dealer must have a blackjack as well. This is only for a bet on two cards."""


class SideBetKind(NamedTuple):
    title: str
    short: str
    """For the LCD: six letters at most."""
    cards: Literal[2, 3]
    """It is a bet on the first two cards, or on those and the upcard."""
    lines: tuple[PayLine, ...]
    """The best first. Only the first that holds is paid."""

    def line_for(self, cards: Cards, *, blackjack: bool) -> PayLine | None:
        possible = (line for line in self.lines if blackjack or not line.needs_blackjack)
        return next((line for line in possible if line.holds(cards)), None)


def _identical(cards: Cards) -> bool:
    return len(set(cards)) == 1


def _one_face(cards: Cards) -> bool:
    return len({card[0] for card in cards}) == 1


def _one_suit(cards: Cards) -> bool:
    return len({card[1] for card in cards}) == 1


def _one_colour(cards: Cards) -> bool:
    return len({card[1] in "HD" for card in cards}) == 1


def _straight(cards: Cards) -> bool:
    faces = "".join(sorted((card[0] for card in cards), key=FACES.index))
    return faces in FACES or faces == "AQK"


def _twenty(cards: Cards) -> bool:
    return total_of(cards).points == 20


def _queens_of_hearts(cards: Cards) -> bool:
    return set(cards) == {"QH"}


def _all(*tests: Callable[[Cards], bool]) -> Callable[[Cards], bool]:
    return lambda cards: all(test(cards) for test in tests)


SIDE_BETS = {
    "perfect-pairs": SideBetKind(
        "Perfect Pairs",
        "Pairs",
        2,
        (
            PayLine("Suited pair", 25, _identical),
            PayLine("Coloured pair", 12, _all(_one_face, _one_colour)),
            PayLine("Mixed pair", 6, _one_face),
        ),
    ),
    "21+3": SideBetKind(
        "21+3",
        "21+3",
        3,
        (
            PayLine("Suited three", 100, _identical),
            PayLine("Straight flush", 40, _all(_one_suit, _straight)),
            PayLine("Three of a kind", 30, _one_face),
            PayLine("Straight", 10, _straight),
            PayLine("Flush", 5, _one_suit),
        ),
    ),
    "lucky-ladies": SideBetKind(
        "Lucky Ladies",
        "Ladies",
        2,
        (
            PayLine("Q♥Q♥, dealer BJ", 1000, _queens_of_hearts, needs_blackjack=True),
            PayLine("Q♥Q♥", 125, _queens_of_hearts),
            PayLine("Matched 20", 19, _all(_identical, _twenty)),
            PayLine("Suited 20", 9, _all(_one_suit, _twenty)),
            PayLine("Any 20", 4, _twenty),
        ),
    ),
}

# msgspec checks a name against the table. A type checker cannot follow a Literal made this way.
if TYPE_CHECKING:
    SideBetName = str
else:
    SideBetName = Literal[tuple(SIDE_BETS)]


class SideBet(Struct, frozen=True):
    """One that has been placed."""

    seat: int
    name: str
    stake: Cents
    cards: Cards = ()
    """The seat's first two cards, which a split would otherwise separate."""

    def line(self, upcard: Cards, *, blackjack: bool) -> PayLine | None:
        """None if it loses, or if its cards have not all been dealt."""
        kind = SIDE_BETS[self.name]
        cards = (*self.cards, *upcard)[: kind.cards]
        complete = self.cards and len(cards) == kind.cards
        return kind.line_for(cards, blackjack=blackjack) if complete else None
