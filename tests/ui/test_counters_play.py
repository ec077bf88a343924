"""Two hands from one bank, and sitting out while the computers play on."""

import pytest

from bjbox.blackjack import Action
from bjbox.game.commands import Bet, BuyIn, Choose, Deal, Join, SitOut
from tests.game.playing import Playing
from tests.strategy.shell import Shell

STAND = Choose(Action.STAND)
RAMP = 'trainer.grade_bets = true\ntable.computers = 1\nadvisor.ramp = "{}"\n'


def test_two_hands_are_played_in_turn_and_paid_to_one_bank(box, tmp_path, capsys):
    player = box("KS 9H 7D QS 7H TC", state=tmp_path).press("100A 10#")
    assert player.lcd[1] == "Bet=2x$10 A=deal"
    assert player.press("A").lcd[0] == "P1a K♠Q♠      20"
    assert player.press("B").restart().lcd[0] == "P1b 9♥7♥      16"
    assert player.press("B")["banks"] == [100]
    [played] = Shell(capsys).json(f"history --state {tmp_path}")
    assert [(hand["player"], hand["net"], hand["bank"]) for hand in played["hands"]] == [
        ("P1", 10, 100),
        ("P1", -10, 100),
    ]
    assert len(player.press("A")["hands"]) == 2


def test_both_hands_draw_on_the_same_money():
    table = Playing("6 6 7 5 5 T T").send(BuyIn(1, 30))
    assert table.refusal(Bet(1, 20, hands=2)) == "Need $10 more"
    table.send(Bet(1, 10, hands=2), Choose(Action.DOUBLE))
    assert table.refusal(Choose(Action.DOUBLE)) == "Need $10 more"


def test_the_last_free_place_goes_to_whoever_bets_first():
    table = Playing(table_seats=3, table_computers=3).send(*(BuyIn(n, 100) for n in (1, 2, 3)))
    table.send(Bet(2, 5, hands=2))
    assert table.refusal(Bet(1, 5, hands=2)) == "No place is free"
    table.send(Bet(1, 5), Bet(3, 5))
    assert [hand.name for hand in table.status.hands] == ["C1", "C2", "C3", "P1", "P2", "P2", "P3"]


def test_a_newcomer_takes_the_place_of_a_second_hand_not_yet_dealt():
    table = Playing(table_seats=2, table_computers=4).send(BuyIn(1, 100), BuyIn(2, 100))
    table.send(Bet(1, 5, hands=2), Join("Cy"))
    assert table.status.players[4].state == "betting"


def test_a_bet_of_nothing_watches_the_computers_and_is_in_no_record(box):
    player = box("K 7 Q T", toml="table.computers = 1").press("100A")
    assert player.press("A").lcd[0] == "Type your bet"
    assert player.press("0").lcd[1] == "Sit out   A=deal"
    assert player.press("A").lcd[0] == "You sat out"
    assert (player["banks"], player["cards_seen"]) == ([None, 100], 4)
    assert player.press("A")["cards_seen"] > 4
    assert player.box.engine.game.records.totals.net.steps == 0


def test_the_computers_play_on_for_one_who_sits_out(box):
    player = box("K 7 Q T", toml="table.computers = 1").press("100A").send(SitOut(1))
    assert [hand.name for hand in player.press("#").box.engine.view.status().hands] == ["C1"]


def test_with_no_computers_there_is_nothing_to_watch():
    table = Playing().send(BuyIn(1, 100))
    assert table.refusal(Bet(1, 0)) == "Min bet is $1"
    assert table.send(SitOut(1)).refusal(Deal()) == "Nobody can bet"


def test_one_who_watches_is_still_asked_the_count(box):
    player = box(toml="table.computers = 1\ntrainer.ask_count = 2").press("100A 0A")
    assert not player["question"]
    assert player.press("A")["question"]


@pytest.mark.parametrize(
    ("ramp", "keys", "rows"),
    [
        ("TC 0:2x1 2:2x4", "10", ["Ramp says 2x$10", "P1 bet $10"]),
        ("TC 0:1 2:2x4", "10#", ["Ramp says $10", "P1 bet 2x$10"]),
        ("TC 0:0 2:2x4", "10", ["Ramp: sit out", "P1 bet $10"]),
        ("TC 0:1 2:2x4", "0", ["Ramp says $10", "P1 sat out"]),
    ],
)
def test_hands_and_sitting_out_are_held_to_the_ramp(box, ramp, keys, rows):
    player = box(toml=RAMP.format(ramp)).press("100A " + keys)
    player.sim.settle(background=True)
    assert player.tap("A").wait(0.3).lcd == rows


def test_a_wrong_bet_is_listed_with_its_hands(box, tmp_path, capsys):
    player = box(toml=RAMP.format("TC 0:0 2:4"), state=tmp_path).press("100A 5 # A")
    assert player.press("~# 4 8").lcd[1] == "sit out not 2x$5"
    assert "TC+0 2x$5 sit out" in Shell(capsys).text(f"mistakes --state {tmp_path}")


@pytest.mark.parametrize(
    ("ramp", "bet", "computers"),
    [
        ("TC 0:2x1 2:2x4", Bet(1, 10, hands=2), 1),
        ("TC 0:2x1 2:2x4", Bet(1, 10), 6),
        ("TC 0:2x9 2:2x12", Bet(1, 50, hands=2), 1),
        ("TC 0:0 2:4", Bet(1, 0), 1),
        ("TC 0:0 2:4", Bet(1, 1), 0),
    ],
)
def test_the_nearest_bet_that_the_table_allows_is_right(ramp, bet, computers):
    table = Playing(trainer_grade_bets=True, advisor_ramp=ramp, table_computers=computers)
    assert table.send(BuyIn(1, 100), bet).engine.entries[0].correct
