import pytest

from bjbox.blackjack import Rules
from bjbox.blackjack.cards import DECK, parse_card, parse_cards, total_of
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


@pytest.mark.parametrize(
    ("cards", "forms"),
    [
        ("T 6", "T6|t6|106|10-6|10 - 6|10\N{EN DASH}6|10+6|10/6|0 6|06|ten six|Ten and 6|10&6"),
        ("A 7", "A7|(A, 7)|[1, 7]|a-7|Ace 7|ACE, SEVEN|ace7|1 7|1-7"),
        ("8 8", "88|8/8|eight eight|pair of eights|a pair of 8s|pair of 8's"),
        ("T T", "TT|1010|00|10 10"),
        ("A T", "A10|AT|1 0"),
        ("KS 6H", "K♠\ufe0f 6♥\ufe0f|K♤6♡|K ♠ 6 ❤\ufe0f|♠K ♥6|ks6h|🂮🂶|king of spades, six hearts"),
        ("TC 2D 3", "10♧ deuce of diamonds trey|♣10 ♢2 3"),
    ],
)
def test_every_way_of_writing_a_hand_reads_alike(cards, forms):
    for form in forms.split("|"):
        assert parse_cards(form) == cards.split(), form


def test_every_card_reads_as_itself_alone_or_run_together():
    assert parse_cards(" ".join(DECK)) == parse_cards("".join(DECK).lower()) == list(DECK)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("11", "'11' reads as a total"),
        ("16", "'16' reads as a total"),
        ("20", "'20' reads as a total"),
        ("soft 7", "'soft' reads as a total"),
        ("101", "10 may be a ten, or an ace and a ten"),
        ("116", "11 may be one ace or two"),
        ("two eights", "'eights' does not say how many"),
        ("ace and a seven", "'a seven' may be one card or two"),
        ("KX", "'KX' is not a card"),
        ("2.5", "'2.5' is not a card"),
        ("K♠♥", "is not a card"),
        ("٣", "'٣' is not a card"),
    ],
)
def test_what_is_ambiguous_or_no_card_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        parse_cards(f"5 {text}")


@pytest.mark.parametrize("text", ["", "T6"])
def test_one_card_is_one_card(text):
    with pytest.raises(Refused, match="is not one card"):
        parse_card(text)


@pytest.mark.parametrize(
    "rule", [{"decks": 9}, {"decks": True}, {"double": "9"}, {"surrender": 1}, {"max_hands": 5}]
)
def test_impossible_rules_are_refused_by_name(rule):
    with pytest.raises(Refused, match=next(iter(rule))):
        Rules(**rule)


def test_money_is_written_as_a_cashier_would():
    assert [dollars(cents) for cents in (750, -1000, 5, 0)] == ["$7.50", "-$10", "$0.05", "$0"]
    assert dollars(120, signed=True) == "+$1.20"
    assert [str(need_more(cents)) for cents in (1000, 999_850)] == [
        "Need $10 more",
        "$9998.50 short",
    ]
