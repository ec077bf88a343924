import pytest

from scripts import worth


def test_a_shoe_is_played_to_the_cut_card_and_the_same_way_each_time():
    rounds = list(worth.rounds("indices", "seed"))
    assert rounds == list(worth.rounds("indices", "seed")) != list(worth.rounds("indices", "other"))
    assert sum(rounds[0][0]) == 312
    assert 78 < sum(rounds[-1][0]) < 100


def test_a_flat_bet_is_one_unit_and_no_other_is_less():
    flat, *others = worth.tally(1, 0)
    assert flat.bet == flat.rounds
    assert all(way.bet >= way.rounds for way in others)


def test_the_interval_treats_each_shoe_as_one_trial():
    shoes = [worth.Tally(50, 50, won) for won in (-1, 3)]
    assert worth.per_100_rounds(shoes) == pytest.approx((2, 1.96 * 4))
