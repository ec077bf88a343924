"""Cards, their ranks and totals, and reading them as people type them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from bjbox.errors import Refused

Card = str
"""A face and, where it is known, a suit: "KS", "T"."""

Rank = int
"""What a card is worth: 1 for an ace, up to 10."""

Counts = tuple[float, ...]
"""Cards by rank, ace first and tens last. An average shoe has fractions."""

ACE, TEN = 1, 10
RANKS = range(ACE, TEN + 1)
FACES = "A23456789TJQK"
SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
DECK = tuple(face + suit for suit in SUITS for face in FACES)
MAX_TEXT = 10_000

_RANK_OF_FACE = {face: min(place, TEN) for place, face in enumerate(FACES, start=1)}
_SUIT_LETTERS = str.maketrans({glyph: letter for letter, glyph in SUITS.items()})


class Total(NamedTuple):
    points: int
    soft: bool


def rank_of(card: Card) -> Rank:
    return _RANK_OF_FACE[card[0]]


def name_of(rank: Rank) -> Card:
    return FACES[rank - 1]


@lru_cache(maxsize=1024)
def total_of(cards: tuple[Card, ...]) -> Total:
    ranks = [_RANK_OF_FACE[card[0]] for card in cards]
    hard = sum(ranks)
    soft = ACE in ranks and hard <= 11
    return Total(hard + 10 if soft else hard, soft)


def is_blackjack(cards: tuple[Card, ...]) -> bool:
    return len(cards) == 2 and total_of(cards).points == 21


def full_shoe(decks: int) -> tuple[int, ...]:
    return (4 * decks,) * 9 + (16 * decks,)


def count_ranks(cards: Iterable[Card]) -> tuple[int, ...]:
    counts = [0] * len(RANKS)
    for card in cards:
        counts[_RANK_OF_FACE[card[0]] - 1] += 1
    return tuple(counts)


def without(counts: Counts, cards: Iterable[Card]) -> Counts:
    return tuple(had - gone for had, gone in zip(counts, count_ranks(cards), strict=True))


def parse_card(text: str) -> Card:
    """Read one card: "T", "10", "k", "a", "1" (the keypad's ace), "KS" or "K♠"."""
    match = re.fullmatch(r"(10|[1-9ATJQK])([SHDC]?)", text.strip().upper().translate(_SUIT_LETTERS))
    if not match:
        raise Refused(f"{text[:20]!r} is not a card; use A, 2-9, T, J, Q or K, with spaces between")
    face, suit = match.groups()
    return {"10": "T", "1": "A"}.get(face, face) + suit


def parse_cards(text: str) -> list[Card]:
    if len(text) > MAX_TEXT:
        raise Refused(f"the list of cards is over {MAX_TEXT:,} characters; no shoe holds so many")
    return [parse_card(word) for word in re.findall(r"[^\s,;]+", text)]
