"""A key that has yet to act when a phone changes what the keypad is looking at."""

import pytest

from bjbox.blackjack import Action
from bjbox.game.actors import KEYPAD, PLAY, Activity
from bjbox.game.commands import Bet, BuyIn, Choose, Practise, Start, Switch

ANNS, BOBS = Activity("trainer", 1), Activity("trainer", 2)


def from_a_phone(player, activity, *commands):
    for command in commands:
        player.sim.run(player.daemon.send(command, KEYPAD, activity))


@pytest.mark.parametrize(
    ("activity", "commands"),
    [
        (BOBS, [Start("real deck"), Practise(2)]),
        (ANNS, [Start("real deck")]),
        (PLAY, [BuyIn(1, 100), Bet(1, 5), Choose(Action.STAND), Switch("play")]),
    ],
    ids=["another student", "a drill of her own", "a deal"],
)
def test_a_drill_is_not_started_if_the_keypad_moves_on_during_its_title(box, activity, commands):
    player = box("T 6 T 2 2 2 2 2", mode="trainer", toml="table.pace = 2")
    from_a_phone(player, BOBS, Start("counting"))
    assert player.tap("4").lcd[0] == "RC=running count"
    from_a_phone(player, activity, *commands)
    drills = player.daemon.engine.game.drills
    assert player.wait(0.3).lcd[0] != "RC=running count"
    assert player.wait(20).daemon.engine.game.drills == drills
    assert not player["refused"]


def test_cards_that_wait_for_the_solver_are_counted_before_a_phone_switches_the_keypad(box):
    player = box(mode="advisor")
    player.sim.solver.decision_seconds = 5
    player.press("# 0 6").tap("0").tap("4").tap("9")
    from_a_phone(player, PLAY, Switch("play"))
    assert player.wait(20).press("~# 3")["cards_seen"] == 5
