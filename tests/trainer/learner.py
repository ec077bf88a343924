"""Someone at the box who knows the book and reads only the LCD."""

import re

import pytest

from tests.harness import TALL

both_lcds = pytest.mark.parametrize("lcd", ["", TALL], ids=["16x2", "20x4"])

# For A, 2 to 9 and T. Written out here so that the drills are held to something but themselves.
TAGS = {
    "hi-lo": (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1),
    "ko": (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1),
    "hi-opt-1": (0, 0, 1, 1, 1, 1, 0, 0, 0, -1),
    "hi-opt-2": (0, 1, 1, 2, 2, 1, 1, 0, 0, -2),
    "omega-2": (0, 1, 1, 2, 2, 2, 1, 0, -1, -2),
    "zen": (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2),
    "halves": (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1),
}
every_count = pytest.mark.parametrize("count", TAGS)

# Six decks, stand on soft 17, double after split, against 2 to 9, T and A. S: double, or stand.
HARD = {9: "hDDDDhhhhh", 10: "DDDDDDDDhh", 11: "DDDDDDDDDh", 12: "hhssshhhhh"}
HARD |= dict.fromkeys(range(4, 9), "h" * 10) | dict.fromkeys(range(13, 17), "ssssshhhhh")
SOFT = {13: "hhhDDhhhhh", 14: "hhhDDhhhhh", 15: "hhDDDhhhhh", 16: "hhDDDhhhhh"}
SOFT |= {17: "hDDDDhhhhh", 18: "sSSSSsshhh"}
SPLITS = {1: range(1, 11), 2: range(2, 8), 3: range(2, 8), 4: (5, 6), 6: range(2, 7)}
SPLITS |= {7: range(2, 8), 8: range(1, 11), 9: (2, 3, 4, 5, 6, 8, 9)}
SECRETS = ("running_count", "true_count", "unseen", "edge", "bet", "values")


def rank(face):
    return min("A23456789TJQK".index(face) + 1, 10)


def count_of(faces, count="hi-lo"):
    return sum(TAGS[count][rank(face) - 1] for face in faces)


def keys_for(number):
    """The keys that type a number, and A."""
    return "*" * (number < 0) + str(int(abs(number))) + "D" * bool(number % 1) + "A"


def hand_on(box):
    """The ranks of the hand on the top row, and of the upcard."""
    mine, _, theirs = box.lcd[0].partition("v")
    faces = re.findall(r"(\w)[♠♥♦♣]", mine) or mine.strip().split(",")
    return tuple(map(rank, faces)), rank(theirs.strip()[0])


def total(ranks):
    soft = 1 in ranks and sum(ranks) <= 11
    return sum(ranks) + 10 * soft, soft


def is_pair(ranks):
    return len(ranks) == 2 and ranks[0] == ranks[1]


def by_the_book(ranks, upcard):
    if is_pair(ranks) and upcard in SPLITS.get(ranks[0], ()):
        return "*"
    points, soft = total(ranks)
    letter = (SOFT if soft else HARD).get(points, "s" * 10)[(upcard - 2) % 10]
    if letter in "DS" and len(ranks) == 2:
        return "D"
    return "B" if letter in "sS" else "A"


def against_the_book(ranks, upcard):
    return "B" if by_the_book(ranks, upcard) == "A" else "A"


def score(box, source):
    """Right and asked, as the stats have them."""
    got = box.box.engine.game.records.totals.sources.get(source)
    return (got.right, got.asked) if got else (0, 0)


def tells_nothing(box):
    return all(box[field] in (None, {}) for field in SECRETS)
