"""Tournaments: turns, the button, the end, and that no chip or dollar is ever made or lost."""

from contextlib import suppress
from random import Random

import pytest

from bjbox.blackjack import Action
from bjbox.blackjack.side_bets import SIDE_BETS
from bjbox.errors import Refused
from bjbox.game.actors import COMPUTER, PLAY, Actor
from bjbox.game.commands import (
    Bet,
    BuyIn,
    Choose,
    Deal,
    Hint,
    Join,
    Leave,
    NewGame,
    PassOver,
    Quit,
    Set,
    TakeBack,
    Tournament,
)
from bjbox.record.entries import Finish
from bjbox.store.saved import Saved
from bjbox.store.saver import Saver
from tests.game.playing import Playing, skip_pause

STAND = Choose(Action.STAND)
ALL_LOSE = "T T T T 7 7 7 T"


def computers_play(table):
    """With the solver down they play as the dealer does, which keeps these tests quick."""
    while table.game.play.whose_turn == COMPUTER:
        table.engine.advance(table.engine.view.now + 60, solver_is_down=True)
        table.engine.advance(table.engine.view.now)
        skip_pause(table.engine, PLAY)
    return table


def states(table):
    return [each.state for each in table.status.players]


def chips(table):
    return [each.chips for each in table.status.players]


def test_bets_and_plays_go_in_turn_from_a_button_that_moves():
    table = Playing(f"{ALL_LOSE} {ALL_LOSE}", table_seats=3).send(Tournament(3, 100))
    assert (table.status.tournament.button, states(table)) == (1, ["betting", "waiting", "waiting"])
    assert table.refusal(Bet(2, 5)) == "Bet in turn"
    table.send(Bet(1, 10), Bet(2, 20))
    assert table.refusal(TakeBack(1)) == "That bet stands"
    table.send(TakeBack(2), Bet(2, 100), Bet(3, 30), STAND, STAND, STAND)
    shown = table.status.tournament
    assert (shown.round, shown.button, shown.leaders, shown.winners) == (2, 3, ("P1",), ())
    assert (chips(table), states(table)) == ([90, 0, 70], ["waiting", "out", "betting"])
    assert [hand.name for hand in table.send(Deal()).status.hands] == ["P3", "P1"]


def test_a_tie_is_played_off_by_those_who_share_the_lead():
    table = Playing(f"{ALL_LOSE} T T T 7 7 T", table_seats=3).send(Tournament(1, 100))
    table.send(Bet(1, 10), Bet(2, 50), Bet(3, 10), STAND, STAND, STAND)
    assert (table.status.tournament.playoff, table.status.tournament.winners) == (True, ())
    table.send(Bet(3, 1), Bet(1, 2), STAND, STAND)
    assert table.status.tournament.winners == ("P3",)
    assert [(it.player, it.place) for it in table.engine.entries] == [(1, 2), (2, 3), (3, 1)]
    assert table.refusal(Bet(3, 1)) == "It has been won"


def test_those_who_go_broke_together_play_off_with_fresh_chips():
    table = Playing("T T T 7 7 T", table_seats=2).send(Tournament(9, 50))
    table.send(Bet(1, 50), Bet(2, 50), STAND, STAND)
    assert (table.status.tournament.playoff, chips(table)) == (True, [50, 50])


def test_a_computer_bets_a_tenth_and_at_the_end_tries_to_pass_the_leader():
    table = Playing("T T A 9 8 7 K T").send(Tournament(4, 1000))
    assert [each.bet for each in table.status.players] == [100, 100, None]
    computers_play(table.send(Bet(1, 200)))
    assert chips(table) == [900, 900, 1300]
    assert [each.bet for each in table.status.players[:2]] == [None, 401]


def test_there_are_no_hints_no_count_and_no_coach():
    table = Playing(ALL_LOSE, table_seats=3, trainer_coach=True, trainer_grade_bets=True)
    table.send(Set({"trainer.ask_count": 1}), Tournament(), Bet(1, 5), Bet(2, 5), Bet(3, 5))
    assert table.refusal(Hint()) == "No hints here"
    table.send(Choose(Action.DOUBLE), STAND, STAND, Set({"trainer.ask_count": 0}))
    assert (table.status.running_count, table.status.unseen, table.engine.entries) == (
        None,
        None,
        [],
    )


def test_it_cannot_start_in_a_round_or_twice_and_only_a_host_ends_it():
    table = Playing("T 9 7 T", table_min_bet=5).send(BuyIn(1, 50), Bet(1, 5))
    assert table.refusal(Tournament()) == "After this round"
    assert table.send(STAND).refusal(Tournament(5, 4)) == "Min chips $5"
    table.send(Tournament())
    for command in (Tournament(), BuyIn(1, 5), NewGame()):
        assert table.refusal(command) == "Tournament is on"
    assert table.refusal(Bet(1, 0)) == "Min bet is $5"
    with pytest.raises(Refused, match="host"):
        table.engine.send(Actor(1, host=False), Quit(), PLAY)
    assert (table.send(Quit()).status.tournament, table.status.banks) == (None, (45,))
    assert not table.game.records.of(1).finishes


def test_the_last_one_left_wins_and_a_latecomer_only_watches():
    table = Playing(table_seats=2).send(BuyIn(1, 7), BuyIn(2, 7), Tournament(), Join("Cy"))
    assert table.refusal(Bet(3, 5)) == "Not in this one"
    assert table.send(Leave(1)).status.tournament.winners == ("P2",)
    assert [each.name for each in table.send(Quit()).status.players if each.seat] == ["P2", "Cy"]


def test_one_who_has_gone_makes_the_smallest_bet():
    table = Playing(table_seats=2, table_min_bet=5).send(Tournament())
    table.engine.start_clocks(61)
    table.engine.send(Actor(2, host=False), PassOver(1), PLAY)
    assert (table.status.players[0].bet, states(table)) == (5, ["ready", "betting"])


def test_one_who_was_passed_over_has_15_seconds_to_make_their_next_bet():
    table, bob = Playing("T T T 9 9 9", table_seats=2).send(Tournament()), Actor(2, host=False)
    table.engine.start_clocks(61)
    table.engine.send(bob, PassOver(1), PLAY)
    table.send(Bet(2, 5))
    table.engine.send(bob, PassOver(1), PLAY)
    table.send(Choose(Action.STAND), Bet(2, 5))
    allowed = []
    for seconds in (1, 15):
        table.engine.start_clocks(table.engine.view.now + seconds)
        allowed.append(table.engine.view.status(bob, PLAY).allows(PassOver(1)))
    assert allowed == [False, True]


def any_move(random, status):
    if random.random() < 0.02:
        return random.choice([Leave(random.randint(1, 3)), Join(), Set({"table.min_bet": 50})])
    if status.actions:
        return Choose(random.choice(status.actions))
    for each in status.players:
        if each.state == "betting":
            sides = {name: random.choice((0, 0, 2)) for name in SIDE_BETS}
            return Bet(each.player, random.choice((5, 15, 40, int(each.chips))), sides=sides)
    return Deal()


@pytest.mark.parametrize("seed", range(8))
def test_chips_and_money_are_conserved_with_side_bets_departures_and_restarts(seed, tmp_path):
    random = Random(seed)
    settings = {"table_seats": 3, "table_computers": 2, "table_side_bets": list(SIDE_BETS)}
    settings |= {"table_min_bet": 5, "table_credit": 50, "rules_dealer_peeks": bool(seed % 2)}
    table = Playing(seed=seed, **settings).send(*(BuyIn(who, 10 * who) for who in (1, 2, 3)))
    table.send(Tournament(8, 150))
    expected, paid = dict.fromkeys(["C1", "C2", "P1", "P2", "P3"], 150), None
    for _ in range(1000):
        table.engine.answers.solver_is_down = True
        with suppress(Refused):
            table.engine.send(Actor(), any_move(random, table.engine.view.status()), PLAY)
        skip_pause(table.engine, PLAY)
        status, dealt = computers_play(table).engine.view.status(), table.game.play.table
        if dealt and dealt.over and dealt != paid:
            paid = dealt
            for hand in status.hands:
                expected[hand.name] += hand.net + sum(side.net for side in hand.sides)
        assert {each.name: each.chips for each in status.players if each.place} == expected
        assert min(expected.values()) >= 0
        assert [table.game.play.for_money.player(who).bank for who in (1, 2, 3)] == [
            1000,
            2000,
            3000,
        ]
        if status.tournament.winners:
            break
        if random.random() < 0.1:
            with Saver(tmp_path) as saver:
                saver.save(Saved(table.game), table.engine.entries)
            with Saver(tmp_path) as saver:
                assert saver.saved.game.play == table.game.play
                table = Playing(seed=seed, game=saver.saved.game, **settings)
    [winner] = status.tournament.winners
    assert expected[winner] == max(
        each.chips for each in status.players if each.place and each.seat
    )
    assert [type(entry) for entry in table.engine.entries] == [Finish] * 3
    assert table.send(Quit()).game.records.totals.net.steps == 0


def test_one_who_lost_their_seat_at_the_money_table_can_still_leave():
    table = Playing(table_seats=3).send(Tournament(), Set({"table.seats": 2}), Leave(3))
    assert (states(table), table.engine.settings.table.seats) == (["betting", "waiting", None], 2)
