"""Ramps, written and derived, and the bet that is advised."""

import pytest

from bjbox.blackjack import Rules
from bjbox.blackjack.cards import full_shoe, without
from bjbox.errors import Refused
from bjbox.settings import AdvisorSettings, Settings, TableSettings
from bjbox.strategy import bets
from bjbox.strategy.answers import answer
from bjbox.strategy.bets import Ramp, Wager
from bjbox.strategy.counts import COUNTS, HI_LO
from bjbox.strategy.questions import WhatRamp

USUAL = Ramp.parse([1, 2, 4, 6, 8])
KO = COUNTS["ko"]
RICH = (12, 9, *[12] * 7, 51)
"""Three decks at a Hi-Lo running count of +6."""


def advising(**advisor):
    return Settings(advisor=AdvisorSettings(**advisor))


def derived(count=HI_LO, **rules):
    return answer(WhatRamp(Rules(**rules), count))


def test_a_list_starts_at_a_true_count_of_one_or_less():
    assert [Ramp.parse([1, 2, 4]).at(tc).amount for tc in (-9, 1, 2, 3, 30)] == [1, 1, 2, 4, 4]


@pytest.mark.parametrize(
    "text",
    ["1 2 4 6 8", "[1, 2, 4, 6, 8, 8]", "tc 1:1, 2: 2; 3=4 +5:8 4:6", "-5:1 2:2 3:4 4:6 5:8"],
)
def test_a_ramp_reads_the_same_however_it_is_written(text):
    assert Ramp.parse(text) == USUAL


def test_any_ramp_can_be_written_down_and_shown():
    ramp = Ramp.of(
        {-9: Wager(0, 2), -4: Wager(0), -3: Wager(1), 0: Wager(2), 1: Wager(2, 2)},
        running=True,
    )
    assert str(ramp) == "RC -4:0 -3:1 0:2 +1:2x2" and Ramp.parse(str(ramp)) == ramp
    assert ramp.rows() == [("<=-4", "0"), ("-3..-1", "1"), ("0", "2"), (">=+1", "2x2")]
    assert Ramp.parse("3 3").rows() == [("any", "3")]


@pytest.mark.parametrize(
    "text",
    [
        "TC 0:0 1:$15 2:$30 3:2x$1000",
        "0:$0, 1: $ 15, 2:$30, 3: 2 X $1,000",
        "0=0;1=€15;2=30€;3=2\N{MULTIPLICATION SIGN}£1000",
        "tc 0:0,1:$15,2:$30,3:2*$1000,4:2x$1000",
    ],
)
def test_money_and_two_hands_read_the_same_however_they_are_written(text):
    assert str(Ramp.parse(text)) == "TC 0:$0 +1:$15 +2:$30 +3:2x$1000"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "is not a ramp") for text in ("RC 1 2", "1 2:4", "1 2.5", "1-2-4", "TC", "1 -2")),
        ("1:1 1:2", "gives a count twice"),
        ("0 0", "never bets"),
        ("$10 20", "mixes units and money"),
        ("1 6x2", "one hand or two"),
        ("$7.50 $15", "is not a ramp"),
    ],
)
def test_what_is_no_ramp_is_refused(text, cause):
    with pytest.raises(Refused, match=f"advisor.ramp: .*{cause}"):
        advising(ramp=text)


def test_the_default_ramp_follows_the_rules():
    assert derived() == USUAL
    assert derived(decks=1) == Ramp.parse("0:1 1:2 2:4 3:6 4:8")
    assert derived(blackjack_pays="6:5") == Ramp.parse("4:1 5:2 6:4 7:6 8:8")


def test_the_default_ramp_follows_the_count():
    assert derived(COUNTS["zen"]) == Ramp.parse("2:1 3:2 5:4 7:6 8:8")
    assert derived(KO) == Ramp.parse("RC -3:1 -2:2 1:4 4:6 7:8")
    assert derived(KO.starting_at(0, decks=6)) == Ramp.parse("RC 17:1 18:2 21:4 24:6 27:8")


def test_tags_that_point_the_wrong_way_never_raise_the_bet():
    backwards = advising(count="custom", tags=tuple(-tag for tag in HI_LO.tags)).count
    assert derived(backwards) == Ramp.parse("1")


def test_a_red_seven_does_not_make_the_ramp_a_new_question():
    count = COUNTS["red-7"]
    assert WhatRamp(Rules(), count.having_seen(["7H"])) == WhatRamp(Rules(), count)


def test_the_ramp_bets_on_the_floored_count_before_the_deal():
    assert (sum(RICH), HI_LO.running(RICH)) == (156, 6)
    assert Settings().bet(HI_LO, 6, RICH, USUAL).amount == 20
    assert Settings().bet(HI_LO, 6, RICH, Ramp.parse("RC 5:1 6:7")).amount == 70


def test_a_ramp_in_money_ignores_the_unit_and_each_hand_keeps_to_the_limits():
    settings = Settings(table=TableSettings(max_bet=90), advisor=AdvisorSettings(unit=25))
    assert settings.bet(HI_LO, 6, RICH, Ramp.parse("$15 $35")) == (35, 1)
    assert settings.bet(HI_LO, 6, RICH, Ramp.parse("1 2x3")) == (75, 2)
    assert settings.bet(HI_LO, 6, RICH, Ramp.parse("$15 2x$100")) == (90, 2)
    assert settings.bet(HI_LO, 6, RICH, Ramp.parse("1 2x3"), edge=-0.001) == (25, 1)


def test_only_the_users_own_ramp_raises_the_bet_against_the_exact_edge():
    assert Settings().bet(HI_LO, 6, RICH, USUAL, edge=-0.001).amount == 10
    assert advising(bet="factor").bet(HI_LO, 9, RICH, USUAL, edge=0.001).amount == 60
    assert (
        advising(bet="factor", ramp="1 2 4 6 8").bet(HI_LO, 9, RICH, USUAL, edge=-0.001).amount
        == 10
    )
    assert advising(ramp="1 2 4 6 8").bet(HI_LO, 6, RICH, USUAL, edge=-0.001).amount == 20


def test_sitting_out_is_not_raised_to_the_tables_minimum():
    settings = advising(ramp="-1:0 0:1")
    assert settings.bet(HI_LO, 6, without(full_shoe(6), "T"), settings.own_ramp(HI_LO)).amount == 0


def test_a_ramp_in_one_counts_running_counts_is_not_used_for_another():
    settings = advising(count="ko", ramp="RC -5:1 -4:2")
    assert settings.own_ramp(KO) and settings.own_ramp(HI_LO) is None


def test_kelly_waits_for_the_edge_and_keeps_within_the_limits():
    table = TableSettings(min_bet=5, max_bet=100)
    kelly = Settings(table=table, advisor=AdvisorSettings(bet="kelly", bankroll=10_000, kelly=0.5))
    advised = [
        kelly.bet(HI_LO, 6, full_shoe(6), USUAL, edge).amount for edge in (None, -0.01, 0.01, 0.2)
    ]
    assert advised == [10, 5, 37, 100]


def test_the_factor_appears_at_two_thirds_and_stays_within_nine():
    assert bets.factor(HI_LO, 1, (0,) * 6 + (2, 0, 0, 16)) is None
    assert bets.factor(HI_LO, 1, (0,) * 6 + (1, 0, 0, 16)) == 9
    assert bets.factor(HI_LO, 1, (0, 4, 4, 4) + (0,) * 6) == -9
    assert bets.factor(HI_LO.starting_at(20, decks=1), 1, (0,) * 9 + (2,)) == 2
