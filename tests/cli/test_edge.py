import pytest

from bjbox.blackjack.cards import DECK
from tests.strategy.shell import Shell


@pytest.fixture
def shell(capsys):
    return Shell(capsys)


def test_a_new_shoe_favours_the_house(shell):
    assert "Edge -0.403%, in favour of the house Bet $10, by ramp" in shell.text("edge")
    assert shell.json("edge")["edge"] == pytest.approx(-0.0040287023611541, abs=1e-15)


def test_a_rich_shoe_raises_the_bet(shell):
    edge = shell.json("edge --rule decks=1 --seen '5 5 6'")
    assert edge["edge"] > 0.02
    assert (edge["running_count"], edge["cards_left"], edge["bet"]) == (3, 49, 60)


def test_a_kelly_bet_comes_from_the_edge(shell, tmp_path):
    config = tmp_path / "c.toml"
    config.write_text('[advisor]\nbet = "kelly"\nbankroll = 13300\nkelly = 1\n')
    edge = shell.json(f"edge --rule decks=1 --seen '5 5 6' --config {config}")
    assert (edge["bet_by"], edge["bet"]) == ("kelly", int(10_000 * edge["edge"]))


def test_an_empty_shoe_still_has_an_edge(shell):
    assert -0.01 < shell.json(f"edge --rule decks=1 --seen {','.join(DECK)}")["edge"] < 0


def test_a_fifth_ace_is_refused(shell):
    assert "takes 5 of A" in shell.refusal("edge --rule decks=1 --seen a,a,a,a,a")
