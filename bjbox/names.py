"""What a player's name or a currency sign may be. Both are printed in terminals and on pages."""

import re
import unicodedata

from bjbox.reasons import Why

MAX_NAME = 12

_JOINERS = "\u200c\u200d"
"""These show nothing, but Persian and Indian spellings need them, and so do many emoji."""
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"
"""Unicode calls these letters or symbols, but they are drawn as empty space."""
_UNSEEN_MARKS = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def clean_name(typed: str) -> str:
    """The name as it is kept, or Refused. An empty name stands for P1, P2 and so on."""
    name = _tidy(typed)
    if len(name) > MAX_NAME:
        raise Why.NAME_TOO_LONG(MAX_NAME)
    # A terminal would obey a control character.
    if not all(each.isprintable() or each in _JOINERS for each in name):
        raise Why.NAME_UNPRINTABLE()
    if typed.strip() and not any(map(is_visible, name)):
        raise Why.NAME_BLANK()
    if re.fullmatch(r"c[1-7]", _as_seen(name)):
        raise Why.COMPUTERS_NAME()
    return name


def same_name(one: str, other: str) -> bool:
    return _as_seen(one) == _as_seen(other)


def is_visible(character: str) -> bool:
    """Whether it is a letter, a number, punctuation or a symbol that can be seen on its own."""
    return unicodedata.category(character)[0] in "LNPS" and character not in _BLANKS


def _tidy(name: str) -> str:
    """Without the blanks, direction marks and soft hyphens that come along with pasted text."""
    kept = (
        " " if each in _BLANKS else each
        for each in name
        if unicodedata.category(each) != "Cf" or each in _JOINERS
    )
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def _as_seen(name: str) -> str:
    """Names that differ only in letter case or in what cannot be seen are the same name."""
    seen = _tidy(re.sub(f"[{_JOINERS}]", "", _UNSEEN_MARKS.sub("", name))).casefold()
    # Release 0.2.0 accepted names in which nothing can be seen. Such a name must not be the same as
    # the empty name.
    return seen or name.strip()
