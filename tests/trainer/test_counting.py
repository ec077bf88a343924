import re

import pytest

from tests.trainer.learner import both_lcds, count_of, every_count, keys_for, score, tells_nothing

QUICK = "trainer.pace = 0.5\ntrainer.cards = 10\n"


def run(box):
    """Start a run and watch it to the end. Gives the faces in each flash."""
    screens = box.tap("A").watch(7.5)
    assert box.lcd[0] == "Running count?"
    flashes = [re.findall(r"(\w)[♠♥♦♣]", screen) for screen in screens]
    return [faces for faces in flashes if faces]


def counting(box, toml="", **more):
    return box(mode="trainer", toml=QUICK + toml, **more).press("3")


@both_lcds
@every_count
def test_the_count_of_the_cards_shown_is_right(box, lcd, count):
    box = counting(box, f'{lcd}advisor.count = "{count}"')
    faces = [face for [face] in run(box)]
    assert len(faces) == 10 and tells_nothing(box)
    start = -20 if count == "ko" else 0
    box.press(keys_for(start + count_of(faces, count)))
    assert score(box, "counting") == (1, 1) and "A=start" in box.text


@both_lcds
def test_an_unbalanced_count_says_where_it_starts(box, lcd):
    box = counting(box, f'{lcd}advisor.count = "ko"', decks=2)
    assert re.search("KO (from|starts at) -4", box.press("A").text)


@both_lcds
def test_pairs_pace_and_length_are_chosen_on_the_first_screen_and_kept(box, lcd, tmp_path):
    box = box(mode="trainer", toml=lcd, state=tmp_path).press("3 BB D ***").restart()
    assert box.lcd[0].startswith("5 pairs") and "0.7s" in box.lcd[0]
    assert [len(faces) for faces in run(box)] == [2] * 5


def test_a_run_of_52_is_no_whole_deck(box):
    box = box(mode="trainer", toml="trainer.cards = 52", decks=1).press("3")
    verdicts = set()
    for _ in range(5):
        verdicts.add(box.press("A # 99A").lcd[0])
        box.press("A")
    assert len(verdicts) > 1


@both_lcds
def test_a_wrong_count_shows_the_right_one(box, lcd):
    box = counting(box, lcd)
    right = count_of(face for [face] in run(box))
    assert f"{right:+}".replace("+0", "0") in box.press("40A").lcd[0]
    assert "A=next" in box.text and score(box, "counting") == (0, 1)


@pytest.mark.parametrize("typed", ["", "*", "3C"])
def test_a_stray_a_is_not_a_zero(box, typed):
    box = counting(box).press(f"A # {typed} A")
    assert box.lcd[0] == "Type a number" and score(box, "counting") == (0, 0)


@pytest.mark.parametrize(
    ("keys", "typed"),
    [
        ("*3", "-3"),
        ("3*", "-3"),
        ("*3*", "3"),
        ("D", "0.5"),
        ("*12D", "-12.5"),
        ("2D5", "2.5"),
        ("2D3", "2.5"),
        ("2DD", "2"),
        ("007", "7"),
    ],
)
def test_typing_a_count(box, keys, typed):
    box = counting(box, 'advisor.count = "halves"').press("A #" + keys)
    assert box.lcd[1].startswith(typed + "_")


def test_a_whole_count_takes_no_half(box):
    assert counting(box).press("A # 2D").lcd[1].startswith("2_")


def test_a_custom_count_is_marked_to_the_nearest_half(box):
    tags = [-1, 0.4, 0.4, 0.6, 0.7, 0.4, 0.3, 0, -0.2, -0.4]
    box = counting(box, f'advisor.count = "custom"\nadvisor.tags = {tags}')
    right = sum(tags[min("A23456789TJQK".index(face), 9)] for [face] in run(box))
    assert score(box.press(keys_for(round(2 * right) / 2)), "counting") == (1, 1)


@both_lcds
def test_a_refused_key_hides_no_card_and_c_stops(box, lcd):
    box = counting(box, lcd).press("A").wait(1.2)
    assert "Keep counting" in box.tap("5").wait(0.1).text and re.search("[♠♥♦♣]", box.text)
    assert "A=start" in box.press("C").text


def test_a_restart_shows_the_same_cards_again_or_keeps_what_was_typed(box, tmp_path):
    box = counting(box, state=tmp_path)
    flashes = run(box)
    again = [re.findall(r"(\w)[♠♥♦♣]", screen) for screen in box.restart().watch(7.5)]
    assert [faces for faces in again if faces] == flashes
    typed = keys_for(count_of(face for [face] in flashes))[:-1]
    assert box.press(typed).restart().lcd[0] == "Running count?"
    assert score(box.press("A"), "counting") == (1, 1)
