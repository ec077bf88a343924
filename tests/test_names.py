"""Names and currency signs: whatever people really write, and nothing that a terminal obeys."""

import sys
import unicodedata

import pytest

from bjbox.cli import invoke
from bjbox.errors import Refused
from bjbox.names import clean_name, same_name
from bjbox.overrides import changed
from bjbox.settings import Settings

ALIREZA = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"
UNSEEN = "\u3164\u115f\uffa0\u2800\u200b\u200c\u200d\u202e\ufeff\ufe0f\u034f\u00ad"


@pytest.mark.parametrize(
    "name", [ALIREZA, "अक्\u200dषय", "👩\u200d🍳", "❤\ufe0f", "O'Neil", "李", ""]
)
def test_a_real_name_is_kept_as_it_is(name):
    assert clean_name(name) == name


@pytest.mark.parametrize("unseen", UNSEEN, ids=ascii)
def test_what_cannot_be_seen_makes_no_name_and_no_new_name(unseen):
    with pytest.raises(Refused, match="blank"):
        clean_name(unseen)
    with pytest.raises(Refused, match="Computer"):
        clean_name("C1" + unseen)
    assert same_name(clean_name("Ann" + unseen), "ann")
    assert not same_name(unseen, "")


def test_no_control_character_gets_into_a_name_or_the_currency():
    every = map(chr, range(sys.maxunicode + 1))
    controls = {each for each in every if unicodedata.category(each) in ("Cc", "Cf", "Zl", "Zp")}
    for control in sorted(controls):
        try:
            assert control not in clean_name(f"A{control}b") or control in "\u200c\u200d"
        except Refused as refusal:
            assert str(refusal) == "Letters only"
        with pytest.raises(Refused, match="one sign or letter"):
            changed(Settings(), {"table.currency": control})


@pytest.mark.parametrize("sign", ["$\n", "EUR", "", " ", "5", "\u3164", "\u0301"], ids=ascii)
def test_a_currency_is_one_sign_that_can_be_seen(sign):
    with pytest.raises(Refused, match="one sign or letter"):
        changed(Settings(), {"table.currency": sign})


def test_an_error_never_passes_a_control_character_to_the_terminal(capsys):
    assert invoke(["config", "--config", "no\x9b2J\x07such"]) != 0
    assert capsys.readouterr().err.rstrip("\n").isprintable()
