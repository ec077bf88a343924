"""`advisor.indices` and the indices typed on the page make one strategy, which all else follows."""

import pytest

from bjbox.blackjack import Action
from bjbox.game.actors import KEYPAD
from bjbox.game.commands import Bet, BuyIn, Hint, Set
from bjbox.strategy.own_indices import read_lines
from bjbox.strategy.questions import WhatIndices
from tests.game.playing import Playing
from tests.strategy.shell import Shell

OWN = '[indices.hi-lo]\n"10 v T double" = 4\n"8,8 v T stand" = 8\n'


@pytest.fixture
def shell(capsys, tmp_path):
    def configured(known, line):
        (tmp_path / "box.toml").write_text(f"advisor.indices = {known}\n{OWN}")
        return Shell(capsys).json(f"{line} --config {tmp_path / 'box.toml'}")

    return configured


@pytest.mark.parametrize(
    ("hand", "plays"),
    [
        ("T 6 --vs T --tc 5", ("stand", "hit", "stand", "hit")),
        ("T 2 --vs 2 --tc 9", ("stand", "hit", "hit", "hit")),
        ("6 4 --vs T --tc 9", ("double", "double", "hit", "hit")),
        ("5 5 --vs T --tc 9", ("double", "double", "hit", "hit")),
        ("8 8 --vs T --tc 9", ("stand", "stand", "split", "split")),
    ],
)
def test_advice_leaves_the_chart_only_for_an_index_that_is_known(shell, hand, plays):
    asked = f"advise {hand} --play indices"
    assert tuple(shell(known, asked)["action"] for known in ('"all"', '"own"', 3, 0)) == plays


def test_the_list_of_indices_has_only_those_that_are_known(shell):
    assert {index["hand"] for index in shell('"own"', "indices")} == {"10", "8,8"}
    assert len(shell('"own"', "indices --by-gain")) == 2
    assert len(shell(3, "indices")) == 3


def test_indices_typed_for_a_count_are_hinted_and_planned_with_that_count_alone():
    table = Playing("T T 6 9", advisor_play="indices", advisor_indices="own")
    table.send(BuyIn(1, 100), Bet(1, 10), Hint())
    assert table.status.advice is Action.HIT
    table.send(Set({"indices.hi-lo": "16 v T stand -3"}))
    assert table.status.advice is Action.STAND
    planned = table.engine.settings.what_plan().method
    assert (planned.top, len(planned.own)) == ("own", 1)
    assert table.send(Set({"advisor.count": "zen"})).status.advice is Action.HIT
    assert "is not an index" in table.refusal(Set({"indices.zen": "16 v T 0"}))
    assert "cannot be 'soon'" in table.refusal(Set({"indices.zen": "16 v T stand soon"}))


def test_typed_indices_are_read_as_people_write_them():
    typed = '\n Insurance: +3\r\n"16 v T stand" = "0+"; 12 vs 2  Stand at TC 3\n13v2 hit, -1\n'
    assert read_lines(typed) == {
        "Insurance": "+3",
        "16 v T stand": "0+",
        "12 vs 2 Stand": "3",
        "13v2 hit": "-1",
    }


@pytest.mark.parametrize(("known", "begun"), [(18, True), (0, False), ("all", False)])
def test_the_top_indices_are_worked_out_before_a_hand_needs_them(known, begun):
    waits = Playing(advisor_indices=known).engine.view.look(KEYPAD, None).waits
    assert any(isinstance(each, WhatIndices) for each in waits.background) is begun
