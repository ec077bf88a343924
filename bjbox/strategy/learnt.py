"""Indices as a player writes them down: "16 v T stand", "T,T v 5 split", "insurance"."""

import re

from bjbox.blackjack import Action
from bjbox.blackjack.cards import ACE, name_of, parse_card, rank_of
from bjbox.errors import Refused
from bjbox.strategy.questions import Index

_PLAY = re.compile(
    r"(?:(?P<total>\d+)|(?P<first>10|[2-9atjqk])\s*,?\s*(?P<second>10|[2-9atjqk]))"
    r"\s*vs?\.?\s*(?P<upcard>10|[2-9atjqk])\W+(?P<action>stand|double|split|surrender)"
)


def parse_index(play: str, index: int) -> Index:
    text = play.strip().lower()
    if text == "insurance":
        return Index("insurance", "A", Action.INSURE, index)
    match = _PLAY.fullmatch(text)
    hand = match and _hand(match)
    if not match or not hand:
        raise Refused(f'{play!r} is not a play; write it like "16 v T stand" or "A,8 v 6 double"')
    return Index(hand, name_of(_rank(match["upcard"])), Action(match["action"]), index)


def _hand(match: re.Match[str]) -> str | None:
    splits = match["action"] == "split"
    if match["total"]:
        return str(int(match["total"])) if 4 <= int(match["total"]) <= 20 and not splits else None
    low, high = sorted((_rank(match["first"]), _rank(match["second"])))
    return f"{name_of(low)},{name_of(high)}" if low == high or (low == ACE and not splits) else None


def _rank(text: str) -> int:
    return rank_of(parse_card(text))
