"""Side bets from the stake to the record, and the table that has no insurance."""

import csv
from random import Random

import pytest
from msgspec.structs import replace

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import ACE
from bjbox.blackjack.hand import INSURANCE
from bjbox.blackjack.side_bets import SIDE_BETS
from bjbox.cli import invoke
from bjbox.game.commands import Bet, BuyIn, Choose, Deal, Set, Start
from bjbox.game.trainer.cards import from_indices
from bjbox.settings import Settings
from bjbox.strategy.counts import mean_shoe
from bjbox.strategy.indices import index_play
from bjbox.strategy.questions import Spot
from bjbox.strategy.side_edges import side_edges
from tests.game.playing import Playing
from tests.strategy.shell import Shell

ALL = 'table.side_bets = ["perfect-pairs", "21+3", "lucky-ladies"]\n'
STAND, SPLIT = Choose(Action.STAND), Choose(Action.SPLIT)


def table_with(cards="", **settings):
    return Playing(cards, table_side_bets=list(SIDE_BETS), **settings).send(BuyIn(1, 100))


def finished(table):
    while actions := table.status.actions:
        table.send(Choose(actions[0]))
    return table


@pytest.mark.parametrize(
    ("name", "cards", "net"),
    [
        ("perfect-pairs", "8S 5D 8S", 25),
        ("perfect-pairs", "8S 5D 8C", 12),
        ("perfect-pairs", "8S 5D 8H", 6),
        ("perfect-pairs", "KS 5D QS", -1),
        ("21+3", "7H 7H 7H", 100),
        ("21+3", "9H 7H 8H", 40),
        ("21+3", "7H 7S 7H", 30),
        ("21+3", "AH 2S 3H", 10),
        ("21+3", "AH QS KH", 10),
        ("21+3", "AH 2S KH", -1),
        ("21+3", "2H 2H 9H", 5),
        ("lucky-ladies", "QH AS QH KS", 1000),
        ("lucky-ladies", "QH AS QH 9S", 125),
        ("lucky-ladies", "KS AS KS KD", 19),
        ("lucky-ladies", "AS 5D 9S", 9),
        ("lucky-ladies", "TS 5D QH", 4),
        ("lucky-ladies", "TS 5D 9H", -1),
    ],
)
def test_each_line_is_paid_apart_from_the_main_bet(name, cards, net):
    table = finished(table_with(cards).send(Bet(1, 10, sides={name: 1})))
    [hand] = table.status.hands
    assert (hand.sides[0].net, table.status.banks) == (net, (100 + net + hand.net,))


def test_a_side_bet_keeps_its_cards_through_a_resplit():
    table = table_with("8S 5D 8S T 8H 2 2 2").send(Bet(1, 10, sides={"perfect-pairs": 1}))
    hands = finished(table.send(SPLIT, SPLIT)).status.hands
    assert [[side.net for side in hand.sides] for hand in hands] == [[25], [], []]


def test_with_no_hole_card_the_dealer_draws_for_two_queens_even_after_a_bust():
    table = table_with("QH AS QH 5 KS", rules_dealer_peeks=False, rules_insurance=False)
    table.send(Bet(1, 10, sides={"lucky-ladies": 1}), Choose(Action.HIT))
    assert table.status.banks == (1090,)


def test_what_cannot_be_staked_is_refused():
    table = table_with("6 6 5 T", table_max_bet=60)
    assert table.refusal(Bet(1, 10, sides={"royal": 1})) == "Not offered here"
    assert table.refusal(Bet(1, 10, sides={"21+3": 61})) == "Max bet is $60"
    assert table.refusal(Bet(1, 30, 2, {"21+3": 21})) == "Need $2 more"
    table.send(Bet(1, 45, sides={"Perfect Pairs": 15}))
    assert table.refusal(Choose(Action.DOUBLE)) == "Need $5 more"
    assert Playing().send(BuyIn(1, 9)).refusal(Bet(1, 1, sides={"21+3": 1})) == "Not offered here"


def test_the_same_bets_repeat_only_the_side_bets_that_are_still_offered():
    table = finished(table_with().send(Bet(1, 1, sides={"21+3": 1, "lucky-ladies": 2})))
    table.send(Set({"table.side_bets": "Lucky Ladies"}), Deal())
    assert [(side.name, side.stake) for side in table.status.hands[0].sides] == [
        ("lucky-ladies", 2)
    ]


def test_the_edge_on_show_is_for_the_cards_left_and_never_gives_a_hidden_count_away(box):
    player = box("QH QD QH 9S", toml=ALL, decks=2).press("100A 10A B")
    player.sim.settle(background=True)
    shown = {each.name: each.edge for each in player.box.engine.view.status().side_bets}
    assert shown == pytest.approx(side_edges(SIDE_BETS, 2, ("QH", "QD", "QH", "9S")))
    player.send(Set({"trainer.ask_count": 3})).sim.settle(background=True)
    assert {each.edge for each in player.box.engine.view.status().side_bets} == {None}


def test_the_keypad_places_them_and_every_report_lists_them_apart(box, tmp_path, capsys):
    player = box("KH 9H 4H TS", toml=ALL, state=tmp_path).press("100A 10 ~D")
    player.sim.settle(background=True)
    assert player.lcd == ["Pairs      -6.1%", "Side=$_     A=ok"]
    assert player.press("2A 5").restart().press("A A").lcd[1] == "$10+$7    A=deal"
    assert [screen.split("\n")[0] for screen in player.press("A B").watch(5)] == [
        "YOU WIN!!! +$13",
        "Main bet    -$10",
        "Pairs        -$2",
        "21+3 Flush  +$25",
    ]
    shell, where = Shell(capsys), f"--state {tmp_path}"
    [played] = shell.json(f"history {where}")
    assert (played["net"], played["hands"][0]["net"]) == (13, -10)
    assert "21+3 $5, Flush +$25" in shell.text(f"history {where}")
    invoke(["history", "--csv", "--state", str(tmp_path)])
    [row] = csv.DictReader(capsys.readouterr().out.splitlines())
    assert (row["net"], row["side_net"], row["bank"]) == ("-10", "23", "113")
    stats = shell.json(f"stats {where}")
    assert stats["side_bets"]["21+3"] == {"bets": 1, "wagered": 5, "net": 25}
    assert stats["expected"] + stats["mistakes"] + stats["luck"] == pytest.approx(stats["net"])
    assert "Main bets -$10" in shell.text(f"stats {where}")


def test_the_menu_turns_them_on_and_off(box):
    player = box().press("~# 6 9 2 3 2")
    assert player.box.engine.settings.table.side_bets == ("lucky-ladies",)


def test_with_no_insurance_nobody_is_asked_or_advised(box, capsys):
    assert box("K A 9 6", insurance=False).press("100A 10A")["hands"][0]["turn"]
    assert Playing("A A K 6", rules_insurance=False).send(
        BuyIn(1, 99), Bet(1, 10)
    ).status.banks == (114,)
    for toml, keys in (("", "# 0 6 1"), ("advisor.seats = 1", "0 1 6")):
        asked = [box(mode="advisor", toml=toml, insurance=on).press(keys) for on in (True, False)]
        assert [each["insure"] for each in asked] == [False, None]
    assert Shell(capsys).json("advise T 6 --vs A --rule insurance=false")["insurance"] is None


def test_with_no_insurance_no_drill_asks_about_it():
    table = Playing("T A 9 6").send(BuyIn(1, 99), Bet(1, 10))
    table.send(Choose(Action.INSURE), STAND, Set({"rules.insurance": False}))
    table = Playing(game=replace(table.game, mode="trainer"), rules_insurance=False)
    for pack in ("all", "weakest") * 10:
        assert Action.INSURE not in table.send(Start("flash", pack)).status.actions
    rules = table.engine.settings.rules
    dealt = (from_indices(rules, (), Random(seed), famous=True) for seed in range(50))
    assert not any(card.insurance for card in dealt)


def test_with_no_insurance_there_is_no_index_for_it():
    method = Settings().method("indices")
    for offered, wanted in ((True, Action.INSURE), (False, Action.DECLINE)):
        rich = mean_shoe(method.count, 156, 8)
        play, _ = index_play(Rules(insurance=offered), Spot((), ACE, INSURANCE), rich, method)
        assert play is wanted
