"""Running and true counts."""

import pytest

from bjbox.blackjack.cards import DECK, full_shoe, without
from bjbox.blackjack.shoe import stacked
from bjbox.settings import AdvisorSettings, Settings
from bjbox.strategy.counts import COUNTS, HI_LO, mean_shoe

KO, RED_7 = COUNTS["ko"], COUNTS["red-7"]


def test_only_ko_and_red_7_are_unbalanced():
    assert {name: count.imbalance for name, count in COUNTS.items() if count.imbalance} == {
        "ko": 4,
        "red-7": 2,
    }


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


@pytest.mark.parametrize("decks", [1, 6])
def test_red_7_starts_at_minus_two_a_deck_and_counts_a_seven_by_its_suit(decks):
    seen = ["7H", "7D", "7S", "5C"]
    unseen, start = without(full_shoe(decks), seen), -2 * decks
    assert RED_7.start(decks) == start
    assert RED_7.running(unseen) == start + 2.5
    assert RED_7.having_seen(seen).running(unseen) == start + 3
    assert RED_7.with_unseen(stacked(DECK * decks, seen)[4:]) == RED_7.having_seen(seen)
    assert [RED_7.tag(card) for card in ("7H", "7C", "7", "KH")] == [1, 0, 0.5, -1]
    assert KO.having_seen(seen) == KO


def test_ace_five_is_balanced_and_yet_goes_by_the_running_count():
    count = COUNTS["ace-five"]
    assert count.by_running and count.running(without(full_shoe(6), "555AT26")) == 2


@pytest.mark.parametrize("name", ["ko", "red-7", "hi-lo"])
def test_a_starting_value_moves_the_running_count_and_nothing_else(name):
    settings = Settings(advisor=AdvisorSettings(count=name, start=20))
    usual, unseen = COUNTS[name], without(full_shoe(6), "23456")
    assert settings.count.running(unseen) == 25
    assert settings.count.true(unseen) == usual.true(unseen)
    assert settings.count_named(name, decks=2).start(2) == 20
    assert settings.count_named("zen").start(6) == 0


def test_the_mean_shoe_keeps_out_the_cards_that_are_known_to_be_gone():
    shoe = mean_shoe(HI_LO, 26, 2, among=without(full_shoe(1), "777"))
    assert (HI_LO.true(shoe), shoe[7] / shoe[6]) == pytest.approx((2, 4))
