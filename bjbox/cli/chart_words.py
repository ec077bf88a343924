"""The words that people use on their own charts, for hands, upcards and plays."""

import re
import unicodedata
from typing import Literal

from bjbox.blackjack import Action
from bjbox.blackjack.cards import ACE, TEN, Rank
from bjbox.strategy.charts import Row, from_on

Section = Literal["hard", "soft", "pairs", "surrender"]

_SECTIONS: dict[Section, str] = {
    "hard": r"hard",
    "soft": r"soft",
    "pairs": r"pairs?|splits?|splitting",
    "surrender": r"surrender",
}
_PLAYS = {
    Action.SURRENDER: "surrender|surr|sur|su|sr|r|u",
    Action.SPLIT: "split|spl|sp|p",
    Action.DOUBLE: "double|dbl|db|dd|d",
    Action.STAND: "stand|stay|stick|st|s",
    Action.HIT: "hit|h",
}
_ANY_PLAY = "|".join(f"(?P<{play}>{words})" for play, words in _PLAYS.items())
_FILLER = r"\b(?:else|or|otherwise|if allowed|if possible|down)\b"
_CARD = r"(10|[1-9atjqk])"
_AND_UP = r"\+|>=?|≥|\b(?:or|and|&) ?(?:more|up|higher|above|over)\b"
_AND_DOWN = r"<=?|≤|-$|\b(?:or|and|&) ?(?:less|fewer|down|lower|below|under)\b"


def upcard_in(text: str) -> Rank | None:
    """For a column's heading: "2", "vs 10", "T", "10/J/Q/K", "Ace" or "11"."""
    word = re.sub(r"^(dealer|vs?\.?)\s*", "", _plain(text))
    if re.fullmatch(r"[2-9](\.0+)?", word):
        return int(word[0])
    if re.fullmatch(r"(10(\.0+)?|ten|t|x)([-/, ]*([tjqk]|faces?))*", word):
        return TEN
    return ACE if re.fullmatch(r"a|ace|11?(\.0+)?", word) else None


def section_in(text: str) -> Section | None:
    """For a heading such as "Soft totals", but not a title that names the table's rules."""
    word = re.sub(
        r"\b(totals?|hands?|player'?s?|your|late|early|pair(?= split))\b", "", _plain(text)
    )
    word = word.partition("(")[0].strip(" :")
    return next((name for name, words in _SECTIONS.items() if re.fullmatch(words, word)), None)


def plays_in(text: str) -> tuple[Action, ...]:
    """The play and what to do if it is not allowed: "Dh", "D/S", "surrender, else hit".

    Empty if it cannot be read.
    """
    found: list[Action] = []
    for word in re.findall(r"[^\s,/()*.-]+", re.sub(_FILLER, "", _plain(text))):
        if not re.fullmatch(f"(?:{'|'.join(_PLAYS.values())}){{1,3}}", word):
            return ()
        whole = re.fullmatch(_ANY_PLAY, word)
        parts = [whole] if whole else re.finditer(_ANY_PLAY, word)
        found += [Action(str(part.lastgroup)) for part in parts]
    if {Action.STAND, Action.HIT} <= set(found):
        return ()
    # Some charts write "H/P" for "P/H". Only the play that can be forbidden has a fallback.
    return from_on(Action.SURRENDER, found)


def rows_in(text: str, section: Section) -> list[Row]:
    """The rows that a label stands for: "16", "13-16", "17+", "A,7", "soft 18", "8,8", "8s".

    Empty if it cannot be read.
    """
    label, cards = _plain(text), 2
    if longer := re.fullmatch(r"(.+?)[ ,(]+([3-6]) cards\)?", label):
        label, cards = longer[1], int(longer[2])
    label = re.sub(r"\btens?\b", "t", re.sub(r"\baces?\b", "a", label))
    if named := re.fullmatch(
        r"(hard|soft|pairs?(?: of)?|splits?|h|s)[ :]*([^a-z].*|[atjqk].*)", label
    ):
        section = section_in(named[1].removesuffix(" of")) or (
            "soft" if named[1] == "s" else "hard"
        )
        label = named[2]
    return [row._replace(cards=cards) for row in _span(label, section)]


def _span(label: str, section: Section) -> list[Row]:
    if row := _row(label, section):
        return [row]
    for words, step in ((_AND_UP, 1), (_AND_DOWN, -1)):
        rest, times = re.subn(words, "", label)
        if times == 1 and (row := _row(rest.strip(), section)) and not row.pair:
            first = row.points + step * bool(re.search("[<>](?!=)", label))
            last = 21 if step > 0 else 13 if row.soft else 5
            return [row._replace(points=points) for points in range(first, last + step, step)]
    for dash in re.finditer(r"-|\bto\b|\.\.", label):
        one, other = (
            _row(end.strip(), section) for end in (label[: dash.start()], label[dash.end() :])
        )
        if one and other and one.soft == other.soft and not (one.pair or other.pair):
            low, high = sorted((one.points, other.points))
            return [one._replace(points=points) for points in range(low, high + 1)]
    return []


def _row(label: str, section: Section) -> Row | None:
    number = re.fullmatch(r"(\d\d?)(\.0+)?", label)
    if number and section != "pairs" and int(number[1]) <= 21:
        points, soft = int(number[1]), section == "soft"
        return Row(points, soft) if points >= (12 if soft else 4) else None
    one = re.fullmatch(_CARD + ("(?:'?s)?" if section == "pairs" else "'?s"), label)
    if one:
        return Row.of((_rank(one[1]),) * 2, pair=True)
    if two := re.fullmatch(rf"{_CARD} ?[-,/.+& ]? ?{_CARD}", label):
        ranks = (_rank(two[1]), _rank(two[2]))
        if ranks[0] == ranks[1] or "a" in label:
            return Row.of(ranks, pair=ranks[0] == ranks[1])
    return None


def _rank(face: str) -> Rank:
    return ACE if face == "a" else int(face) if face.isdigit() else TEN


def _plain(text: str) -> str:
    """In lower case, with single spaces and one kind of dash and of apostrophe."""
    text = re.sub("[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", text))
    return " ".join(text.replace("\u2019", "'").lower().split())
