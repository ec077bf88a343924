from itertools import groupby
from typing import get_args

import pytest

from bjbox.frame import Sound
from bjbox.hardware.parts import Buzzer, Parts
from tests.hardware.harness import box_of

EVERY_KIND = pytest.mark.parametrize(
    "buzzer",
    [Buzzer(kind=kind, active_low=low) for kind in ("passive", "active") for low in (False, True)],
)


def listen(box, seconds=0.6):
    """Runs of (sounding, hertz, milliseconds) over the next so many seconds."""
    pin, samples = box.rig.pins[box.parts.buzzer.pin], []
    for _ in range(round(seconds / 0.002)):
        box.wait(0.002)
        samples.append((box.rig.sounding, pin.frequency))
    return tuple((*sample, 2 * len(list(run))) for sample, run in groupby(samples))


@EVERY_KIND
def test_every_sound_is_short_distinct_and_ends_with_the_pin_at_rest(buzzer):
    heard = set()
    with box_of(Parts(buzzer=buzzer)) as box:
        assert not box.rig.sounding
        for sound in get_args(Sound):
            box.board.play(sound)
            heard.add(runs := listen(box, 1.5 if sound == "fanfare" else 0.6))
            assert runs[0][0]
            # A note lasts at least 30 ms, and the sampling can miss 2 ms of it.
            assert min(milliseconds for on, _, milliseconds in runs if on) >= 28
            assert {bool(hertz) for on, hertz, _ in runs if on} == {buzzer.kind == "passive"}
            assert box.rig.pins[buzzer.pin].driving == buzzer.active_low
    assert len(heard) == len(get_args(Sound))


@EVERY_KIND
def test_closing_in_mid_note_is_silent(buzzer):
    with box_of(Parts(buzzer=buzzer)) as box:
        box.board.play("lose")
        box.wait(0.05)
        assert box.rig.sounding
    assert not box.rig.sounding


def test_a_new_sound_cuts_the_last_short():
    with box_of() as box:
        box.board.play("blackjack")
        box.wait(0.01)
        box.board.play("key")
        assert [on for on, _, _ in listen(box)] == [True, False]
