"""A player's own indices, as printed charts give them: "16 v T stand" = "0+", "insurance" = 3."""

import re
from collections.abc import Mapping
from functools import lru_cache

from bjbox.blackjack import Action
from bjbox.blackjack.cards import ACE, name_of, parse_card, parse_cards, rank_of
from bjbox.errors import Refused
from bjbox.strategy.questions import OwnIndex, When

LIMIT = 999
MOST_LINES = 200

_PLAY = re.compile(
    r"(?P<hand>.+?) ?(?:versus|against|vs?\.?) ?(?P<upcard>\w+)\W+"
    r"(?P<action>hit|stand|double|split|surrender)(?: down)?"
)
_TOTAL = re.compile(r"(?:(?P<soft>soft|s)|hard|h)? ?(?P<points>[4-9]|1[0-9]|2[01])")
_NUMBER = re.compile(r"(?P<before>[<>]=?)?(?P<number>[+-]?[0-9]+(?:\.[0-9]+)?)(?P<after>[+-])?")
_LINE = re.compile(
    r"(?P<play>.*?(?:insurance|insure|hit|stand|double(?: down)?|split|surrender))"
    r"\b[\s:=,@]*(?:at\b)?\s*(?:[tr]c\b)?(?P<index>.*)",
    re.IGNORECASE,
)
_SIGNS = str.maketrans({"\N{MINUS SIGN}": "-", "\N{EN DASH}": "-", "≥": ">=", "≤": "<=", " ": ""})
_WHEN: dict[str, When] = {">=": ">=", ">": ">", "<": "<", "<=": "<=", "+": ">=", "-": "<="}


def parse_index(play: str, value: object) -> OwnIndex:
    return OwnIndex(*_play(play), *_condition(play, value))


def read_lines(text: str) -> dict[str, int | float | str]:
    """From "16 v T stand 0+", one to a line or with semicolons between, as the file's table."""
    lines = [line.strip() for line in re.split(r"[;\n]", text.replace('"', "")) if line.strip()]
    if len(lines) > MOST_LINES:
        raise Refused(f"that is {len(lines)} indices; give {MOST_LINES} at most")
    plays: dict[str, int | float | str] = {}
    for line in lines:
        if not (match := _LINE.fullmatch(line[:100])):
            raise Refused(f'{line[:40]!r} is not an index; write it like "16 v T stand 0"')
        play, index = " ".join(match["play"].split()), match["index"].strip()
        parse_index(play, index)
        plays[play] = index
    return plays


def as_lines(plays: Mapping[str, object]) -> str:
    return "\n".join(f"{play} {index}" for play, index in plays.items())


@lru_cache(maxsize=512)
def _play(play: str) -> tuple[str, str, Action]:
    text = " ".join(play[:100].lower().split())
    if text in ("insurance", "insure"):
        return "insurance", "A", Action.INSURE
    try:
        if not (match := _PLAY.fullmatch(text)):
            raise Refused('write it like "16 v T stand" or "A,8 v 6 double"')
        action = Action(match["action"])
        return _hand(match["hand"], action), name_of(rank_of(parse_card(match["upcard"]))), action
    except Refused as reason:
        raise Refused(f"{play[:40]!r} is not a play; {reason}") from None


def _hand(text: str, action: Action) -> str:
    """The name of its row in the chart."""
    if longer := re.fullmatch(r"(.+?) ?\(([3-6]) cards\)", text):
        return f"{_hand(longer[1], action)} ({longer[2]} cards)"
    if total := _TOTAL.fullmatch(text):
        points, soft = int(total["points"]), bool(total["soft"])
    else:
        ranks = sorted(map(rank_of, parse_cards(text)))
        if len(ranks) == 2 and ranks[0] == ranks[1]:
            return ",".join(map(name_of, ranks))
        if len(ranks) != 2 or ranks[0] != ACE:
            raise Refused('an index is for a total, a soft hand or a pair: "16", "A,8" or "9,9"')
        points, soft = 11 + ranks[1], True
    if action is Action.SPLIT:
        raise Refused('only a pair splits, so write it like "8,8 v T split"')
    if points == 21 or (soft and points < 13):
        raise Refused("the chart runs from hard 4 and soft 13 up to 20")
    return f"A,{points - 11}" if soft else str(points)


def _condition(play: str, value: object) -> tuple[float, When | None]:
    text = str(value) if isinstance(value, str | int | float) else "a list or table"
    match = _NUMBER.fullmatch(text.translate(_SIGNS))
    if not match or (match["before"] and match["after"]) or abs(float(match["number"])) > LIMIT:
        raise Refused(
            f"{play[:40]!r} cannot be {text[:20]!r}; use a count from -{LIMIT} to {LIMIT}, "
            'such as 2.5, "3+" for 3 or more, or "-1-" for -1 or less'
        )
    number = float(match["number"])
    index = int(number) if number.is_integer() else number
    if index == 0 and match["after"]:
        # On printed charts 0+ is any positive count, and 0- any negative one.
        return 0, ">" if match["after"] == "+" else "<"
    return index, _WHEN.get(match["before"] or match["after"])
