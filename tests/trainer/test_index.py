import re

import pytest

from tests.trainer.learner import both_lcds, every_count, hand_on, score, tells_nothing, total

# Hi-Lo at six decks: the total, the upcard, the index, and the keys at it and below it.
INDICES = {
    (16, 10): (0, "BA"),
    (15, 10): (4, "BA"),
    (16, 9): (5, "BA"),
    (13, 2): (-1, "BA"),
    (13, 3): (-2, "BA"),
    (12, 2): (3, "BA"),
    (12, 3): (2, "BA"),
    (12, 4): (0, "BA"),
    (12, 5): (-2, "BA"),
    (12, 6): (-1, "BA"),
    (11, 1): (1, "DA"),
    (10, 10): (4, "DA"),
    (10, 1): (3, "DA"),
    (9, 2): (1, "DA"),
    (9, 7): (3, "DA"),
    (20, 5): (5, "*B"),
    (20, 6): (5, "*B"),
    "insurance": (3, "AC"),
}


def index(box, toml="", **more):
    return box(mode="trainer", toml=toml, **more).press("2")


def insuring(box):
    return "A=yes" in box.text


def play_on(box):
    if insuring(box):
        return "insurance"
    ranks, upcard = hand_on(box)
    return total(ranks)[0], upcard


def count_on(box):
    return int(re.search(r"[TR]C([-+]\d+)", box.lcd[0])[1])


@both_lcds
def test_counts_fall_on_both_sides_of_each_index(box, lcd):
    box, keys = index(box, lcd, seed=len(lcd)), set()
    for _ in range(40):
        assert tells_nothing(box) and box["cell"] is None
        at, both = INDICES[play_on(box)]
        assert -3 <= count_on(box) - at <= 2
        below = count_on(box) < at
        keys.add((both, below))
        box.press(both[below])
    assert score(box, "index") == (40, 40)
    assert {(both, below) for both in ("BA", "DA", "AC") for below in (True, False)} <= keys


@every_count
def test_a_correction_gives_an_index_that_explains_it(box, count):
    box, corrected = index(box, f'advisor.count = "{count}"', seed=2), 0
    unit = "RC" if count == "ko" else "TC"
    while corrected < 3:
        assert unit in box.lcd[0]
        shown = count_on(box)
        if "Cost" in box.press("A").text:
            right = box.lcd[0].split(maxsplit=1)[1].removeprefix("says ")
            rule = re.search(rf"(\w+) (?:if )?{unit}>=([-+]\d+)", " ".join(box.watch(2)))
            assert right.startswith(rule[1].upper()) == (shown >= int(rule[2]))
            corrected += 1
            box.press("A")


@both_lcds
def test_a_running_count_comes_with_the_decks_left(box, lcd):
    box = index(box, lcd + 'advisor.count = "ko"', decks=7)
    assert ("3.5 decks left" if lcd else "3.5d") in box.text


@pytest.mark.parametrize(("count", "at"), [("hi-lo", 7), ("ko", -9)])
def test_the_players_own_index_is_drilled_and_graded_by(box, count, at):
    toml = f'advisor.count = "{count}"\nindices.{count}."A,8 v 6 double" = {at}'
    box = index(box, toml)
    while play_on(box) != (19, 6):
        at_first, keys = INDICES[play_on(box)]
        if "Cost" in box.press(keys[count_on(box) < at_first]).text:
            box.press("A")
    right, shown = score(box, "index")[0], count_on(box)
    assert -3 <= shown - at <= 2
    assert score(box.press("D" if shown >= at else "B"), "index")[0] == right + 1


@both_lcds
def test_a_miss_comes_back_across_a_restart(box, lcd, tmp_path):
    box = index(box, lcd, state=tmp_path)
    card, missed = box.text, play_on(box)
    assert box.restart().text == card
    at, keys = INDICES[missed]
    assert "Index" in box.press(keys[count_on(box) >= at]).restart().text
    box.press("A")
    plays = []
    for _ in range(4):
        plays.append(play_on(box))
        at, keys = INDICES[plays[-1]]
        box.press(keys[count_on(box) < at])
    assert missed in plays[1:]


def test_a_key_cannot_answer_a_card_that_the_solver_has_yet_to_show(box):
    box = box(mode="trainer")
    box.sim.solver.decision_seconds = 10
    assert box.tap("2").wait(3).lcd[0] == "Thinking..."
    assert box.tap("A").wait(0.2).lcd[0] == "Still thinking"
    assert "TC" in box.wait(30).lcd[0] and score(box, "index") == (0, 0)
