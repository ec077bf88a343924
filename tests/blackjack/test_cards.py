import pytest

from bjbox.blackjack import Rules
from bjbox.blackjack.cards import parse_cards, total_of
from bjbox.blackjack.money import dollars, need_more
from bjbox.errors import Refused


@pytest.mark.parametrize(
    ("cards", "total"),
    [
        ("A 6", (17, True)),
        ("A A", (12, True)),
        ("A A T", (12, False)),
        ("A A A 8", (21, True)),
        ("J K", (20, False)),
        ("K Q 2", (22, False)),
    ],
)
def test_totals(cards, total):
    assert total_of(tuple(cards.split())) == total


def test_cards_are_read_as_people_type_them():
    assert parse_cards(" 10,t; k\r\nQ a KS 10h 9♦ 1 ") == [
        "T",
        "T",
        "K",
        "Q",
        "A",
        "KS",
        "TH",
        "9D",
        "A",
    ]


@pytest.mark.parametrize("text", ["11", "0", "KX", "T6", "ace", "٣"])
def test_what_is_not_a_card_is_named(text):
    with pytest.raises(Refused, match=f"'{text}' is not a card"):
        parse_cards(f"5 {text}")


@pytest.mark.parametrize(
    "rule", [{"decks": 9}, {"decks": True}, {"double": "9"}, {"surrender": 1}, {"max_hands": 5}]
)
def test_impossible_rules_are_refused_by_name(rule):
    with pytest.raises(Refused, match=next(iter(rule))):
        Rules(**rule)


def test_money_is_written_as_a_cashier_would():
    assert [dollars(cents) for cents in (750, -1000, 5, 0)] == ["$7.50", "-$10", "$0.05", "$0"]
    assert dollars(120, signed=True) == "+$1.20"
    assert [need_more(cents) for cents in (1000, 999_850)] == ["Need $10 more", "$9998.50 short"]
