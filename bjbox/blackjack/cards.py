"""Cards, their ranks and totals, and reading them as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from bjbox.errors import Refused

CardName = str
"""A face and, where it is known, a suit: "KS", "T"."""

Rank = int
"""What a card is worth: 1 for an ace, up to 10."""

Counts = tuple[float, ...]
"""How many cards there are of each rank, from aces to tens. An average shoe has fractions."""

ACE, TEN = 1, 10
RANKS = range(ACE, TEN + 1)
FACES = "A23456789TJQK"
SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
DECK = tuple(face + suit for suit in SUITS for face in FACES)
MAX_TEXT = 10_000

_RANK_OF_FACE = {face: min(place, TEN) for place, face in enumerate(FACES, start=1)}
_FACE_WORDS = "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING"
_FACE_OF = dict(zip(_FACE_WORDS.split(), FACES, strict=True)) | {"DEUCE": "2", "TREY": "3"}
_NAMED = "|".join(_FACE_OF)
_SUIT_SYMBOLS = str.maketrans("♤♡❤♢♧", "♠♥♥♦♣", "\ufe0e\ufe0f\ufeff\u200b")
_SUIT_LETTERS = str.maketrans({glyph: letter for letter, glyph in SUITS.items()})
_SEPARATORS = re.compile(r"(?:[\s,;/+&|()\[\]\-\u2010-\u2015\u2212]|\bAND\b)+")
_PAIR_OF = re.compile(rf"\b(?:A )?PAIR OF ({_NAMED}|10|[2-9ATJQK])['E]?S\b")
_SUIT = re.compile(r"(?: OF)? ?([♠♥♦♣]|\b(?:SPADE|HEART|DIAMOND|CLUB)S?\b)")
_SUIT_FIRST = re.compile(r"([♠♥♦♣]) ?(10|\w)")
_CARD = re.compile(rf"({_NAMED}|10|[0-9ATJQK])([SHDC]?)")


class Total(NamedTuple):
    points: int
    soft: bool


def rank_of(card: CardName) -> Rank:
    return _RANK_OF_FACE[card[0]]


def name_of(rank: Rank) -> CardName:
    return FACES[rank - 1]


@lru_cache(maxsize=1024)
def total_of(cards: tuple[CardName, ...]) -> Total:
    ranks = [_RANK_OF_FACE[card[0]] for card in cards]
    hard = sum(ranks)
    soft = ACE in ranks and hard <= 11
    return Total(hard + 10 if soft else hard, soft)


def is_blackjack(cards: tuple[CardName, ...]) -> bool:
    return len(cards) == 2 and total_of(cards).points == 21


def full_shoe(decks: int) -> tuple[int, ...]:
    return (4 * decks,) * 9 + (16 * decks,)


def count_ranks(cards: Iterable[CardName]) -> tuple[int, ...]:
    counts = [0] * len(RANKS)
    for card in cards:
        counts[_RANK_OF_FACE[card[0]] - 1] += 1
    return tuple(counts)


def without(counts: Counts, cards: Iterable[CardName]) -> Counts:
    return tuple(had - gone for had, gone in zip(counts, count_ranks(cards), strict=True))


def parse_card(text: str) -> CardName:
    cards = parse_cards(text)
    if len(cards) != 1:
        raise Refused(f"{text[:20]!r} is not one card; give just one, such as A, 7 or K")
    return cards[0]


def parse_cards(text: str) -> list[CardName]:
    """Read cards as players write them: "A7", "10-6", "K♠ 6♥", "ace of clubs", "0 6"."""
    if len(text) > MAX_TEXT:
        raise Refused(f"the list of cards is over {MAX_TEXT:,} characters; no shoe holds so many")
    return [card for word in _words(text) for card in _cards_in(word)]


def _words(text: str) -> list[str]:
    """The words of the text, in capitals. A suit's word or symbol becomes "~" and its letter.

    The "~" is what tells the ace of spades, ACE~S, from the plural, ACES.
    """
    # Unicode's names for its pictures of cards are words: "PLAYING CARD KING OF SPADES".
    text = re.sub("[🂡-🃞]", lambda card: f" {unicodedata.name(card[0], '?')} ", text)
    text = unicodedata.normalize("NFKC", text).upper().translate(_SUIT_SYMBOLS)
    if article := re.search(rf"\bA\s+({_NAMED})\b", text):
        name = article[1].lower()
        raise Refused(f"'a {name}' may be one card or two; write '{name}' or 'ace {name}'")
    text = _SEPARATORS.sub(" ", text.replace("PLAYING CARD", "")).strip()
    text = _PAIR_OF.sub(r"\1 \1", text)
    if text[:1] in SUITS.values():
        text = _SUIT_FIRST.sub(r"\2\1", text)
    return _SUIT.sub(lambda suit: "~" + suit[1][0], text).translate(_SUIT_LETTERS).split()


def _cards_in(word: str) -> list[CardName]:
    """One card, or several run together. As on the keypad, 1 is an ace and 0 a ten."""
    if re.fullmatch(r"1[1-9]|2[01]|SOFT|HARD", word):
        raise Refused(
            f"{word.lower()!r} reads as a total, not as cards; give each card, as in T 6 or A 6"
        )
    if plural := re.search(rf"({_NAMED})E?S", word):
        name = plural[1].lower()
        raise Refused(f"{word[:20].lower()!r} does not say how many; write '{name} {name}' for two")
    word = word.replace("~", "")
    found = _CARD.findall(word)
    if "".join(face + suit for face, suit in found) != word or not found:
        raise Refused(f"{word[:20]!r} is not a card; use A, 2-9, T, J, Q or K")
    faces = {face for face, _ in found}
    if "10" in faces and faces & {"0", "1"}:
        raise Refused(f"in {word[:20]!r}, 10 may be a ten, or an ace and a ten; put spaces between")
    if "11" in word:
        raise Refused(f"in {word[:20]!r}, 11 may be one ace or two; write A for an ace")
    spelled = _FACE_OF | {"10": "T", "0": "T", "1": "A"}
    return [spelled.get(face, face) + suit for face, suit in found]
