import pytest

from tests.trainer.learner import (
    against_the_book,
    both_lcds,
    by_the_book,
    hand_on,
    is_pair,
    score,
    tells_nothing,
    total,
)


def flash(box, pack="1", **more):
    return box(mode="trainer", **more).press("1" + pack)


def answer(box):
    return box.press(by_the_book(*hand_on(box)))


def miss(box):
    return box.press(against_the_book(*hand_on(box)))


def cell(box):
    ranks, upcard = hand_on(box)
    return total(ranks), is_pair(ranks), upcard


@both_lcds
@pytest.mark.parametrize(
    ("pack", "kinds"),
    [("1", {"hard", "soft", "pairs"}), ("2", {"hard"}), ("3", {"soft"}), ("4", {"pairs"})],
)
def test_the_book_play_is_right_and_moves_on_in_one_press(box, lcd, pack, kinds):
    box = flash(box, pack, toml=lcd)
    for _ in range(10):
        last = cell(box)
        assert cell(answer(box)) != last
    assert score(box, "flash") == (10, 10)
    assert set(box.box.engine.game.records.totals.kinds) == kinds


@both_lcds
def test_a_card_names_its_keys_and_its_standard_and_hides_its_answer(box, lcd):
    box = flash(box, "4", toml=lcd, surrender=True)
    assert box["cell"] is None and tells_nothing(box)
    assert box["keys"]["*"] == "Split" and box["keys"]["C"] == "Quit"
    shown = " ".join(box.watch(6))
    for words in ("A=hit", "B=stand", "D=double", "*=split", "0=surr", "By chart", "C=quit"):
        assert words in shown
    assert "1=Flash" in box.press("C").text


@both_lcds
def test_a_miss_shows_the_right_play_and_its_cost_until_it_is_read(box, lcd):
    # Hitting T,6 against a 6 is worth -0.4224 and standing -0.1540.
    box = box("T 6 6 T 9", mode="play", toml=lcd).press("100A 10A A ~# 4 1 1")
    assert hand_on(box) == ((10, 6), 6)
    box.press("A").wait(100)
    assert "Chart says STAND" in box.text and "Cost 27%" in box.text and "A=next" in box.text
    assert box["leds"] == ["lose"]
    assert "A=hit" in box.press("A").text


def test_a_play_that_the_rules_forbid_is_refused_and_not_marked(box):
    box = flash(box, "2")
    assert box.press("*").lcd[0] in ("Not a pair", "Not after a hit")
    assert box.press("0").lcd[0] == "No surrender"
    assert score(box, "flash") == (0, 0)


def test_surrender_takes_one_press(box):
    box = box("T T 6 9", mode="play", surrender=True).press("100A 10A B ~# 4 1 2")
    assert hand_on(box) == ((10, 6), 10)
    assert score(box.press("0"), "flash") == (1, 1)


@pytest.mark.parametrize("gap", [0.1, 0.4, 0.8])
def test_a_double_press_does_not_answer_the_next_card(box, gap):
    box = flash(box)
    key = by_the_book(*hand_on(box))
    box.tap(key).wait(gap).tap(key).wait(2)
    assert score(box, "flash") == (1, 1)


def test_a_double_press_neither_skips_a_correction_nor_answers_the_card_after(box):
    box = flash(box)
    wrong = against_the_book(*hand_on(box))
    box.tap(wrong).tap(wrong).wait(1)
    assert "Cost" in box.text
    box.tap("A").tap("A").wait(1)
    assert "A=hit" in box.text and score(box, "flash") == (0, 1)


@both_lcds
def test_a_restart_keeps_the_card_and_a_miss_still_comes_back(box, lcd, tmp_path):
    box = flash(box, toml=lcd, state=tmp_path)
    card, missed = box.text, hand_on(box)
    assert box.restart().text == card
    correction = miss(box).text
    assert box.restart().text == correction
    box.press("A")
    hands = [hand_on(answer(box.restart())) for _ in range(3)]
    assert missed in hands


@pytest.mark.parametrize(("seconds", "comes_back"), [(2, False), (6, True), (90, False)])
def test_a_slow_answer_comes_back_unless_nobody_was_there(box, seconds, comes_back):
    box = flash(box)
    first = hand_on(box)
    box.wait(seconds).tap(by_the_book(*first))
    assert ("slow" in box.wait(0.2).text) == comes_back
    box.wait(2)
    assert (first in [hand_on(answer(box)) for _ in range(8)]) == comes_back


def test_a_miss_comes_back_only_in_a_pack_that_holds_it(box):
    box = box("T 6 6 T 9", mode="play").press("100A 10A A ~# 4 1 4")
    assert all(is_pair(hand_on(answer(box))[0]) for _ in range(4))
    assert hand_on(box.press("C 1 2")) == ((10, 6), 6)


@both_lcds
def test_insurance_taken_in_play_comes_back_as_a_card(box, lcd):
    box = box("T A 9 7", mode="play", toml=lcd).press("100A 10A A B ~# 4 1 1")
    assert "Insur" in box.text and "C=no" in box.text and "#=quit" in " ".join(box.watch(4))
    assert score(box.press("C"), "flash") == (1, 1)


def test_a_long_hand_missed_in_six_decks_can_come_back_in_one(box):
    box = box("2 T 2 9 2 2 2 2", mode="play").press("100A 10A AAAA B")
    box.press("~# 6 1 1 A ~# 4 1 1")  # one deck, then the cards
    assert box["hands"][0]["total"] == 12 and len(box["hands"][0]["cards"]) == 6
    assert score(box.press("A"), "flash") == (1, 1)


def test_a_learner_sees_the_hands_they_miss_more_often_and_less_once_learnt(box):
    def weak(box):
        ranks, upcard = hand_on(box)
        return ranks == (9, 9) and upcard in (2, 7, 9)

    def study(box, cards, *, knows):
        seen = 0
        for _ in range(cards):
            seen += weak(box)
            miss(box).press("A") if weak(box) and not knows else answer(box)
        return seen

    box = flash(box, "4", seed=1)
    while not weak(box):
        answer(box)
    # They are 3 of the 100 pairs.
    assert study(box, 40, knows=False) >= 10
    study(box, 80, knows=True)
    assert box.box.engine.game.records.of(1).flash.lapses == {}
    assert study(box, 40, knows=True) <= 4


def test_someone_who_misses_everything_still_meets_new_hands(box):
    box, cells = flash(box), set()
    for _ in range(18):
        cells.add(cell(box))
        miss(box).press("A")
    assert 6 <= len(cells) <= 10
