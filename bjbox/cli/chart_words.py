"""The words that people use on their own charts, for hands, upcards and plays."""

import re
import unicodedata
from functools import cache
from typing import Literal

from bjbox.blackjack import Action
from bjbox.blackjack.cards import ACE, TEN, Rank
from bjbox.strategy.charts import Row, from_on

Section = Literal["hard", "soft", "pairs", "surrender"]
YesNoAnswer = Literal["yes", "no", "if doubling"]

_SECTIONS: dict[Section, str] = {
    "hard": r"hards?",
    "soft": r"softs?",
    "pairs": r"pairs?( of| split\w*)?|splits?|splitting",
    "surrender": r"surrenders?",
}
_INITIALS: dict[str, Section] = {"h": "hard", "s": "soft", "p": "pairs"}
_PLAYS = {
    Action.SURRENDER: "surrender|surr|sur|su|sr|r|u",
    Action.SPLIT: "split|spl|sp|p",
    Action.DOUBLE: "doubledown|double|dbl|db|dd|d",
    Action.STAND: "stand|stay|stick|st|s",
    Action.HIT: "hit|h",
}
_ANY_PLAY = "|".join(f"(?P<{play}>{words})" for play, words in _PLAYS.items())
_FILLER = r"\b(?:else|or|otherwise|if allowed|if possible|down)\b"
_ANSWERS: dict[YesNoAnswer, str] = {"yes": "y|yes|true", "no": "n|no|false", "if doubling": "y/?n"}
_CARD_WORDS = {"ace": "a", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
_CARD_WORDS |= {"seven": "7", "eight": "8", "nine": "9"}
_CARD_WORDS |= {"ten": "t", "jack": "j", "queen": "q", "king": "k"}
_CARD = r"(1[01]|[1-9atjqk])"
_AND_UP = r"\+|>=?|≥|\b(?:or|and|&) ?(?:more|up|higher|above|over)\b"
_AND_DOWN = r"<=?|≤|-$|\b(?:or|and|&) ?(?:less|fewer|down|lower|below|under)\b"


@cache
def upcard_in(text: str) -> Rank | None:
    """For a column's title: "2", "Two", "vs 10", "T", "10/J/Q/K", "Ace" or "11"."""
    word = re.sub(r"^(dealer|upcard|vs?\.?)\s*", "", _plain(text))
    if re.fullmatch(r"[2-9]", word):
        return int(word)
    if re.fullmatch(r"(10|[tjqkx])([-/, ]*([tjqk]|faces?))*", word):
        return TEN
    return ACE if re.fullmatch(r"a|11?", word) else None


def section_in(text: str) -> Section | None:
    """For a heading such as "Soft totals", but not a title that names the table's rules."""
    word = re.sub(r"\b(totals?|hands?|table|player'?s?|your|late|early)\b", "", _plain(text))
    word = word.partition("(")[0].strip(" :#")
    return next((name for name, words in _SECTIONS.items() if re.fullmatch(words, word)), None)


@cache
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


@cache
def answer_in(text: str) -> YesNoAnswer | None:
    """A table of pairs or of surrenders may only say whether to make that play."""
    return next((each for each in _ANSWERS if re.fullmatch(_ANSWERS[each], _plain(text))), None)


def flag_in(text: str) -> bool | None:
    return {"yes": True, "1": True, "no": False, "0": False}.get(answer_in(text) or _plain(text))


def is_play(text: str) -> bool:
    return bool(plays_in(text) or answer_in(text))


def is_number(text: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[0-9]+([.,][0-9]+)?%?", text))


def is_hand(text: str) -> bool:
    return bool(rows_in(text, "hard"))


def kind_in(text: str) -> Section | None:
    """The kind of hand that its name alone shows. A bare number shows none."""
    for row in rows_in(text, "hard")[:1]:
        return "pairs" if row.pair else "soft" if row.soft else _split_kind(_plain(text))[0]
    return None


@cache
def rows_in(text: str, section: Section, *, pairs_by_total: bool = False) -> list[Row]:
    """The rows that a name stands for: "16", "13-16", "17+", "A,7", "soft 18", "8,8", "8s".

    Empty if it cannot be read. With `pairs_by_total`, the pair 8 is 4,4 and not 8,8.
    """
    label, cards = _plain(text), 2
    if longer := re.fullmatch(r"(.+?)[ ,(]+([3-6]) cards\)?", label):
        label, cards = longer[1], int(longer[2])
    kind, label = _split_kind(re.sub(r"""[][()"]|'(?!s)""", "", label).strip())
    section = kind or section
    if section == "pairs" and pairs_by_total and label in map(str, range(2, 23, 2)):
        label = str(int(label) // 2)
    return [row._replace(cards=cards) for row in _span(label, section)]


def _split_kind(label: str) -> tuple[Section | None, str]:
    """Takes the kind off a name such as "soft 18", "S18", "18 soft", "18s" or "pair of 8s"."""
    if before := re.fullmatch(
        r"(hard|soft|pairs?(?: of)?|splits?|[hsp])[ :-]*([\datjqk<>≤≥].*)", label
    ):
        return section_in(before[1]) or _INITIALS[before[1]], before[2]
    # "8s" is a pair of eights, so an s means soft only from 12 up.
    if after := re.fullmatch(r"(\d+) ?(hard|soft|pair|h|(?<=1[2-9]|2[01])s)", label):
        return section_in(after[2]) or _INITIALS[after[2]], after[1]
    return None, label


def _span(label: str, section: Section) -> list[Row]:
    if row := _row(label, section):
        return [row]
    for words, step in ((_AND_UP, 1), (_AND_DOWN, -1)):
        rest, times = re.subn(words, "", label)
        if times == 1 and (row := _row(rest.strip(), section)) and not row.pair:
            first = row.points + step * bool(re.search("[<>](?!=)", label))
            last = 21 if step > 0 else min(first, 13 if row.soft else 5)
            return [row._replace(points=points) for points in range(first, last + step, step)]
    for dash in re.finditer(r"[-~]|\bto\b|\.\.", label):
        one, other = (
            _row(end.strip(), section) for end in (label[: dash.start()], label[dash.end() :])
        )
        if one and other and one.soft == other.soft and not (one.pair or other.pair):
            low, high = sorted((one.points, other.points))
            return [one._replace(points=points) for points in range(low, high + 1)]
    return []


def _row(label: str, section: Section) -> Row | None:
    """Programs' charts have rows that no hand reaches, such as hard 2. They do no harm."""
    if label in ("bj", "blackjack"):
        return Row(21, soft=True)
    if re.fullmatch(r"[0-9]{1,2}", label) and section != "pairs" and int(label) <= 21:
        points, soft = int(label), section == "soft"
        # A table of soft hands may name each by the card beside the ace.
        return Row(points + 11 * (soft and points <= TEN), soft) if points else None
    one = re.fullmatch(_CARD + ("(?:'?s)?" if section == "pairs" else "'?s"), label)
    if one:
        return Row.of((_rank(one[1]),) * 2, pair=True)
    if two := re.fullmatch(rf"{_CARD} ?[-,/.:+& ]? ?{_CARD}", label):
        ranks = (_rank(two[1]), _rank(two[2]))
        if ranks[0] == ranks[1] or "a" in label:
            return Row.of(ranks, pair=ranks[0] == ranks[1])
    return None


def _rank(face: str) -> Rank:
    return ACE if face in ("a", "11") else int(face) if face.isdigit() else TEN


@cache
def _plain(text: str) -> str:
    """In lower case, with single spaces, one kind of dash, and each card as its face."""
    text = re.sub("[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", text))
    text = " ".join(text.replace("\u2019", "'").replace("_", " ").lower().split())
    if re.fullmatch(r"[0-9]+[.,]0+|[0-9](\.[0-9]+)?e\+0[01]", text):
        text = f"{float(text.replace(',', '.')):g}"  # A program or a spreadsheet wrote 5.0 for 5.
    words = rf"\b({'|'.join(_CARD_WORDS)})(?:e?(s))?\b"
    return re.sub(words, lambda card: _CARD_WORDS[card[1]] + (card[2] or ""), text)
