from itertools import groupby

import pytest

from bjbox.frame import Frame
from bjbox.hardware.parts import Digits, Parts
from tests.hardware.harness import ANODE, CATHODE, box_of


def watch(box, seconds):
    """What one digit shows in turn, each with its time in tenths of a second."""
    sights = [box.wait(0.01) or box.rig.digits.strip() for _ in range(round(seconds * 100))]
    return [(sight, len(list(same)) // 10) for sight, same in groupby(sights)]


@pytest.mark.parametrize("parts", [CATHODE, ANODE])
@pytest.mark.parametrize(
    ("digits", "seconds", "sights"),
    [
        ("   7", 5, "7"),
        ("  11", 2.75, "1 1 1"),
        ("20 9", 2.25, "2 0 9"),
        ("dbL ", 1.88, "d b L"),
    ],
)
def test_a_bare_digit_shows_the_figures_in_turn(parts, digits, seconds, sights):
    with box_of(parts) as box:
        assert box.rig.digits == "    "
        box.show(Frame(digits="  45"))
        box.wait(0.803)
        box.board.show(Frame(digits=digits))
        box.wait(0.005)
        assert "".join(sight or " " for sight, _ in watch(box, seconds)) == sights
    assert box.rig.digits == "    "


def test_a_bare_digit_pauses_longer_between_totals_and_longest_at_the_end():
    with box_of(CATHODE) as box:
        box.show(Frame(digits="2017"))
        first, between, second, end = [time for sight, time in watch(box, 3.9) if not sight]
        assert first == second < between < end


def test_a_bare_digit_can_have_its_point_wired():
    with box_of(Parts(digits=Digits(chip="bare", segments=(7, 8, 9, 10, 11, 14, 15, 1)))) as box:
        box.show(Frame(digits="  17."))
        assert [sight for sight, _ in watch(box, 1.2)] == ["1", "", "7."]
