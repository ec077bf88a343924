"""Counts, the bets that follow from them, and indices as players write them."""

import pytest

from bjbox.blackjack import Action
from bjbox.blackjack.cards import full_shoe, without
from bjbox.errors import Refused
from bjbox.settings import AdvisorSettings, Settings, TableSettings
from bjbox.strategy import bets
from bjbox.strategy.counts import COUNTS, HI_LO, mean_shoe
from bjbox.strategy.learnt import parse_index
from bjbox.strategy.questions import Index

KO = COUNTS["ko"]


def test_only_ko_is_unbalanced():
    assert {name: count.imbalance for name, count in COUNTS.items() if count.imbalance} == {"ko": 4}


@pytest.mark.parametrize("decks", [1, 2, 6, 8])
def test_ko_starts_low_and_ends_on_four(decks):
    assert KO.running(full_shoe(decks)) == 4 - 4 * decks
    assert KO.true(full_shoe(decks)) == 0
    assert KO.running((0,) * 10) == 4


def test_true_count_divides_by_exactly_the_cards_unseen():
    unseen = without(full_shoe(1), "22223333" + "TTTTTTT" + "77778888999")
    assert (sum(unseen), HI_LO.running(unseen), HI_LO.true(unseen)) == (26, 1, 2)
    assert HI_LO.true((0,) * 9 + (1,)) == 52
    assert HI_LO.true((0,) * 10) == 0


@pytest.mark.parametrize("count", COUNTS.values(), ids=COUNTS)
@pytest.mark.parametrize("true_count", [-7, 0, 3])
def test_the_mean_shoe_has_the_count_asked_for(count, true_count):
    shoe = mean_shoe(count, 156, true_count)
    assert sum(shoe) == pytest.approx(156)
    assert count.true(shoe) == pytest.approx(true_count, abs=1e-8)


def test_the_ramp_bets_on_the_floored_count_before_the_deal():
    rich = (12, 9, *[12] * 7, 51)
    assert (sum(rich), HI_LO.running(rich)) == (156, 6)
    assert Settings().bet(HI_LO, 6, rich) == 20
    assert [bets.ramp_units((1, 2, 4), HI_LO, tc) for tc in (-9, 1, 2, 3, 30)] == [1, 1, 2, 4, 4]


@pytest.mark.parametrize(
    ("name", "ramp"),
    [
        *((name, [1, 2, 4, 6, 8, 8, 8, 8, 8, 8]) for name in ("hi-lo", "ko", "hi-opt-1", "halves")),
        ("zen", [1, 1, 2, 2, 4, 4, 6, 6, 8, 8]),
    ],
)
def test_the_default_ramp_is_scaled_to_the_count(name, ramp):
    assert [bets.ramp_units((), COUNTS[name], tc) for tc in range(1, 11)] == ramp


def test_kelly_waits_for_the_edge_and_keeps_within_the_limits():
    table = TableSettings(min_bet=5, max_bet=100)
    kelly = Settings(table=table, advisor=AdvisorSettings(bet="kelly", bankroll=10_000, kelly=0.5))
    advised = [kelly.bet(HI_LO, 6, full_shoe(6), edge) for edge in (None, -0.01, 0.01, 0.2)]
    assert advised == [10, 5, 37, 100]


def test_the_factor_appears_at_two_thirds_and_stays_within_nine():
    assert bets.factor(HI_LO, 1, (0,) * 6 + (2, 0, 0, 16)) is None
    assert bets.factor(HI_LO, 1, (0,) * 6 + (1, 0, 0, 16)) == 9
    assert bets.factor(HI_LO, 1, (0, 4, 4, 4) + (0,) * 6) == -9


@pytest.mark.parametrize(
    ("text", "hand", "dealer", "action"),
    [
        ("16 v T stand", "16", "T", "stand"),
        (" 16 VS. 10: Stand ", "16", "T", "stand"),
        ("k,q v 5 split", "T,T", "5", "split"),
        ("8,A vs 6 double", "A,8", "6", "double"),
        ("Insurance", "insurance", "A", "insure"),
    ],
)
def test_an_index_is_read_as_players_write_it(text, hand, dealer, action):
    assert parse_index(text, 2) == Index(hand, dealer, Action(action), 2)


@pytest.mark.parametrize("text", ["16 v T", "16 v T split", "25 v T stand", "9,7 v T stand", ""])
def test_what_is_not_a_play_is_refused(text):
    with pytest.raises(Refused, match="write it like"):
        parse_index(text, 0)
