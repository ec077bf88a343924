import json

import pytest

from bjbox.cli import invoke
from scripts.running import NOTHING_WIRED, Running


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Running(tmp_path_factory.mktemp("cards"), NOTHING_WIRED) as box:
        yield box


@pytest.fixture
def cards(running):
    running.press("~# 1 A #")  # a new shoe, and my hand
    return lambda *words: invoke(["cards", *words, "--state", str(running.state)])


@pytest.mark.parametrize("words", [["10-6 K"], ["ten", "six", "king"], ["J♠️6♥️,", "q"], ["0 6 0"]])
def test_cards_are_read_as_people_write_them(cards, capsys, words):
    assert cards(*words, "--json") == 0
    status = json.loads(capsys.readouterr().out)
    assert (status["cell"], status["advice"]) == ("16 v T", "hit")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["5 x"], "is not a card"),
        (["5 16"], "a total"),
        ([], "name them"),
        (["5 " * 417], "at most"),
    ],
)
def test_a_bad_list_gives_no_card(cards, running, capsys, words, cause):
    assert cards(*words) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
    assert running["cards_seen"] == 0


def test_it_says_how_to_reach_the_advisor(cards, running, capsys):
    running.press("~# 2")
    assert cards("5") == 2
    running.press(capsys.readouterr().err.split("'")[1])
    assert cards("5") == 0
