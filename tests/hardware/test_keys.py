import random
from itertools import combinations, permutations

import pytest

from bjbox.frame import HOLD_SECONDS, KEYPAD, KEYS
from tests.hardware.harness import HAND, RESULT, box_of

PAD = "".join(KEYPAD)


@pytest.fixture
def box():
    with box_of() as box:
        yield box


def test_each_bouncing_press_is_one_down_and_one_up(box):
    for key in KEYS:
        box.tap(key)
    assert box.edges == [f"{key} {edge}" for key in KEYS for edge in ("down", "up")]


def test_a_hold_is_reported_once_and_never_repeats(box):
    box.tap("#", down=5)
    assert box.edges == ["# down", "# held", "# up"]
    down, held, _ = box.contacts
    assert held.at - down.at == pytest.approx(HOLD_SECONDS, abs=0.011)


def test_a_press_just_short_of_a_hold_is_not_one(box):
    box.tap("#", down=HOLD_SECONDS - 0.02)
    assert box.edges == ["# down", "# up"]


def test_no_quick_tap_is_lost_or_late_while_frames_are_drawn(box):
    chance = random.Random(1)
    keys = chance.choices(KEYS, k=400)
    for number, key in enumerate(keys):
        box.board.show((HAND, RESULT)[number % 2])
        pressed_at = box.loop.now
        box.tap(key, down=0.04, up=chance.uniform(0.05, 0.06))
        assert 0.008 <= box.contacts[-2].at - pressed_at <= 0.03
    assert box.typed == "".join(keys)


def test_a_very_short_tap_gives_the_right_key_or_none(box):
    chance = random.Random(2)
    outcomes = set()
    for key in chance.choices(KEYS, k=400):
        box.contacts.clear()
        box.tap(key, down=chance.uniform(0.001, 0.03))
        assert box.edges in ([], [f"{key} down", f"{key} up"])
        outcomes.add(box.typed == key)
    assert outcomes == {True, False}


@pytest.mark.parametrize("key", "5R")
def test_spikes_are_ignored(box, key):
    for number in range(100):
        box.tap(key, down=0.003, up=0.03 + number * 0.0001)
    assert box.contacts == []


def test_any_two_keys_may_overlap(box):
    for first, second in permutations(PAD, 2):
        box.contacts.clear()
        for move, key in zip(["press"] * 2 + ["release"] * 2, [first, second] * 2, strict=True):
            getattr(box.rig, move)(key)
            box.wait(0.04)
        assert box.edges == [f"{first} down", f"{second} down", f"{first} up", f"{second} up"]


def test_no_three_keys_give_a_fourth(box):
    chance = random.Random(3)
    dropped = 0
    for keys in combinations(PAD, 3):
        box.contacts.clear()
        for move in (box.rig.press, box.rig.release):
            for key in chance.sample(keys, 3):
                move(key)
                box.wait(chance.choice([0, 0.002, 0.007]))
            box.wait(0.05)
        assert set(box.typed) <= set(keys)
        assert len(box.contacts) == 2 * len(box.typed)
        dropped += len(box.typed) < 3
    assert 0 < dropped <= 144  # Of the 560 sets, 144 are three corners of a rectangle.


@pytest.mark.parametrize(("stuck", "part"), [("5", "keypad"), ("H", "buttons")])
def test_a_stuck_key_is_named_and_the_others_work(box, stuck, part):
    box.rig.press(stuck)
    box.wait(31)
    assert "stuck down" in box.board.faults[part]
    others = KEYS.replace(stuck, "")
    for key in others:
        box.tap(key)
    assert box.typed == stuck + others
    box.rig.release(stuck)
    box.wait(0.1)
    assert box.board.faults == {}


def test_a_key_stuck_from_the_start_presses_nothing_until_it_is_freed():
    with box_of(start=False) as box:
        box.rig.press("A")
        box.wait(0.1)
        box.start()
        box.wait(2)
        box.tap("1")
        box.rig.release("A")
        box.wait(0.1)
        box.tap("A")
        assert box.edges == ["1 down", "1 up", "A down", "A up"]


def test_a_long_lead_whose_column_rises_slowly_gives_no_other_key(box):
    pin = box.rig.pins[box.parts.keypad.columns[1]]
    sense, low_until = pin.sense, 0

    def sluggish():
        nonlocal low_until
        if sense() is False:
            low_until = box.loop.now + 40e-6
        return box.loop.now >= low_until

    pin.sense = sluggish
    for key in "2580":
        box.tap(key)
    assert box.typed == "2580"


def test_a_column_that_touches_ground_presses_nothing(box):
    box.rig.pins[box.parts.keypad.columns[0]].sense = lambda: False
    box.wait(1)
    box.tap("5")
    assert box.edges == ["5 down", "5 up"]


def test_a_chattering_key_does_not_mask_another(box):
    box.rig.press("1")
    for _ in range(8):
        box.tap("D", down=0.003, up=0.004)
    assert "1" in box.typed


def test_idle_scanning_is_paced_and_changes_no_pin(box):
    changes = []
    for number in box.parts.keypad.rows:
        box.rig.pins[number].changed = lambda: changes.append(1)
    box.wait(2)
    assert 150 <= box.board.scans <= 201
    assert changes == []
