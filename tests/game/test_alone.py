"""A whole game and a whole advised shoe, through commands alone."""

import math
import subprocess
import sys
from pathlib import Path

import pytest

from bjbox.blackjack import Action
from bjbox.blackjack.cards import DECK
from bjbox.game.actors import KEYPAD
from bjbox.game.commands import Bet, BuyIn, Card, Choose, Hint, MyHand
from tests.game.playing import Playing


def test_a_game_is_played_until_the_bank_is_gone():
    table = Playing(rules_decks=1).send(BuyIn(1, 100))
    while table.status.players[0].state != "broke":
        table.send(Bet(1, min(40, int(table.status.banks[0]))))
        while table.game.play.in_round:
            table.send(Choose(table.send(Hint()).status.advice))
    totals = table.game.records.totals
    assert totals.net.total == 100 * (table.status.banks[0] - 100) < -9900
    assert totals.decisions.right == totals.decisions.asked > 0


def test_a_shoe_is_advised_down_to_its_cut_card():
    table = Playing(mode="advisor", rules_decks=2)
    cards = table.engine.view.context(KEYPAD, None).shuffle(DECK * 2)
    while len(cards) > 40:
        table.send(MyHand(), Card(" ".join(cards.pop() for _ in range(3))))
        while table.status.advice in (Action.HIT, Action.DOUBLE, Action.SPLIT):
            table.send(Card(cards.pop()))
        table.send(Card(cards.pop()))
    left = [card[0].translate(str.maketrans("JQK", "TTT")) for card in cards]
    assert table.status.unseen == pytest.approx([left.count(face) for face in "A23456789T"])


def test_a_round_with_computers_is_paced_by_the_game_alone():
    table = Playing("T 5 T 6 7 6 T T 9 5", table_computers=2).send(BuyIn(1, 100))
    engine, now, seen = table.engine, 0.0, []
    engine.send(KEYPAD, Bet(1, 10))
    while now < math.inf:
        engine.advance(now)
        engine.start_clocks(now)
        status = table.status
        if status.actions:
            engine.send(KEYPAD, Choose(Action.STAND))
            continue
        seen.append((round(now, 1), type(status.event).__name__, status.banks[-1]))
        now = engine.next_change()
    assert seen == [
        (0, "Shuffle", 100),
        (1.2, "Dealt", 100),
        (2, "ComputerPlayed", 100),
        (2.8, "Dealt", 100),
        (3.6, "ComputerPlayed", 100),
        (4.4, "HandEnded", 100),
        (5.6, "DealerDrew", 100),
        (6.4, "DealerDrew", 100),
        (7.6, "RoundOver", 90),
    ]


def test_the_game_runs_with_nothing_imported_from_the_screens():
    code = (
        "import sys, tests.game.test_alone as t; t.test_a_game_is_played_until_the_bank_is_gone();"
        "t.test_a_shoe_is_advised_down_to_its_cut_card();"
        "t.test_a_round_with_computers_is_paced_by_the_game_alone();"
        "print([m for m in sys.modules if m.startswith(('bjbox.ui', 'bjbox.frame'))])"
    )
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True) == "[]\n"
