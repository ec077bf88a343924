from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import asdict

from bjbox.blackjack import Action
from bjbox.errors import Refused
from bjbox.game import commands
from bjbox.game.actors import COMPUTER
from bjbox.game.commands import (
    Bet,
    BuyIn,
    Card,
    Choose,
    Deal,
    Join,
    Leave,
    Move,
    NewGame,
    Rename,
    Restore,
    Set,
    SitOut,
    Start,
    Switch,
    TakeBack,
    UndoNewGame,
)
from bjbox.game.status import Legal
from bjbox.record.entries import cell_of
from bjbox.store.saved import Saved
from bjbox.store.saver import Saver
from scripts.soak.checks import check_game
from scripts.soak.monkey import random_command
from tests.game.playing import Playing

STAND = Choose(Action.STAND)


def two(cards="T T 9 T T 8", **settings):
    return Playing(cards, table_seats=2, **settings).send(BuyIn(1, 100), BuyIn(2, 100))


def states(table):
    return [each.state for each in table.status.players]


def test_bets_are_placed_side_by_side_and_the_last_deals():
    table = two()
    seen = table.status.position
    assert states(table.send(Bet(2, 5, position=seen))) == ["betting", "ready"]
    assert (
        states(table.send(Bet(2, 20, position=seen), Bet(1, 10, position=seen))) == ["playing"] * 2
    )
    assert [hand.stake for hand in table.status.hands] == [10, 20]


def test_a_late_play_or_bet_does_not_act_on_another_hand():
    table = two().send(Bet(1, 10), Bet(2, 10))
    late = Choose(Action.STAND, position=table.status.position)
    assert table.send(late).refusal(late) == "Play has moved on"
    assert table.send(STAND).refusal(Bet(1, 10, position=0)) == "Play has moved on"


def test_a_player_acts_only_on_their_own_turn():
    table = two().send(Bet(1, 10), Bet(2, 10))
    assert table.refusal(Choose(Action.HIT, 2)) == "Not your turn"
    assert {each.player for each in table.status.legal if each.do == "choose"} == {1}
    table = Playing("T T 9 T T 8", table_computers=1).send(BuyIn(1, 9), Bet(1, 1))
    assert table.refusal(STAND) == table.refusal(Choose(Action.STAND, 1)) == "Not your turn"


def test_a_card_for_the_advisor_counts_whatever_mode_is_on_show():
    table = Playing().send(Card("5", mode="advisor"))
    assert table.refusal(Deal(mode="quick")) == "Not in quick"
    assert (table.game.mode, table.send(Switch("advisor")).status.cards_seen) == ("play", 1)


def test_each_hand_shows_its_stake_insurance_and_net():
    table = Playing("T A 9 K").send(BuyIn(1, 100), Bet(1, 10), Choose(Action.INSURE))
    [hand] = table.status.hands
    assert (hand.stake, hand.insurance, hand.outcome, hand.net) == (10, 5, "lose", 0)


@pytest.mark.parametrize(("bank", "offered"), [(14, False), (15, True)])
def test_insurance_needs_half_a_bet_to_spare(bank, offered):
    status = Playing("T A 9 7").send(BuyIn(1, bank), Bet(1, 10)).status
    assert (Legal("choose", Action.INSURE, 1) in status.legal) == offered


@pytest.mark.parametrize(("ceiling", "state"), [(109, "ceiling"), (110, "betting")])
def test_a_bank_may_reach_the_ceiling_but_not_pass_it(ceiling, state):
    table = Playing("T 9 T 8", table_ceiling=ceiling).send(BuyIn(1, 100), Bet(1, 10), STAND)
    assert states(table) == [state]


@pytest.mark.parametrize(("credit", "state"), [(4, "broke"), (5, "betting")])
def test_a_player_is_broke_when_bank_and_credit_are_under_the_smallest_bet(credit, state):
    table = Playing("T 9 8 T", table_min_bet=5, table_credit=credit)
    assert states(table.send(BuyIn(1, 10), Bet(1, 10), STAND)) == [state]


def test_bets_and_banks_may_be_at_their_limits():
    table = Playing(table_min_bet=5, table_max_bet=50, table_ceiling=60, table_seats=2)
    assert [table.refusal(BuyIn(1, amount)) for amount in (4, 61)] == [
        "Min bank $5",
        "Max bank $60",
    ]
    table.send(BuyIn(1, 5), BuyIn(2, 60))
    assert table.refusal(Bet(1, 6)) == "Need $1 more"
    assert [hand.stake for hand in table.send(Bet(1, 5), Bet(2, 50)).status.hands] == [5, 50]


def test_buying_in_adds_to_a_bank_and_settles_a_debt():
    assert Playing().send(BuyIn(1, 10), BuyIn(1, 5)).status.banks == (15,)
    table = Playing("T 9 8 T", table_credit=50).send(BuyIn(1, 10), Bet(1, 60), STAND, BuyIn(1, 20))
    assert (table.status.banks, table.status.players[0].net) == ((20,), -60)


def test_a_player_who_sits_out_is_dealt_nothing_and_keeps_their_seat():
    table = two().send(Bet(1, 10), SitOut(1))
    assert table.refusal(Bet(1, 10)) == "Sitting out"
    assert [hand.seat for hand in table.send(Bet(2, 5)).status.hands] == [2]
    assert states(table.send(SitOut(1, out=False))) == ["betting", "playing"]


@pytest.mark.parametrize("command", [Leave(1), SitOut(1), BuyIn(1, 5), Move(1, 2), TakeBack(1)])
def test_someone_with_cards_waits_for_the_end_of_the_round(command):
    assert two().send(Bet(1, 10), Bet(2, 10)).refusal(command) == "After this round"


def test_a_round_is_paid_to_those_who_played_it_whoever_has_joined_since():
    table = two().send(Bet(1, 10), Bet(2, 20), Join("Cy"), Move(3, 1), BuyIn(3, 7), STAND, STAND)
    assert table.status.banks == (7, 110, 120)
    assert [table.game.records.of(who).tally.net.total for who in (1, 2, 3)] == [1000, 2000, 0]


def test_a_bet_that_new_limits_forbid_is_asked_for_again():
    table = two().send(Bet(1, 10), Set({"table.min_bet": 20}), Bet(2, 20))
    assert states(table) == ["betting", "ready"]


def test_the_first_to_give_a_name_takes_the_seat_that_nobody_has_used():
    table = Playing().send(Join("Ann"), Join(" ann "), Join("Bob"), Join())
    assert [(each.player, each.name) for each in table.status.players] == [
        (1, "Ann"),
        (2, "Bob"),
        (3, "P3"),
    ]


def test_a_new_name_never_takes_over_a_bank():
    table = two().send(Leave(2), Join("Cy"))
    assert (table.status.banks, table.send(Join()).status.banks) == ((100,), (100, None, 100))


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("x" * 13, "12 letters max"),
        ("a\x1b[2J", "Letters only"),
        ("ANN", "Name is taken"),
        ("p1", "Name is taken"),
        ("C3", "Computer's name"),
    ],
)
def test_names_that_cannot_be(name, why):
    assert two().send(Rename(1, "Ann"), Rename(2, "x" * 12)).refusal(Rename(2, name)) == why


def test_people_take_the_places_of_computers_until_the_table_is_full():
    table = Playing(table_computers=6).send(BuyIn(1, 5), *[Join()] * 6)
    assert [each.name for each in table.status.players] == [f"P{n}" for n in range(1, 8)]
    assert table.refusal(Join()) == "Table is full"
    assert table.send(Leave(3)).status.players[0].name == "C1"


def test_a_new_game_keeps_names_and_records_and_can_be_undone_until_the_next_deal():
    table = two().send(Rename(1, "Ann"), Bet(1, 10), Bet(2, 10), STAND, STAND)
    before = table.game
    table.send(NewGame(), BuyIn(1, 5), NewGame())
    assert (table.status.banks, table.game.name(1), table.game.records) == (
        (),
        "Ann",
        before.records,
    )
    assert (table.send(UndoNewGame()).game.play.players, table.game.play.table) == (
        before.play.players,
        before.play.table,
    )
    table.send(NewGame(), BuyIn(1, 5), BuyIn(2, 5), Bet(1, 1), Bet(2, 1))
    assert table.refusal(UndoNewGame()) == "Nothing to undo"


def test_settings_change_together_or_not_at_all_and_can_be_put_back():
    table = Playing(rules_decks=2)
    assert "min_bet" in table.refusal(
        Set({"rules.decks": 1, "table.max_bet": 5, "table.min_bet": 6})
    )
    assert "did you mean rules.decks" in table.refusal(Set({"rules.deks": 1}))
    table.send(Set({"rules.decks": 1, "table.max_bet": 5}), Restore("rules"))
    assert (table.engine.settings.rules.decks, table.engine.settings.table.max_bet) == (2, 5)


def test_putting_the_tables_settings_back_unseats_nobody():
    assert len(Playing().send(Join(), Restore("table")).status.players) == 2


def test_the_weakest_hands_are_those_that_cost_most_and_can_be_drilled():
    table = Playing("T 6 3 T 2 9").send(BuyIn(1, 9000), Bet(1, 9000), Choose(Action.HIT), STAND)
    table.send(Switch("trainer"), Start("flash", "soft"))
    while table.game.records.totals.decisions.cost < 1:
        table.send(Choose(Action.DOUBLE if len(table.status.hands[0].cards) == 2 else Action.HIT))
        with suppress(Refused):
            table.send(commands.Next())
    weakest = table.game.records.totals.costliest(99)
    costs = [score.cost for _, score in weakest]
    assert costs == sorted(costs, reverse=True) and weakest[0][0] != "13 v 6"
    cells = set()
    for _ in range(30):
        table.send(Start("flash", "weakest"))
        cells.add(cell_of(table.game.drills[1].card.spot(table.engine.settings.rules)))
    assert len(cells & {cell for cell, _ in weakest}) > len(cells) / 2


def test_the_true_count_drill_often_asks_near_zero_and_shows_its_ramp():
    table, trues = Playing(mode="trainer"), []
    for _ in range(200):
        asked = table.send(Start("true count")).status.question
        trues.append(asked.running_count // asked.decks_left)
    assert min(trues.count(-1), trues.count(0)) > 15 and sum(true > 1 for true in trues) > 30
    ramp = table.send(commands.Answer(trues[-1])).status.question.ramp
    assert ramp == ("TC<=+1: 1", "TC+2: 2", "TC+3: 4", "TC+4: 6", "TC>=+5: 8")


@pytest.mark.parametrize("seed", range(3))
def test_money_and_cards_are_conserved_whoever_comes_and_goes_with_a_restart_anywhere(
    seed, tmp_path
):
    random, settings = Random(seed), {"rules_decks": 1, "table_ceiling": 300}
    table = Playing(seed=seed, **settings)
    for turn in range(3000):
        if turn > 600 and table.game.records.totals.net.steps > 2:
            break
        before = table.game
        command = random_command(random, table.status)
        if before.play.whose_turn == COMPUTER:
            table.engine.advance(table.engine.view.now + 60, solver_is_down=True)
            table.engine.advance(table.engine.view.now)
            before = table.game
        with suppress(Refused):
            table.send(command)
            check_game(before, command, table.game)
        table.send(Switch("play"))
        if random.random() < 0.05:
            with Saver(tmp_path) as saver:
                saver.save(Saved(table.game), table.engine.entries)
            with Saver(tmp_path) as saver:
                restarted = Playing(seed=seed, game=saver.saved.game, **settings)
            assert restarted.game.play.players == table.game.play.players
            assert asdict(restarted.status) == asdict(table.status) | {"event": None}
            table = restarted
    assert table.game.records.totals.net.steps > 2
